"""Solving MARPG: a small table for each character, and a sweep of their product."""

from rushlight.marpg import Fight
from rushlight.solver.marpg.advice import advice, at_rest
from rushlight.solver.marpg.autopilot import Autopilot
from rushlight.solver.marpg.duel import odds as exact_odds
from rushlight.solver.marpg.purchases import purchases
from rushlight.solver.marpg.simulation import simulate
from rushlight.solver.marpg.tables import damage_per_attack
from rushlight.solver.marpg.variants import fair_fight, recast, simplified, with_split

__all__ = [
    "KINDS",
    "Autopilot",
    "advice",
    "at_rest",
    "damage_per_attack",
    "exact_odds",
    "fair_fight",
    "purchases",
    "recast",
    "simplified",
    "simulate",
    "split_of",
    "with_split",
]

KINDS: tuple[str, ...] = ()


def split_of(fight: Fight) -> None:
    """Each blow has one victim, so there is nothing to share."""
