"""What the fight files of both games have in common: two lists of combatants, with counts."""

from collections.abc import Collection, Sequence
from typing import Annotated, Literal, Protocol, TypeVar, get_args

from rushlight.core import limits
from rushlight.core.errors import pick, plain
from rushlight.core.sides import SIDES, Side, numbered
from rushlight.files.fields import Misplaced, one_of

Surprise = Literal["none", "party", "foes"]
Surprising = Annotated[Surprise, one_of(get_args(Surprise), "side")]


class Entry(Protocol):
    @property
    def title(self) -> str: ...

    @property
    def count(self) -> int: ...


EntryT = TypeVar("EntryT", bound=Entry)


def roster(party: Sequence[EntryT], foes: Sequence[EntryT]) -> list[tuple[str, Side, EntryT]]:
    """Each combatant's unique name, side and entry, the party first."""
    listed: list[tuple[Side, EntryT]] = []
    for side, entries in zip(SIDES, (party, foes), strict=True):
        if (size := sum(entry.count for entry in entries)) > limits.SIDE:
            raise Misplaced(f"{size:,} is too many. A side can have {limits.SIDE} at most.", side)
        listed += [(side, entry) for entry in entries for _ in range(entry.count)]
    names = numbered([entry.title for _, entry in listed])
    return [(name, side, entry) for name, (side, entry) in zip(names, listed, strict=True)]


def kind_in(word: object, kinds: Collection[str], what: str = "kind") -> str:
    """The kind that a word names, in the singular or the plural."""
    spelt = {plain(kind + ending): kind for ending in ("s", "") for kind in kinds}
    return spelt.get(plain(str(word))) or pick(str(word), kinds, what)
