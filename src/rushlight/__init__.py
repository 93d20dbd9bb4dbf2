"""Rushlight plays the Old School and MARPG tabletop games, and tells the odds of any fight."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rushlight.campaign.character_files import load_party as load_party
    from rushlight.core.errors import Refusal as Refusal
    from rushlight.core.errors import TooLarge as TooLarge
    from rushlight.dungeon.reading import load_dungeon as load_dungeon
    from rushlight.files.fights import load_fight as load_fight
    from rushlight.solver.result import Odds as Odds
    from rushlight.solver.series import series as series
    from rushlight.solver.solve import advice as advice
    from rushlight.solver.solve import odds as odds
    from rushlight.solver.solve import play as play

# Loaded on first use, so that rolling a die does not wait for NumPy.
_HOMES = {
    "Odds": "solver.result",
    "Refusal": "core.errors",
    "TooLarge": "core.errors",
    "load_dungeon": "dungeon.reading",
    "load_fight": "files.fights",
    "load_party": "campaign.character_files",
    "advice": "solver.solve",
    "odds": "solver.solve",
    "series": "solver.series",
    "play": "solver.solve",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'rushlight' has no attribute {name!r}")
    return getattr(import_module(f"rushlight.{_HOMES[name]}"), name)
