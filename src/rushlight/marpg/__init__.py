"""MARPG: roll 2d10 at or under a target, and the margin is the quality."""

from rushlight.marpg.character import Character
from rushlight.marpg.checks import Check, Modifier, chance_of, check, opposition
from rushlight.marpg.choices import (
    Arrival,
    Attack,
    Defend,
    Defending,
    Flee,
    Opening,
    Pass,
    Proceed,
    Spring,
    Turn,
)
from rushlight.marpg.combat import trap
from rushlight.marpg.fight import Fight
from rushlight.marpg.gear import ARMOURS, SKILLS, WEAPONS, Armour, Skill, Weapon
from rushlight.marpg.play import advance, need, reconsider
from rushlight.marpg.switches import Switches
from rushlight.marpg.tactics import is_stalemate

__all__ = [
    "ARMOURS",
    "SKILLS",
    "WEAPONS",
    "Armour",
    "Arrival",
    "Attack",
    "Character",
    "Check",
    "Defend",
    "Defending",
    "Fight",
    "Flee",
    "Modifier",
    "Opening",
    "Pass",
    "Proceed",
    "Skill",
    "Spring",
    "Switches",
    "Turn",
    "Weapon",
    "advance",
    "chance_of",
    "check",
    "is_stalemate",
    "need",
    "opposition",
    "reconsider",
    "trap",
]
