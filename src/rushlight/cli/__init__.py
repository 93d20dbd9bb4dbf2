"""The command line. Each command parses, calls the library, and shows the result.

Commands import what is heavy inside themselves, so that `--help` and `roll` start quickly.
"""

import io
import sys
from typing import Annotated

import typer

from rushlight.cli import campaign, delve, dice, dungeon, fights, lab, preparing, reference, serve
from rushlight.cli.terminal import complain
from rushlight.core.errors import Refusal

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for _commands in (serve, delve, fights, preparing, lab, dice, reference):
    app.add_typer(_commands.app)
app.add_typer(dungeon.app, name="dungeon", rich_help_panel=preparing.PANEL)
campaign.add_to(app)


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"rushlight {version('rushlight')}")
        raise typer.Exit


@app.callback()
def _rushlight(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Play Old School and MARPG, and learn the exact odds of any fight."""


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
        app(arguments, prog_name="rushlight", windows_expand_args=False)
    except Refusal as refusal:
        complain(str(refusal))
        sys.exit(2)
    except SystemExit as leaving:
        # Typer and Rich leave a closed pipe with 1, which here means a faulty dungeon.
        if isinstance(leaving.__context__, BrokenPipeError):
            sys.exit(141)
        raise
