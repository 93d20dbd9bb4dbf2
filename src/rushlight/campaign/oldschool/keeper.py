"""Old School's part in the actions that both games share."""

from dataclasses import replace

from rushlight.campaign.act import Act
from rushlight.campaign.oldschool.clock import run_clock
from rushlight.campaign.oldschool.creation import is_due
from rushlight.campaign.oldschool.fighting import (
    bestiary,
    combatant_of,
    conclude,
    is_real_choice,
    mustered,
    new_fight,
    sheet_of,
    surprising,
    write_back,
)
from rushlight.campaign.oldschool.health import heal, hurt
from rushlight.campaign.oldschool.state import OldSchoolCampaign, Sheet
from rushlight.errors import Refusal
from rushlight.oldschool.health import HOUR

__all__ = [
    "Sheet",
    "bestiary",
    "combatant_of",
    "conclude",
    "heal",
    "hurt",
    "is_real_choice",
    "made_sound",
    "mustered",
    "new_fight",
    "reminders",
    "renamed",
    "run_clock",
    "sheet_of",
    "surprising",
    "write_back",
]


def reminders(campaign: OldSchoolCampaign) -> list[str]:
    due = (sheet.name for sheet in campaign.party if is_due(campaign, sheet))
    return [f"{name} has a point to place now: on hp, power or misc." for name in due]


def renamed(sheet: Sheet, old: str, new: str) -> Sheet:
    """Any sheet, after someone has changed their name."""
    ritual = sheet.ritual
    if ritual and ritual.target == old:
        ritual = replace(ritual, target=new)
    return replace(sheet, ritual=ritual, leader=new if sheet.leader == old else sheet.leader)


def made_sound(act: Act[OldSchoolCampaign], sheet: Sheet, old: Sheet | None) -> Sheet:
    """A sheet that was overruled or imported, with what follows from its values put right."""
    if sheet.leader:
        sheet = replace(sheet, leader=act.campaign.sheet(sheet.leader).name)
    if bool(sheet.leader) != bool(sheet.role) or sheet.leader == sheet.name:
        raise Refusal(
            f"As a companion, {sheet.name} needs a role, and another character as leader."
        )
    health, most = sheet.health, sheet.build.max_hp
    if health.hp > most and (old is None or health.hp != old.health.hp):
        raise Refusal(f"{sheet.name} has {most} hp at most. Raise max_hp first.")
    if health.hp:
        health = replace(health, hp=min(health.hp, most), dying=None)
    elif old and old.health.hp:
        health = replace(health, dying=act.campaign.switches.dying_hours * HOUR)
    return replace(sheet, health=health)
