"""The command line. Each command parses, calls the library, and shows the result.

Commands import what is heavy inside themselves, so that `roll` starts quickly.
"""

import io
import sys
from collections.abc import Sequence
from typing import Annotated

import typer
from typer.main import get_command_name

from rushlight.cli import delve, dice, dungeon, fights, lab, preparing, reference, serve
from rushlight.cli.terminal import complain
from rushlight.core.errors import Refusal
from rushlight.core.games import GAMES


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


def app_for(arguments: Sequence[str] = ()) -> typer.Typer:
    """The campaign's commands are made from the whole library, so others start without them."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_rushlight)
    parts = [module.app for module in (serve, delve, fights, preparing, lab, dice, reference)]
    parts += [GAMES[name].standalone.app for name in sorted(GAMES)]
    for part in parts:
        app.add_typer(part)
    app.add_typer(dungeon.app, name="dungeon", rich_help_panel=preparing.PANEL)
    names = {
        get_command_name(c.name or c.callback.__name__)
        for part in parts
        for c in part.registered_commands
        if c.callback
    }
    if not arguments or arguments[0] not in (*names, "dungeon", "--version"):
        from rushlight.cli.campaign.commands import add_to

        add_to(app)
    return app


def main(arguments: list[str] | None = None) -> None:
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
