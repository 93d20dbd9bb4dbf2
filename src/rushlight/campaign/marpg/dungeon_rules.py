"""MARPG's part in preparing a dungeon: the figures in its key."""

from rushlight.campaign.marpg.matchmaker import MarpgMatchmaker
from rushlight.core.money import Coins, Rates
from rushlight.dungeon.model import Room, Trap
from rushlight.marpg import Character, Fight

HAS_GROUND = False

matchmaker = MarpgMatchmaker


def on_the_ground_of(fight: Fight, room: Room) -> Fight:
    return fight


def experience_for(treasure: Coins, rates: Rates) -> None:
    """MARPG has no experience."""


def foe_words(foe: Character) -> str:
    weapon = f"{foe.wielded.name} (target {foe.target(foe.wielded.skill)}, DP {foe.dp})"
    armour = [f"{foe.armour.name} (AR {foe.ar}, AP {foe.ap})"] if foe.armour else []
    skills = [f"{skill.name} {ranks}" for skill, ranks in foe.skills]
    scores = f"Body {foe.body}, Mind {foe.mind}, Soul {foe.soul}"
    orders = [f"orders: {'; '.join(map(str, foe.orders))}"] if foe.orders else []
    return ", ".join([scores, f"{foe.hp} HP", f"PD {foe.pd}", weapon, *armour, *skills, *orders])


def trap_words(trap: Trap) -> str:
    return f"target {trap.target}, {trap.dp} DP"
