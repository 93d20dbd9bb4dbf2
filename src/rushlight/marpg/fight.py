"""A fight at any moment, half-played exchanges included, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from rushlight.core import sides
from rushlight.core.frozen import replace
from rushlight.core.sides import SIDES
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
    lands: bool = False  # and waits for its damage dice


@dataclass(frozen=True)
class Fight(sides.Fight[Character]):
    combatants: tuple[Character, ...]
    switches: Switches = field(default_factory=Switches)
    first: tuple[str, ...] = ()  # the ids of those who go first; the rest follow as listed (rule 8)
    traps: tuple[Strike, ...] = ()  # these spring before anyone's turn
    turn: int = 0
    exchange: Exchange | None = None
    game: Literal["marpg"] = field(default="marpg", kw_only=True)

    def __post_init__(self) -> None:
        everyone = tuple([combatant.under(self.switches) for combatant in self.combatants])
        object.__setattr__(self, "combatants", everyone)

    def spelt(self, strike: Strike) -> Strike:
        """The strike with names for its ids, to be put into words."""
        by = self.named(strike.by).name if strike.weapon else strike.by
        return replace(strike, by=by, victim=self.named(strike.victim).name)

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

    @property
    def rounds_played(self) -> int:
        fell = self.ending and not all(self.standing(side) for side in SIDES)
        under_way = fell or self.turn or (self.exchange and self.exchange.attack)
        return self.round if under_way else self.round - 1
