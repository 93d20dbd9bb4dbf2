"""MARPG characters, rolled or ready-made. The game has no rules for either, so they are ours."""

from collections import Counter

from rushlight.campaign.act import Act
from rushlight.campaign.marpg.characters import SAMPLE_RANKS, SAMPLE_TOTAL, Recipe, create
from rushlight.campaign.marpg.state import MarpgCampaign, Sheet
from rushlight.campaign.newcomers import random_name
from rushlight.core.frozen import replace
from rushlight.marpg.gear import ARMOURS, SKILLS, WEAPONS

_LEAST_SCORE, _LEAST_RANKS = 4, 4

_RECIPES = {
    recipe.name: recipe
    for recipe in (
        Recipe("soldier", 7, 4, 5, {"swords": 5, "brawling": 3}, "long sword", "chain mail"),
        Recipe("duellist", 6, 5, 5, {"swords": 7, "knives": 1}, "short sword", "leather"),
        Recipe("scout", 5, 7, 4, {"swords": 4, "tracking": 4}, "short sword", "leather"),
        Recipe("cutpurse", 6, 6, 4, {"knives": 6, "tracking": 2}, "knife", "leather"),
    )
}
READY_MADE = {
    kind: f"Body {r.body}, Mind {r.mind}, Soul {r.soul}, {r.weapon} and {r.armour}"
    for kind, r in _RECIPES.items()
}


def ready_made(act: Act[MarpgCampaign], kind: str, name: str) -> Sheet:
    return create(act, replace(_RECIPES[kind], name=name))


def rolled(act: Act[MarpgCampaign], name: str) -> Sheet:
    """As strong as the game's samples, and trained in the weapon that they carry."""
    scores = [_LEAST_SCORE] * 3
    while sum(scores) < SAMPLE_TOTAL:
        scores[act.choose(range(3), "a characteristic")] += 1
    weapon = act.choose(list(WEAPONS.values()), "a weapon")
    ranks = Counter({weapon.skill.name: _LEAST_RANKS})
    ranks.update(act.choose(list(SKILLS), "a rank") for _ in range(SAMPLE_RANKS - _LEAST_RANKS))
    (body, mind, soul), armour = scores, act.choose(list(ARMOURS), "armour")
    return create(
        act, Recipe(name or random_name(act), body, mind, soul, ranks, weapon.name, armour)
    )
