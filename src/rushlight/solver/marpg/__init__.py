"""Solving MARPG: a small table for each character, and a sweep of their product."""

from rushlight.solver.marpg.advice import advice, at_rest
from rushlight.solver.marpg.autopilot import Autopilot
from rushlight.solver.marpg.duel import odds as exact_odds
from rushlight.solver.marpg.simulation import simulate

__all__ = ["Autopilot", "advice", "at_rest", "exact_odds", "simulate"]
