"""What standing orders come to on a character's turn (rule 18)."""

from collections.abc import Sequence

from rushlight.core import limits
from rushlight.core.orders import Order
from rushlight.core.sides import called, enemy_of
from rushlight.dice.formulas import Quantity
from rushlight.marpg.character import Character
from rushlight.marpg.choices import Attack, Flee
from rushlight.marpg.fight import Fight

CONDITION = Quantity("if", ("hp", "max_hp", "ap", "friends", "round"))
WEAKEST, SPREAD = "weakest", "spread"


def marks_of(order: Order, enemies: Sequence[Character]) -> Sequence[Character]:
    """Those among whom an attacker picks."""
    return called(enemies, order.on) if order.on else enemies


def usual_deed(fight: Fight) -> Attack | Flee:
    """By the first order that holds and can do something, or else an attack on the first enemy."""
    actor = fight.up_next
    enemies = fight.standing(enemy_of(actor.side))
    friends = fight.standing(actor.side) if actor.orders else []
    for order in actor.orders:
        names = {
            "hp": actor.hp,
            "max_hp": actor.max_hp,
            "ap": actor.ap,
            "friends": len(friends) - 1,
        }
        if not CONDITION.of(
            order.when or "1", names | {"round": min(fight.round, limits.LAST_COUNTED_ROUND)}
        ):
            continue
        if order.verb == "flee":
            return Flee()
        if order.what == WEAKEST:
            return Attack(min(enemies, key=lambda enemy: enemy.hp).name)
        if order.what == SPREAD:
            return Attack(enemies[friends.index(actor) % len(enemies)].name)
        if marks := marks_of(order, enemies):
            return Attack(marks[0].name)
    return Attack(enemies[0].name)


def goes_by_the_round(fight: Fight) -> bool:
    whens = (order.when for c in fight.standing() for order in c.orders if order.when)
    return any("round" in CONDITION.used_by(when) for when in whens)


def may_flee(fight: Fight) -> bool:
    return any(order.is_flight for c in fight.standing() for order in c.orders)


def flees_by_the_round(fight: Fight) -> bool:
    return may_flee(fight) and goes_by_the_round(fight)
