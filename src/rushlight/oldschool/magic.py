"""Spells (rule 21)."""

from dataclasses import dataclass
from typing import Literal

SpellEffect = Literal["text", "damage", "buff", "curse", "close", "open"]


@dataclass(frozen=True)
class Spell:
    name: str
    effect: SpellEffect = "text"
    damage: str = ""  # dice notation; each target takes the result as a share
    power: int = 0  # what a buff adds or a curse takes away, for the rest of the fight
    targets: int = 1
    text: str = ""
    ritual: bool = False


STRENGTH = Spell("Strength", "buff", power=2)
HEALING = Spell("Healing", ritual=True, text="Heals up to one hit point for each hour of casting.")
SPELLS = {spell.name: spell for spell in (STRENGTH, HEALING)}
