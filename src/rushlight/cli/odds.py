"""A fight's odds, as the terminal shows them."""

from contextlib import suppress
from dataclasses import asdict

from rushlight.cli.terminal import Terminal
from rushlight.core.errors import TooLarge
from rushlight.core.games import GAMES
from rushlight.core.sides import Fight
from rushlight.narration.words import Grid, Line

# The facts for JSON, and then what shows them to a person.
Report = tuple[object, list[str | Line | Grid]]


def show_odds(terminal: Terminal, loaded: Fight, seed: int = 0) -> None:
    facts, shown = odds_report(terminal, loaded, seed)
    terminal.report(facts, *shown)


def odds_report(terminal: Terminal, loaded: Fight, seed: int = 0) -> Report:
    from rushlight.render.fights import method_words, odds_grid
    from rushlight.solver import solve

    own = GAMES[loaded.game].solver.split_of(loaded)
    with terminal.progress("Working out the odds") as progress:
        result = solve.odds(loaded, seed=seed, progress=progress)
        columns = {f"{own} split" if own else "Chance": result}
        for beside in ("careful", "even") if own and not terminal.as_json else ():
            if beside != own and result.method == "simulated":
                sample = solve.simulate(
                    solve.with_split(loaded, beside), seed=seed, progress=progress
                )
                columns[f"{beside} split"] = sample.odds()
            elif beside != own:
                with suppress(TooLarge):
                    columns[f"{beside} split"] = solve.exact_odds(loaded, beside, progress=progress)
    assumptions = GAMES[loaded.game].narrator.assumptions(loaded)
    return {**asdict(result), "split": own, "assumptions": assumptions}, [
        Line(f"{GAMES[loaded.game].title}: {method_words(result)}", "heading"),
        odds_grid(columns),
        "\nThis assumes:",
        *(Line(f"  {assumption}", "aside") for assumption in assumptions),
    ]
