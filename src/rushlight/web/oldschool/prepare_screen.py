"""What the Prepare tabs say and offer in Old School."""

from rushlight.web.game_parts import Switch

LAB_SWITCHES = ["surprise", "range", "split", "overkill"]
LAB_NUMBERS = ["hp", "power", "armour", "count"]
RESIDENT = '{ kind = "goblin", count = 2 }'
HAS_BESTIARY = True

SWITCHES = {
    "overkill": Switch(
        "Damage beyond what fells someone",
        11,
        {
            "carries": "Nobody takes more than fells them, so the rest goes to the others.",
            "lost": "Anyone may take any share, so one follower can absorb a whole blow.",
        },
    ),
    "dice": Switch(
        "The dice on your table",
        2,
        typed="With “any”, power 7 rolls a d7. With sizes such as 4, 6, 8, 10, 12, "
        "a missing die gives way to the next smaller one.",
    ),
    "dying_hours": Switch(
        "Hours until the fallen die",
        24,
        typed="Someone at 0 hit points dies after this many hours without help.",
    ),
    "cohort_share": Switch(
        "A cohort’s share of the loot",
        28,
        typed="A cohort gets this part of what a player’s character gets, from 0 to 1.",
    ),
    "rates_days": Switch(
        "Days until a town’s rates change",
        31,
        typed="When the party comes back to a town whose rates are this old, they are rolled "
        "again. With 0, only you change them.",
    ),
}
