"""Striking out what the GM has defined. Whoever has it already keeps it."""

from typing import Any

from rushlight.campaign.act import Act
from rushlight.campaign.foes import forget_foe
from rushlight.core.errors import Refusal, pick, plain
from rushlight.narration.words import listed

KINDS = ("foe", "spell", "perk", "skill", "weapon", "armour")


def forget(act: Act[Any], kind: str, name: str) -> None:
    kinds = [each for each in KINDS if hasattr(act.campaign, f"{each}s")]
    kind = pick("armour" if plain(kind) == "armor" else kind, kinds, "kind of definition")
    if kind == "foe":
        forget_foe(act, name)
        return
    own = getattr(act.campaign, f"{kind}s")
    by_name = dict(own) if kind == "perk" else {each.name: each for each in own}
    if not by_name:
        raise Refusal(f"You have defined no {kind}, and the game's own cannot be struck out.")
    name = pick(name, by_name, f"{kind} of your own")
    if kind == "skill" and (users := _resting_on(act.campaign, name)):
        raise Refusal(f"{listed(users)} cannot do without {name}. Strike that out first.")
    del by_name[name]
    act.change(**{f"{kind}s": by_name if kind == "perk" else tuple(by_name.values())})
    act.confide(f"The {kind} {name} is struck out. Whoever has it keeps it.", kind="ruling")


def _resting_on(campaign: Any, skill: str) -> list[str]:
    """The GM's weapons and foes name their skills, which are looked up as they are mustered."""
    users = [weapon.name for weapon in campaign.weapons if weapon.skill.name == skill]
    return users + [
        foe.name
        for foe in campaign.foes
        if skill in (foe.wielded.skill.name, *(known.name for known, _ in foe.skills))
    ]
