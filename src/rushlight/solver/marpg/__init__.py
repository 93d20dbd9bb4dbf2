"""Solving MARPG: a small table for each character, and a sweep of their product."""

from rushlight.solver.marpg.autopilot import Autopilot
from rushlight.solver.marpg.duel import odds

__all__ = ["Autopilot", "odds"]
