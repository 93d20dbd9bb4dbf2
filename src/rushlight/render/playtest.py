"""A playtest's results, as JSON and as words."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict

from rushlight.delve.playtest import MOST_STEPS, Interval, Playtest
from rushlight.narration.words import Grid, Line, counted, listed, percent

KILLERS = 8  # the most rooms that the words list

_FIGURES: dict[str, tuple[str, Callable[[float], str]]] = {
    "survived": ("Anyone comes home", percent),
    "gold": ("Gold brought home, mean", "{:,.1f}".format),
    "deaths": ("Dead or captured, mean", "{:,.2f}".format),
    "prize": ("The prize is taken", percent),
    "goal": ("The goal is won", percent),
}


def playtest_facts(result: Playtest) -> dict[str, object]:
    return asdict(result)


def playtest_words(results: Sequence[Playtest]) -> list[Line | Grid]:
    """Playtests of one dungeon with as many runs each, side by side."""
    first, bots = results[0], [result.bot.capitalize() for result in results]
    facts = [asdict(result) for result in results]
    rows = [
        (label, *(_ranged(each[key], each["intervals"][key], words) for each in facts))
        for key, (label, words) in _FIGURES.items()
        if facts[0][key] is not None
    ]
    rows.append((f"Stopped at {MOST_STEPS:,} moves", *(counted(r.stopped, "run") for r in results)))
    noun = "bots" if len(results) > 1 else "bot"
    who = f"the {listed([result.bot for result in results])} {noun}"
    return [
        Line(f"{first.dungeon}: {counted(first.runs, 'run')} by {who}", "heading"),
        Grid(("", *bots), rows),
        _killers(results, bots),
        Line(
            "Each run is one raid on the untouched dungeon. A run that nobody comes home from, "
            f"or that is stopped, brings no gold. Brackets hold 95% intervals. Seed {first.seed}.",
            "aside",
        ),
    ]


def _ranged(figure: float, ends: Interval | None, words: Callable[[float], str]) -> str:
    return words(figure) + (f" ({words(ends[0])} to {words(ends[1])})" if ends else "")


def _killers(results: Sequence[Playtest], bots: Sequence[str]) -> Line | Grid:
    deaths = Counter[tuple[str, str]]()
    cells = {}
    for column, result in enumerate(results):
        for killer in result.killers:
            deaths[killer.room, killer.title] += killer.deaths
            cells[killer.room, column] = _ranged(killer.share, killer.interval, percent)
    if not deaths:
        return Line("Nobody died.")
    rows = [
        (title, *(cells.get((room, column), "none") for column in range(len(results))))
        for (room, title), _ in deaths.most_common(KILLERS)
    ]
    worst = f" (the worst {KILLERS} of {len(deaths)})" if len(deaths) > KILLERS else ""
    return Grid(("Room", *bots), rows, f"Runs in which someone fell here and died{worst}")
