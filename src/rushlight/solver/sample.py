"""Simulated fights: how many are played, and the odds that they show."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import numpy as np

from rushlight.core.frozen import replace
from rushlight.core.processes import cores
from rushlight.core.sides import SIDES, Combatant, Fight, Side
from rushlight.solver import budget
from rushlight.solver.arrays import Bools, Ints
from rushlight.solver.budget import Budget, Progress
from rushlight.solver.ends import STANDING, Ends, Remnant, exposed_of, falls_of, fates, hp_of
from rushlight.solver.result import Odds

_FIRST_BATCH = 50
_LEAST_FOR_A_BATCH = 60e6
_BATCHES_AT_A_TIME = 8
# Threads wait for each other between calls of NumPy, so those calls had better be long.
_NUMBERS_IN_A_BATCH, _LARGEST_BATCH = 8_000_000, 20_000


@dataclass(frozen=True, eq=False)
class Sample:
    """Many plays of one fight. Each array has an entry for each play."""

    fight: Fight
    hp: Ints  # (play, combatant), at the end; below 0 for those who fled
    ap: Ints
    exposed: Bools  # (play, member of the party): to poison
    rounds: Ints
    parties: Sequence[tuple[Combatant, ...]]  # with the gear that they have left
    armour_gone: Mapping[str, Ints] = field(default_factory=dict)  # the round; 0 for never
    work: float = 0  # that it took to play them

    def _of(self, side: Side) -> Bools:
        return np.array([c.side == side for c in self.fight.combatants])

    @property
    def ended(self) -> Bools:
        """False for the plays that came to a stalemate."""
        party, foes = (fates(self.hp[:, self._of(side)]) for side in SIDES)
        return np.asarray((party != STANDING) | (foes != STANDING))

    def ends(self) -> Ends:
        """Each play weighs 1."""
        ours, theirs = self._of("party"), self.hp[:, self._of("foes")]
        left = self.hp[:, ours], self.ap[:, ours], self.exposed
        whole = Remnant((), *left, fates(theirs), np.ones(len(theirs)))
        gear = np.fromiter(map(id, self.parties), np.int64)
        remnants = [
            replace(whole.where(gear == gear[n]), members=self.parties[n])
            for n in np.sort(np.unique(gear, return_index=True)[1])
        ]
        falls = falls_of(self.fight.side("foes"), theirs, whole.weights)
        return Ends(remnants, falls, float(self.rounds.mean()), len(self.rounds), self.work)

    def odds(self) -> Odds:
        return self.ends().odds(self.fight)


def foregone_sample(fight: Fight, plays: int) -> Sample:
    """The plays of a fight that is over."""
    hp = np.tile(hp_of(fight.combatants), (plays, 1))
    if fight.ending and fight.ending.gave_way:
        gave_way = [c.side == fight.ending.gave_way for c in fight.combatants]
        hp[:, gave_way] = -np.abs(hp[:, gave_way])
    party, rounds = tuple(fight.side("party")), np.zeros(plays, np.int64)
    return Sample(fight, hp, 0 * hp, exposed_of(party, plays), rounds, [party] * plays)


# Plays the fight so many times, and pays for the work.
Batch = Callable[[int, np.random.Generator, Budget], Sample]


def draw(
    batch: Batch,
    *,
    seed: int,
    fights: int,
    progress: Progress,
    share: float = 1,
    widest: int = 1,
    threads: bool = False,
) -> Sample:
    """Plays `fights` fights, or as many as a `share` of the budget allows.

    Work is counted rather than timed, and each batch has dice of its own, so that a seed gives
    the same sample on any machine. One play holds `widest` numbers. A batch that lets go of the
    interpreter can use `threads`.
    """
    seeds, allowed = np.random.SeedSequence(abs(seed)), share * budget.SIMULATION

    def played(size: int, dice: np.random.SeedSequence) -> tuple[Sample, float]:
        work = Budget(
            max(2 * allowed, _LEAST_FOR_A_BATCH), "This fight is too long even to simulate."
        )
        return batch(size, np.random.default_rng(dice), work), work.spent

    samples, sizes, done, spent = [], [min(_FIRST_BATCH, fights)], 0, 0.0
    with ThreadPoolExecutor(cores()) as pool:
        while sizes:
            for sample, work in (pool.map if threads else map)(
                played, sizes, seeds.spawn(len(sizes))
            ):
                samples.append(sample)
                done, spent, price = (
                    done + len(sample.rounds),
                    spent + work,
                    work / len(sample.rounds),
                )
                progress(min(max(done / fights, spent / allowed), 1))
            more = min(fights - done, int((allowed - spent) / max(price, 1)))
            size = min(max(_NUMBERS_IN_A_BATCH // widest, _FIRST_BATCH), _LARGEST_BATCH)
            some = (
                min(more, _BATCHES_AT_A_TIME * size)
                if more >= min(_FIRST_BATCH, fights - done)
                else 0
            )
            # An even number keeps two cores busy, but each batch has a price of its own.
            parts = 2 * -(-some // (2 * size)) if some > size // 4 else min(some, 1)
            sizes = [len(range(n, some, parts)) for n in range(parts)]
    return replace(_joined(samples), work=spent)


def _joined(samples: Sequence[Sample]) -> Sample:
    return Sample(
        samples[0].fight,
        np.concatenate([sample.hp for sample in samples]),
        np.concatenate([sample.ap for sample in samples]),
        np.concatenate([sample.exposed for sample in samples]),
        np.concatenate([sample.rounds for sample in samples]),
        [party for sample in samples for party in sample.parties],
        {
            name: np.concatenate([s.armour_gone[name] for s in samples])
            for name in samples[0].armour_gone
        },
    )
