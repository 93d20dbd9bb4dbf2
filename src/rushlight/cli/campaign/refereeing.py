"""The GM's rulings in an encounter: who is in it, what players see, and how it ends."""

from typing import Annotated

import typer

from rushlight.cli.campaign.context import AnyAct, Note, action, old_school
from rushlight.cli.campaign.mustering import arrivals
from rushlight.core.errors import pick, plain

app = typer.Typer()

RULE = "Rulings"

Names = Annotated[list[str], typer.Argument(metavar="WHO...", help="Combatants, or their kinds.")]


@action(app.command(rich_help_panel=RULE))
def join(
    act: AnyAct,
    who: Annotated[list[str], typer.Argument(metavar="[SIDE] WHO...", help="Foes or characters.")],
    hidden: Annotated[bool, typer.Option("--hidden", help="Only the GM knows of them.")] = False,
) -> None:
    """Bring in newcomers: `join 2 orcs`, `join Aino`, or `join party soldier`."""
    from rushlight.campaign import encounter

    names = [plain(sheet.name) for sheet in act.campaign.characters]
    if plain(who[0]) in ("party", "foes") and who[1:]:
        side, who = plain(who[0]), who[1:]
    else:
        side = "party" if plain(who[0]) in names or plain("".join(who)) in names else "foes"
    encounter.join(act, arrivals(act, who, side), hidden=hidden)


def _named(act: AnyAct, words: list[str]) -> list[str]:
    from rushlight.cli.parsing import names_in

    return list(names_in(" ".join(words), act.campaign.fight))


@action(app.command(rich_help_panel=RULE))
def remove(act: AnyAct, who: Names) -> None:
    """Take combatants out, as if they had got away."""
    from rushlight.campaign import encounter

    encounter.remove(act, _named(act, who))


@action(app.command(rich_help_panel=RULE))
def hide(act: AnyAct, who: Names) -> None:
    """Keep combatants from the players."""
    from rushlight.campaign import encounter

    encounter.conceal(act, _named(act, who))


@action(app.command(rich_help_panel=RULE))
def reveal(act: AnyAct, who: Names) -> None:
    """Show hidden combatants to the players."""
    from rushlight.campaign import encounter

    encounter.conceal(act, _named(act, who), hidden=False)


Off = Annotated[bool, typer.Option("--off", help="Take that back.")]


@action(app.command(rich_help_panel=RULE))
def share(
    act: AnyAct,
    what: Annotated[str, typer.Argument(metavar="numbers|odds", help="What they may see.")],
    off: Off = False,
) -> None:
    """Let the players see the foes' numbers, or the odds."""
    from rushlight.campaign import encounter

    encounter.arrange(act, **{f"{pick(what, ('numbers', 'odds'), 'thing')}_shown": not off})


@action(app.command(rich_help_panel=RULE))
def extended(act: AnyAct, off: Off = False) -> None:
    """Count this as a long fight, which costs more ammunition."""
    from rushlight.campaign import encounter

    encounter.arrange(old_school(act), extended=not off)


@action(app.command(rich_help_panel=RULE))
def surrender(
    act: AnyAct, side: Annotated[str, typer.Argument(metavar="party|foes", help="Who gives up.")]
) -> None:
    """End the fight with one side's surrender."""
    from rushlight.campaign import encounter
    from rushlight.cli.parsing import side_in

    encounter.surrender(act, side_in(side))


@action(app.command(rich_help_panel=RULE))
def end(
    act: AnyAct,
    result: Annotated[
        str,
        typer.Argument(metavar="[RESULT]", help="The winner (party or foes), fled, or unfinished."),
    ] = "unfinished",
    side: Annotated[str, typer.Option("--side", metavar="SIDE", help="Who fled.")] = "party",
    note: Note = "",
) -> None:
    """End the fight by ruling."""
    from rushlight.campaign import encounter
    from rushlight.cli.parsing import side_in
    from rushlight.files.fields import clean_text

    fled = side_in(side) if plain(result) == "fled" else None
    encounter.end(act, result, clean_text(note), gave_way=fled)


@action(app.command(rich_help_panel=RULE))
def keep(
    act: AnyAct,
    name: Annotated[
        list[str], typer.Argument(metavar="NAME", help="A combatant of the last fight.")
    ],
) -> None:
    """Give a sheet to someone from the last fight, such as a captive."""
    from rushlight.campaign import encounter

    encounter.keep(act, " ".join(name))
