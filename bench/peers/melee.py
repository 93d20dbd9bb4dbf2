"""A plain melee as bare numbers. The peers call none of our rules, so agreeing is a real check."""

from dataclasses import dataclass

from rushlight.oldschool import Fight
from rushlight.oldschool.combatant import Combatant
from rushlight.oldschool.gear import POOR_WEAPON


@dataclass(frozen=True)
class Fighter:
    hp: int
    die: int
    protection: int  # taken off each share of damage; -1 for the unarmoured


Team = tuple[Fighter, ...]


def teams(fight: Fight) -> tuple[Team, Team]:
    """The party and the foes."""
    if fight != Fight(fight.combatants, split=fight.split):
        raise ValueError("The peers model only a melee under the default rules.")
    return tuple(map(_fighter, fight.side("party"))), tuple(map(_fighter, fight.side("foes")))


def _fighter(c: Combatant) -> Fighter:
    if c != Combatant(c.name, c.side, c.hp, c.power, POOR_WEAPON, c.armour, c.perks):
        raise ValueError(f"The peers model only plain melee fighters, and {c.name} is not one.")
    if isinstance(c.armour, int):
        return Fighter(c.hp, c.power, c.armour)
    return Fighter(c.hp, c.power, -1 if c.armour == "none" and "tough" not in c.perks else 0)
