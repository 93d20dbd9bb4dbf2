"""What can be asked of a fight in either game: its odds, advice, and that it play itself."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, Protocol, cast, get_args

from rushlight.core.errors import Refusal, TooLarge, pick
from rushlight.core.sides import SIDES, Step
from rushlight.dice.cups import Cup
from rushlight.games import Fight, GameName
from rushlight.oldschool.switches import Split
from rushlight.solver import marpg, oldschool
from rushlight.solver.budget import Progress, unwatched
from rushlight.solver.driver import Chooser, steps
from rushlight.solver.result import Odds
from rushlight.solver.sample import FIGHTS, Sample, foregone_sample


class Solver(Protocol):
    @property
    def Autopilot(self) -> Callable[[Progress], Chooser]: ...  # noqa: N802 (a class)

    def at_rest(self, fight: Any) -> Any: ...

    def exact_odds(self, fight: Any, progress: Progress) -> Odds: ...

    def simulate(self, fight: Any, *, seed: int, fights: int, progress: Progress) -> Sample: ...

    def advice(self, fight: Any) -> Sequence[object]: ...


SOLVERS: dict[GameName, Solver] = {"oldschool": oldschool, "marpg": marpg}


def odds(
    fight: Fight, split: str | None = None, *, seed: int = 0, progress: Progress | None = None
) -> Odds:
    """The odds if everyone fights to the end: exact where that fits the budget, else simulated.

    `split` overrides an Old School fight's own. `progress` is told the fraction done.
    """
    try:
        return exact_odds(fight, split, progress=progress)
    except TooLarge:
        if getattr(with_split(fight, split), "split", None) == "best":
            raise
        return simulate(with_split(fight, split), seed=seed, progress=progress).odds()


def exact_odds(fight: Fight, split: str | None = None, *, progress: Progress | None = None) -> Odds:
    """As `odds`, but past the budget it raises `TooLarge`."""
    solver = SOLVERS[fight.game]
    fight = solver.at_rest(with_split(fight, split))
    return _foregone(fight) if fight.ending else solver.exact_odds(fight, progress or unwatched)


def simulate(
    fight: Fight, *, seed: int = 0, fights: int = FIGHTS, progress: Progress | None = None
) -> Sample:
    solver = SOLVERS[fight.game]
    if (fight := solver.at_rest(fight)).ending:
        return foregone_sample(fight, fights)
    return solver.simulate(fight, seed=seed, fights=fights, progress=progress or unwatched)


def advice(fight: Fight) -> Sequence[object]:
    """Advice on the choice that the fight is waiting for, if there is any to give."""
    return SOLVERS[fight.game].advice(fight)


def self_play(
    fight: Fight, cup: Cup, progress: Progress | None = None
) -> Iterator[Step[Fight, Any]]:
    """Each step of a fight that plays itself, as the odds assume that it is played."""
    return steps(fight, cup, SOLVERS[fight.game].Autopilot(progress or unwatched))


def play(fight: Fight, cup: Cup) -> Fight:
    """The fight as self-play leaves it."""
    for step in self_play(fight, cup):
        fight = step.fight
    return fight


def with_split(fight: Fight, split: str | None) -> Fight:
    if split is None:
        return fight
    if fight.game != "oldschool":
        raise Refusal("Only Old School splits damage. Leave the split out for a MARPG fight.")
    return replace(fight, split=cast(Split, pick(split, get_args(Split), "split")))


def simplified(fight: Fight) -> Fight:
    """The fight with plain habits in place of best play."""
    if fight.game == "oldschool":
        return replace(fight, split="careful") if fight.split == "best" else fight
    return fight.having(
        *(replace(c, defence="never") for c in fight.combatants if c.defence == "best")
    )


def _foregone(fight: Fight) -> Odds:
    """The odds of a fight that is over."""
    gave_way = fight.ending and fight.ending.gave_way
    party, foes = (
        side != gave_way and any(c.hp and not c.fled for c in fight.side(side)) for side in SIDES
    )
    outcomes = (party and not foes, foes and not party, not party and not foes, party and foes)
    won, lost, both, stalemate = map(float, outcomes)
    falls = {c.name: float(not c.hp) for c in fight.combatants}
    return Odds(
        won, lost, both, stalemate, 0.0, falls, max(falls[c.name] for c in fight.side("party"))
    )
