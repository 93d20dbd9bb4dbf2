"""The choices that a round waits for, and the answers that it takes."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rushlight.core.sides import Side, Surrender
from rushlight.dice.throws import Faces, Throws
from rushlight.oldschool.combat import Clash
from rushlight.oldschool.combatant import Action, Combatant
from rushlight.oldschool.positioning import Goal


@dataclass(frozen=True)
class Declarations:
    """The need for actions and goals. Answered by `Plans`, `Arrival`, `Regroup` or `Surrender`."""


@dataclass(frozen=True)
class Sharing:
    """The need to share out damage. Only `InOrder` will do unless it is `by_agreement`."""

    side: Side
    damage: int
    chooser: Side
    by_agreement: bool


@dataclass(frozen=True)
class Plans:
    """Actions by name, and goals by side. Whoever is left out fights, or gets ready to."""

    actions: Mapping[str, Action] = field(default_factory=dict)
    goals: Mapping[Side, Goal | None] = field(default_factory=dict)
    begin: bool = True  # false while others have still to declare


@dataclass(frozen=True)
class Arrival:
    combatants: tuple[Combatant, ...]


@dataclass(frozen=True)
class Regroup:
    """Moves combatants to the other side, which is how a three-way fight is played."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class InOrder:
    first: tuple[str, ...] = ()  # the rest follow as listed


@dataclass(frozen=True)
class Evenly:
    pass


@dataclass(frozen=True)
class Agreed:
    shares: Mapping[str, int]


Need = Declarations | Throws | Sharing
# A `Clash` answers for all the power dice at once, with each side's total.
Answer = Plans | Arrival | Regroup | Surrender | Faces | Clash | InOrder | Evenly | Agreed
