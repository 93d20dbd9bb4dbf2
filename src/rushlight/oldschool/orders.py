"""What standing orders come to in a round (rule 38)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

from rushlight.core import limits
from rushlight.core.errors import plain
from rushlight.core.frozen import replace
from rushlight.core.orders import Order
from rushlight.core.sides import SIDES, Side, called, enemy_of
from rushlight.dice.formulas import Quantity
from rushlight.oldschool.combatant import Action, ActionKind, Combatant
from rushlight.oldschool.declaring import obstacle_to
from rushlight.oldschool.fight import Fight
from rushlight.oldschool.magic import Spell
from rushlight.oldschool.perks import POWER, circumstances

CONDITION = Quantity("if", (*POWER.names, "round"))
VERBS: tuple[ActionKind, ...] = ("fight", "run", "cast", "draw", "hurl", "wait", "watch", "sneak")


@dataclass(frozen=True)
class Aim:
    """A spell takes the first so many of its marks who stand."""

    side: Side
    marks: tuple[str, ...]
    most: int
    spent: frozenset[str] = frozenset()  # those who are under it already


@dataclass(frozen=True)
class Intent:
    """An order that can do something here, whoever may have fallen."""

    action: Action
    when: str = ""
    aim: Aim | None = None


def intents(fight: Fight, actor: Combatant) -> Iterator[Intent]:
    """Whoever is asleep or down gets up first."""
    for order in actor.follows if actor.posture == "up" else ():
        if intent := _intent(fight, actor, order):
            yield replace(intent, when=order.when)


def declared_intent(fight: Fight, actor: Combatant, action: Action) -> Intent | None:
    """What is declared for this round as if it were an order, or None if no order could say it."""
    if action.kind == "cast":
        spell = actor.spell(action.what)
        side = side_for(spell, actor.side)
        marks = tuple(c.id for c in fight.standing(side) if c.id in action.targets)
        if spell.effect in ("close", "open"):
            return Intent(action)
        aimed = marks and spell.effect != "text"
        return Intent(action, aim=Aim(side, marks, len(marks))) if aimed else None
    if action.kind in ("give", "other", "sneak", "watch"):
        return None
    blocked = action.kind == "run" and fight.ground.blocks(actor.side)
    return Intent(replace(action, kind="wait") if blocked else action)


def _intent(fight: Fight, actor: Combatant, order: Order) -> Intent | None:
    match order.verb:
        case "fight":
            return Intent(replace(actor, action=None).doing)
        case "run" if fight.ground.blocks(actor.side):
            return None
        case "cast":
            named = (s for s in actor.combat_spells if plain(s.name) == plain(order.what))
            spell = next(named, None)
            return _casting(fight, actor, spell, order) if spell else None
        case "draw":
            return _drawing(actor, order.what)
    action = Action(cast(ActionKind, order.verb))
    return None if obstacle_to(fight, actor, action) else Intent(action)


def _drawing(actor: Combatant, name: str) -> Intent | None:
    spare = next((each for each in actor.spares if plain(each.name) == plain(name)), None)
    if not spare or (actor.weapon and actor.weapon.name == spare.name):
        return None
    if "fast draw" in actor.all_perks:
        return Intent(Action("fight" if spare.ready else "prepare", fast_draw=spare.name))
    return Intent(Action("draw", spare.name))


def _casting(fight: Fight, caster: Combatant, spell: Spell, order: Order) -> Intent | None:
    action = Action("cast", spell.name, damage=spell.damage)
    if spell.effect in ("close", "open"):
        moves = fight.ground.moved(caster.side, spell.effect) != fight.ground
        return Intent(action) if moves else None
    side = side_for(spell, caster.side)
    marks = called(fight.standing(side), order.on) if order.on else fight.standing(side)
    spent = {c.id for c in marks if any(e.name == spell.name for e in c.enchantments)}
    if spell.effect == "buff":
        marks = [c for c in marks if c.id not in spent]
        marks = marks if order.on else sorted(marks, key=lambda c: -c.power)
    aim = Aim(side, tuple(c.id for c in marks), spell.targets, frozenset(spent))
    return Intent(action, aim=aim) if set(aim.marks) - spent else None


def side_for(spell: Spell, casters: Side) -> Side:
    return casters if spell.effect == "buff" else enemy_of(casters)


def conditions(fight: Fight, actor: Combatant, friends: int) -> dict[str, int]:
    counted = min(fight.round, limits.LAST_COUNTED_ROUND)
    return circumstances(actor, friends, fight.ground.range) | {"round": counted}


def under_orders(fight: Fight) -> Fight:
    """The fight with an action declared for each who had none, if an order of theirs holds."""
    if fight.stage != "declare" or not any(c.follows for c in fight.combatants):
        return fight
    ordered = []
    for standing in map(fight.standing, SIDES):
        for actor in (c for c in standing if c.follows and not c.action):
            names = conditions(fight, actor, len(standing) - 1)
            holding = (i for i in intents(fight, actor) if CONDITION.of(i.when or "1", names))
            if action := next(filter(None, map(_aimed, holding)), None):
                ordered.append(replace(actor, action=action))
    return fight.having(*ordered)


def _aimed(intent: Intent) -> Action | None:
    if intent.aim is None:
        return intent.action
    targets = intent.aim.marks[: intent.aim.most]
    return replace(intent.action, targets=targets) if set(targets) - intent.aim.spent else None


def goes_by_the_round(fight: Fight) -> bool:
    whens = (order.when for c in fight.combatants for order in c.follows if order.when)
    return any("round" in CONDITION.used_by(when) for when in whens)
