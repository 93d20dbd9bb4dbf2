"""`lab`."""

from pathlib import Path
from typing import Annotated

import typer

from rushlight.cli.inputs import document_for
from rushlight.cli.options import FightFile, Force, Json, SampleSeed, Settings, SplitOption
from rushlight.cli.outputs import check_output
from rushlight.cli.preparing import PANEL, settings_of
from rushlight.cli.shell import quoted
from rushlight.cli.terminal import Terminal
from rushlight.core.errors import Refusal
from rushlight.core.games import GAMES
from rushlight.files.saving import save
from rushlight.narration.words import Line, counted

app = typer.Typer()


@app.command(rich_help_panel=PANEL)
def lab(
    file: FightFile,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY[=A,B]",
            help="Every value of a switch (soak), some (soak=pd,armour), or Thief.body=4..7.",
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Write or replace a .html report or a .csv."
        ),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Use at most this many cores.")
    ] = None,
    split: SplitOption = None,
    settings: Settings = None,
    seed: SampleSeed = 0,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Solve a fight under every combination of some switches or numbers."""
    from rushlight.core.processes import cores, keep_to
    from rushlight.render.lab import lab_csv, lab_facts, lab_grid, lab_notes, lab_page
    from rushlight.render.own_files import is_map_or_report
    from rushlight.solver.lab import sweep, variations

    document, terminal, kind = document_for(file), Terminal(as_json), _kind_of(output)
    force = force or (output is not None and is_map_or_report(output))
    check_output(output, force=force, inputs=[file])
    varied = variations(document, vary or ())
    keep_to(jobs or cores())
    with terminal.progress("Solving") as progress:
        trials = sweep(
            document,
            varied,
            settings_of(document, split, settings),
            courses=kind == ".html",
            seed=seed,
            workers=cores(),
            progress=progress,
        )
    if output and kind == ".csv":
        save(output, lab_csv(trials), force=force)
    elif output:
        options = {"--vary": vary, "--set": settings, "--split": split and [split]}
        options |= {"--seed": [str(seed)] if seed else None, "-o": [output.name]}
        words = [word for key, each in options.items() for one in each or () for word in (key, one)]
        name = Path(file).name  # a report gets passed around, and its maker's folders need not be
        command = quoted("rushlight", "lab", name, *words)
        save(output, lab_page(trials, name, command), force=force)
    notes = [*lab_notes(trials), *([f"Wrote {output}."] if output else [])]
    if not varied:
        notes.append("Nothing was varied. Try --vary surprise, or see --help.")
    title = GAMES[trials[0].fight.game].title
    terminal.report(
        lab_facts(trials),
        Line(f"{title}: {counted(len(trials), 'combination')}", "heading"),
        lab_grid(trials),
        *(Line(f"\n{note}", "aside") for note in notes),
    )


def _kind_of(output: Path | None) -> str | None:
    if output is None:
        return None
    if output.suffix.lower() not in (".html", ".csv"):
        raise Refusal(f"{output}: The lab writes .html or .csv. End the name with one of those.")
    return output.suffix.lower()
