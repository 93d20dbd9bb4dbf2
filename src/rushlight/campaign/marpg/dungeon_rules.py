"""MARPG's part in preparing a dungeon: the figures in its key."""

from typing import NoReturn

from rushlight.core.errors import Refusal
from rushlight.core.money import Coins, Rates
from rushlight.dungeon.model import Trap
from rushlight.files.library import Library
from rushlight.marpg import Character, Fight

GENERATES = False


def matchmaker(party: Fight | None, library: Library) -> NoReturn:
    raise Refusal(
        "Only Old School dungeons can be generated or stocked. "
        "Write a MARPG dungeon's residents by hand, as in a fight file."
    )


def experience_for(treasure: Coins, rates: Rates) -> None:
    """MARPG has no experience."""


def foe_words(foe: Character) -> str:
    weapon = f"{foe.wielded.name} (target {foe.target(foe.wielded.skill)}, DP {foe.dp})"
    armour = [f"{foe.armour.name} (AR {foe.ar}, AP {foe.ap})"] if foe.armour else []
    skills = [f"{skill.name} {ranks}" for skill, ranks in foe.skills]
    scores = f"Body {foe.body}, Mind {foe.mind}, Soul {foe.soul}"
    return ", ".join([scores, f"{foe.hp} HP", f"PD {foe.pd}", weapon, *armour, *skills])


def trap_words(trap: Trap) -> str:
    return f"target {trap.target}, {trap.dp} DP"
