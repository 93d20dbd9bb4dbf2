"""The preview of a check."""

from fastapi import APIRouter
from starlette.responses import Response

from rushlight.campaign.act import Act
from rushlight.campaign.marpg.checks import Trial
from rushlight.campaign.marpg.state import MarpgCampaign
from rushlight.campaign.parameters import filled
from rushlight.dice.cups import SeededCup
from rushlight.marpg.checks import chance_of, target_of
from rushlight.narration.words import percent
from rushlight.web.forms import TheForm
from rushlight.web.pages import render
from rushlight.web.server_state import TheServer

router = APIRouter()


@router.post("/town/check-chance")
def check_chance(server: TheServer, form: TheForm) -> Response:
    act = Act(server.book.campaign, SeededCup()).of(MarpgCampaign)
    trial, campaign = filled(Trial, act, form), act.campaign
    target, against = target_of(trial.own(campaign)[2], trial.mod), trial.opposition(campaign)[1]
    odds = percent(chance_of(target, against=against, fumble=campaign.switches.fumble))
    opposed = "" if against is None else f", opposed by {against}"
    return render("town/chance.html", words=f"Target {target}{opposed}: {odds}", grid=None)
