"""A fight's odds, as the terminal shows them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict

from rushlight.cli.terminal import Terminal
from rushlight.core.errors import TooLarge
from rushlight.core.games import GAMES
from rushlight.core.sides import Fight
from rushlight.narration.words import Grid, Line

# The facts for JSON, and then what shows them to a person.
Report = tuple[object, list[str | Line | Grid]]


def show_odds(terminal: Terminal, loaded: Fight, seed: int = 0, *left_out: str) -> None:
    facts, shown = odds_report(terminal, [loaded], seed, *left_out)
    terminal.report(facts, *shown)


def odds_report(
    terminal: Terminal, fights: Sequence[Fight], seed: int = 0, *left_out: str
) -> Report:
    """Of one fight, with the other splits beside its own, or of a series."""
    from rushlight.render.fights import beside_the_odds, method_words, odds_grid
    from rushlight.solver import series, solve

    first, game = fights[0], GAMES[fights[0].game]
    with terminal.progress("Working out the odds") as progress:
        if fights[1:]:
            result = series.series(fights, seed=seed, progress=progress)
        else:
            result = solve.odds(first, seed=seed, progress=progress)
        columns = {f"{result.split} split" if result.split else "Chance": result}
        # The other splits are under the same orders, which are the ones that are printed.
        planned = first if fights[1:] else solve.as_fought(first)
        others = (
            ("careful", "even") if result.split and not (terminal.as_json or fights[1:]) else ()
        )
        for beside in (split for split in others if split != result.split):
            with suppress(TooLarge):
                if result.method == "exact":
                    columns[f"{beside} split"] = solve.exact_odds(
                        planned, beside, progress=progress
                    )
                else:
                    columns[f"{beside} split"] = solve.odds(
                        planned, beside, seed=seed, progress=progress
                    )
    played = beside_the_odds(fights, result, *left_out)
    assumptions = game.narrator.assumptions(solve.with_split(first, result.split))
    if fights[1:]:
        assumptions += [
            f"In fight {n}: {each}"
            for n, later in enumerate(solve.as_met(fights)[1:], start=2)
            for each in game.narrator.assumptions(solve.with_split(later, result.split))
            if each not in assumptions
        ]
        assumptions.append(
            "There is no rest between fights, and the fallen stay down. Foes who run are beaten."
        )
    title = f"{game.title}, {len(fights)} fights in a row" if fights[1:] else game.title
    return {**asdict(result), "assumptions": [*played, *assumptions]}, [
        Line(f"{title}: {method_words(result)}", "heading"),
        odds_grid(columns),
        *([""] if played else []),
        *played,
        "\nThis assumes:",
        *(Line(f"  {assumption}", "aside") for assumption in assumptions),
    ]
