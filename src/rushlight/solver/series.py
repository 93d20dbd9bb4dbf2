"""A series of fights with no rest between them, in which the party carries its wounds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.sides import Fight
from rushlight.solver.budget import FIGHTS, QUICK_FIGHTS, Progress, part, unwatched
from rushlight.solver.ends import FALLEN, STANDING, Ends, Remnant, exposed_of, hp_of, joined
from rushlight.solver.result import Odds, chance
from rushlight.solver.solve import as_fought, mixes_poisoners, next_fight, simplified

_FEWEST_FIGHTS = 50


@dataclass(frozen=True, eq=False)
class March:
    """A series so far. Foes who are put to flight count as beaten."""

    first: Fight
    going: Sequence[Remnant] = ()  # the ways in which the party has won every fight
    stopped: Sequence[Remnant] = ()
    stages: tuple[float, ...] = ()
    rounds: float = 0
    fights: int | None = None  # the fewest that any stage was simulated with
    any_exact: bool = False
    orders: tuple[tuple[str, list[str]], ...] = ()

    def then(
        self,
        fight: Fight,
        *,
        seed: int = 0,
        fights: int = FIGHTS,
        share: float = 1,
        progress: Progress | None = None,
    ) -> "March":
        """After one more fight. It may take this `share` of the budget for exact odds."""
        solver, march = GAMES[fight.game].solver, replace(self, going=())
        starts = self._starts(fight)
        total = sum(start.weights.sum() for _, start in starts)
        for n, (each, start) in enumerate(starts):
            weight, watch = float(start.weights.sum()), part(progress, n, len(starts)) or unwatched
            try:
                ends, plays = solver.exact_ends(each, start, watch, share), None
            except TooLarge:
                some = max(round(fights * weight / total), _FEWEST_FIGHTS)
                sample = solver.simulate(
                    each, seed=seed + len(self.stages), fights=some, progress=watch, start=start
                )
                ends, plays = sample.ends(), fights * len(sample.rounds) // some
            march = march._with(each, ends, weight, plays)
        won, lost = (sum(r.weights.sum() for r in rs) for rs in (march.going, march.stopped))
        return replace(march, stages=(*self.stages, chance(won, lost)))

    def _starts(self, fight: Fight) -> list[tuple[Fight, Remnant]]:
        """One for each set of gear that the party may have left."""
        if not self.stages:
            party = tuple(fight.side("party"))
            hp, ap = hp_of(party)[None], np.array([[c.ap for c in party]])
            fresh = Remnant(party, hp, ap, exposed_of(party, 1), np.array([STANDING]), np.ones(1))
            return [(as_fought(simplified(fight)), fresh)]
        alike: dict[Fight, list[Remnant]] = {}
        for remnant in self.going:
            following = next_fight(remnant.members, self.first, fight)
            alike.setdefault(following, []).append(replace(remnant, hp=np.abs(remnant.hp)))
        return [(as_fought(simplified(each)), joined(remnants)) for each, remnants in alike.items()]

    def _with(self, fight: Fight, ends: Ends, weight: float, plays: int | None) -> "March":
        scale = weight / sum(remnant.weights.sum() for remnant in ends.remnants)
        left = [remnant.weighing(scale) for remnant in ends.remnants]
        won = [r.where(r.holds_the_field) for r in left if r.holds_the_field.any()]
        lost = [r.where(~r.holds_the_field) for r in left if not r.holds_the_field.all()]
        return replace(
            self,
            going=(*self.going, *(replace(r, foes=np.full_like(r.foes, FALLEN)) for r in won)),
            stopped=(*self.stopped, *lost),
            rounds=self.rounds + weight * ends.rounds,
            fights=min(filter(None, (self.fights, plays)), default=None),
            any_exact=self.any_exact or not plays,
            orders=(*fight.orders.items(), *self.orders),
        )

    def odds(self) -> Odds:
        ends = Ends([*self.going, *self.stopped], {}, self.rounds, self.fights)
        odds = ends.odds(self.first)
        return replace(odds, stages=self.stages, orders=dict(self.orders))


def series(fights: Sequence[Fight], *, seed: int = 0, progress: Progress | None = None) -> Odds:
    """The odds of the first fight's party against the foes and ground of each in turn."""
    if len(fights) > limits.SERIES:
        raise TooLarge(f"A series can have {limits.SERIES} fights at most.")
    if len({fight.game for fight in fights}) != 1:
        raise Refusal("A series is one or more fights, all of the same game.")
    first = simplified(GAMES[fights[0].game].solver.at_rest(fights[0]))
    if first.ending or not all(c.hp and not c.fled for c in first.side("party")):
        raise Refusal("A series starts with a fight in which none of the party has fallen or fled.")
    mixed = mixes_poisoners(fights)

    def marched(lap: int, plays: int, share: float) -> March:
        march = March(first)
        for n, fight in enumerate((first, *fights[1:]), start=lap * len(fights)):
            watch = part(progress, n, len(fights) * (1 + mixed))
            march = march.then(fight, seed=seed, fights=plays, share=share, progress=watch)
        return march

    march = marched(0, FIGHTS, share=1)
    if mixed and march.any_exact:
        return march.odds().with_poison_of(marched(1, QUICK_FIGHTS, share=0).odds())
    return march.odds()
