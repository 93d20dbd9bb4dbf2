"""`character` and `party`: showing sheets, changing them, and moving them in and out."""

from pathlib import Path
from typing import Annotated

import typer

from rushlight.cli.campaign import creating
from rushlight.cli.campaign.context import (
    Allow,
    AnyAct,
    Context,
    Facts,
    Output,
    Who,
    action,
    command,
    given,
    group,
    marpg,
    number_or_name,
    old_school,
)
from rushlight.cli.campaign.overview import NOBODY
from rushlight.cli.options import Force, Modifiers, Secret, written_in
from rushlight.core.errors import Refusal

app = group("Make, show, advance, export and print characters.")
app.registered_commands += creating.app.registered_commands
party = group("List the party, or export it as a party file.")

OLD, MARPG, FILES = "Old School", "MARPG", "Files"

Learning = Annotated[str | None, typer.Option(metavar="TEXT", help="How a mage came by magic.")]
Source = Annotated[str | None, typer.Option(metavar="TEXT", help="What the magic draws on.")]
Method = Annotated[str | None, typer.Option(metavar="TEXT", help="How it is worked.")]
Price = Annotated[str | None, typer.Option(metavar="TEXT", help="What it costs.")]


@command(party.command("show"))
@command(app.command())
def list_(context: Context) -> None:
    """List everyone."""
    from rushlight.render.sheets import party_grid, sheet_facts

    campaign = context.campaign
    facts = [sheet_facts(campaign, sheet.name) for sheet in campaign.characters]
    context.report({"characters": facts}, party_grid(campaign) if facts else NOBODY)


@command(app.command())
def show(context: Context, who: Who) -> None:
    """Show a sheet."""
    from rushlight.render.sheets import sheet_facts, sheet_words

    campaign = context.campaign
    context.report(sheet_facts(campaign, who), *sheet_words(campaign, who))


@action(app.command())
def status(
    act: AnyAct,
    who: Who,
    status: Annotated[
        str, typer.Argument(metavar="STATUS", help="present, absent, retired or dead.")
    ],
) -> None:
    """Mark a character present, absent, retired or dead."""
    from rushlight.campaign.roster import set_status

    set_status(act, who, status)


@action(app.command())
def rename(
    act: AnyAct,
    who: Who,
    name: Annotated[str, typer.Argument(metavar="NAME", help="The new name.")],
) -> None:
    """Give a character another name."""
    from rushlight.campaign import party

    party.rename(act, who, name)


@action(app.command())
def notes(
    act: AnyAct,
    who: Who,
    text: Annotated[list[str], typer.Argument(metavar="TEXT", help="The new notes.")],
    secret: Secret = False,
) -> None:
    """Replace the notes on a sheet."""
    from rushlight.campaign.roster import write_notes

    write_notes(act, who, " ".join(text), secret=secret)


@action(app.command(rich_help_panel=OLD))
def advance(
    act: AnyAct,
    who: Who,
    gain: Annotated[str, typer.Argument(metavar="hp|power|misc", help="What the point goes on.")],
) -> None:
    """Place a point that is due. A misc point is held for a perk."""
    from rushlight.campaign.oldschool import creation

    creation.advance(old_school(act), who, gain)


@action(app.command(rich_help_panel=OLD), rolls=True)
def perk(
    act: AnyAct,
    who: Who,
    perk: Annotated[
        list[str], typer.Argument(metavar="PERK[:WHAT]", help="Such as tough or cohort:Bo.")
    ],
    allow: Allow = False,
) -> None:
    """Spend a held point on a perk, such as tough or cohort:Bo."""
    from rushlight.campaign.oldschool.perks import take_perk

    take_perk(old_school(act), who, " ".join(perk), allow=allow)


@action(app.command(rich_help_panel=OLD))
def pick(
    act: AnyAct,
    who: Who,
    picks: Annotated[
        list[str], typer.Argument(metavar="PICK[:NAME]...", help="Such as armour or weapon:axe.")
    ],
    allow: Allow = False,
) -> None:
    """Take starting picks: weapon, thrown, ranged, armour, torches, horse, implement, other."""
    from rushlight.campaign.oldschool.gear import take_pick

    for choice in picks:
        take_pick(old_school(act), who, choice, allow=allow)


