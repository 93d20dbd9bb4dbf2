"""Solving Old School: a small table for each side, and a sweep of their product."""

from rushlight.oldschool import Fight
from rushlight.solver.budget import Progress
from rushlight.solver.oldschool import best, exact
from rushlight.solver.oldschool.advice import advice
from rushlight.solver.oldschool.autopilot import Autopilot, finish_round
from rushlight.solver.oldschool.simulation import simulate
from rushlight.solver.result import Odds

__all__ = ["Autopilot", "advice", "at_rest", "exact_odds", "simulate"]


def at_rest(fight: Fight) -> Fight:
    """The fight between rounds: after this one if its dice have clashed, and otherwise before."""
    return finish_round(fight)


def exact_odds(fight: Fight, progress: Progress) -> Odds:
    return best.odds(fight, progress) if fight.split == "best" else exact.odds(fight, progress)
