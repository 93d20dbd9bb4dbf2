"""Harm, poison, dying, healing and rest outside a fight (rules 22–25). Time is in minutes."""

from collections.abc import Sequence
from dataclasses import dataclass

from rushlight.core.bounded_types import Amount, Hp
from rushlight.core.frozen import replace
from rushlight.core.time_units import DAY, HOUR, WEEK

POISON_DIE = 6  # hours

# The conditions that have an effect. The GM may set any other as a reminder.
UNHEALING, BURNING = "unhealing", "burning"


@dataclass(frozen=True)
class Health:
    hp: Hp
    dying: Amount | None = None  # minutes left to live; None at 0 hp means stabilised
    poison: Amount = 0  # minutes left
    rested: Amount = 0  # towards the next hit point, which takes a WEEK
    conditions: tuple[str, ...] = ()

    def hurt(self, amount: int, dying_hours: int) -> "Health":
        """Rule 24. Harm sets a stabilised character dying again, but hastens nobody's death."""
        hp = max(self.hp - amount, 0)
        starts_dying = amount > 0 and hp == 0 and self.dying is None
        # The fallen drop and roll, so fire cannot hold the clock at every minute.
        conditions = tuple(c for c in self.conditions if hp or c != BURNING)
        dying = dying_hours * HOUR if starts_dying else self.dying
        return replace(self, hp=hp, dying=dying, conditions=conditions)

    def healed_to(self, hp: int) -> "Health":
        """Any healing ends dying."""
        if hp <= self.hp or UNHEALING in self.conditions:
            return self
        return replace(self, hp=hp, dying=None)

    def dies_within(self, minutes: int) -> bool:
        """Without aid. Death comes before whatever else ends in its minute."""
        return self.dying is not None and self.dying <= minutes

    def poisoned(self, hours: int) -> "Health":
        """Rule 25: a new dose keeps the longer duration."""
        return replace(self, poison=max(self.poison, hours * HOUR))

    def next_harm(self) -> int | None:
        """The minutes until poison or fire next costs a hit point."""
        if BURNING in self.conditions:
            return 1
        return (self.poison - 1) % HOUR + 1 if self.poison else None

    def after(self, minutes: int) -> tuple["Health", int]:
        """Health after no more than `next_harm()` minutes, and the harm that then falls due."""
        harm = int(BURNING in self.conditions)
        harm += bool(self.poison) and (self.poison - minutes) % HOUR == 0
        dying = None if self.dying is None else max(self.dying - minutes, 0)
        return replace(self, poison=max(self.poison - minutes, 0), dying=dying), harm

    def next_recovery(self, max_hp: int, *, tended: bool) -> int | None:
        """The minutes of rest until the next hit point, if rest would give one."""
        if self.hp >= max_hp or self.dying is not None or UNHEALING in self.conditions:
            return None
        return max(-(-(WEEK - self.rested) // _pace(tended)), 1)

    def resting(self, minutes: int, max_hp: int, *, tended: bool) -> "Health":
        """Rule 23: a hit point a day if `tended` by a Healer in a calm place, else one a week."""
        if self.next_recovery(max_hp, tended=tended) is None:
            return self
        gained, rested = divmod(self.rested + minutes * _pace(tended), WEEK)
        hp = min(self.hp + gained, max_hp)
        return replace(self.healed_to(hp), rested=rested if hp < max_hp else 0)


def _pace(tended: bool) -> int:
    return WEEK // DAY if tended else 1


def healing_dice(hours: int, die: int) -> tuple[int, ...]:
    return (die,) * (hours * hours)


def hp_after_healing(hp: int, max_hp: int, hours: int, faces: Sequence[int]) -> int:
    """Rule 22: a hit point for each hour, but to no more than the best roll.

    >>> hp_after_healing(1, 8, 2, [1, 2, 6, 3]), hp_after_healing(4, 8, 1, [2])
    (3, 4)
    """
    return max(hp, min(hp + hours, max(faces), max_hp))
