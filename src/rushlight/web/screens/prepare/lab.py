"""The lab: one fight under every combination of some switches and numbers."""

import math
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlencode

from fastapi import APIRouter, Request
from starlette.responses import Response

from rushlight.campaign import drafts
from rushlight.campaign.form import Form
from rushlight.campaign.library import library_of, rulebook_for
from rushlight.campaign.state import Campaign
from rushlight.core.errors import Refusal, TooLarge
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.sides import SIDES, Fight
from rushlight.files.document import Document
from rushlight.files.examples import example, examples
from rushlight.files.fight_writing import opening_toml
from rushlight.files.rulebooks import Rulebook, game_of
from rushlight.files.writing import to_toml
from rushlight.narration.words import Grid
from rushlight.render.fights import idle_orders
from rushlight.render.lab import Chart, lab_charts, lab_csv, lab_grid, lab_notes, lab_page
from rushlight.solver.lab import CHARTED, sweep, variations
from rushlight.web.downloads import download
from rushlight.web.forms import TheForm
from rushlight.web.pages import render
from rushlight.web.screens.prepare import built_encounter
from rushlight.web.screens.prepare.tabs import tab
from rushlight.web.server_state import TheServer, server_of

router = APIRouter(prefix="/prepare/lab")

_OF_THE_CAMPAIGN = {"built": "The encounter you built", "fight": "The fight under way"}
_NUMBERS = ("dp", "stw", "ar", "ap", "bonus", "rating", "power", "protection")


@dataclass(frozen=True)
class Findings:
    grid: Grid
    charts: list[Chart]
    notes: list[str]
    files: dict[str, str]


def experiment(
    text: str, source: str, ours: Rulebook, keys: tuple[str, ...], notes: tuple[str, ...]
) -> Findings:
    """Runs in the worker."""
    document = replace(Document.parse(text, source), beneath=ours)
    varied = variations(document, keys)
    if (combinations := math.prod(map(len, varied.values()))) > CHARTED:
        raise TooLarge(
            f"That makes {combinations:,} combinations, and the limit here is {CHARTED}. "
            "Vary less, or use `rushlight lab`."
        )
    trials = sweep(document, varied, courses=True, workers=1)
    files = {"html": lab_page(trials, source, notes=notes), "csv": lab_csv(trials)}
    return Findings(lab_grid(trials), lab_charts(trials), [*lab_notes(trials), *notes], files)


def _fight(request: Request, source: str) -> Fight:
    campaign = server_of(request).book.campaign
    if source == "fight":
        return campaign.fight
    return built_encounter.set_up(campaign, built_encounter.last_plan(request)).ready(campaign)


def _subject(request: Request, source: str) -> tuple[str, list[Fight]]:
    """Its text, and any fight of the campaign's that the text was written from."""
    campaign = server_of(request).book.campaign
    if source in _OF_THE_CAMPAIGN:
        fight = _fight(request, source)
        return opening_toml(fight, library_of(campaign)), [fight]
    data = Document.read(example(source)).data
    if game_of(Document(source, data)) == campaign.game:
        data["rules"] = data.get("rules", {}) | rulebook_for(campaign).rules
    return to_toml({key: value for key, value in data.items() if value}), []


def _documents(request: Request, game: str) -> dict[str, Document]:
    """The fights that there are to study."""
    found = {}
    for source in (*_OF_THE_CAMPAIGN, *examples()):
        with suppress(Refusal):
            found[source] = Document.parse(_subject(request, source)[0], source)
    return {source: each for source, each in found.items() if game_of(each) == game}


def _rule_keys(campaign: Campaign) -> list[str]:
    """Each switch and part of one, and the numbers and formulas of all but foes in the library."""
    schema, library = GAMES[campaign.game].schema, library_of(campaign)
    keys = [key for key in schema.SWITCHES if key != "preset"]
    keys += [f"{key}.{part}" for key in keys for part in schema.parts_of(campaign.switches, key)]
    for kind in (kind for kind in schema.KINDS if kind is not schema.FOES):
        for name, entry in library.known(kind).items():
            if isinstance(written := kind.write(entry, library), dict):
                keys += [f"{kind.table}.{name}.{key}" for key in written if key in _NUMBERS]
    return keys


@router.get("")
def page(request: Request, server: TheServer, form: TheForm) -> Response:
    with server.book.reading():
        game = server.book.campaign.game
        documents, about = _documents(request, game), examples()
        source = form.text("source") if form.text("source") in documents else next(iter(documents))
        document = documents[source]
        names = [e.get("name") or e["kind"] for side in SIDES for e in document.get(side, [])]
        schema = GAMES[game].schema
        # The version makes the page ask again when the fight has changed.
        asked = [*form.pairs, ("source", source), ("version", drafts.version_of(document.text))]
        return tab(
            request,
            "lab",
            sources={s: _OF_THE_CAMPAIGN.get(s) or f"Example: {s}" for s in documents},
            source=source,
            about=about.get(source, ""),
            switches=[key for key, values in (schema.SWITCHES | schema.SETTINGS).items() if values],
            numbers=[f"{name}.{key}" for name in dict.fromkeys(names) for key in schema.VARIED],
            rules=_rule_keys(server.book.campaign),
            form=form,
            query=urlencode(asked) if form.flag("run") else "",
            most=CHARTED,
        )


async def _findings(request: Request, form: Form) -> Findings:
    keys, values = form.each("key"), form.each("values")
    if values.keys() - keys.keys():
        raise Refusal("Some values have nothing to vary. Name it beside them.")
    numbers = [f"{key}={values[n]}" if n in values else key for n, key in keys.items()]
    source = form.text("source")
    title, varied = _OF_THE_CAMPAIGN.get(source, source), (*form.texts("vary"), *numbers)
    ours = rulebook_for(server_of(request).book.campaign)
    text, fights = _subject(request, source)
    notes = tuple(f"Not counted: {each}." for each in idle_orders(fights))  # the text has none
    return await server_of(request).slow_lane.run(
        request, experiment, text, title, ours, varied, notes, remember=True
    )


@router.get("/findings")
async def findings(request: Request, form: TheForm) -> Response:
    found = await _findings(request, form)
    return render("prepare/findings.html", found=found, query=urlencode(form.pairs))


@router.get("/report.html")
@router.get("/figures.csv")
async def file(request: Request, form: TheForm) -> Response:
    ending = request.url.path.rpartition(".")[2]
    return download((await _findings(request, form)).files[ending], "lab", ending)
