"""Solving Old School: a small table for each side, and a sweep of their product."""

from rushlight.solver.oldschool.autopilot import Autopilot
from rushlight.solver.oldschool.exact import odds

__all__ = ["Autopilot", "odds"]
