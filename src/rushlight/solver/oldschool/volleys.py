"""Volleys: the damage spells that one side brings off in a round, and what they may roll."""

from collections import Counter
from functools import lru_cache
from itertools import product

import numpy as np

from rushlight.core import limits
from rushlight.core.errors import TooLarge
from rushlight.dice.exact import distribution
from rushlight.dice.notation import parse
from rushlight.oldschool.orders import Intent
from rushlight.solver.arrays import Bools, Floats, Ints, possible
from rushlight.solver.budget import Budget
from rushlight.solver.oldschool.lineups import Declared, Irregular, Lineup

_Rolls = Counter[tuple[int, ...]]  # the chance of each damage at each aim
_WORK_PER_ROLL = 200


@lru_cache(maxsize=64)
def rolls_of(damage: str, most: int) -> tuple[Ints, Floats]:
    """What a spell can deal, and the chances. More than `most` is as good as that."""
    try:
        chances = distribution(parse(damage), 10 * limits.FORMULA_WORK).chances
    except TooLarge:
        raise Irregular(f"A fight cannot be solved exactly with a spell of {damage}.") from None
    dealt = np.array([min(max(total, 0), most) for total in chances])
    by_damage = possible(np.bincount(dealt, list(map(float, chances.values()))).astype(float))
    return np.flatnonzero(by_damage), by_damage[by_damage > 0]


def damage_options(lineup: Lineup) -> list[int]:
    return [n for n, intent in enumerate(lineup.intents) if intent.aim and intent.action.damage]


class Volleys:
    """Each volley has a number, with a digit for how many brought off each spell."""

    def __init__(self, lineup: Lineup, most: int, budget: Budget) -> None:
        self._lineup, self._steps = lineup, np.zeros(len(lineup.intents), np.int64)
        alike: dict[Intent, list[int]] = {}
        for option in damage_options(lineup):
            alike.setdefault(
                Intent(lineup.intents[option].action, aim=lineup.intents[option].aim), []
            ).append(option)
        self._aims = {intent.aim: options[0] for intent, options in alike.items()}
        self.key = tuple((intent, len(options)) for intent, options in alike.items())

        volleys: list[_Rolls] = [Counter({(0,) * len(self._aims): 1})]
        for intent, options in alike.items():
            self._steps[options] = size = len(volleys)
            place, rolls = list(self._aims).index(intent.aim), rolls_of(intent.action.damage, most)
            for n in range(size * len(options)):
                budget.spend(len(volleys[n]) * len(rolls[0]) * _WORK_PER_ROLL)
                volleys.append(_with_one_more(volleys[n], place, *rolls, most))

        widest = max(map(len, volleys))
        budget.spend(len(volleys) * widest * _WORK_PER_ROLL)
        self.chances = np.zeros((len(volleys), widest))  # (volley, roll)
        self._damage = np.zeros((len(volleys), widest, len(self._aims)), np.int64)
        for n, volley in enumerate(volleys):
            self.chances[n, : len(volley)] = list(volley.values())
            self._damage[n, : len(volley)] = list(volley)

    def __len__(self) -> int:
        return len(self.chances)

    def numbers(self, declared: Declared, unhurt: Bools) -> Ints:
        """(state, blow), or with one column if there are no such spells."""
        if len(self) == 1:
            return np.zeros((len(declared.option), 1), np.int64)
        steps = self._steps[declared.option] * declared.casting
        return np.asarray((steps[:, None] * unhurt).sum(axis=-1))

    def shares(self, enemy_hp: Ints) -> Ints:
        """What the enemy take of each: (state, volley, roll, member)."""
        shares = np.zeros((1, *self.chances.shape, 1), np.int64)
        for place, option in enumerate(self._aims.values()):
            targets = self._lineup.targets(option, enemy_hp)
            shares = shares + self._damage[..., place, None] * targets[:, None, None]
        return shares


def _with_one_more(volley: _Rolls, place: int, damage: Ints, chances: Floats, most: int) -> _Rolls:
    after: _Rolls = Counter()
    rolls = zip(damage.tolist(), chances.tolist(), strict=True)
    for (dealt, chance), (more, odds) in product(volley.items(), rolls):
        after[*dealt[:place], min(dealt[place] + more, most), *dealt[place + 1 :]] += chance * odds
    return after
