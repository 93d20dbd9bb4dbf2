"""What `-o` may write over."""

import os.path
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from rushlight.cli.inputs import path_for
from rushlight.core.errors import Refusal
from rushlight.files.saving import check_free

Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write this file. By default, print it."),
]


def check_output(output: Path | None, *, force: bool, inputs: Iterable[Path | str | None]) -> None:
    """Checked before the work, which may be long. Not even `force` replaces one of `inputs`."""
    if output is None:
        return
    for source in inputs:
        if source and same_file(output, path_for(str(source))):
            raise Refusal(f"{output} is read by this command. Give the output another name.")
    check_free(output, force=force)
    if not os.path.isdir(output.parent):  # noqa: PTH112 (Path.is_dir can raise)
        raise Refusal(f"{output}: There is no folder {output.parent}. Make it first.")


def same_file(output: Path, source: Path | str) -> bool:
    try:
        return output.samefile(source)
    except OSError:
        return False
