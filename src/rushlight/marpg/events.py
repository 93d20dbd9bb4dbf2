"""The facts that a turn brings about, each with its working."""

from dataclasses import dataclass
from typing import Literal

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


@dataclass(frozen=True)
class Befell:
    """Something that happened to a character and has no figures to show."""

    name: str
    what: Literal["arrived", "surprised", "recovering", "passed", "fled"]
    detail: str = ""


Event = RoundBegan | Attacked | Defended | Struck | Befell
