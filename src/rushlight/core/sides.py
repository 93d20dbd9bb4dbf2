"""The two sides of a fight and the ways that it ends, which both games share."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING, Generic, Literal, NamedTuple, Protocol, Self, cast

from typing_extensions import TypeVar

from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge, completed, pick, plain
from rushlight.core.frozen import Remembers, replace
from rushlight.core.ids import is_id
from rushlight.core.orders import Order, Tactics

GameName = Literal["oldschool", "marpg"]
DEFAULT_GAME: GameName = "oldschool"  # of a file that names none

Side = Literal["party", "foes"]
SIDES: tuple[Side, Side] = ("party", "foes")

Result = Literal["party", "foes", "both", "fled", "surrendered", "stalemate", "unfinished"]


class Named(Protocol):
    @property
    def name(self) -> str: ...


class Identified(Named, Protocol):
    @property
    def id(self) -> str: ...


class Sided(Protocol):
    @property
    def side(self) -> Side: ...


SidedT = TypeVar("SidedT", bound=Sided)
NamedT = TypeVar("NamedT", bound=Named)
IdentifiedT = TypeVar("IdentifiedT", bound=Identified)
FightT = TypeVar("FightT", covariant=True)
EventT = TypeVar("EventT", covariant=True)


def enemy_of(side: Side) -> Side:
    return "foes" if side == "party" else "party"


@dataclass(frozen=True)
class Ending:
    """How a fight ended. `party` and `foes` name the winner; `both` means that both fell."""

    result: Result
    gave_way: Side | None = None  # who fled or surrendered, where only one side did


@dataclass(frozen=True)
class Surrender:
    """An answer that either game takes between rolls."""

    side: Side


@dataclass(frozen=True)
class Combatant(Remembers):
    """What is the same of anyone in a fight, in either game."""

    name: str
    side: Side
    _: KW_ONLY
    fled: bool = False
    given_id: str = ""  # in a campaign, where names can change
    orders: tuple[Order, ...] = ()
    entry: str = field(default="", compare=False)  # the kind of foe that they are a copy of

    @property
    def follows(self) -> tuple[Order, ...]:
        """The standing orders that are in force."""
        return self.orders

    @property
    def id(self) -> str:
        return self.given_id or self.name

    @property
    def ap(self) -> int:
        """What is left of their armour, in a game where it wears."""
        return 0

    @property
    def poison(self) -> bool:
        """Whether they are a poisoner, in a game that has those."""
        return False

    @property
    def maybe_poisoned(self) -> bool:
        """Wounded by poisoners."""
        return False

    @property
    def on_the_way(self) -> bool:
        """Listed in the fight, but still to arrive."""
        return False

    @property
    def standing(self) -> bool:
        """On the field with hit points left, even if asleep or knocked down."""
        return self.hp > 0 and not self.fled and not self.on_the_way

    if TYPE_CHECKING:  # one game stores these, and the other derives them

        @property
        def hp(self) -> int: ...
        @property
        def max_hp(self) -> int: ...
        def with_wounds(self, wounds: int) -> Self: ...


CombatantT = TypeVar("CombatantT", bound=Combatant, covariant=True, default=Combatant)
_Bearer = TypeVar("_Bearer", bound=Combatant)


@dataclass(frozen=True)
class Fight(Remembers, Generic[CombatantT]):
    """A fight of either game. Each restates `combatants` with its own type, for pydantic."""

    combatants: tuple[CombatantT, ...]
    _: KW_ONLY
    game: GameName
    switches: object
    round: int = 1
    ending: Ending | None = None
    tactics: Tactics = "sensible"

    @property
    def orders(self) -> dict[str, list[str]]:
        """In words, for each who is still in the fight and has any."""
        left = (c for c in self.combatants if c.hp and not c.fled)
        return {c.name: list(map(str, c.follows)) for c in left if c.follows}

    @property
    def poisoners(self) -> list[bool]:
        """Whether each foe who is left is one."""
        return [foe.poison for foe in self.side("foes") if foe.hp and not foe.fled]

    def named(self, who: str) -> CombatantT:
        return found(self.combatants, who, "combatant")

    def side(self, side: Side) -> list[CombatantT]:
        return [combatant for combatant in self.combatants if combatant.side == side]

    def standing(self, side: Side | None = None) -> list[CombatantT]:
        return [c for c in self.combatants if (c.side == side or not side) and c.standing]

    def having(self, *changed: Combatant) -> Self:
        if not changed:
            return self
        return replace(
            self, combatants=cast("tuple[CombatantT, ...]", updated(self.combatants, changed))
        )

    def unplanned(self) -> Self:
        """For a fight that has changed so much that tactics must be chosen again."""
        return self

    @property
    def rounds_played(self) -> int:
        return self.round - 1


class Step(NamedTuple, Generic[FightT, EventT]):
    """A fight after one answer, and the facts of what that answer brought about."""

    fight: FightT
    events: tuple[EventT, ...] = ()


def ending_of(left: Collection[Side], fled: Collection[Side]) -> Ending | None:
    """The ending, if any, given the side of everyone still in the fight and of all who fled."""
    beaten = [side for side in SIDES if side not in left]
    if not beaten:
        return None
    if gone := [side for side in beaten if side in fled]:
        return Ending("fled", gone[0] if len(gone) == 1 else None)
    return Ending("both" if len(beaten) == 2 else enemy_of(beaten[0]))


def require_room(on_a_side: int) -> None:
    if on_a_side > limits.SIDE:
        raise TooLarge(f"A side can have {limits.SIDE} combatants at most.")


def by_side(combatants: Sequence[SidedT]) -> tuple[SidedT, ...]:
    """As a fight lists them, the party first. A side past its limit is refused."""
    for side in SIDES:
        require_room(sum(combatant.side == side for combatant in combatants))
    return tuple(sorted(combatants, key=lambda combatant: SIDES.index(combatant.side)))


def numbered(names: Sequence[str], taken: Collection[str] = ()) -> list[str]:
    """The names made unique, among themselves and against those `taken`.

    >>> numbered(["Orc", "Aino", "orc", "Orc 1"])
    ['Orc 2', 'Aino', 'orc 3', 'Orc 1']
    >>> numbered(["Orc 1", "Orc 11"], taken=["Aino"])
    ['Orc 1', 'Orc 11']
    """
    uses = Counter(plain(name) for name in (*names, *taken))
    used = set(uses)
    unique = []
    for name in names:
        if uses[plain(name)] > 1 or (taken and plain(f"{name} 1") in used):
            name = next(new for n in count(1) if plain(new := f"{name} {n}") not in used)
            used.add(plain(name))
        unique.append(name)
    return unique


def named(things: Sequence[NamedT], name: str) -> NamedT:
    """For what has no id, such as a town."""
    for thing in things:
        if thing.name == name:
            return thing
    return named(things, pick(name, (each.name for each in things), "name"))


def found(things: Sequence[IdentifiedT], wanted: str, what: str) -> IdentifiedT:
    """By its id or, for what someone has typed, by its name. `what` is for the refusal."""
    for thing in things:
        if thing.id == wanted:
            return thing
    for thing in things:
        if thing.name == wanted:
            return thing
    if is_id(wanted):
        raise Refusal("That is no longer there. Look again.")
    return named(things, pick(wanted, (thing.name for thing in things), what))


def updated(
    things: tuple[IdentifiedT, ...], changed: Sequence[IdentifiedT]
) -> tuple[IdentifiedT, ...]:
    """The things, with each changed one in place of the one that has its id."""
    by_id = {thing.id: thing for thing in changed}
    return tuple([by_id.get(thing.id, thing) for thing in things])


def swapped(things: tuple[NamedT, ...], changed: Sequence[NamedT]) -> tuple[NamedT, ...]:
    """For what has no id: the things, with the changed ones in place of their namesakes."""
    by_name = {thing.name: thing for thing in changed}
    return tuple([by_name.get(thing.name, thing) for thing in things])


@lru_cache(maxsize=4096)
def kind_of(name: str) -> str:
    """
    >>> kind_of("Orc 12")
    'Orc'
    """
    return re.sub(r" [0-9]+$", "", name)


def called(combatants: Sequence[CombatantT], names: Sequence[str]) -> list[CombatantT]:
    """Those who have these names or are of these kinds, in the order of the names.

    One who is called just `Orc` comes before the other orcs.
    """
    meant = (
        c
        for name in map(plain, names)
        for c in sorted(combatants, key=lambda c: plain(c.name) != name)
        if name in (plain(c.name), plain(kind_of(c.name)), plain(f"{kind_of(c.name)}s"))
    )
    return list({c.id: c for c in meant}.values())


def unflinching(combatant: _Bearer) -> _Bearer:
    """Without any order to run."""
    return replace(combatant, orders=tuple(o for o in combatant.orders if not o.is_flight))


def side_in(word: object) -> Side:
    return completed(str(word), SIDES, "side")
