"""The rules that a table may set. Most are questions that the game's author left open."""

from dataclasses import dataclass
from typing import Literal

from rushlight.core import limits
from rushlight.dice.formulas import Quantity

SoakName = Literal["armour", "armour-all", "pd", "pd-to-armour", "pd-then-armour"]
Critical = Literal["capped", "uncapped", "piercing"]
DefenceCost = Literal["next-attack", "parry-only", "free"]

SCORES = ("body", "mind", "soul")

HIT_POINTS = Quantity("hit_points", SCORES, low=1, high=limits.HP)
PASSIVE_DEFENSE = Quantity("passive_defense", (*SCORES, "ar"))
ATTACK = Quantity("attack", ("target", "pd", "ar"))
DAMAGE = Quantity("damage", ("quality", "dp", "critical", *SCORES), dice=True)
TO_ARMOUR = Quantity("soak.to_armour", ("damage", "ar", "ap", "pd", "critical"))
TO_HP = Quantity("soak.to_hp", (*TO_ARMOUR.names, "to_armour"))


@dataclass(frozen=True)
class Soak:
    to_armour: str = "0"
    to_hp: str = "damage - to_armour"


DAMAGES = {"quality": "min(quality, dp)", "weapon": "dp"}
SOAKS: dict[SoakName, Soak] = {
    "armour": Soak("min(damage, ar)"),
    "armour-all": Soak("damage"),
    "pd": Soak("0", "damage - pd"),
    "pd-to-armour": Soak("min(damage, pd)", "damage - pd"),
    "pd-then-armour": Soak("min(damage - pd, ar)", "damage - pd - to_armour"),
}


@dataclass(frozen=True)
class Switches:
    soak: SoakName | Soak = "armour"  # rule 13
    critical: Critical = "capped"  # rule 12
    damage: str = "quality"  # rule 11: one of `DAMAGES`, or a formula
    defence_cost: DefenceCost = "next-attack"  # rule 10
    fumble: bool = False  # rule 2
    check_dice: str = "2d10"  # rule 1
    hit_points: str = "4 * body"  # rule 5
    passive_defense: str = "ceil((body + ar) / 2)"
    attack: str = "target"  # rule 9

    @property
    def damage_formula(self) -> str:
        return DAMAGES.get(self.damage, self.damage)

    @property
    def soak_formulas(self) -> Soak:
        return self.soak if isinstance(self.soak, Soak) else SOAKS[self.soak]

    @property
    def dice(self) -> tuple[int, ...]:
        count, sides = self.check_dice.split("d")
        return (int(sides),) * int(count)


AS_POSTED = Switches()

# Whole sets of rules, by name. docs/open-questions.md has the evidence for ours.
PRESETS = {
    "post": AS_POSTED,
    "brisk": Switches(
        hit_points="25 + body",
        attack="8 + (target - pd) / 2",
        damage="dp + quality / 3",
        soak=Soak("min(damage, ar / 3)"),
    ),
}
