"""The market, power rolls, and the preview of a split."""

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from rushlight.campaign.act import Act
from rushlight.campaign.fight_token import require_moment
from rushlight.campaign.oldschool.fight_actions import Shares
from rushlight.campaign.oldschool.library import PerkTable
from rushlight.campaign.oldschool.sheet_renderer import town_words
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.campaign.parameters import filled
from rushlight.core.errors import Refusal
from rushlight.dice.cups import SeededCup
from rushlight.files.document import Document
from rushlight.files.records import record_of
from rushlight.narration.words import Grid, signed
from rushlight.oldschool import Perk
from rushlight.web.forms import TheForm
from rushlight.web.oldschool.page_facts import outcome
from rushlight.web.pages import render
from rushlight.web.screens.town import town_page
from rushlight.web.server_state import TheServer

router = APIRouter()


@router.get("/town/market")
def market(request: Request, server: TheServer, who: str = "", town: str = "") -> Response:
    with server.book.reading():
        if not isinstance(campaign := server.book.campaign, OldSchoolCampaign):
            return RedirectResponse("/town", 303)
        shown = next((each for each in campaign.towns if each.name == town), campaign.town)
        buyer = min(campaign.party, key=lambda sheet: sheet.name != who, default=None)
        words = town_words(shown) if shown else None
        return town_page(request, campaign, "market", buyer=buyer, town=shown, words=words)


@router.get("/town/checks")
def checks(request: Request, server: TheServer) -> Response:
    with server.book.reading():
        if not isinstance(campaign := server.book.campaign, OldSchoolCampaign):
            return RedirectResponse("/town", 303)
        return town_page(request, campaign, "checks")


@router.post("/fight/split")
def split(server: TheServer, form: TheForm) -> Response:
    try:
        act = Act(server.book.campaign, SeededCup()).of(OldSchoolCampaign)
        require_moment(act.campaign, form.text("moment"), gm=True)
        shares = outcome(act.campaign.fight, filled(Shares, act, form).split(act))
    except Refusal as fault:
        return render("fight/outcome.html", outcome=[], fault=str(fault))
    return render("fight/outcome.html", outcome=shares, fault="")


# How each differs from the first.
_SITUATIONS: dict[str, dict[str, int]] = {
    "Unhurt, with 3 friends": {},
    "Wounded, at 4 of 6 hp": {"hp": 4},
    "At 1 hp": {"hp": 1},
    "Alone": {"friends": 0},
    "At range": {"melee": 0},
    "Unarmed": {"armed": 0},
    "Unarmoured": {"armoured": 0},
    "Undetected": {"undetected": 1},
}
_USUAL = {
    "hp": 6,
    "max_hp": 6,
    "friends": 3,
    "melee": 1,
    "armed": 1,
    "armoured": 1,
    "undetected": 0,
}


@router.post("/prepare/library/perk")
def perk_preview(form: TheForm) -> Response:
    written = {key: form.text(key) for key in ("power", "protection")}
    with Document("The perk", written).blamed():
        perk = Perk("It", **vars(record_of(PerkTable, written)))
    if not perk.formulas:
        return render("prepare/shown.html", items=["With neither, the perk is only a note."])
    rows = [
        (words, *(signed(perk.amount(each, _USUAL | names)) for each in perk.formulas))
        for words, names in _SITUATIONS.items()
        if not names or any(map(perk.uses, names))
    ]
    grid = Grid(("When", *(each.key.title() for each in perk.formulas)), rows)
    return render("prepare/shown.html", items=[grid])
