"""The ways that a fight can end, and the odds that they make, in either game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.sides import Combatant, Fight
from rushlight.solver.arrays import Bools, Floats, Ints
from rushlight.solver.result import Odds, chance, chances, interval

# What has become of a side.
STANDING, FALLEN, FLED = range(3)


def fates(hp: Ints) -> Ints:
    """Hit points end in an axis of members, and are below 0 for those who have fled."""
    return np.where((hp > 0).any(axis=-1), STANDING, np.where((hp < 0).any(axis=-1), FLED, FALLEN))


def hp_of(combatants: Sequence[Combatant]) -> Ints:
    return np.array([-c.hp if c.fled else c.hp for c in combatants], np.int64)


def exposed_of(combatants: Sequence[Combatant], rows: int) -> Bools:
    """Whom poisoners have wounded already."""
    return np.tile([c.maybe_poisoned for c in combatants], (rows, 1))


def falls_of(members: Sequence[Combatant], hp: Ints, weights: Floats) -> dict[str, float]:
    return _each(members, hp == 0, weights)


def _each(members: Sequence[Combatant], happens: Bools, weights: Floats) -> dict[str, float]:
    pairs = zip(members, weights @ happens, weights @ ~happens, strict=True)
    return {member.name: chance(weight, against) for member, weight, against in pairs}


@dataclass(frozen=True, eq=False)
class Remnant:
    """Ways that the party can be left with the same gear. Each array has a row for each way."""

    members: tuple[Combatant, ...]  # as hale as they began
    hp: Ints
    ap: Ints  # in a game where armour wears
    exposed: Bools  # to poison, in a game that has it
    foes: Ints  # their fate
    weights: Floats

    @property
    def arrays(self) -> tuple[NDArray[Any], ...]:
        return self.hp, self.ap, self.exposed, self.foes, self.weights

    @property
    def holds_the_field(self) -> Bools:
        return np.asarray((fates(self.hp) == STANDING) & (self.foes != STANDING))

    def where(self, rows: Bools | Ints) -> "Remnant":
        return Remnant(self.members, *(array[rows] for array in self.arrays))

    def drawn(self, plays: int, random: np.random.Generator) -> "Remnant":
        return self.where(random.choice(len(self.hp), plays, p=self.weights / self.weights.sum()))

    def weighing(self, total: float) -> "Remnant":
        return replace(self, weights=self.weights * total)


def joined(remnants: Sequence[Remnant]) -> Remnant:
    """With the first one's gear."""
    arrays = zip(*(remnant.arrays for remnant in remnants), strict=True)
    return Remnant(remnants[0].members, *map(np.concatenate, arrays))


@dataclass(frozen=True, eq=False)
class Ends:
    remnants: Sequence[Remnant]
    foes_fall: Mapping[str, float]
    rounds: float  # the mean
    fights: int | None = None  # if they were simulated
    work: float = 0  # that it took to find them

    def odds(self, fight: Fight) -> Odds:
        left, party = joined(self.remnants), fight.side("party")
        by_fates = np.bincount(3 * fates(left.hp) + left.foes, left.weights, 9).reshape(3, 3)
        won, lost, both, stalemate, fled = chances(
            by_fates[STANDING, FALLEN],
            by_fates[FALLEN, STANDING],
            by_fates[FALLEN, FALLEN],
            by_fates[STANDING, STANDING],
            by_fates[FLED].sum() + by_fates[:FLED, FLED].sum(),
        )

        def of(happens: Bools) -> float:
            return chance(left.weights[happens].sum(), left.weights[~happens].sum())

        start, held = np.abs(hp_of(party)), left.holds_the_field[:, None]
        odds = Odds(
            won,
            lost,
            both,
            stalemate,
            None if stalemate else self.rounds,
            falls_of(party, left.hp, left.weights) | dict(self.foes_fall),
            of(((left.hp == 0) & (start > 0)).any(axis=1)),
            fled=fled,
            routed=of(held[:, 0] & (left.foes == FLED)),
            dying=_each(party, held & (left.hp == 0) & (start > 0), left.weights),
            poisoned=_each(party, held & left.exposed, left.weights) if left.exposed.any() else {},
            orders=fight.orders,
            split=GAMES[fight.game].solver.split_of(fight),
        )
        if not self.fights:
            return odds
        intervals = {key: interval(share, self.fights) for key, share in odds.outcomes.items()}
        return replace(odds, method="simulated", fights=self.fights, intervals=intervals)
