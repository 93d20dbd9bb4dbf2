"""`define` and `rulebook`: the GM's own entries in the library, and moving them as a file."""

from pathlib import Path
from typing import Annotated

import typer

from rushlight.campaign import foes
from rushlight.campaign.actions import ACTIONS
from rushlight.campaign.form import Form
from rushlight.campaign.library import library_of
from rushlight.campaign.rulebook import import_rulebook, rulebook_toml
from rushlight.cli.campaign.context import GROUPS, Context, command
from rushlight.cli.campaign.mustering import fight_for
from rushlight.cli.options import Force
from rushlight.cli.outputs import Output
from rushlight.core.errors import Refusal
from rushlight.core.games import GAMES
from rushlight.core.sides import Combatant
from rushlight.files.document import Document
from rushlight.files.library import TABLES
from rushlight.files.records import data_of
from rushlight.narration.words import Grid

app = GROUPS["define"]


@command(app.command())
def foe(
    context: Context,
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="What to call this kind of foe.")
    ] = None,
    keys: Annotated[
        list[str] | None,
        typer.Argument(metavar="[KEY=VALUE]...", help="As in a fight file: hp=9 power=8."),
    ] = None,
    file: Annotated[str | None, typer.Option(metavar="FIGHT", help="Take all its foes.")] = None,
    forget: Annotated[bool, typer.Option("--forget", help="Strike this foe out.")] = False,
) -> None:
    """Keep a kind of foe: `define foe Ogre hp=9 power=8`, or `define foe Chief kind=orc hp=7`."""
    with context.act() as act:
        if file and not name and not forget:
            foes.define_foes_of(act, fight_for(act, file))
        elif name and forget and not keys and not file:
            ACTIONS["homebrew-forget"].perform(act, Form([("kind", "foe"), ("name", name)]))
        elif name and keys and not forget and not file:
            ACTIONS["homebrew-foe"].perform(act, Form([("name", name), ("more", " ".join(keys))]))
        else:
            raise Refusal(
                "Write `define foe NAME KEY=VALUE...`, `NAME --forget`, or `--file FIGHT`."
            )
    context.report()


@command(app.command())
def list_(context: Context) -> None:
    """List all that you have defined."""
    campaign, game = context.campaign, GAMES[context.campaign.game]
    library, facts = library_of(campaign), {f"{word}s": list[object]() for word in TABLES}
    rows = []
    for kind, entry in library.entries():
        rows.append((kind.word, entry.name, game.homebrew.words(campaign, entry)))
        whole = isinstance(entry, Combatant) and game.schema.entry_of(entry, library)
        facts[f"{kind.word}s"].append(whole or data_of(entry, defaults=False))
    context.report(
        facts, Grid(("Kind", "Name", ""), rows) if rows else "You have defined nothing yet."
    )


@command(GROUPS["rulebook"].command())
def export(context: Context, output: Output = None, force: Force = False) -> None:
    """Write the switches and all that you have defined as one file."""
    context.write(rulebook_toml(context.campaign), output, force=force)


@command(GROUPS["rulebook"].command("import"))
def import_(
    context: Context, file: Annotated[Path, typer.Argument(metavar="FILE", help="A rulebook.")]
) -> None:
    """Take a rulebook's switches and entries. Each replaces its namesake."""
    with context.act() as act:
        import_rulebook(act, Document.read(file))
    context.report()
