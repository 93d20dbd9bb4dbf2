"""MARPG's part in the library: skills, and what follows from a change (rules 4 and 5)."""

from collections.abc import Iterator
from typing import Annotated

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.homebrew import TYPED, NewName, define
from rushlight.campaign.marpg.characters import in_play
from rushlight.campaign.marpg.dungeon_rules import foe_words
from rushlight.campaign.marpg.library import Gear
from rushlight.campaign.marpg.state import MarpgCampaign
from rushlight.campaign.parameters import Arg
from rushlight.campaign.revisions import Revision
from rushlight.core.errors import Refusal
from rushlight.files.library import Library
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
    define(act, "skill", name, characteristic, TYPED)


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
    if old or not isinstance(new, Character):
        yield old, new


def restock(act: Act[MarpgCampaign], before: Library) -> None:
    """MARPG has no markets."""
