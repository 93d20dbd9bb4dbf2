"""What MARPG's templates are given."""

from collections.abc import Iterable
from contextlib import suppress
from typing import get_args

from rushlight.campaign.library import library_of
from rushlight.campaign.marpg.characters import armours, skills, weapons
from rushlight.campaign.marpg.checks import checked
from rushlight.campaign.marpg.house_rules import sparring_partners
from rushlight.campaign.marpg.library import GEAR
from rushlight.campaign.marpg.state import MarpgCampaign
from rushlight.dice.formulas import BadFormula
from rushlight.marpg import Attack, Defending, Fight, combat, need
from rushlight.marpg.character import Defence, Habit
from rushlight.marpg.orders import usual_deed
from rushlight.marpg.switches import (
    AS_POSTED,
    ATTACK,
    DAMAGE,
    HIT_POINTS,
    PASSIVE_DEFENSE,
    PRESETS,
    TO_ARMOUR,
    TO_HP,
    Switches,
)
from rushlight.marpg.tactics import habitual
from rushlight.narration.words import percent
from rushlight.web.pages import Facts

_BARE = ("Body", "Mind", "Soul")


def for_sheets(campaign: MarpgCampaign) -> Facts:
    return {
        "skills": skills(campaign),
        "weapons": weapons(campaign),
        "armours": armours(campaign),
        "gear_names": [name for kind in GEAR for name in library_of(campaign).known(kind)],
        "habits": get_args(Habit),
    }


def for_player(known: MarpgCampaign, who: str) -> Facts:
    character = known.character(sheet := known.sheet(who))
    own = list(dict.fromkeys([*(each.skill.name for each in sheet.skills), *skills(known)]))
    return {
        "skills": own,
        "targets": {name: character.target(checked(known, name)) for name in (*own, *_BARE)},
        "worn": [item.name for item in sheet.items if item.wear],
    }


def for_switches(campaign: MarpgCampaign) -> Facts:
    now, people = campaign.switches, list(sparring_partners(campaign))
    return {
        "preset": next((name for name in PRESETS if PRESETS[name] == now), None),
        "quantities": (HIT_POINTS, PASSIVE_DEFENSE, ATTACK, DAMAGE, TO_ARMOUR, TO_HP),
        "formulas": _formulas(now),
        "posted": _formulas(AS_POSTED),
        "people": people,
    }


def _formulas(switches: Switches) -> dict[str, str]:
    soak = {f"soak.{part}": formula for part, formula in vars(switches.soak_formulas).items()}
    return vars(switches) | soak | {"damage": switches.damage_formula}


def for_town(campaign: MarpgCampaign) -> Facts:
    trained = [training.skill.name for sheet in campaign.characters for training in sheet.skills]
    return {"skills": list(dict.fromkeys([*skills(campaign), *trained, *_BARE]))}


def for_fight(campaign: MarpgCampaign) -> Facts:
    if not campaign.fighting:
        return {}
    if (fight := campaign.fight).exchange is None:
        with suppress(BadFormula):
            deed = usual_deed(fight)
            return {"victim": fight.named(deed.victim).id if isinstance(deed, Attack) else None}
        return {"victim": None}
    if not isinstance(hit := need(fight), Defending):
        strike = fight.exchange.strike
        with suppress(BadFormula):  # the roll will be refused, and say why
            return {
                "target": combat.attack_target(strike, fight.named(strike.victim), fight.switches)
            }
        return {"target": None}
    habit = fight.named(hit.name).defence
    return {
        "defences": {option: _prospect(fight, hit, option) for option in hit.options},
        "habit": habitual(habit, hit.options)[0],
    }


def _prospect(fight: Fight, hit: Defending, defence: Defence) -> str:
    """What an answer to a hit would come to."""
    assert fight.exchange is not None
    defender, switches = fight.named(hit.name), fight.switches
    if defence != "take":
        stops = combat.chance_to_stop(combat.defence_target(defender, defence), hit.hit, switches)
        cost = "; costs the next turn" if combat.costs_turn(defence, switches) else ""
        return f"{percent(stops)} to stop it{cost}"
    try:
        blows = combat.blows_of(fight.exchange.strike, hit.hit, switches)
        afters = [combat.hurt(defender, combat.soak(blow, defender, switches)) for blow in blows]
    except BadFormula as fault:
        return str(fault)
    hp, ap = _span(after.hp for after in afters), _span(after.ap for after in afters)
    wear = f", {defender.ap} → {ap} AP" if ap != str(defender.ap) else ""
    return f"{_span(blow.damage for blow in blows)} damage: {defender.hp} → {hp} HP{wear}"


def _span(numbers: Iterable[int]) -> str:
    low, *rest = sorted(set(numbers))
    return f"{low}–{rest[-1]}" if rest else str(low)
