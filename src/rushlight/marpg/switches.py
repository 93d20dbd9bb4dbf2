"""The rules that a table may set. Most are questions that the game's author left open."""

from dataclasses import dataclass
from typing import Literal

Soak = Literal["armour", "armour-all", "pd", "pd-to-armour", "pd-then-armour"]
Critical = Literal["capped", "uncapped", "piercing"]
Damage = Literal["quality", "weapon"]
DefenceCost = Literal["next-attack", "parry-only", "free"]


@dataclass(frozen=True)
class Switches:
    soak: Soak = "armour"  # rule 13
    critical: Critical = "capped"  # rule 12
    damage: Damage = "quality"  # rule 11
    defence_cost: DefenceCost = "next-attack"  # rule 10
    fumble: bool = False  # rule 2
