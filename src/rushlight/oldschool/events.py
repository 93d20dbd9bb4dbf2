"""The facts that a round brings about, each with its working."""

from dataclasses import dataclass
from typing import Literal

from rushlight.core.sides import Side
from rushlight.dice.rolling import Roll
from rushlight.oldschool.combat import Clash, PowerDice
from rushlight.oldschool.combatant import Action, Modifier
from rushlight.oldschool.gear import Range
from rushlight.oldschool.magic import Spell
from rushlight.oldschool.positioning import Goal, Ground
from rushlight.oldschool.stealth import Giveaway


@dataclass(frozen=True)
class RoundBegan:
    number: int
    ground: Ground
    undetected: tuple[str, ...]


@dataclass(frozen=True)
class Rolled:
    name: str
    dice: PowerDice
    faces: tuple[int, ...]


@dataclass(frozen=True)
class Clashed:
    clash: Clash


@dataclass(frozen=True)
class Wounded:
    name: str
    share: int
    earlier_share: int  # armour, or the lack of it, counts once on the round's total
    protection: int  # of the armour
    hp_before: int
    hp: int
    guards: tuple[Modifier, ...] = ()


@dataclass(frozen=True)
class GoalGained:
    side: Side
    goal: Goal
    broke_hold: bool


@dataclass(frozen=True)
class RangeChanged:
    range: Range


@dataclass(frozen=True)
class Acted:
    name: str
    action: Action
    spell: Spell | None = None
    damage: Roll | None = None


@dataclass(frozen=True)
class Befell:
    """Something that happened to a combatant and has no figures to show."""

    name: str
    what: Literal[
        "arrived",
        "drew fast",
        "lost weapon",
        "held back",
        "interrupted",
        "escaped",
        "pursued",
        "blocked",
        "spotted",
    ]
    detail: str = ""


@dataclass(frozen=True)
class Noticed:
    """A sneak whom the enemy's senses give away."""

    name: str
    signs: tuple[Giveaway, ...]


Event = (
    RoundBegan | Rolled | Clashed | Wounded | GoalGained | RangeChanged | Acted | Befell | Noticed
)
