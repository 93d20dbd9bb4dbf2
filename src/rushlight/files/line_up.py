"""What the fight files of both games have in common: two lists of combatants, with counts."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, Literal, Protocol, TypeVar, get_args

from rushlight.core import limits
from rushlight.core.sides import SIDES, Combatant, Side, numbered
from rushlight.files.fields import Misplaced, at, one_of

Surprise = Literal["none", "party", "foes"]
Surprising = Annotated[Surprise, one_of(get_args(Surprise), "side")]


class Entry(Protocol):
    @property
    def count(self) -> int: ...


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
