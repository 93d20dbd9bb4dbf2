"""The odds of a fight in either game."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Protocol, cast, get_args

from rushlight.errors import Refusal, pick
from rushlight.games import Fight, GameName
from rushlight.oldschool.switches import Split
from rushlight.solver import marpg, oldschool
from rushlight.solver.result import Odds


class Chooser(Protocol):
    def choose(self, fight: Any, need: Any) -> Any: ...


class Solver(Protocol):
    @property
    def Autopilot(self) -> Callable[[], Chooser]: ...  # noqa: N802 (a class)

    def odds(self, fight: Any) -> Odds: ...


SOLVERS: dict[GameName, Solver] = {"oldschool": oldschool, "marpg": marpg}


def odds(fight: Fight, split: str | None = None) -> Odds:
    """The odds if everyone fights to the end. `split` overrides an Old School fight's own."""
    return SOLVERS[fight.game].odds(with_split(fight, split))


def with_split(fight: Fight, split: str | None) -> Fight:
    if split is None:
        return fight
    if fight.game != "oldschool":
        raise Refusal("Only Old School splits damage. Leave the split out for a MARPG fight.")
    return replace(fight, split=cast(Split, pick(split, get_args(Split), "split")))
