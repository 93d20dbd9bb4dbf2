"""MARPG's standing orders, as they are read for one character."""

from collections.abc import Sequence

from rushlight.core.errors import Refusal, pick, plain
from rushlight.core.orders import Order
from rushlight.core.sides import enemy_of
from rushlight.files import orders
from rushlight.marpg import Character, Fight
from rushlight.marpg.orders import CONDITION, SPREAD, WEAKEST


def orders_in(written: object, bearer: Character, *, idle: bool = False) -> tuple[Order, ...]:
    return orders.orders_in(written, CONDITION, _order)


def _order(word: str, rest: str) -> Order:
    if plain(word) == "run" or pick(word, ("attack", "flee"), "order") == "flee":
        orders.require_nothing("flee", rest)
        return Order("flee")
    if not rest:
        raise Refusal(f"Attack whom? Add a name, {WEAKEST} or {SPREAD}.")
    if plain(rest) in (WEAKEST, SPREAD):
        return Order("attack", plain(rest))
    return Order("attack", on=orders.names_in(rest))


def marks_for(fight: Fight, bearer: Character, order: Order) -> Sequence[Character]:
    """Those whom the order may name."""
    return fight.side(enemy_of(bearer.side))


def choices_for(bearer: Character) -> list[Order]:
    """The orders that are worth offering, with no conditions."""
    return [Order("attack", WEAKEST), Order("attack", SPREAD), Order("attack"), Order("flee")]
