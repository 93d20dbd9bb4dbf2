"""The GM's rulings in an encounter: who is in it, and what players see."""

from typing import Annotated

import typer

from rushlight.campaign import encounter
from rushlight.cli.campaign.context import GROUPS, Context, command
from rushlight.cli.campaign.mustering import arrivals
from rushlight.cli.parsing import names_in
from rushlight.core.errors import pick, plain
from rushlight.core.sides import side_in

app = GROUPS["encounter"]

RULE = "Rulings"

Names = Annotated[list[str], typer.Argument(metavar="WHO...", help="Combatants, or their kinds.")]


@command(app.command(rich_help_panel=RULE))
def join(
    context: Context,
    who: Annotated[list[str], typer.Argument(metavar="[SIDE] WHO...", help="Foes or characters.")],
    hidden: Annotated[bool, typer.Option("--hidden", help="Only the GM knows of them.")] = False,
) -> None:
    """Bring in newcomers: `join 2 orcs`, `join Aino`, or `join party soldier`."""
    names = [plain(sheet.name) for sheet in context.campaign.characters]
    if plain(who[0]) in ("party", "foes") and who[1:]:
        side, who = side_in(who[0]), who[1:]
    else:
        side = "party" if plain(who[0]) in names or plain("".join(who)) in names else "foes"
    with context.act() as act:
        encounter.join(act, arrivals(act, who, side), hidden=hidden)
    context.report()


def _named(context: Context, words: list[str]) -> tuple[str, ...]:
    return names_in(" ".join(words), context.campaign.fight)


@command(app.command(rich_help_panel=RULE))
def remove(context: Context, who: Names) -> None:
    """Take combatants out, as if they had got away."""
    context.perform("fight-remove", {"who": _named(context, who)})


@command(app.command(rich_help_panel=RULE))
def hide(context: Context, who: Names) -> None:
    """Keep combatants from the players."""
    context.perform("fight-hide", {"who": _named(context, who)})


@command(app.command(rich_help_panel=RULE))
def reveal(context: Context, who: Names) -> None:
    """Show hidden combatants to the players."""
    context.perform("fight-hide", {"who": _named(context, who), "reveal": True})


Off = Annotated[bool, typer.Option("--off", help="Take that back.")]


@command(app.command(rich_help_panel=RULE))
def share(
    context: Context,
    what: Annotated[str, typer.Argument(metavar="numbers|odds", help="What they may see.")],
    off: Off = False,
) -> None:
    """Let the players see the foes' numbers, or the odds."""
    flag = f"{pick(what, ('numbers', 'odds'), 'thing')}_shown"
    context.perform("fight-arrange", {"flag": flag, "on": not off})


@command(app.command(rich_help_panel=RULE))
def extended(context: Context, off: Off = False) -> None:
    """Count this as a long fight, which costs more ammunition."""
    context.perform("fight-extended", {"on": not off})
