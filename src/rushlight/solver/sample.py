"""Simulated fights: how many are played, and the odds that they show."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from rushlight.core.sides import Combatant, Fight
from rushlight.solver import budget
from rushlight.solver.arrays import Bools, Ints
from rushlight.solver.budget import Budget, Progress
from rushlight.solver.result import Odds, interval

_FIRST_BATCH = 50
_NUMBERS_IN_A_BATCH = 2_000_000


@dataclass(frozen=True, eq=False)
class Sample:
    """Many plays of one fight. Each array has an entry for each play."""

    fight: Fight
    fallen: Bools  # (play, combatant)
    rounds: Ints
    armour_gone: Mapping[str, Ints] = field(default_factory=dict)  # the round; 0 for never

    def _standing(self, side: str) -> Bools:
        if self.fight.ending and self.fight.ending.gave_way == side:
            return np.zeros(len(self.rounds), np.bool_)
        members = np.array([c.side == side and not c.fled for c in self.fight.combatants])
        return np.asarray((~self.fallen & members).any(axis=1))

    @property
    def ended(self) -> Bools:
        """False for the plays that came to a stalemate."""
        return ~(self._standing("party") & self._standing("foes"))

    def odds(self) -> Odds:
        party, foes = self._standing("party"), self._standing("foes")
        shares = {
            "party": float((party & ~foes).mean()),
            "foes": float((foes & ~party).mean()),
            "both": float((~party & ~foes).mean()),
            "stalemate": float((party & foes).mean()),
        }
        everyone: Sequence[Combatant] = self.fight.combatants
        at_risk = np.array([c.side == "party" and c.hp > 0 for c in everyone])
        return Odds(
            shares["party"],
            shares["foes"],
            shares["both"],
            shares["stalemate"],
            rounds=float(self.rounds.mean()) if self.ended.all() else None,
            falls={
                c.name: float(p) for c, p in zip(everyone, self.fallen.mean(axis=0), strict=True)
            },
            anyone_falls=float((self.fallen & at_risk).any(axis=1).mean()),
            method="simulated",
            fights=len(self.rounds),
            intervals={key: interval(share, len(self.rounds)) for key, share in shares.items()},
        )


def foregone_sample(fight: Fight, plays: int) -> Sample:
    """The plays of a fight that is over."""
    fallen = np.tile([not c.hp for c in fight.combatants], (plays, 1))
    return Sample(fight, fallen, np.zeros(plays, np.int64))


# Plays the fight so many times, and pays for the work.
Batch = Callable[[int, np.random.Generator, Budget], Sample]


def draw(batch: Batch, *, seed: int, fights: int, progress: Progress, widest: int = 1) -> Sample:
    """Plays `fights` fights, or as many as the budget allows. One play holds `widest` numbers.

    Work is counted rather than timed, so that a seed gives the same sample on any machine.
    """
    random, samples = np.random.default_rng(abs(seed)), []
    work = Budget(3 * budget.SIMULATION, "This fight is too long even to simulate.")
    start, played, size = work.left, 0, min(_FIRST_BATCH, fights)
    while size >= min(_FIRST_BATCH, fights - played) and size > 0:
        before = work.left
        samples.append(batch(size, random, work))
        played, spent = played + size, start - work.left
        progress(min(max(played / fights, spent / budget.SIMULATION), 1))
        affordable = int((budget.SIMULATION - spent) * size / max(before - work.left, 1))
        size = min(
            fights - played, affordable, max(_NUMBERS_IN_A_BATCH // widest, _FIRST_BATCH), 10_000
        )
    return _joined(samples)


def _joined(samples: Sequence[Sample]) -> Sample:
    return Sample(
        samples[0].fight,
        np.concatenate([sample.fallen for sample in samples]),
        np.concatenate([sample.rounds for sample in samples]),
        {
            name: np.concatenate([s.armour_gone[name] for s in samples])
            for name in samples[0].armour_gone
        },
    )
