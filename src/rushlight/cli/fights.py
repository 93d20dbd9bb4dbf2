"""`fight`, `odds` and `demo`."""

from typing import Annotated

import typer

from rushlight.cli.inputs import document_for, fight_for, set_up
from rushlight.cli.odds import Report, odds_report
from rushlight.cli.options import (
    FacesOption,
    FightFile,
    Json,
    SampleSeed,
    Seed,
    Settings,
    SplitOption,
    cup_facts,
    cup_for,
)
from rushlight.cli.terminal import Terminal
from rushlight.core.games import GAMES
from rushlight.core.sides import Fight
from rushlight.dice.cups import Cup, RealCup, SeededCup
from rushlight.files.examples import example
from rushlight.files.library import Library
from rushlight.files.rulebooks import rulebook_of
from rushlight.files.series import series_in
from rushlight.files.settings import setting
from rushlight.narration.dice import leftovers
from rushlight.narration.words import Line, ending_line

app = typer.Typer()

PANEL = "Fights"


@app.command(rich_help_panel=PANEL)
def fight(
    file: FightFile,
    ask: Annotated[bool, typer.Option("--ask", help="Stop for each choice and each roll.")] = False,
    advise: Annotated[
        bool, typer.Option("--advice", help="As --ask, with advice before every choice.")
    ] = False,
    faces: FacesOption = None,
    seed: Seed = None,
    split: SplitOption = None,
    settings: Settings = None,
    as_json: Json = False,
) -> None:
    """Play a fight round by round, and show the working."""
    start, cup, terminal = fight_for(file, split, settings), cup_for(faces, seed), Terminal(as_json)
    library = rulebook_of(set_up(file, settings)).library if ask or advise else None
    facts, shown = _played(terminal, start, cup, seed, library, advise=advise)
    terminal.report(facts, *shown)


def _played(
    terminal: Terminal,
    start: Fight,
    cup: Cup,
    seed: int | None,
    library: Library | None = None,
    *,
    advise: bool = False,
) -> Report:
    """With a library, which is for any who join, it is played at the prompt."""
    from rushlight.cli.fight_prompt import Asker
    from rushlight.render.fights import fight_facts, orders_words
    from rushlight.solver.solve import self_play, settled

    with terminal.progress("Choosing tactics"):
        start = settled(start)
    now, narrator, lines, notes = start, GAMES[start.game].narrator, [], []
    if library:
        real = cup if isinstance(cup, RealCup) else None
        for step in Asker(
            terminal, SeededCup(seed) if real else cup, library, real, advises=advise
        ).play(start):
            now, told = step.fight, [narrator.line(event) for event in step.events]
            terminal.narrate(told)
            lines += told
    else:
        # Played before any of it is shown, so that a refusal leaves no half a fight.
        with terminal.progress("Playing the fight") as progress:
            for step in self_play(start, cup, progress):
                now = step.fight
                lines += map(narrator.line, step.events)
        if not terminal.as_json:
            terminal.grid(narrator.standing(start))
            terminal.show(*(Line(each, "aside") for each in orders_words(start.orders, [start])))
            terminal.narrate(lines)
        if not now.ending:
            notes.append(
                "The faces ran out." if isinstance(cup, RealCup) else "Self-play stops there."
            )
        if isinstance(cup, SeededCup):
            notes.append(f"Replay this with --seed {cup.seed}.")
    return {
        **fight_facts(now),
        **cup_facts(cup),
        "orders": start.orders,
        "log": [line.text for line in lines],
    }, [
        "",
        ending_line(now.ending, now.rounds_played),
        narrator.standing(now),
        "",
        *(Line(note, "aside") for note in (*notes, *leftovers(cup))),
    ]


@app.command(rich_help_panel=PANEL)
def odds(
    file: FightFile,
    then: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NEXT", help="Go on to the foes and ground of this file, with no rest."
        ),
    ] = None,
    split: SplitOption = None,
    settings: Settings = None,
    seed: SampleSeed = 0,
    as_json: Json = False,
) -> None:
    """Tell the odds of a fight: exact where they can be, and otherwise simulated."""
    from rushlight.solver.solve import with_split

    documents = [document_for(each) for each in (file, *(then or ()))]
    first, *rest = series_in(documents, dict(map(setting, settings or ())))
    facts, shown = odds_report(
        terminal := Terminal(as_json), [with_split(first, split), *rest], seed
    )
    terminal.report(facts, *shown)


@app.command(rich_help_panel=PANEL)
def demo(seed: Seed = None, as_json: Json = False) -> None:
    """Play the bundled goblin fight, and show its odds."""
    goblins, terminal = fight_for(str(example("goblins")), None, None), Terminal(as_json)
    played, story = _played(terminal, goblins, SeededCup(seed), seed)
    chances, table = odds_report(terminal, [goblins])
    terminal.report(
        {"fight": played, "odds": chances},
        *story,
        "",
        *table,
        "\nNext, `rushlight examples goblins` copies this fight out for you to edit.",
    )
