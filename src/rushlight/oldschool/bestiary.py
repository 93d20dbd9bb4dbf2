"""The foes that the game describes (rule 32)."""

from rushlight.oldschool.combatant import Combatant
from rushlight.oldschool.gear import Weapon

BESTIARY = {
    "goblin": Combatant("Goblin", "foes", hp=3, power=3),
    "orc": Combatant("Orc", "foes", hp=5, power=6, senses=("dark",)),
    "hellhound": Combatant(
        "Hellhound",
        "foes",
        hp=10,
        power=6,
        weapon=Weapon("bite"),
        armour="none",
        perks=("tough",),
        senses=("dark", "smoke", "scent"),
    ),
    "soldier": Combatant("Soldier", "foes", hp=5, power=4),
}
