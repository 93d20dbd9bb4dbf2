"""The encounter builder: foes against the present party, with the odds as they change."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, Request
from starlette.responses import Response

from rushlight.campaign import prepared
from rushlight.campaign.form import Form
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.library import library_of
from rushlight.campaign.lining_up import absentees_words, setting_in
from rushlight.campaign.standing_orders import bearer
from rushlight.campaign.state import Campaign
from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.orders import Order
from rushlight.core.sides import Fight, kind_of
from rushlight.files.document import Document
from rushlight.files.fight_writing import opening_toml
from rushlight.files.rulebooks import unread_rulebook
from rushlight.narration.words import crowd_words
from rushlight.render import fights
from rushlight.render.preparing import advice_words, balance_words
from rushlight.solver.balance import Muster, balance
from rushlight.solver.series import series
from rushlight.solver.solve import odds
from rushlight.solver.worth import advise
from rushlight.web.actions import LEADS_TO, done
from rushlight.web.downloads import download
from rushlight.web.forms import TheForm
from rushlight.web.pages import Facts, render
from rushlight.web.screens.prepare import built_encounter
from rushlight.web.screens.prepare.tabs import tab
from rushlight.web.server_state import TheServer, server_of

router = APIRouter(prefix="/prepare")


@router.get("")
def page(request: Request, server: TheServer) -> Response:
    form = built_encounter.last_plan(request)
    with server.book.reading():
        campaign = server.book.campaign
        kinds = list(
            map(GAMES[campaign.game].fight_viewer.glance, rules_of(campaign).bestiary(campaign))
        )
        sent = {key: [v for k, v in form.pairs if k == key] for key in ("offered", "who", "then")}
        return tab(
            request,
            "encounter",
            kinds=kinds,
            last=dict(form.pairs),
            out=set(sent["offered"]) - set(sent["who"]),
            most=limits.SIDE,
            set_aside=bool(built_encounter.set_aside(request).pairs),
            then=[name for name in sent["then"] if name in campaign.prepared],
            bearers={sheet.id: bearer(campaign, sheet.id) for sheet in campaign.party},
        )


@router.post("/encounter/preview")
async def preview(request: Request, server: TheServer, form: TheForm) -> Response:
    campaign = server.book.campaign
    facts: Facts = {"fight": None, "fault": "", "kinds": [], "odds": None, "shown": [], "bids": {}}
    try:
        with suppress(Refusal):  # a campaign that can only be read still has its odds
            await asyncio.to_thread(built_encounter.remember, request, form)
        set_up = built_encounter.set_up(campaign, form)
        # The fields for orders must stay in sight while what is in them is refused.
        facts["bids"] = _bids(replace(set_up, orders={}).fight(campaign))
        fight = set_up.fight(campaign)
        if fight.side("party") and fight.side("foes"):
            facts |= {
                "fight": fight,
                "kinds": _kinds(fight),
                "against": crowd_words(foe.name for foe in fight.side("foes")),
            }
            facts |= await _answer(request, campaign, fight, form)
    except Refusal as fault:
        facts["fault"] = str(fault)
    facts["goes_on"] = any(value for key, value in form.pairs if key == "then")
    return render("prepare/odds.html", last=dict(form.pairs), campaign=campaign, **facts)


def _kinds(fight: Fight) -> list[str]:
    return list(dict.fromkeys(kind_of(foe.name) for foe in fight.side("foes")))


def _bids(fight: Fight) -> dict[str, list[Order]]:
    """The orders that are offered for each kind of foe."""
    return {kind_of(c.name): GAMES[fight.game].schema.choices_for(c) for c in fight.side("foes")}


async def _answer(request: Request, campaign: Campaign, fight: Fight, form: Form) -> Facts:
    lane, question = server_of(request).slow_lane, form.text("question")
    if question == "balance":
        kinds, chance = _kinds(fight), form.maybe_number("chance", 1, 99) or 75
        kind = form.text("foe") if form.text("foe") in kinds else kinds[0]
        muster = Muster(fight, kind, keep_others=True)
        table = await lane.run(request, balance, muster, chance / 100, remember=True)
        return {"shown": balance_words(table)}
    if question == "worth":
        return {"shown": advice_words(await lane.run(request, advise, fight, remember=True))}
    row = (fight, *built_encounter.following(campaign, form))
    found = await (
        lane.run(request, series, row, remember=True)
        if row[1:]
        else lane.run(request, odds, fight, remember=True)
    )
    return {
        "odds": found,
        "wins": fights.chance_words(found, found.holds),
        "falls": fights.chance_words(found, found.anyone_falls),
        "rounds": fights.rounds_words(found),
        "beside": fights.beside_the_odds(row, found, *rules_of(campaign).left_out(campaign, fight)),
        "method": fights.method_words(found),
        "grid": fights.odds_grid({"Odds": found}),
        "assumptions": GAMES[fight.game].narrator.assumptions(fight),
    }


@router.post("/encounter/upload")
def upload(request: Request, server: TheServer, form: TheForm) -> Response:
    name, text = form.upload("upload")
    if len(text) > limits.FILE_BYTES:
        raise TooLarge(f"{name}: This is too large. The limit is {limits.FILE_BYTES:,} characters.")
    campaign = server.book.campaign
    fight = setting_in(campaign, document := Document.parse(text, name))
    from_file = ("surprise", "range", "split", "tactics", "holder", "cap", "block", "file")
    kept = [pair for pair in built_encounter.last_plan(request).pairs if pair[0] not in from_file]
    built_encounter.remember(request, Form([*kept, ("file", text)]))
    same_rules = fight.switches == campaign.switches
    notices = [] if same_rules else ["The file's switches differ. The campaign's are used."]
    notices += filter(None, [unread_rulebook(document), absentees_words(campaign, fight)])
    return done(request, [f"The foes and ground of {name} are added."], notices, go="/prepare")


@router.post("/encounter/open")
def open_(request: Request, server: TheServer, form: TheForm) -> Response:
    name = form.text("name")
    built_encounter.start_again(request, prepared.form_of(server.book.campaign, name))
    return done(request, [f"{name} is in the builder."], go="/prepare")


@router.post("/encounter/clear")
def clear(request: Request) -> Response:
    built_encounter.start_again(request, Form(()))
    return done(request, go="/prepare")


@router.post("/encounter/back")
def back(request: Request) -> Response:
    built_encounter.start_again(request, built_encounter.set_aside(request))
    return done(request, go="/prepare")


@router.get("/encounter.toml")
def file(request: Request, server: TheServer) -> Response:
    campaign = server.book.campaign
    fight = built_encounter.set_up(campaign, built_encounter.last_plan(request)).ready(campaign)
    return download(opening_toml(fight, library_of(campaign)), "encounter", "toml")


LEADS_TO["fight-start"] = lambda *_: "/fight"