@action(app.command(rich_help_panel=OLD))
def rebuild(
    act: AnyAct,
    who: Who,
    hp: Annotated[int | None, typer.Option(metavar="N", help="By default, as it is.")] = None,
    power: Annotated[int | None, typer.Option(metavar="N", help="By default, as it is.")] = None,
    allow: Allow = False,
) -> None:
    """Divide a character's points anew."""
    from rushlight.campaign.oldschool import creation

    build = old_school(act).campaign.sheet(who).build
    numbers = {"hp": build.max_hp, "power": build.power} | given(hp=hp, power=power)
    creation.rebuild(act, who, numbers["hp"], numbers["power"], allow=allow)


@action(app.command(rich_help_panel=OLD), rolls=True)
def school(
    act: AnyAct,
    who: Who,
    learning: Learning = None,
    source: Source = None,
    method: Method = None,
    price: Price = None,
    allow: Allow = False,
) -> None:
    """Change parts of a mage's school or, with none given, roll a new one."""
    from rushlight.campaign.oldschool.magic import set_school

    parts = given(learning=learning, source=source, method=method, price=price)
    set_school(old_school(act), who, parts, allow=allow)


@action(app.command(rich_help_panel=OLD))
def learn(
    act: AnyAct,
    who: Who,
    spell: Annotated[list[str], typer.Argument(metavar="SPELL", help="Such as healing.")],
    allow: Allow = False,
) -> None:
    """Learn a spell."""
    from rushlight.campaign.oldschool import magic

    magic.learn(old_school(act), who, " ".join(spell), allow=allow)


@action(app.command(rich_help_panel=MARPG))
def train(
    act: AnyAct,
    who: Who,
    skill: Annotated[str, typer.Argument(metavar="SKILL", help="Such as swords.")],
    ranks: Annotated[
        int | None, typer.Argument(metavar="[RANKS]", help="By default, one more.")
    ] = None,
) -> None:
    """Set the ranks in a skill."""
    from rushlight.campaign.marpg import characters

    characters.train(marpg(act), who, skill, ranks)


@action(app.command(rich_help_panel=MARPG), rolls=True, secret=True)
def check(
    act: AnyAct,
    who: Who,
    skill: Annotated[str, typer.Argument(metavar="SKILL", help="A skill, or body, mind or soul.")],
    mod: Modifiers = None,
    against: Annotated[str | None, typer.Option(metavar="N|WHO", help="The opposition.")] = None,
    their_skill: Annotated[
        str | None, typer.Option(metavar="SKILL", help="By default, the same one.")
    ] = None,
) -> Facts:
    """Make a check from the sheet."""
    from rushlight.campaign.marpg import checks
    from rushlight.campaign.marpg.narration import attempt_facts
    from rushlight.cli.parsing import modifier_in

    rival = number_or_name(against) if against else None
    if their_skill and not isinstance(rival, str):
        raise Refusal("--their-skill needs someone to have it. Add --against WHO.")
    modifiers = [modifier_in(each) for each in mod or ()]
    return attempt_facts(checks.check(marpg(act), who, skill, modifiers, rival, their_skill))


@command(app.command(rich_help_panel=FILES))
def export(context: Context, who: Who, output: Output = None, force: Force = False) -> None:
    """Write a character, with their companions, as TOML."""
    from rushlight.campaign.character_files import characters_toml

    context.write(characters_toml(context.campaign, who), output, force=force)


@action(app.command(rich_help_panel=FILES))
def import_(
    act: AnyAct,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A character, party or fight file.")],
    name: Annotated[
        str | None, typer.Option("--as", metavar="NAME", help="Another name for the first.")
    ] = None,
) -> Facts:
    """Bring in an exported character, or the party of a fight file."""
    from rushlight.campaign.character_files import import_characters

    return {"names": import_characters(act, written_in(file), name)}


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
    from rushlight.render.sheets import sheet_page

    campaign = context.campaign
    playing = [s.name for s in campaign.characters if every and s.status in ("present", "absent")]
    names = list(dict.fromkeys([*(campaign.sheet(name).name for name in who or ()), *playing]))
    if not names:
        raise Refusal(NOBODY if every else "Name a character, or add --all.")
    context.write(sheet_page(campaign, names), output, force=force)


@command(party.command("export"))
def export_party(context: Context, output: Output = None, force: Force = False) -> None:
    """Write the party, for `balance`, `advise` and the like, or to import elsewhere."""
    from rushlight.campaign.character_files import party_toml

    context.write(party_toml(context.campaign), output, force=force)
