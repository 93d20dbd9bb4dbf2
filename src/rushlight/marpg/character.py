"""A character and the values derived from them (rules 5–7)."""

from dataclasses import dataclass
from typing import Literal

from rushlight.core.bounded_types import Hp, Score
from rushlight.core.sides import Combatant
from rushlight.marpg.gear import BARE_HANDS, Armour, Skill, Weapon

HP_PER_BODY = 4

Defence = Literal["take", "parry", "dodge"]

# How a character answers hits when nobody is asked.
Habit = Literal["never", "parry", "dodge", "best"]


@dataclass(frozen=True)
class Character(Combatant):
    body: Score
    mind: Score = 5
    soul: Score = 5
    skills: tuple[tuple[Skill, int], ...] = ()
    weapon: Weapon | None = None
    armour: Armour | None = None
    defence: Habit = "never"

    wounds: Hp = 0
    wear: Hp = 0
    surprised: bool = False
    owes_turn: bool = False  # has paid for a defence with their next turn (rule 10)

    @property
    def max_hp(self) -> int:
        return HP_PER_BODY * self.body

    @property
    def hp(self) -> int:
        return max(self.max_hp - self.wounds, 0)

    @property
    def ap(self) -> int:
        return max(self.armour.ap - self.wear, 0) if self.armour else 0

    @property
    def ar(self) -> int:
        return self.armour.ar if self.armour and self.ap else 0

    @property
    def pd(self) -> int:
        """Passive Defense: half of Body and AR, rounded up."""
        return (self.body + self.ar + 1) // 2

    @property
    def wielded(self) -> Weapon:
        return self.weapon or BARE_HANDS

    @property
    def dp(self) -> int:
        """The weapon's Damage Potential, less what Body lacks of its Strength to Wield."""
        return max(self.wielded.dp - max(self.wielded.stw - self.body, 0), 0)

    def ranks(self, skill: Skill) -> int:
        return dict(self.skills).get(skill, 0)

    def target(self, skill: Skill) -> int:
        """Rule 1, before modifiers."""
        characteristic: int = getattr(self, skill.characteristic)
        return characteristic + self.ranks(skill)
