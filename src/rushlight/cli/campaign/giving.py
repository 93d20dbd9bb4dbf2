"""`give` and `take`, which move either an item or money."""

from contextlib import suppress
from typing import Annotated

import typer

from rushlight.cli.campaign.context import GOODS, GROUPS, Context, command
from rushlight.core.errors import Refusal, plain
from rushlight.core.money import Coins

app = GROUPS[""]

Some = Annotated[str | None, typer.Option("--count", metavar="N", help="By default, all.")]


@command(app.command(rich_help_panel=GOODS))
def give(
    context: Context,
    giver: Annotated[str, typer.Argument(metavar="FROM", help="Who has it.")],
    taker: Annotated[str, typer.Argument(metavar="TO", help="Who gets it.")],
    what: Annotated[
        list[str], typer.Argument(metavar="ITEM|MONEY", help="Such as rope, or 3s 10c.")
    ],
    count: Some = None,
) -> None:
    """Hand over an item or money."""
    sheet, name, coins = context.campaign.sheet(giver), " ".join(what), None
    if plain(name) not in (plain(item.name) for item in (*sheet.items, *sheet.secret_items)):
        with suppress(Refusal):
            coins = Coins.parse(name)
    if coins is None:
        context.perform("item-give", {"who": giver, "to": taker, "item": name, "count": count})
    else:
        if count:
            raise Refusal("Leave out --count: it counts items, and this is money.")
        context.perform("money-give", {"who": giver, "to": taker, "money": name})


@command(app.command(rich_help_panel=GOODS))
def take(
    context: Context,
    taker: Annotated[str, typer.Argument(metavar="TAKER", help="Who gets it.")],
    dead: Annotated[str, typer.Argument(metavar="DEAD", help="Whose body it is on.")],
    what: Annotated[
        list[str] | None, typer.Argument(metavar="[ITEM|MONEY]", help="Such as rope, or 3s 10c.")
    ] = None,
    count: Some = None,
    every: Annotated[bool, typer.Option("--all", help="Every item and coin.")] = False,
) -> None:
    """Take gear or money from the dead."""
    body = context.campaign.sheet(dead)
    if body.status != "dead":
        raise Refusal(f"{body.name} is not dead. The living hand things over with `give`.")
    if bool(what) == every:
        raise Refusal("Name an item or some money, or else add --all.")
    if what:
        give(context, dead, taker, what, count)
    else:
        context.perform("item-take-all", {"who": dead, "to": taker})
