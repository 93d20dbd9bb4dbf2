"""The encounter that is being built: the builder's form, and the fight that it stands for."""

from dataclasses import replace
from typing import Any, cast, get_args
from urllib.parse import parse_qsl, urlencode

from fastapi import Request

from rushlight.campaign import encounter, foes
from rushlight.campaign.form import Form
from rushlight.campaign.state import Campaign
from rushlight.core import limits
from rushlight.core.errors import Refusal, pick, plain
from rushlight.core.games import GAMES
from rushlight.core.sides import SIDES, Side, kind_of, require_room
from rushlight.files.document import Document
from rushlight.files.fights import fight_in
from rushlight.oldschool.gear import Range
from rushlight.solver.solve import with_split
from rushlight.web.server_state import server_of

_SCRAP = "encounter"


def last_plan(request: Request) -> Form:
    """Kept outside history, since it changes with every key."""
    return Form(parse_qsl(server_of(request).book.scrap(_SCRAP), keep_blank_values=True))


def remember(request: Request, form: Form) -> None:
    server = server_of(request)
    server.book.keep_scrap(_SCRAP, urlencode([pair for pair in form.pairs if pair[0] != "stamp"]))
    if form.each("count") or form.long_text("typed") or form.long_text("file"):
        server.keep()


def fight_file(campaign: Campaign, document: Document) -> Any:
    fight = fight_in(document)
    if fight.game != campaign.game:
        theirs, ours = GAMES[fight.game].title, GAMES[campaign.game].title
        raise Refusal(f"{document.source} is for {theirs}, and this campaign plays {ours}.")
    return fight


def planned(campaign: Campaign, form: Form) -> Any:
    """The fight, which may still lack a side."""
    setting, surprise = None, form.text("surprise")
    if (text := form.long_text("file")).strip():
        document = Document.parse(text, "The fight file")
        setting, written = fight_file(campaign, document), plain(document.get("surprise", "none"))
        # An Old School file says which of its foes are undetected, and they keep that.
        if not surprise and (campaign.game, written) != ("oldschool", "foes"):
            surprise = written
    others = [*(setting.side("foes") if setting else ()), *_mustered(campaign, form)]
    if len({other.name for other in others}) < len(others):
        others = [replace(other, name=kind_of(other.name)) for other in others]
    # The form lists who was offered, so that someone who has joined since is not left out.
    out = set(form.texts("offered")) - set(form.texts("who"))
    who = [sheet.name for sheet in campaign.party if sheet.name not in out]
    if out and not who:
        raise Refusal("Nobody takes part. Tick someone in the party.")
    side = cast(Side, pick(surprise, SIDES, "side")) if surprise not in ("", "none") else None
    fight = encounter.lined_up(campaign, others, setting=setting, surprise=side, who=who)
    if campaign.game == "oldschool" and form.text("range"):
        distance = pick(form.text("range"), get_args(Range), "range")
        fight = replace(fight, ground=replace(fight.ground, range=distance))
    return with_split(fight, form.text("split") or None)


def ready(campaign: Campaign, form: Form) -> Any:
    fight = planned(campaign, form)
    if not fight.side("party"):
        raise Refusal("Nobody in the party is present and on their feet. See the Party screen.")
    if not fight.side("foes"):
        raise Refusal("The encounter has no foes yet. Add some first.")
    return fight


def _mustered(campaign: Campaign, form: Form) -> list[Any]:
    counts = {kind: form.number(f"count:{kind}", 0, limits.SIDE) for kind in form.each("count")}
    entries: list[Any] = [{"kind": kind, "count": n} for kind, n in counts.items() if n]
    entries += [line for line in form.long_text("typed").splitlines() if line.strip()]
    mustered: list[Any] = []
    for entry in entries:
        mustered += foes.muster(campaign, entry)
        require_room(len(mustered))
    return mustered
