"""The command line. Each command parses, calls the library, and shows the result.

Commands import what is heavy inside themselves, so that `roll` starts quickly.
"""

import io
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer
from typer.main import get_command_name

from rushlight.cli.options import Commands
from rushlight.cli.terminal import complain
from rushlight.core.errors import Refusal
from rushlight.core.games import GAMES
from rushlight.core.tuning import tune

_AS_LISTED = ("serve", "delve", "fights", "preparing", "lab", "dice", "reference")
_LIGHTEST_FIRST = ("dice", "fights")


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"rushlight {version('rushlight')}")
        raise typer.Exit


def _rushlight(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Play Old School and MARPG, and learn the exact odds of any fight."""


def _declared(module: str) -> typer.Typer:
    commands: Commands = import_module(f"rushlight.cli.{module}")
    return commands.app


def _names(part: typer.Typer) -> set[str]:
    commands = part.registered_commands
    return {get_command_name(c.name or c.callback.__name__) for c in commands if c.callback}


def app_for(arguments: Sequence[str] = ()) -> typer.Typer:
    """Loads no more than it takes to find the command. The campaign's come last, as the largest."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_rushlight)
    wanted = arguments[0] if arguments else ""
    for part in map(_declared, _LIGHTEST_FIRST):
        if wanted in (*_names(part), "--version"):
            app.add_typer(part)
            return app
    parts = [*map(_declared, _AS_LISTED), *(GAMES[name].standalone.app for name in sorted(GAMES))]
    for part in parts:
        app.add_typer(part)
    from rushlight.cli.preparing import PANEL

    app.add_typer(_declared("dungeon"), name="dungeon", rich_help_panel=PANEL)
    if wanted == "dungeon" or any(wanted in _names(part) for part in parts):
        return app
    if wanted in _names(overview := _declared("campaign.overview")):  # these take no action
        app.add_typer(overview)
    else:
        from rushlight.cli.campaign.commands import add_to

        add_to(app)
    return app


def main(arguments: list[str] | None = None) -> None:
    tune()
    # A pipe on Windows cannot carry every character of a name or a bar chart.
    for stream in (sys.stdout, sys.stdin):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # What is piped in is UTF-8 like any other file, and Windows may put a byte order mark first.
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    try:
        # On Windows, Typer would expand ~, * and $ even in a quoted note or dice notation.
        app = app_for(sys.argv[1:] if arguments is None else arguments)
        app(arguments, prog_name="rushlight", windows_expand_args=False)
    except Refusal as refusal:
        complain(str(refusal))
        sys.exit(2)
    except SystemExit as leaving:
        # Typer and Rich leave a closed pipe with 1, which here means a faulty dungeon.
        if isinstance(leaving.__context__, BrokenPipeError):
            sys.exit(141)
        raise
