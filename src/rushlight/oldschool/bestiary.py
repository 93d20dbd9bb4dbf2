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

# What the game leaves to the GM's choice, and how to play it.
VARIANTS = {
    "orc": "Carries a spear, an axe or javelins (weapon=thrown), maybe poisoned (poison=true).",
    "hellhound": "Its bite may carry poison (poison=true), or leave a victim with the "
    "condition unhealing or burning, or do whatever else the GM likes.",
}
