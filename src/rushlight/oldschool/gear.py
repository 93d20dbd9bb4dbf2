"""Weapons, armour and the range bands."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval

from rushlight.core import limits
from rushlight.core.bounded_types import Bonus, Hp, Power
from rushlight.core.frozen import replace
from rushlight.core.money import Coins

Range = Literal["melee", "short", "long"]
BANDS: tuple[Range, ...] = ("melee", "short", "long")

WeaponKind = Literal["melee", "thrown", "ranged"]
REACH: dict[WeaponKind, Range] = {"melee": "melee", "thrown": "short", "ranged": "long"}

STARTING_AMMUNITION = 3

# A number is the rating of quality armour.
Armour = Literal["poor", "none"] | Hp


@dataclass(frozen=True)
class Weapon:
    name: str
    kind: WeaponKind = "melee"
    bonus: Bonus = 0
    arms: bool = True  # false for the starting knife, a stone and the like (rule 5)
    ready: bool = True  # false for a heavy or improvised weapon until it is prepared (rule 14)
    ammunition: Hp | None = None  # the fights that it will last, where that is counted
    perks: tuple[str, ...] = ()  # which it gives whoever wields it (rule 36)

    @property
    def usable(self) -> bool:
        return self.arms and self.ready and self.ammunition != 0

    def after_fight(self, *, extended: bool) -> "Weapon":
        """Rule 18: an extended fight uses up as much as three others."""
        if self.ammunition is None:
            return self
        used = STARTING_AMMUNITION if extended else 1
        return replace(self, ammunition=max(self.ammunition - used, 0))


@dataclass(frozen=True)
class Potion:
    hours: Annotated[int, Interval(ge=1, le=limits.HEALING_HOURS)]
    die: Power


@dataclass(frozen=True)
class Article:
    """A weapon, armour or other item, as the library has it."""

    name: str
    text: str = ""
    weapon: Weapon | None = None
    armour: Armour | None = None
    potion: Potion | None = None
    perks: tuple[str, ...] = ()  # of armour while it is worn, or of an item while it is carried
    price: Coins | None = None  # with one, towns sell it


POOR_WEAPON = Weapon("melee weapon")
KNIFE = Weapon("knife", arms=False)


def shifted(band: Range, steps: int) -> Range:
    """The band that lies `steps` farther out, as far as there are bands."""
    return BANDS[min(max(BANDS.index(band) + steps, 0), len(BANDS) - 1)]


def within(band: Range, reach: Range) -> bool:
    return BANDS.index(band) <= BANDS.index(reach)
