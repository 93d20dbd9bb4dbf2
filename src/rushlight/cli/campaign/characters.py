"""`character` and `party`: showing sheets, and moving them in and out."""

from pathlib import Path
from typing import Annotated

import typer

from rushlight.campaign.character_files import characters_toml, import_characters, party_toml
from rushlight.cli.campaign.context import GROUPS, Context, Who, command
from rushlight.cli.campaign.overview import NOBODY
from rushlight.cli.inputs import written_in
from rushlight.cli.options import Force
from rushlight.cli.outputs import Output
from rushlight.core.errors import Refusal
from rushlight.render.sheets import party_grid, sheet_facts, sheet_page, sheet_words

app, party = GROUPS["character"], GROUPS["party"]

FILES = "Files"


@command(party.command("show"))
@command(app.command())
def list_(context: Context) -> None:
    """List everyone."""
    campaign = context.campaign
    facts = [sheet_facts(campaign, sheet.name) for sheet in campaign.characters]
    context.report({"characters": facts}, party_grid(campaign) if facts else NOBODY)


@command(app.command())
def show(context: Context, who: Who) -> None:
    """Show a sheet."""
    campaign = context.campaign
    context.report(sheet_facts(campaign, who), *sheet_words(campaign, who))


@command(app.command(rich_help_panel=FILES))
def export(context: Context, who: Who, output: Output = None, force: Force = False) -> None:
    """Write a character, with their companions, as TOML."""
    context.write(characters_toml(context.campaign, who), output, force=force)


@command(app.command(rich_help_panel=FILES))
def import_(
    context: Context,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A character, party or fight file.")],
    name: Annotated[
        str | None, typer.Option("--as", metavar="NAME", help="Another name for the first.")
    ] = None,
) -> None:
    """Bring in an exported character, or the party of a fight file."""
    with context.act() as act:
        names = import_characters(act, written_in(file), name)
    context.report({"names": names})


@command(app.command(rich_help_panel=FILES))
def sheet(
    context: Context,
    who: Annotated[
        list[str] | None, typer.Argument(metavar="[WHO]...", help="Whose sheets to write.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Everyone who is still in play.")] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE.html", help="Where to write.")
    ] = None,
    force: Force = False,
) -> None:
    """Write printable sheets as one HTML page."""
    campaign = context.campaign
    playing = [s.name for s in campaign.characters if every and s.status in ("present", "absent")]
    names = list(dict.fromkeys([*(campaign.sheet(name).name for name in who or ()), *playing]))
    if not names:
        raise Refusal(NOBODY if every else "Name a character, or add --all.")
    context.write(sheet_page(campaign, names), output, force=force)


@command(party.command("export"))
def export_party(context: Context, output: Output = None, force: Force = False) -> None:
    """Write the party, for `balance`, `advise` and the like, or to import elsewhere."""
    context.write(party_toml(context.campaign), output, force=force)
