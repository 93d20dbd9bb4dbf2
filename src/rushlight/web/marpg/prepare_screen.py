"""What the Prepare tabs say and offer in MARPG."""

from rushlight.web.game_parts import Switch

LAB_SWITCHES = ["soak", "critical", "damage", "defence_cost", "fumble", "surprise"]
LAB_NUMBERS = ["body", "defence", "count"]
RESIDENT = '{ name = "Smuggler", body = 4, weapon = "knife", skills = { knives = 3 } }'
HAS_BESTIARY = False

SWITCHES = {
    "soak": Switch(
        "How armour stops a blow",
        13,
        {
            "armour": "Armour takes up to its AR from each blow, and pays for it in AP.",
            "armour-all": "Armour takes whole blows until its AP are gone.",
            "pd": "Each blow is cut by Passive Defense, and armour never wears.",
            "pd-to-armour": "Each blow is cut by Passive Defense, and that much comes off AP.",
            "pd-then-armour": "Passive Defense cuts the blow, then armour takes up to its AR.",
        },
    ),
    "critical": Switch(
        "What a critical does",
        12,
        {
            "capped": "It is held to the weapon’s DP, like any hit.",
            "uncapped": "It deals its whole quality, even above the DP.",
            "piercing": "It deals its whole quality straight to HP, past PD and armour.",
        },
    ),
    "defence_cost": Switch(
        "What defending costs",
        10,
        {
            "next-attack": "A parry or a dodge against a hit uses up the defender’s next turn.",
            "parry-only": "Only a parry uses up the next turn, and one can always dodge.",
            "free": "Neither a parry nor a dodge costs anything.",
        },
    ),
    "damage": Switch(
        "What a hit deals",
        11,
        {
            "quality": "A hit deals its quality, up to the weapon’s DP.",
            "weapon": "Every hit deals the weapon’s full DP.",
        },
    ),
    "fumble": Switch(
        "Fumbles",
        2,
        {
            "false": "Two tens are a roll of 20, which a high enough target still makes.",
            "true": "Two tens always fail, however high the target.",
        },
    ),
}
