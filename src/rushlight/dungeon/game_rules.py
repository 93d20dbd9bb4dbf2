"""What preparing a dungeon needs of each game."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Literal, Protocol

from typing_extensions import TypeVar

from rushlight.core.money import Coins, Rates
from rushlight.core.sides import Combatant
from rushlight.dungeon.model import Trap, Treasure
from rushlight.files.fields import Toml
from rushlight.files.library import Library

Grade = Literal["easy", "risky", "deadly"]
Band = tuple[Toml, ...]  # entries as a fight file has them

FightT = TypeVar("FightT", contravariant=True)
CombatantT = TypeVar("CombatantT", contravariant=True, default=Combatant)


class Matchmaker(Protocol[CombatantT]):
    """Sizes the generator's fights for one party."""

    heads: int

    def completed(self, body: Toml) -> Toml:
        """An entry that names a kind, with the numbers that it has in the library."""

    def band(self, body: Toml, grade: Grade, leader: str = "", most: int = ...) -> Band: ...

    def own_foes(self) -> Mapping[str, str]:
        """The GM's new kinds of foe, each with its description."""

    def own_treasure(self) -> Sequence[Treasure]: ...

    def weakest(self, members: Sequence[tuple[Toml, CombatantT]]) -> Toml: ...


class DungeonRules(Protocol[FightT, CombatantT]):
    GENERATES: bool  # whether `matchmaker` gives one

    def matchmaker(self, party: FightT | None, library: Library) -> Matchmaker[CombatantT]:
        """A game whose dungeons cannot be generated refuses."""

    def experience_for(self, treasure: Coins, rates: Rates) -> Fraction | None: ...

    def foe_words(self, foe: CombatantT) -> str: ...

    def trap_words(self, trap: Trap) -> str: ...
