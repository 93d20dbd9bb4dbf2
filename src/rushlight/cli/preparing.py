"""`balance` and `advise`."""

from typing import Annotated

import typer

from rushlight.cli.inputs import document_for
from rushlight.cli.options import FightFile, Json, SampleSeed, Settings, SplitOption
from rushlight.cli.terminal import Terminal
from rushlight.files.document import Document
from rushlight.files.fights import fight_in
from rushlight.files.settings import setting

app = typer.Typer()

PANEL = "Preparing"

Foe = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="A foe in the file, or a kind from the bestiary."),
]
KeepOthers = Annotated[
    bool, typer.Option("--keep-others", help="Keep the file's other foes in the fight.")
]


def settings_of(
    document: Document, split: str | None, typed: list[str] | None
) -> dict[str, object]:
    from rushlight.solver.solve import with_split

    settings = dict(map(setting, typed or ()))
    if split is None:
        return settings
    with_split(fight_in(document, needs_foes=False), split)  # refuses as `odds` would
    return settings | {"split": split}


@app.command(rich_help_panel=PANEL)
def balance(
    file: FightFile,
    foe: Foe = None,
    chance: Annotated[
        str, typer.Option(metavar="75%", help="How often the party should win.")
    ] = "75%",
    up_to: Annotated[
        int | None, typer.Option(metavar="N", help="Try every number of foes up to this.")
    ] = None,
    keep_others: KeepOthers = False,
    split: SplitOption = None,
    settings: Settings = None,
    seed: SampleSeed = 0,
    as_json: Json = False,
) -> None:
    """Find how many foes give the party the chance that you want."""
    from rushlight.render.preparing import balance_facts, balance_words
    from rushlight.solver import balance as solver

    document, terminal, wanted = document_for(file), Terminal(as_json), solver.chance_in(chance)
    changes = settings_of(document, split, settings)
    foes = solver.muster(document, foe, changes, keep_others=keep_others)
    with terminal.progress("Solving") as progress:
        found = solver.balance(foes, wanted, up_to=up_to, seed=seed, progress=progress)
    terminal.report(balance_facts(found), *balance_words(found))


@app.command(rich_help_panel=PANEL)
def advise(
    file: FightFile,
    who: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WHO]...", help="Whose point it is. By default, each in turn."),
    ] = None,
    foe: Foe = None,
    count: Annotated[
        int | None, typer.Option(metavar="N", help="Face this many of one kind of foe.")
    ] = None,
    keep_others: KeepOthers = False,
    split: SplitOption = None,
    settings: Settings = None,
    seed: SampleSeed = 0,
    as_json: Json = False,
) -> None:
    """Tell what a character's next point is worth against these foes."""
    from rushlight.core.processes import cores
    from rushlight.render.preparing import advice_facts, advice_words
    from rushlight.solver import worth
    from rushlight.solver.balance import muster

    document, terminal = document_for(file), Terminal(as_json)
    changes = settings_of(document, split, settings)
    if foe is None and count is None:
        fight = fight_in(document, changes)
    else:
        foes = muster(document, foe, changes, keep_others=keep_others)
        fight = foes.of(foes.listed if count is None else count)
    with terminal.progress("Solving") as progress:
        advice = worth.advise(fight, who or (), seed=seed, cores=cores(), progress=progress)
    terminal.report(advice_facts(advice), *advice_words(advice))
