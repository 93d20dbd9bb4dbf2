"""A character and the values derived from them (rules 5–7)."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from rushlight.core.bounded_types import Hp, Score
from rushlight.core.frozen import replace
from rushlight.core.sides import Combatant
from rushlight.dice.formulas import Quantity
from rushlight.marpg.gear import BARE_HANDS, Armour, Skill, Weapon
from rushlight.marpg.switches import HIT_POINTS, PASSIVE_DEFENSE, Switches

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

    # Copies of the switches, by which a character's own values are derived:
    hp_formula: str = Switches.hit_points
    pd_formula: str = Switches.passive_defense
    text: str = ""  # of a kind of foe, for the GM

    def under(self, switches: Switches) -> "Character":
        """The character by other rules. Wounds stay, but nobody falls or rises by the change."""
        if (self.hp_formula, self.pd_formula) == (switches.hit_points, switches.passive_defense):
            return self
        new = replace(self, hp_formula=switches.hit_points, pd_formula=switches.passive_defense)
        return replace(new, wounds=min(self.wounds, new.max_hp - 1) if self.hp else new.max_hp)

    def with_wounds(self, wounds: int) -> "Character":
        return replace(self, wounds=wounds)

    def require_sound(self) -> None:
        """Refuses formulas that fail for this character, in armour or once that has given out."""
        HIT_POINTS.of(self.hp_formula, self.scores)
        for ar in (0, self.armour.ar if self.armour else 0):
            PASSIVE_DEFENSE.of(self.pd_formula, self.scores | {"ar": ar})

    @property
    def scores(self) -> dict[str, int]:
        return {"body": self.body, "mind": self.mind, "soul": self.soul}

    @property
    def max_hp(self) -> int:
        return _derived(HIT_POINTS, self.hp_formula, self.body, self.mind, self.soul)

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
        """Passive Defense."""
        return _derived(PASSIVE_DEFENSE, self.pd_formula, self.body, self.mind, self.soul, self.ar)

    @property
    def wielded(self) -> Weapon:
        return self.weapon or BARE_HANDS

    @property
    def dp(self) -> int:
        """The weapon's Damage Potential, less what Body lacks of its Strength to Wield."""
        return max(self.wielded.dp - max(self.wielded.stw - self.body, 0), 0)

    def ranks(self, skill: Skill) -> int:
        return sum(ranks for own, ranks in self.skills if own.name == skill.name)

    def target(self, skill: Skill) -> int:
        """Rule 1, before modifiers."""
        trained = next((own for own, _ in self.skills if own.name == skill.name), skill)
        return self.scores[trained.characteristic] + self.ranks(skill)


@lru_cache(maxsize=1024)  # whether anyone stands is asked at every step
def _derived(quantity: Quantity, formula: str, *values: int) -> int:
    return quantity.of(formula, dict(zip(quantity.names, values, strict=True)))
