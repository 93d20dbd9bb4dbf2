"""`campaign`: making, naming, copying and restoring the file."""

from pathlib import Path
from typing import Annotated

import typer

from rushlight.campaign.actions import ACTIONS
from rushlight.campaign.form import Form
from rushlight.campaign.rulebook import import_rulebook, set_switches
from rushlight.campaign.transaction import acting
from rushlight.cli.campaign.context import GROUPS, Context, command
from rushlight.cli.campaign.overview import status
from rushlight.cli.options import Force, Json, RulebookFile
from rushlight.cli.outputs import Output
from rushlight.cli.shell import set_variable
from rushlight.cli.terminal import Terminal
from rushlight.core import limits
from rushlight.core.errors import pick
from rushlight.core.games import GAMES
from rushlight.dice.cups import SeededCup
from rushlight.files.document import Document, read_text
from rushlight.files.fields import clean_name
from rushlight.files.records import data_of
from rushlight.files.settings import setting
from rushlight.files.writing import typed
from rushlight.narration.words import Grid

app = GROUPS["campaign"]

NewFile = Annotated[Path, typer.Argument(metavar="FILE", help="Such as keep.rushlight.")]

_EXPORT_BYTES = 500_000_000  # an export holds the whole history, so it dwarfs any other file


@app.command()
def new(
    file: NewFile,
    game: Annotated[str, typer.Option("--game", metavar="GAME", help="oldschool or marpg.")],
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="By default, the file's name.")
    ] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Set a switch.")
    ] = None,
    rulebook: RulebookFile = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Start a campaign in a new file."""
    from rushlight.campaign.book import Book

    played = GAMES[pick(game, GAMES, "game")]
    new = played.new_campaign(clean_name(name or file.stem[: limits.NAME_LENGTH]))
    with acting(new, SeededCup()) as act:
        if rulebook:
            import_rulebook(act, Document.read(rulebook))
        set_switches(act, dict(map(setting, settings or ())))
    Book.create(file, made := act.campaign, force=force).close()
    Terminal(as_json).report(
        {"file": file, "name": made.name, "game": made.game},
        f"Started {made.name}, a campaign of {GAMES[made.game].title}, in {file}.",
        f"To play it, pass --campaign, or type: {set_variable('RUSHLIGHT_CAMPAIGN', str(file))}",
    )


command(app.command("show"))(status)


@command(app.command())
def switches(
    context: Context,
    settings: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[KEY=VALUE]...", help="Such as soak=pd. Leave it out to list them."
        ),
    ] = None,
) -> None:
    """List the switches, or set some."""
    if settings:
        # A form passes over a blank, which here is a slip to be refused.
        pairs = [(f"settings:{setting(s)[0]}", s.partition("=")[2] or '""') for s in settings]
        with context.act() as act:
            ACTIONS["campaign-switches"].perform(act, Form(pairs))
    now = GAMES[context.campaign.game].schema.rules_of(context.campaign.switches)
    grid = Grid(("Switch", "Value"), [(key, typed(value)) for key, value in now.items()])
    context.report({"switches": data_of(context.campaign.switches)}, *([] if settings else [grid]))


def value_words(value: object) -> str:
    """As it would be typed."""
    if isinstance(value, list):
        return ", ".join(map(value_words, value))
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


@command(app.command())
def export(context: Context, output: Output = None, force: Force = False) -> None:
    """Write the whole campaign, history and all, as JSON."""
    from rushlight.campaign.book import export_json

    if output:
        context.write(export_json(context.book), output, force=force)
    else:
        context.terminal.print_file(export_json(context.book))


@app.command("import")
def import_(
    source: Annotated[Path, typer.Argument(metavar="JSON", help="What `campaign export` wrote.")],
    file: NewFile,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Make a campaign file from an export."""
    from rushlight.campaign.book import import_json

    with import_json(read_text(source, _EXPORT_BYTES), str(source), file, force=force) as book:
        made = book.campaign
    Terminal(as_json).report(
        {"file": file, "name": made.name, "game": made.game}, f"Imported {made.name} into {file}."
    )


@command(app.command())
def backups(context: Context) -> None:
    """List the backups, newest first."""
    from rushlight.campaign import book

    found = list(enumerate(book.backups(context.path), start=1))
    unreadable = book.unreadable_copies(context.path)
    rows = [
        (str(n), f"{b.made.astimezone():%Y-%m-%d %H:%M}", b.campaign, b.reason, b.effect, b.name)
        for n, b in found
    ]
    context.report(
        {
            "backups": [{"number": n, "name": b.name, **vars(b)} for n, b in found],
            "unreadable": unreadable,
        },
        Grid(("No.", "Made", "Campaign", "Why", "Restoring it", "Name"), rows)
        if rows
        else f"{context.path} has no backups.",
        *(f"A file that could not be read is kept as {copy}." for copy in unreadable),
    )


@command(app.command())
def backup(context: Context) -> None:
    """Make a backup now."""
    made = context.book.back_up()
    context.report({"backup": made.path}, f"Backed up to {made.path}.")


@command(app.command())
def restore(
    context: Context,
    which: Annotated[
        str | None,
        typer.Argument(
            metavar="[BACKUP]", help="A number or name. By default, its newest sound one."
        ),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Even over a file that a newer Rushlight wrote.")
    ] = False,
) -> None:
    """Bring back a backup. What it replaces is kept among the backups."""
    from rushlight.campaign import book

    back = book.restore(context.path, which, force=force)
    context.report(
        {"restored": back.name, "campaign": back.campaign, "effect": back.effect},
        book.restored_words(back),
    )
