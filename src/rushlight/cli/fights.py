"""`fight`, `odds` and `demo`."""

from contextlib import suppress
from dataclasses import asdict
from typing import Annotated

import typer

from rushlight.cli.options import (
    FacesOption,
    FightFile,
    Json,
    Seed,
    Settings,
    SplitOption,
    cup_facts,
    cup_for,
    fight_for,
    leftovers,
)
from rushlight.cli.terminal import Terminal
from rushlight.dice.cups import RealCup, SeededCup
from rushlight.errors import TooLarge
from rushlight.render.words import Line, ending_line

app = typer.Typer()

PANEL = "Fights"


@app.command(rich_help_panel=PANEL)
def fight(
    file: FightFile,
    ask: Annotated[bool, typer.Option("--ask", help="Stop for each choice and each roll.")] = False,
    faces: FacesOption = None,
    seed: Seed = None,
    split: SplitOption = None,
    settings: Settings = None,
    as_json: Json = False,
) -> None:
    """Play a fight round by round, and show the working."""
    from rushlight.render.fights import NARRATORS, fight_facts
    from rushlight.solver.selfplay import self_play

    now, cup, terminal = fight_for(file, split, settings), cup_for(faces, seed), Terminal(as_json)
    narrator = NARRATORS[now.game]
    if ask:
        from rushlight.cli.asking import Asker

        real = cup if isinstance(cup, RealCup) else None
        steps = Asker(terminal, SeededCup(seed) if real else cup, real).play(now)
    else:
        steps = self_play(now, cup)
        if faces is not None:
            # A face that is refused must not leave half a fight on the screen.
            steps = iter(list(steps))
        if not as_json:
            terminal.grid(narrator.standing(now))
    log = []
    for now, events in steps:  # noqa: B007 (the last one is reported)
        lines = [narrator.line(event) for event in events]
        log += [line.text for line in lines]
        if ask or not as_json:
            terminal.narrate(lines)
    notes = (
        [f"Replay this with --seed {cup.seed}."] if isinstance(cup, SeededCup) and not ask else []
    )
    if not now.ending and not ask:
        notes.insert(0, "The faces ran out." if faces is not None else "Self-play stops there.")
    terminal.report(
        {**fight_facts(now), **cup_facts(cup), "log": log},
        "",
        ending_line(now.ending, now.rounds_played),
        narrator.standing(now),
        "",
        *(Line(note, "aside") for note in (*notes, *leftovers(cup))),
    )


@app.command(rich_help_panel=PANEL)
def odds(
    file: FightFile, split: SplitOption = None, settings: Settings = None, as_json: Json = False
) -> None:
    """Tell the exact odds of a fight."""
    from rushlight.games import GAMES
    from rushlight.render.fights import NARRATORS, odds_grid
    from rushlight.solver import solve

    loaded = fight_for(file, split, settings)
    own = getattr(loaded, "split", None)
    try:
        result = solve.odds(loaded)
    except TooLarge as cause:
        other = " --split even takes much less work." if own in ("careful", "best") else ""
        raise TooLarge(f"{file}: {cause} `rushlight fight` can still play it.{other}") from None
    columns = {f"{own} split" if own else "Chance": result}
    assumptions = NARRATORS[loaded.game].assumptions(loaded)
    for beside in ("careful", "even") if own and not as_json else ():
        with suppress(TooLarge):
            columns[f"{beside} split"] = result if beside == own else solve.odds(loaded, beside)
    Terminal(as_json).report(
        {**asdict(result), "split": own, "assumptions": assumptions},
        Line(f"{GAMES[loaded.game].TITLE}: {result.method} odds", "heading"),
        odds_grid(columns),
        "\nThis assumes:",
        *(Line(f"  {assumption}", "aside") for assumption in assumptions),
    )


@app.command(rich_help_panel=PANEL)
def demo(seed: Seed = None) -> None:
    """Play the bundled goblin fight, and show its odds."""
    from rushlight.files.examples import example

    goblins, terminal = str(example("goblins")), Terminal()
    fight(goblins, seed=seed)
    terminal.say()
    odds(goblins)
    terminal.say("\nNext, `rushlight examples goblins` copies this fight out for you to edit.")
