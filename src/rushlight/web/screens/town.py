"""Between fights: the clock, the dice box, and what else the game has. MARPG calls it the camp."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.state import Campaign
from rushlight.core.games import GAMES
from rushlight.dice.readings import readings
from rushlight.narration.dice import chances_of
from rushlight.web.forms import TheForm
from rushlight.web.pages import as_shown, gm_page, render
from rushlight.web.screens.party.sheets import person
from rushlight.web.server_state import TheServer

router = APIRouter()


def town_page(request: Request, campaign: Campaign, name: str, **facts: object) -> Response:
    present = [sheet.name for sheet in campaign.party]
    foes = [foe.name for foe in rules_of(campaign).bestiary(campaign)]
    facts |= GAMES[campaign.game].pages.for_town(campaign)
    anyone = list(dict.fromkeys([*present, *foes]))
    return gm_page(request, f"town/{name}.html", present=present, foes=foes, anyone=anyone, **facts)


@router.get("/town")
def town(request: Request, server: TheServer) -> Response:
    with server.book.reading():
        shown = as_shown(campaign := server.book.campaign)
        members = [person(shown, sheet) for sheet in shown.party]
        return town_page(request, campaign, campaign.game, members=members)


@router.post("/town/chance")
async def chance(request: Request, server: TheServer, form: TheForm) -> Response:
    if not (dice := form.text("dice")):
        return render("town/chance.html", words="", grid=None)
    notes = readings(dice)  # a slip is told at once, whatever the lane is busy with
    words, grid = await server.dice_lane.run(request, chances_of, dice, remember=True)
    return render("town/chance.html", words=words, grid=grid, notes=notes)
