"""Guided creation. The preview makes the character in an act that is thrown away."""

from typing import cast

from fastapi import APIRouter, Request
from starlette.responses import Response

from rushlight.campaign.act import Act
from rushlight.campaign.actions import ACTIONS
from rushlight.campaign.form import Form
from rushlight.campaign.state import Campaign, Sheet
from rushlight.core.errors import Refusal
from rushlight.core.games import GAMES
from rushlight.core.sides import numbered
from rushlight.dice.cups import SeededCup
from rushlight.render.sheets import sheet_card
from rushlight.web.actions import LEADS_TO, do
from rushlight.web.forms import TheForm
from rushlight.web.pages import Facts, gm_page, render
from rushlight.web.screens.party.sheets import choices, sheet_path
from rushlight.web.server_state import TheServer

router = APIRouter(prefix="/party/new")

for _name in ("sheet-random", *(f"sheet-create-{game}" for game in GAMES)):
    LEADS_TO[_name] = lambda _, made: sheet_path(cast(Sheet, made).name)


def form_facts(campaign: Campaign) -> Facts:
    return choices(campaign) | GAMES[campaign.game].creation_screen.FACTS


@router.get("")
def new(request: Request, server: TheServer) -> Response:
    with server.book.reading():
        campaign = server.book.campaign
        return gm_page(request, "party/new.html", **form_facts(campaign))


@router.post("")
async def create(request: Request, server: TheServer, form: TheForm) -> Response:
    game = server.book.campaign.game
    declared = GAMES[game].creation_screen.as_declared(form)
    return await do(f"sheet-create-{game}", request, server, declared)


@router.post("/preview")
def preview(server: TheServer, form: TheForm) -> Response:
    campaign = server.book.campaign
    return previewed(
        Act(campaign, SeededCup(0)), GAMES[campaign.game].creation_screen.as_declared(form)
    )


def previewed(act: Act, form: Form) -> Response:
    campaign = act.campaign
    screen, card, fault = GAMES[campaign.game].creation_screen, None, ""
    (stand_in,) = numbered(["Newcomer"], [sheet.name for sheet in campaign.characters])
    form = Form([("name", stand_in), *form.pairs])
    try:
        made = ACTIONS[f"sheet-create-{campaign.game}"].perform(act, form)
        card = sheet_card(act.campaign, cast(Sheet, made).id)
    except Refusal as refusal:
        fault = str(refusal)
    notices = [entry.text for entry in act.entries if entry.kind == "ruling"]
    notices += [each.text for each in act.notices] if card else []
    fault = fault or (f"The GM will be asked. {act.needs_gm}" if act.seat and act.needs_gm else "")
    facts = {"card": card, "fault": fault, "notices": notices, **screen.preview_facts(act, form)}
    return render(f"party/preview_{campaign.game}.html", **facts)
