"""Old School's standing orders, as they are read for one combatant."""

import re
from collections.abc import Sequence
from functools import partial

from rushlight.core.errors import Refusal, pick, plain
from rushlight.core.orders import Order
from rushlight.files import orders
from rushlight.files.fields import clean_name
from rushlight.oldschool import Combatant, Fight
from rushlight.oldschool.orders import CONDITION, VERBS, side_for


def orders_in(written: object, bearer: Combatant, *, idle: bool = False) -> tuple[Order, ...]:
    return orders.orders_in(written, CONDITION, partial(_order, bearer, idle))


def _order(bearer: Combatant, idle: bool, word: str, rest: str) -> Order:
    verb = "run" if plain(word) == "flee" else pick(word, VERBS, "order")
    if verb not in ("cast", "draw"):
        orders.require_nothing(verb, rest)
        return Order(verb)
    if not rest:
        raise Refusal(f"{verb.capitalize()} what? In a terminal, put the whole order in quotes.")
    what, targets = _spell_and_targets(bearer, rest) if verb == "cast" else (rest, "")
    what = orders.unquoted(what)
    try:
        if verb == "cast":
            return _casting(bearer, what, targets)
        return Order(verb, pick(what, _weapons(bearer), f"weapon of {bearer.name}:"))
    except Refusal:
        if not idle:
            raise
        return Order(verb, clean_name(what), orders.names_in(targets) if targets else ())


def _spell_and_targets(caster: Combatant, rest: str) -> tuple[str, str]:
    """A spell's own name may have an `on` in it."""
    known = {plain(spell.name) for spell in caster.spells}
    gaps = re.finditer(r"(?i) (on|at) ", rest)
    ways = [(rest, ""), *((rest[: gap.start()], rest[gap.end() :]) for gap in gaps)]
    return next((way for way in ways if plain(orders.unquoted(way[0])) in known), ways[-1])


def _casting(caster: Combatant, name: str, targets: str) -> Order:
    spell = caster.spell(name)
    if spell.ritual:
        raise Refusal(f"{spell.name} is a ritual, and takes too long for a fight.")
    if spell.effect == "text":
        raise Refusal(f"{spell.name} is only a note, so an order to cast it would do nothing.")
    if spell.effect in ("close", "open"):
        orders.require_nothing(f"cast {spell.name}", targets)
    if plain(targets) in ("me", "self", "myself"):
        return Order("cast", spell.name, (caster.name,))
    return Order("cast", spell.name, orders.names_in(targets) if targets else ())


def _weapons(bearer: Combatant) -> list[str]:
    return [weapon.name for weapon in (*bearer.spares, bearer.weapon) if weapon]


def marks_for(fight: Fight, bearer: Combatant, order: Order) -> Sequence[Combatant]:
    """Those whom the order may name."""
    return fight.side(side_for(bearer.spell(order.what), bearer.side)) if order.on else ()


def choices_for(bearer: Combatant) -> list[Order]:
    """The orders that are worth offering, with no conditions."""
    spells = bearer.combat_spells
    spares = (spare for spare in bearer.spares if spare.arms)
    return [
        *(Order("cast", spell.name) for spell in spells),
        *(Order("draw", spare.name) for spare in spares),
        *map(Order, ("fight", "run", "hurl", "wait")),
    ]
