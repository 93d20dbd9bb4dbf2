"""`examples`: the files that come with Rushlight."""

from pathlib import Path
from typing import Annotated

import typer

from rushlight.cli.options import Force, Json
from rushlight.cli.terminal import Terminal
from rushlight.core.errors import Refusal, pick
from rushlight.files.examples import bundled, summary
from rushlight.files.saving import check_free, save
from rushlight.narration.words import Grid

app = typer.Typer()

PANEL = "Reference"


@app.command(rich_help_panel=PANEL)
def examples(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="The examples to copy out.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Copy out every example.")] = False,
    to: Annotated[Path, typer.Option(metavar="FOLDER", help="Where to put them.")] = Path(),
    force: Force = False,
    as_json: Json = False,
) -> None:
    """List the bundled examples, or copy some out to edit."""
    files, terminal = bundled(), Terminal(as_json)
    wanted = files if every else names or ()
    sources = [files[pick(name.removesuffix(".toml"), files, "example")] for name in wanted]
    if not sources:
        known = {name: summary(path) for name, path in files.items()}
        hint = "\nCopy one out with: rushlight examples NAME"
        terminal.report(
            {"examples": known}, Grid(("Name", "What it is"), list(known.items())), hint
        )
        return
    copies = {to / source.name: source for source in sources}
    for copy in copies:
        check_free(copy, force=force)
    try:
        to.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"{to} cannot be used as a folder: {error.strerror}.") from None
    for copy, source in copies.items():
        save(copy, source.read_text(encoding="utf-8"), force=force)
    terminal.report({"copied": list(copies)}, *(f"Wrote {copy}" for copy in copies))
