"""The previews of a check, and of formulas."""

from fastapi import APIRouter
from starlette.responses import Response

from rushlight.campaign.act import Act
from rushlight.campaign.marpg.checks import Trial
from rushlight.campaign.marpg.house_rules import damage_by_roll, sparring_partners
from rushlight.campaign.marpg.state import MarpgCampaign
from rushlight.campaign.parameters import filled
from rushlight.campaign.rulebook import with_switches
from rushlight.core.errors import pick
from rushlight.dice.cups import SeededCup
from rushlight.dice.readings import readings
from rushlight.files.settings import setting_value
from rushlight.marpg.checks import chance_of, target_of
from rushlight.marpg.switches import DAMAGE, Switches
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
    odds = percent(chance_of(target, campaign.switches, against=against))
    opposed = "" if against is None else f", opposed by {against}"
    return render("town/chance.html", words=f"Target {target}{opposed}: {odds}", grid=None)


@router.post("/prepare/switches/preview")
def formulas_preview(server: TheServer, form: TheForm) -> Response:
    campaign = Act(server.book.campaign, SeededCup()).of(MarpgCampaign).campaign
    settings = {key: setting_value(text) for key, text in form.each("settings").items()}
    switches = with_switches(campaign, settings).switches
    assert isinstance(switches, Switches)
    people = sparring_partners(campaign)
    attacker, victim = (
        people[pick(form.text(role), people, role)].under(switches)
        for role in ("attacker", "victim")
    )
    values = [f"{c.name} has {c.max_hp} HP, PD {c.pd} and DP {c.dp}." for c in (attacker, victim)]
    notes = readings(switches.damage_formula, DAMAGE.names)
    table = damage_by_roll(attacker, victim, switches)
    return render("prepare/shown.html", items=[" ".join(dict.fromkeys(values)), *notes, table])
