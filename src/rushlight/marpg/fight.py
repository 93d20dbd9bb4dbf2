"""A fight at any moment, half-played exchanges included, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from rushlight.core.sides import SIDES, Ending, Side, found, updated
from rushlight.marpg.character import Character, Defence
from rushlight.marpg.checks import Check
from rushlight.marpg.combat import Strike
from rushlight.marpg.switches import Switches


@dataclass(frozen=True)
class Exchange:
    """A strike under way."""

    strike: Strike
    attack: Check | None = None
    defence: Defence | None = None


@dataclass(frozen=True)
class Fight:
    combatants: tuple[Character, ...]
    switches: Switches = field(default_factory=Switches)
    first: tuple[str, ...] = ()  # the ids of those who go first; the rest follow as listed (rule 8)
    traps: tuple[Strike, ...] = ()  # these spring before anyone's turn
    round: int = 1
    turn: int = 0
    exchange: Exchange | None = None
    ending: Ending | None = None
    game: Literal["marpg"] = "marpg"

    def named(self, who: str) -> Character:
        return found(self.combatants, who, "combatant")

    def spelt(self, strike: Strike) -> Strike:
        """The strike with names for its ids, to be put into words."""
        by = self.named(strike.by).name if strike.weapon else strike.by
        return replace(strike, by=by, victim=self.named(strike.victim).name)

    def side(self, side: Side) -> list[Character]:
        return [character for character in self.combatants if character.side == side]

    def standing(self, side: Side | None = None) -> list[Character]:
        return [c for c in self.combatants if c.standing and side in (None, c.side)]

    @property
    def order(self) -> Sequence[Character]:
        if not self.first:
            return self.combatants
        places = {who: place for place, who in enumerate(self.first)}
        return sorted(self.combatants, key=lambda c: places.get(c.id, len(places)))

    @property
    def up_next(self) -> Character:
        """Whose turn it is."""
        return self.order[self.turn]

    def having(self, *changed: Character) -> "Fight":
        return replace(self, combatants=updated(self.combatants, changed)) if changed else self

    @property
    def rounds_played(self) -> int:
        fell = self.ending and not all(self.standing(side) for side in SIDES)
        under_way = fell or self.turn or (self.exchange and self.exchange.attack)
        return self.round if under_way else self.round - 1
