"""`delve`: play an adventure, alone or with a GM, or have a bot play it many times."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from rushlight.cli.options import Json, Seed
from rushlight.cli.terminal import Terminal
from rushlight.core.errors import Refusal
from rushlight.dice.cups import SeededCup

app = typer.Typer()

_BOTS = "Playtesting"
_RUNS = 200


@app.command(rich_help_panel="The table")
def delve(
    dungeon: Annotated[
        str | None,
        typer.Argument(
            metavar="[DUNGEON]",
            help="A dungeon file, or one that the campaign has. By default, the starter.",
        ),
    ] = None,
    party: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="A party, fight or character file, or a bundled example."
        ),
    ] = None,
    campaign: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Play in this campaign, saving each move.")
    ] = None,
    gm: Annotated[bool, typer.Option("--gm", help="See everything, and decide.")] = False,
    where: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Where an unplaced dungeon lies.")
    ] = None,
    ask: Annotated[bool, typer.Option("--ask", help="Prompt, even outside a terminal.")] = False,
    move: Annotated[
        list[str] | None, typer.Option(metavar="KEY", help="Make this move, and do not prompt.")
    ] = None,
    auto: Annotated[
        bool, typer.Option("--auto", help="Let a bot play, and report.", rich_help_panel=_BOTS)
    ] = False,
    runs: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, help=f"How many raids. By default, {_RUNS}.", rich_help_panel=_BOTS
        ),
    ] = None,
    bot: Annotated[
        str | None,
        typer.Option("--bot", metavar="BOT", help="cautious, bold or both.", rich_help_panel=_BOTS),
    ] = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Explore a dungeon, alone or with a GM. By itself, it plays the starter adventure."""
    terminal, cup = Terminal(as_json), SeededCup(seed)
    if auto:
        from rushlight.cli.delve.playtesting import report

        refuse_flags(given(gm=gm, where=where, ask=ask, move=move), "with --auto, a bot plays")
        return report(terminal, dungeon, party, campaign, runs or _RUNS, bot, cup.seed)
    from rushlight.cli.delve import opening, prompt
    from rushlight.cli.delve.terminal_game import TerminalGame

    refuse_flags(given(runs=runs, bot=bot), "only a playtest with --auto takes that")
    if ask:
        refuse_flags(given(json=as_json, move=move), "--ask plays at a prompt")
    book, chosen, members = opening.opened(dungeon, party, campaign)
    with TerminalGame(book, terminal, cup, gm=gm) as game:
        opening.begin(game, chosen, members, where or "")
        if ask or (sys.stdin.isatty() and sys.stdout.isatty() and not (as_json or move)):
            return prompt.play(game)
        return prompt.script(game, move or [])


def given(**options: object) -> list[str]:
    """Those of the options that were typed."""
    return [name for name, value in options.items() if value is not None and value is not False]


def refuse_flags(names: list[str], why: str) -> None:
    if names:
        raise Refusal(f"Leave out {', '.join(f'--{name}' for name in names)}: {why}.")
