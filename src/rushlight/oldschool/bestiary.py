"""The foes that the game describes (rule 32), and ours (rule 37)."""

from rushlight.oldschool.combatant import Combatant
from rushlight.oldschool.gear import Weapon

POSTED = {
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

OURS = (
    Combatant("Deserter", "foes", hp=5, power=4),
    Combatant("Cultist", "foes", hp=4, power=3),
    Combatant("Smuggler", "foes", hp=4, power=4),
    Combatant("Ratling", "foes", hp=2, power=3, senses=("scent",)),
    Combatant("Ghoul", "foes", hp=6, power=4, senses=("dark", "scent")),
    Combatant("Dwarf", "foes", hp=6, power=4, senses=("dark",)),
    Combatant("Toadman", "foes", hp=4, power=4, poison=True),
    Combatant("Scholar", "foes", hp=3, power=4),
    Combatant("Reaper", "foes", hp=4, power=3),
    Combatant("Kobold", "foes", hp=2, power=3, senses=("dark", "smoke")),
    Combatant("Mummer", "foes", hp=4, power=4),
    Combatant("Blind hound", "foes", hp=4, power=4, senses=("scent",)),
    Combatant("Lantern beetle", "foes", hp=5, power=3, senses=("dark",)),
    Combatant("Skeleton", "foes", hp=3, power=4, senses=("dark",)),
    Combatant("Cellar bear", "foes", hp=10, power=8, senses=("scent",)),
    Combatant("Harp spider", "foes", hp=3, power=4, poison=True),
    Combatant("Creeping curd", "foes", hp=12, power=5, senses=("scent",)),
    Combatant("Clay porter", "foes", hp=9, power=6),
    Combatant("Boar", "foes", hp=6, power=5, senses=("scent",)),
)

BESTIARY = POSTED | {foe.name.lower(): foe for foe in OURS}

# What the game leaves to the GM's choice, and how to play it.
VARIANTS = {
    "orc": "Carries a spear, an axe or javelins (weapon=thrown), maybe poisoned (poison=true).",
    "hellhound": "Its bite may carry poison (poison=true), or leave a victim with the "
    "condition unhealing or burning, or do whatever else the GM likes.",
}
