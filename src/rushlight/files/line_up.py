"""What the fight files of both games have in common: two lists of combatants, with counts."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal, Protocol, TypeVar, get_args

from rushlight.core import limits
from rushlight.core.errors import suggest
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.orders import Tactics
from rushlight.core.sides import SIDES, Combatant, Fight, Side, called, kind_of, numbered
from rushlight.files.fields import Misplaced, at, one_of

Surprise = Literal["none", "party", "foes"]
Surprising = Annotated[Surprise, one_of(get_args(Surprise), "side")]
TacticsName = Annotated[Tactics, one_of(get_args(Tactics), "tactics")]


class Entry(Protocol):
    @property
    def count(self) -> int: ...
    @property
    def orders(self) -> object: ...


EntryT = TypeVar("EntryT", bound=Entry)
CombatantT = TypeVar("CombatantT", bound=Combatant)


def line_up(
    party: Sequence[EntryT], foes: Sequence[EntryT], build: Callable[[EntryT, Side], CombatantT]
) -> tuple[CombatantT, ...]:
    """Everyone, the party first, and each with a name of their own."""
    everyone: list[CombatantT] = []
    for side, entries in zip(SIDES, (party, foes), strict=True):
        if (size := sum(entry.count for entry in entries)) > limits.SIDE:
            raise Misplaced(f"{size:,} is too many. A side can have {limits.SIDE} at most.", side)
        for n, entry in enumerate(entries):
            with at(side, n):
                everyone += [build(entry, side)] * entry.count
    names = numbered([combatant.name for combatant in everyone])
    return tuple(replace(c, name=name) for c, name in zip(everyone, names, strict=True))


def require_marks(fight: Fight, party: Sequence[Entry], foes: Sequence[Entry]) -> None:
    """Refuses a slip in a name. Orders that come with a kind may name anyone."""
    for side, entries in zip(SIDES, (party, foes), strict=True) if party and foes else ():
        members, place = fight.side(side), 0
        for n, entry in enumerate(entries):
            bearer, place = members[place], place + entry.count
            for order in bearer.orders if entry.orders else ():
                marks = GAMES[fight.game].schema.marks_for(fight, bearer, order)
                if name := next((name for name in order.on if not called(marks, [name])), None):
                    known = (word for c in marks for word in (kind_of(c.name), c.name))
                    cause = f"{name!r} is nobody whom this order can take. {suggest(name, known)}"
                    raise Misplaced(cause, side, n, "orders")
