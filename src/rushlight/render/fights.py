"""Fights and their odds in words, for either game."""

import math
from collections.abc import Mapping

from rushlight.core.games import GAMES
from rushlight.core.sides import Fight
from rushlight.narration.words import Grid, percent
from rushlight.solver.result import Odds, interval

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
        "combatants": [GAMES[fight.game].narrator.facts(c) for c in fight.combatants],
    }


def rounds_words(odds: Odds, unit: str = "") -> str:
    return "may never end" if odds.rounds is None else f"{odds.rounds:,.1f}{unit}"


def chance_words(odds: Odds, chance: float) -> str:
    """What never came up in a simulation is still not shown as impossible."""
    if odds.fights and chance in (0, 1):
        unseen = math.ceil(1000 * interval(0, odds.fights)[1]) / 10
        return f">{100 - unseen:.1f}%" if chance else f"<{unseen:.1f}%"
    return percent(chance)


def _outcome_words(odds: Odds, outcome: str) -> str:
    words = chance_words(odds, odds.outcomes[outcome])
    if not odds.intervals or odds.outcomes[outcome] in (0, 1):
        return words
    low, high = odds.intervals[outcome]
    return f"{words} ({100 * low:.1f}–{100 * high:.1f})"


def method_words(odds: Odds) -> str:
    if odds.fights:
        return f"simulated odds, from {odds.fights:,} fights, with 95% intervals"
    return "exact odds"


def odds_grid(columns: Mapping[str, Odds]) -> Grid:
    """One or more sets of odds side by side, under their headings."""
    every = list(columns.values())
    rows = [
        (words, *(_outcome_words(odds, outcome) for odds in every))
        for outcome, words in OUTCOMES.items()
        if outcome in ("party", "foes") or any(odds.outcomes[outcome] for odds in every)
    ]
    rows.append(("Rounds, on average", *map(rounds_words, every)))
    rows += [(f"{n} falls", *(chance_words(o, o.falls[n]) for o in every)) for n in every[0].falls]
    return Grid(("", *columns), rows)
