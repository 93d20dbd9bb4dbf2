"""What preparing a dungeon needs of each game."""

from fractions import Fraction
from typing import TYPE_CHECKING, Protocol

from typing_extensions import TypeVar

from rushlight.core.money import Coins, Rates
from rushlight.core.sides import Combatant
from rushlight.dungeon.model import Room, Trap
from rushlight.files.library import Library

if TYPE_CHECKING:
    from rushlight.dungeon.matchmaking import Matchmaker

FightT = TypeVar("FightT")
CombatantT = TypeVar("CombatantT", bound=Combatant, contravariant=True, default=Combatant)


class DungeonRules(Protocol[FightT, CombatantT]):
    HAS_GROUND: bool  # whether a room's range and hold mean anything

    def on_the_ground_of(self, fight: FightT, room: Room) -> FightT: ...

    def matchmaker(self, party: FightT | None, library: Library) -> "Matchmaker[CombatantT]": ...

    def experience_for(self, treasure: Coins, rates: Rates) -> Fraction | None: ...

    def foe_words(self, foe: CombatantT) -> str: ...

    def trap_words(self, trap: Trap) -> str: ...
