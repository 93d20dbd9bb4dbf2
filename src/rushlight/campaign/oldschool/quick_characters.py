"""Old School characters for those who would rather not build one: rolled, or ready-made."""

from rushlight.campaign.act import Act
from rushlight.campaign.newcomers import random_name
from rushlight.campaign.oldschool.creation import Recipe, made
from rushlight.campaign.oldschool.state import OldSchoolCampaign, Sheet
from rushlight.core.frozen import replace
from rushlight.narration.words import listed
from rushlight.oldschool.character import PERKS, STARTING_POINTS
from rushlight.oldschool.magic import SPELLS

PROFESSIONS = (
    "mercenary",
    "scholar",
    "woodsman",
    "burglar",
    "miner",
    "pedlar",
    "priest",
    "sailor",
    "smith",
    "shepherd",
)

_RECIPES = {
    recipe.name: replace(recipe, profession=recipe.name)
    for recipe in (
        Recipe("mercenary", 4, 6, picks=("weapon", "armour")),
        Recipe("woodsman", 4, 4, ("archer", "hunter/gatherer"), picks=("ranged", "armour")),
        Recipe("burglar", 3, 5, ("backstabbing", "tough"), picks=("weapon", "torches")),
        Recipe("priest", 5, 4, ("healer",), picks=("weapon", "armour")),
        Recipe(
            "scholar",
            4,
            4,
            ("spellcaster:healing", "spellcaster:strength"),
            picks=("weapon", "armour"),
        ),
    )
}
READY_MADE = {
    kind: listed([f"{r.hp} hp", f"power {r.power}", *(perk.split(":")[-1] for perk in r.perks)])
    for kind, r in _RECIPES.items()
}


def ready_made(act: Act[OldSchoolCampaign], kind: str, name: str) -> Sheet:
    return made(act, replace(_RECIPES[kind], name=name))


def rolled(act: Act[OldSchoolCampaign], name: str) -> Sheet:
    return made(act, random_recipe(act, name))


def random_recipe(act: Act[OldSchoolCampaign], name: str = "") -> Recipe:
    """A legal character who can be played as they come."""
    unused = list(PERKS)
    perks = [
        unused.pop(unused.index(act.choose(unused, "a perk")))
        for _ in range(act.choose((1, 1, 2, 2, 3), "perks"))
    ]
    left = STARTING_POINTS - len(perks)
    hp = act.choose(range(3, left - 2), "hit points")
    picks = ["ranged"] if "archer" in perks else [] if "brawler" in perks else ["weapon"]
    picks += ["torches", "horse"] if "tough" in perks else ["armour", "torches"]
    details = {
        "spellcaster": list(SPELLS),
        "contact": ["a toll-keeper", "an abbess", "a fence", "the captain of the watch"],
        "heirloom": [
            "a lantern that needs no oil",
            "a ring that warms near gold",
            "a whispering horn",
        ],
    }
    name = name or random_name(act)
    chosen = [f"{p}:{act.choose(details[p], p)}" if p in details else p for p in perks]
    profession = act.choose(PROFESSIONS, "a profession")
    return Recipe(name, hp, left - hp, tuple(chosen), profession, tuple(picks[:2]))
