"""What MARPG's templates are given."""

from fractions import Fraction
from typing import get_args

from rushlight.campaign.marpg.characters import armours, skills, weapons
from rushlight.campaign.marpg.state import MarpgCampaign
from rushlight.marpg import Defending, Fight, check, combat, need
from rushlight.marpg.character import Defence, Habit
from rushlight.marpg.checks import ROLLS
from rushlight.marpg.tactics import habitual, usual_attack
from rushlight.narration.words import percent
from rushlight.web.pages import Facts


def for_sheets(campaign: MarpgCampaign) -> Facts:
    return {
        "skills": skills(campaign),
        "weapons": weapons(campaign),
        "armours": armours(campaign),
        "gear_names": [*weapons(campaign), *armours(campaign)],
        "habits": get_args(Habit),
    }


def for_town(campaign: MarpgCampaign) -> Facts:
    trained = [training.skill.name for sheet in campaign.characters for training in sheet.skills]
    return {"skills": list(dict.fromkeys([*skills(campaign), *trained, "Body", "Mind", "Soul"]))}


def for_fight(campaign: MarpgCampaign) -> Facts:
    if not campaign.fighting:
        return {}
    if (fight := campaign.fight).exchange is None:
        return {"victim": fight.named(usual_attack(fight).victim).id}
    if not isinstance(hit := need(fight), Defending):
        return {}
    habit = fight.named(hit.name).defence
    return {
        "defences": {option: _prospect(fight, hit, option) for option in hit.options},
        "habit": habitual(habit, hit.options)[0],
    }


def _prospect(fight: Fight, hit: Defending, defence: Defence) -> str:
    """What an answer to a hit would come to."""
    assert fight.exchange is not None
    defender, switches = fight.named(hit.name), fight.switches
    if defence == "take":
        blow = combat.blow_of(hit.hit, fight.exchange.strike.dp, switches)
        after = combat.hurt(defender, combat.soak(blow, defender, switches))
        wear = f", {defender.ap} → {after.ap} AP" if after.ap != defender.ap else ""
        return f"{blow.damage} damage: {defender.hp} → {after.hp} HP{wear}"
    target = combat.defence_target(defender, defence)
    stops = (
        chance
        for roll, chance in ROLLS.items()
        if combat.stops(check(target, roll, fumble=switches.fumble), hit.hit)
    )
    cost = "; costs the next turn" if combat.costs_turn(defence, switches) else ""
    return f"{percent(sum(stops, Fraction(0)))} to stop it{cost}"
