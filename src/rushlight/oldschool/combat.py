"""The dice of one fighter, and the clash of two sides (rules 1–8 and 15–17)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from rushlight.core.sides import SIDES, Side, enemy_of
from rushlight.oldschool.combatant import Combatant, Modifier
from rushlight.oldschool.gear import REACH, Range, within
from rushlight.oldschool.switches import Switches

# A whole number, or the solver's array of them. Rules over `N` take the `min` that suits it.
N = TypeVar("N", bound=Any)

TIE_SHARE = 1


class PowerDice(NamedTuple):
    """What one fighter rolls this round, and why."""

    power: int
    modifiers: tuple[Modifier, ...]
    sides: int
    backstab: bool
    in_reach: bool

    @property
    def dice(self) -> tuple[int, ...]:
        return (self.sides,) * (2 if self.backstab else 1)


def power_dice(fighter: Combatant, band: Range, switches: Switches) -> PowerDice:
    """The dice of a fighter at this range.

    >>> archer = Combatant("Aino", "party", hp=3, power=5, weapon=None)
    >>> power_dice(archer, "melee", Switches()).dice
    (3,)
    """
    reaches = in_reach(fighter, band)
    arms = _weapon_modifiers(fighter, band) if reaches else ()
    modifiers = (*arms, *fighter.boosts, *fighter.enchantments)
    power = fighter.power + sum(each.amount for each in modifiers) if modifiers else fighter.power
    backstab = reaches and fighter.undetected and "backstabbing" in fighter.all_perks
    return PowerDice(fighter.power, modifiers, die_for(power, switches), backstab, reaches)


def die_for(power: int, switches: Switches) -> int:
    """Rules 1 and 2: at least a d1, and no larger than a die that is on the table."""
    if switches.dice is None:
        return max(power, 1)
    return max((sides for sides in switches.dice if sides <= power), default=1)


def in_reach(fighter: Combatant, band: Range) -> bool:
    """Rule 15."""
    if band == "melee":
        return True
    if (weapon := fighter.wielded) is None:
        return False
    return within(band, "short" if fighter.doing.kind == "hurl" else REACH[weapon.kind])


def _weapon_modifiers(fighter: Combatant, band: Range) -> list[Modifier]:
    """Rule 3."""
    weapon = fighter.wielded
    if weapon is None:
        return [] if "brawler" in fighter.all_perks else [Modifier("unarmed", -2)]
    modifiers = [Modifier(weapon.name, weapon.bonus)] if weapon.bonus else []
    if fighter.doing.kind == "hurl":
        modifiers.append(Modifier("hurled", -2))
    elif weapon.kind == "ranged" and band == "melee":
        modifiers.append(Modifier("ranged weapon in melee", -2))
    elif weapon.kind == "ranged" and "archer" in fighter.all_perks:
        modifiers.append(Modifier("Archer", +2))
    return modifiers


def loses_weapon(fighter: Combatant, band: Range) -> bool:
    """Rule 17: whether fighting this round costs the fighter their weapon."""
    weapon = fighter.wielded
    if weapon is None:
        return False
    return fighter.doing.kind == "hurl" or (weapon.kind != "melee" and band == "melee")


@dataclass(frozen=True)
class Total:
    """What one side rolled: in all, and by those of its fighters who are in reach."""

    rolled: int = 0
    in_reach: int = 0


def total_of(rolls: Sequence[tuple[PowerDice, Sequence[int]]]) -> Total:
    return Total(
        sum(sum(faces) for _, faces in rolls),
        sum(sum(faces) for dice, faces in rolls if dice.in_reach),
    )


def damage_dealt(rolled: N, in_reach: N, against: N, smaller: Callable[[N, N], N] = min) -> N:
    """Rules 7 and 16: the winners deal the difference, but no more than those in reach rolled."""
    return smaller(rolled - against, in_reach)


@dataclass(frozen=True)
class Clash:
    party: Total
    foes: Total

    def total(self, side: Side) -> Total:
        return self.party if side == "party" else self.foes

    @property
    def winner(self) -> Side | None:
        if self.party.rolled == self.foes.rolled:
            return None
        return "party" if self.party.rolled > self.foes.rolled else "foes"

    @property
    def damage(self) -> int:
        if self.winner is None:
            return 0
        won, lost = self.total(self.winner), self.total(enemy_of(self.winner))
        return damage_dealt(won.rolled, won.in_reach, lost.rolled)

    @property
    def hurt_by_tie(self) -> tuple[Side, ...]:
        """Rules 8 and 16: a tie hurts each side that has an enemy fighter in reach."""
        if self.winner:
            return ()
        return tuple(side for side in SIDES if self.total(enemy_of(side)).in_reach)
