"""Writes a fight as its file has it, with the entries that it needs and without any default."""

from collections.abc import Iterator
from itertools import groupby

from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.orders import Order, resumed
from rushlight.core.sides import SIDES, Combatant, Fight, GameName, called, kind_of, numbered
from rushlight.files.fields import Toml
from rushlight.files.library import Library
from rushlight.files.orders import usable_orders
from rushlight.files.writing import to_toml


def fight_toml(fight: Fight, library: Library | None = None, needing: object = None) -> str:
    """The combatants who stand, and the switches. With no foes, it is a party file.

    `needing` is other data that the file will hold, and whose entries it must carry too.
    """
    schema = GAMES[fight.game].schema
    library = schema.library_for(fight, library or Library(fight.game))
    left = as_a_file_takes(fight, fight.standing())
    data: Toml = {s: [schema.entry_of(c, library) for c in left if c.side == s] for s in SIDES}
    return _file(fight, library, data, needing)


def opening_toml(fight: Fight, library: Library | None = None) -> str:
    """Also the ground, the surprise and the traps.

    A fight under way is written as a new one, between those who are left, as they are now.
    """
    schema = GAMES[fight.game].schema
    library = schema.library_for(fight, library or Library(fight.game))
    left = as_a_file_takes(fight, [c for c in fight.combatants if c.hp and not c.fled])
    left = [replace(c, orders=resumed(c.orders, fight.round)) for c in left]
    data = schema.opening_of(fight, left)
    for side in SIDES:
        data[side] = _counted([schema.opening_entry_of(c, library) for c in left if c.side == side])
    return _file(fight, library, data)


def as_a_file_takes(fight: Fight, left: list[Combatant]) -> list[Combatant]:
    """Without those orders, and names in them, that a file of these alone would be refused for."""
    schema, among = GAMES[fight.game].schema, replace(fight, combatants=tuple(left))

    def kept(bearer: Combatant) -> Iterator[Order]:
        usable = usable_orders(bearer, schema.orders_in)
        for order in (order for order in bearer.orders if str(order) in usable):
            marks = schema.marks_for(among, bearer, order)
            # A party file may name anyone.
            on = tuple(n for n in order.on if called(marks, [n]) or not among.side("foes"))
            if on or not order.on:
                yield replace(order, on=on)

    # Even idle orders keep their bearer out of tactics.
    return [replace(c, orders=tuple(kept(c)) or schema.NO_TACTICS) if c.orders else c for c in left]


def changed_rules(game: GameName, switches: object) -> Toml:
    schema = GAMES[game].schema
    usual = schema.rules_of(schema.read_switches({}))
    return {key: value for key, value in schema.rules_of(switches).items() if value != usual[key]}


def _file(fight: Fight, library: Library, data: Toml, needing: object = None) -> str:
    top = {"game": fight.game, "rules": changed_rules(fight.game, fight.switches)}
    return to_toml(
        {k: v for k, v in (top | library.needed_by([data, needing]) | data).items() if v}
    )


def _counted(entries: list[Toml]) -> list[Toml]:
    """Copies become one entry with a count, where reading that gives the same names back."""
    written: list[Toml] = []
    for kind, group in groupby(entries, lambda entry: entry | {"name": kind_of(entry["name"])}):
        copies = list(group)
        alike = [copy["name"] for copy in copies] == numbered([kind["name"]] * len(copies))
        written += [kind | {"count": len(copies)}] if alike else copies
    return written
