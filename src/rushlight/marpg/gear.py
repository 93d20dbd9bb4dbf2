"""Skills, weapons and armour (rules 4 and 5)."""

from dataclasses import dataclass
from typing import Literal

from rushlight.core.bounded_types import Hp

Characteristic = Literal["body", "mind", "soul"]


@dataclass(frozen=True)
class Skill:
    name: str
    characteristic: Characteristic = "body"


@dataclass(frozen=True)
class Weapon:
    name: str
    skill: Skill
    stw: Hp  # Strength to Wield
    dp: Hp  # Damage Potential
    text: str = ""


@dataclass(frozen=True)
class Armour:
    name: str
    ar: Hp  # Absorption Rate
    ap: Hp  # Armour Points when new
    text: str = ""


@dataclass(frozen=True)
class Article:
    """Any other item. The game has no rule for one, so what it does is a note for the GM."""

    name: str
    text: str = ""


SKILLS = {
    skill.name: skill
    for skill in (Skill("swords"), Skill("knives"), Skill("brawling"), Skill("tracking", "mind"))
}

BARE_HANDS = Weapon("bare hands", SKILLS["brawling"], stw=0, dp=2)

WEAPONS = {
    weapon.name: weapon
    for weapon in (
        Weapon("long sword", SKILLS["swords"], stw=6, dp=8),
        Weapon("short sword", SKILLS["swords"], stw=3, dp=7),
        Weapon("knife", SKILLS["knives"], stw=1, dp=6),
    )
}

ARMOURS = {
    armour.name: armour
    for armour in (Armour("leather", ar=3, ap=24), Armour("chain mail", ar=6, ap=48))
}
