"""Fights and their odds in words, for either game."""

from collections.abc import Mapping
from typing import Any, Protocol

from rushlight.games import Fight, GameName
from rushlight.render import marpg, oldschool
from rushlight.render.words import Grid, Line, percent
from rushlight.solver.result import Odds


class Narrator(Protocol):
    def line(self, event: Any, /) -> Line: ...

    def standing(self, fight: Any) -> Grid: ...

    def facts(self, combatant: Any) -> dict[str, object]: ...

    def assumptions(self, fight: Any) -> list[str]: ...


NARRATORS: dict[GameName, Narrator] = {"oldschool": oldschool, "marpg": marpg}

OUTCOMES = {
    "party": "The party wins",
    "foes": "The foes win",
    "both": "Both sides fall",
    "stalemate": "Stalemate",
}


def fight_facts(fight: Fight) -> dict[str, object]:
    return {
        "result": fight.ending.result if fight.ending else "unfinished",
        "gave_way": fight.ending and fight.ending.gave_way,
        "rounds": fight.rounds_played,
        "combatants": [NARRATORS[fight.game].facts(c) for c in fight.combatants],
    }


def rounds_words(odds: Odds) -> str:
    return "may never end" if odds.rounds is None else f"{odds.rounds:,.1f}"


def odds_grid(columns: Mapping[str, Odds]) -> Grid:
    """One or more sets of odds side by side, under their headings."""
    every = list(columns.values())
    rows = [
        (words, *(percent(getattr(odds, outcome)) for odds in every))
        for outcome, words in OUTCOMES.items()
        if outcome in ("party", "foes") or any(getattr(odds, outcome) for odds in every)
    ]
    rows.append(("Rounds, on average", *map(rounds_words, every)))
    rows += [(f"{name} falls", *(percent(o.falls[name]) for o in every)) for name in every[0].falls]
    return Grid(("", *columns), rows)
