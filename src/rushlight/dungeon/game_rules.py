"""What preparing a dungeon needs of each game."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, Protocol

from typing_extensions import TypeVar

from rushlight.core.money import Coins, Rates
from rushlight.core.sides import Combatant
from rushlight.dungeon.model import Trap
from rushlight.files.fields import Toml

Grade = Literal["easy", "risky", "deadly"]
Band = tuple[Toml, ...]  # entries as a fight file has them

FightT = TypeVar("FightT", contravariant=True)
CombatantT = TypeVar("CombatantT", contravariant=True, default=Combatant)


class Matchmaker(Protocol[CombatantT]):
    """Sizes the generator's fights for one party."""

    heads: int

    def band(self, body: Toml, grade: Grade, leader: str = "", most: int = ...) -> Band: ...

    def weakest(self, members: Sequence[tuple[Toml, CombatantT]]) -> Toml: ...


class DungeonRules(Protocol[FightT, CombatantT]):
    def matchmaker(self, party: FightT | None) -> Matchmaker[CombatantT]:
        """A game whose dungeons cannot be generated refuses."""

    def experience_for(self, treasure: Coins, rates: Rates) -> Fraction | None: ...

    def foe_words(self, foe: CombatantT) -> str: ...

    def trap_words(self, trap: Trap) -> str: ...
