"""Old School's part in preparing a dungeon: a room's ground, and the figures in its key."""

from fractions import Fraction

from rushlight.campaign.oldschool.matchmaker import OldSchoolMatchmaker
from rushlight.campaign.oldschool.narration import armour_words, weapon_words
from rushlight.core.frozen import replace
from rushlight.core.money import Coins, Rates
from rushlight.dungeon.model import Room, Trap
from rushlight.narration.words import listed
from rushlight.oldschool import Combatant, Fight
from rushlight.oldschool.money import Purse, experience
from rushlight.oldschool.positioning import Ground, Hold

HAS_GROUND = True

matchmaker = OldSchoolMatchmaker


def on_the_ground_of(fight: Fight, room: Room) -> Fight:
    return replace(fight, ground=Ground(room.range, Hold("foes", room.hold) if room.hold else None))


def experience_for(treasure: Coins, rates: Rates) -> Fraction:
    return experience(Purse(adventure=treasure), rates)


def foe_words(foe: Combatant) -> str:
    weapon = weapon_words(foe.weapon) if foe.weapon else "no weapon"
    notes = [f"{foe.hp} hp", f"power {foe.power}", weapon]
    notes += [f"armour: {armour_words(foe.armour)}", *foe.all_perks]
    notes += [f"senses: {listed(foe.senses)}"] if foe.senses else []
    notes += [spell.name for spell in foe.spells]
    notes += [f"orders: {'; '.join(map(str, foe.orders))}"] if foe.orders else []
    return ", ".join([*notes, "poison"] if foe.poison else notes)


def trap_words(trap: Trap) -> str:
    return f"{trap.damage} damage"
