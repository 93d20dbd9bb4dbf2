"""The Fight screen. Importing its parts registers their actions."""

from rushlight.web.screens.fight import refereeing
from rushlight.web.screens.fight.page import router

__all__ = ["refereeing", "router"]
