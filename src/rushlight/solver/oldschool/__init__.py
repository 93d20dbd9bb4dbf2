"""Solving Old School: a small table for each side, and a sweep of their product."""

from rushlight.oldschool import Fight
from rushlight.solver.budget import Progress
from rushlight.solver.ends import Ends, Remnant
from rushlight.solver.oldschool import best, exact
from rushlight.solver.oldschool.advice import advice as advice
from rushlight.solver.oldschool.autopilot import Autopilot as Autopilot
from rushlight.solver.oldschool.autopilot import finish_round
from rushlight.solver.oldschool.plans import settled as settled
from rushlight.solver.oldschool.purchases import purchases as purchases
from rushlight.solver.oldschool.simulation import simulate as simulate
from rushlight.solver.oldschool.variants import fair_fight as fair_fight
from rushlight.solver.oldschool.variants import next_fight as next_fight
from rushlight.solver.oldschool.variants import recast as recast
from rushlight.solver.oldschool.variants import simplified as simplified
from rushlight.solver.oldschool.variants import split_of as split_of
from rushlight.solver.oldschool.variants import with_split as with_split
from rushlight.solver.result import Dealt, Odds


def at_rest(fight: Fight) -> Fight:
    """The fight between rounds: after this one if its dice have clashed, and otherwise before."""
    return finish_round(fight)


def exact_odds(fight: Fight, progress: Progress, share: float = 1) -> Odds:
    """Best play has a budget of its own, which is not shared."""
    if split_of(fight) == "best":
        return best.ends(fight, progress).odds(fight)
    return exact.ends(fight, progress, share=share).odds(fight)


def exact_ends(fight: Fight, start: Remnant, progress: Progress, share: float) -> Ends:
    return exact.ends(fight, progress, start, share)


def damage_per_attack(fight: Fight) -> dict[str, Dealt]:
    """Sides clash as a whole, so nobody has an attack of their own."""
    return {}


def fills_the_cores(fight: Fight) -> bool:
    return split_of(fight) == "best"
