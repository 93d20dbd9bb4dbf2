"""The choices that a fight waits for, and the answers that it takes."""

from dataclasses import dataclass

from rushlight.core.sides import Surrender
from rushlight.dice.throws import Faces, Throws
from rushlight.marpg.character import Character, Defence
from rushlight.marpg.checks import Check, Modifier
from rushlight.marpg.combat import Strike


@dataclass(frozen=True)
class Opening:
    """The need to `Proceed`: a trap is about to spring, or the next in order cannot act."""


@dataclass(frozen=True)
class Turn:
    """The need for an `Attack`, `Pass` or `Flee`; or a `Spring`, `Arrival` or `Surrender`."""

    name: str


@dataclass(frozen=True)
class Defending:
    """The need to `Defend` against a hit."""

    name: str
    hit: Check
    options: tuple[Defence, ...]


@dataclass(frozen=True)
class Proceed:
    pass


@dataclass(frozen=True)
class Attack:
    victim: str
    modifiers: tuple[Modifier, ...] = ()
    defence: Defence | None = None  # where the victim chooses before seeing the roll (rule 9)


@dataclass(frozen=True)
class Pass:
    text: str = ""


@dataclass(frozen=True)
class Flee:
    pass


@dataclass(frozen=True)
class Spring:
    trap: Strike


@dataclass(frozen=True)
class Arrival:
    combatants: tuple[Character, ...]


@dataclass(frozen=True)
class Defend:
    defence: Defence


@dataclass(frozen=True)
class Damage:
    """Answers for the damage dice with what the whole formula came to."""

    total: int


Need = Opening | Turn | Throws | Defending
Answer = Proceed | Attack | Pass | Flee | Spring | Arrival | Surrender | Faces | Defend | Damage
