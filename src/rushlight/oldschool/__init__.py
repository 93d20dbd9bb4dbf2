"""Old School: each side sums its power dice, and the difference is damage."""

from rushlight.oldschool.bestiary import BESTIARY
from rushlight.oldschool.choices import (
    Agreed,
    Arrival,
    Declarations,
    Evenly,
    InOrder,
    Plans,
    Regroup,
    Sharing,
)
from rushlight.oldschool.combatant import Action, Combatant
from rushlight.oldschool.fight import Fight
from rushlight.oldschool.gear import Weapon
from rushlight.oldschool.magic import STRENGTH, Spell
from rushlight.oldschool.play import advance, need, reconsider
from rushlight.oldschool.positioning import Goal, Ground, Hold
from rushlight.oldschool.switches import Switches
from rushlight.oldschool.tactics import is_stalemate

__all__ = [
    "BESTIARY",
    "STRENGTH",
    "Action",
    "Agreed",
    "Arrival",
    "Combatant",
    "Declarations",
    "Evenly",
    "Fight",
    "Goal",
    "Ground",
    "Hold",
    "InOrder",
    "Plans",
    "Regroup",
    "Sharing",
    "Spell",
    "Switches",
    "Weapon",
    "advance",
    "is_stalemate",
    "need",
    "reconsider",
]
