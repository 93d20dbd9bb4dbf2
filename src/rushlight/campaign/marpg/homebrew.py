"""MARPG's part in the library: skills, and what follows from a change (rules 4 and 5)."""

from collections.abc import Iterator
from typing import Annotated

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.homebrew import NewName, define
from rushlight.campaign.marpg.characters import in_play, item_of
from rushlight.campaign.marpg.dungeon_rules import foe_words
from rushlight.campaign.marpg.library import Gear
from rushlight.campaign.marpg.state import Item, MarpgCampaign
from rushlight.campaign.parameters import Arg
from rushlight.campaign.revisions import Revision, Revisions
from rushlight.core.errors import Refusal
from rushlight.marpg import Armour, Character, Skill, Weapon
from rushlight.marpg.gear import Characteristic

Entry = Character | Skill | Gear


@action("homebrew-skill", "define skill")
def define_skill(
    act: Act[MarpgCampaign],
    name: NewName,
    characteristic: Annotated[Characteristic, Arg("body|mind|soul", "What the skill is added to.")],
) -> None:
    """Add a skill, or move one to another characteristic."""
    define(act, "skill", name, characteristic)


def words(campaign: MarpgCampaign, entry: Entry) -> str:
    match entry:
        case Skill():
            return f"goes by {entry.characteristic.title()}."
        case Weapon():
            does = f"{entry.skill.name}, StW {entry.stw}, DP {entry.dp}"
        case Armour():
            does = f"AR {entry.ar}, AP {entry.ap}"
        case Character():
            try:
                does = foe_words(in_play(campaign, entry))
            except Refusal as fault:
                does = f"cannot fight under these switches, as {str(fault).rstrip('.')}"
        case _:
            does = "only a note"
    return f"{does}. {entry.text}".strip()


def copies(old: Entry | None, new: Entry) -> Iterator[Revision]:
    if isinstance(new, Gear):
        yield (
            item_of(old) if isinstance(old, Gear) else Item(name=new.name, origin="loot"),
            item_of(new),
        )
    if old or not isinstance(new, Character):
        yield old, new


def restock(act: Act[MarpgCampaign], changed: list[Revision], revisions: Revisions) -> None:
    """MARPG has no markets."""
