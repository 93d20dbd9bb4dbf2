"""A MARPG turn on the Fight screen: attacks, defences and traps."""

from dataclasses import replace
from fractions import Fraction
from typing import Any, get_args

from rushlight.campaign import encounter
from rushlight.campaign.act import Act
from rushlight.campaign.form import Form
from rushlight.campaign.marpg import narration as words
from rushlight.campaign.state import Campaign
from rushlight.core import limits
from rushlight.dice.throws import Throws
from rushlight.files.fields import clean_name
from rushlight.marpg import (
    Attack,
    Character,
    Defend,
    Defending,
    Fight,
    Flee,
    Modifier,
    Pass,
    Spring,
    check,
    combat,
    need,
    trap,
)
from rushlight.marpg.character import Defence
from rushlight.marpg.checks import ROLLS
from rushlight.marpg.tactics import habitual, usual_attack
from rushlight.narration.words import percent
from rushlight.web.screens.fight.common import Row, chosen, fight_action, fight_of, rolls_for_us
from rushlight.web.screens.fight.dice import take_dice

MODIFIERS = 2  # as many as the attack's form has room for


def rows(campaign: Campaign, fight: Fight) -> dict[str, Row]:
    return {c.name: _row(fight, c) for c in fight.combatants}


def _row(fight: Fight, c: Character) -> Row:
    armour = f"{c.armour.name}, AR {c.ar}, AP {c.ap}" if c.armour else "no armour"
    gear = f"{c.wielded.name}, DP {c.dp} · {armour} · PD {c.pd}"
    able = c.standing and not fight.ending
    die = f"2d10 ≤ {c.target(c.wielded.skill)}" * able
    mark = "their turn" * (able and c.name == fight.up_next.name)
    return Row(c.name, c.standing, c.hp, c.max_hp, gear, words.state_words(c), die, mark=mark)


def facts(fight: Fight) -> dict[str, Any]:
    """What this game's templates need, beyond the rows."""
    if fight.exchange is None:
        return {"victim": usual_attack(fight).victim, "modifiers": MODIFIERS}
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
        wear = f", {defender.ap} → {after.ap} AP" * (after.ap != defender.ap)
        return f"{blow.damage} damage: {defender.hp} → {after.hp} HP{wear}"
    target = combat.defence_target(defender, defence)
    stops = (
        chance
        for roll, chance in ROLLS.items()
        if combat.stops(check(target, roll, fumble=switches.fumble), hit.hit)
    )
    cost = "; costs the next turn" * combat.costs_turn(defence, switches)
    return f"{percent(sum(stops, Fraction(0)))} to stop it{cost}"


def _resolve(act: Act[Any], *, rolls: bool) -> None:
    """Plays out the strike under way, and nobody else's turn."""
    while act.campaign.fighting and (fight := fight_of(act.campaign)).exchange:
        awaited = need(fight)
        if isinstance(awaited, Throws):
            if not rolls:
                return
        elif encounter.is_real_choice(act.campaign):
            return
        encounter.answer(act, encounter.usual_answer(act))


def _ask_for_foes(act: Act[Any], asks: bool) -> None:
    act.change(encounter=replace(act.campaign.current_encounter, asks_foes=asks))


def after_dice(act: Act[Any], form: Form) -> None:
    if form.flag("may_ask"):
        _ask_for_foes(act, form.flag("ask"))
    take_dice(act, form)
    _resolve(act, rolls=not form.each("die"))


@fight_action("attack", "marpg")
def _(act: Act[Any], form: Form) -> None:
    for n in range(1, MODIFIERS + 1):
        if not form.text(f"modifier_{n}"):
            form.require_blank(f"reason_{n}", why="it has no modifier")
    modifiers = tuple(
        Modifier(clean_name(form.text(f"reason_{n}", "modifier")), amount)
        for n in range(1, MODIFIERS + 1)
        if (amount := form.maybe_number(f"modifier_{n}", -limits.HP))
    )
    asks = form.text("defence") == "ask"
    early = form.text("defence") and not asks
    defence = chosen(form, "defence", get_args(Defence)) if early else None
    act.label = f"{fight_of(act.campaign).up_next.name}'s attack."
    rolls = rolls_for_us(act, form)
    _ask_for_foes(act, asks)
    encounter.answer(act, Attack(form.text("victim"), modifiers, defence))
    _resolve(act, rolls=rolls)


@fight_action("defend", "marpg")
def _(act: Act[Any], form: Form) -> None:
    rolls = rolls_for_us(act, form)
    encounter.answer(act, Defend(chosen(form, "defence", get_args(Defence))))
    _resolve(act, rolls=rolls)


@fight_action("pass", "marpg")
def _(act: Act[Any], form: Form) -> None:
    act.label = f"{fight_of(act.campaign).up_next.name}'s turn."
    if form.flag("flee"):
        form.require_blank("text", why="fleeing takes the whole turn")
    encounter.answer(act, Flee() if form.flag("flee") else Pass(form.text("text")))


@fight_action("trap", "marpg")
def _(act: Act[Any], form: Form) -> None:
    strike = trap(
        clean_name(form.text("name", "A trap")),
        form.text("victim"),
        target=form.number("target", -limits.HP),
        dp=form.number("dp"),
        noticed=form.flag("noticed"),
    )
    act.label = f"{strike.by} springs."
    encounter.answer(act, Spring(strike))
    _resolve(act, rolls=not form.flag("real"))
