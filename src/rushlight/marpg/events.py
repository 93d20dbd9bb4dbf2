"""The facts that a turn brings about, each with its working."""

from dataclasses import dataclass
from typing import Literal

from rushlight.dice.rolling import Roll
from rushlight.marpg.character import Character, Defence
from rushlight.marpg.checks import Check
from rushlight.marpg.combat import Blow, Soaked, Strike


@dataclass(frozen=True)
class RoundBegan:
    number: int


@dataclass(frozen=True)
class Attacked:
    strike: Strike
    check: Check
    aim: Roll | None = None  # the working of `attack`, unless that is the bare target


@dataclass(frozen=True)
class Defended:
    name: str
    defence: Defence
    check: Check
    against: Check
    costs_turn: bool


@dataclass(frozen=True)
class Struck:
    strike: Strike
    hit: Check
    blow: Blow
    soaked: Soaked
    before: Character
    after: Character
    # The working of formulas that have no name:
    dealt: Roll | None = None
    soaking: tuple[Roll, ...] = ()  # to armour, then to HP


@dataclass(frozen=True)
class Befell:
    """Something that happened to a character and has no figures to show."""

    name: str
    what: Literal["arrived", "surprised", "recovering", "passed", "fled"]
    detail: str = ""


Event = RoundBegan | Attacked | Defended | Struck | Befell
