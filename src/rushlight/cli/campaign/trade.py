"""Loot, spending, buying, selling and handing things over."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from rushlight.cli.campaign import items
from rushlight.cli.campaign.context import (
    GOODS,
    AnyAct,
    Who,
    action,
    given,
    old_school,
    refuse_flags,
)
from rushlight.core.errors import Refusal, plain

if TYPE_CHECKING:
    from rushlight.oldschool.money import Coins

app = typer.Typer()

Money = Annotated[list[str], typer.Argument(metavar="MONEY", help="Such as 24g, or 3s 10c.")]


def coins_in(*words: str) -> "Coins":
    from rushlight.oldschool.money import Coins

    return Coins.parse(" ".join(words))


@action(app.command(rich_help_panel=GOODS), secret=True)
def loot(
    act: AnyAct,
    who: Annotated[
        str, typer.Argument(metavar="WHO|party", help="A character, or party for everyone.")
    ],
    money: Money,
    other: Annotated[bool, typer.Option("--other", help="Not won by adventure: no xp.")] = False,
) -> None:
    """Give money to someone, or divide it among the party."""
    from rushlight.campaign.oldschool import trade

    taker = None if plain(who) == "party" else who
    trade.loot(old_school(act), taker, coins_in(*money), adventure=not other)


@action(app.command(rich_help_panel=GOODS))
def spend(
    act: AnyAct,
    who: Who,
    money: Money,
    on: Annotated[
        str, typer.Option(metavar="TEXT", help="What it goes on, such as carousing.")
    ] = "",
    xp: Annotated[
        list[str] | None, typer.Option(metavar="NAME[=WEIGHT]", help="Who shares the experience.")
    ] = None,
) -> None:
    """Spend money. Adventure money earns experience."""
    from rushlight.campaign.oldschool import trade
    from rushlight.files.records import exact_number

    shares = (share.rsplit("=", 1) if "=" in share else (share, "1") for share in xp or ())
    weights = {act.campaign.sheet(name).name: exact_number(weight) for name, weight in shares}
    if any(weight < 0 for weight in weights.values()):
        raise Refusal("A share of experience cannot be less than 0.")
    trade.spend(old_school(act), who, coins_in(*money), on, weights or None)


@action(app.command(rich_help_panel=GOODS))
def buy(
    act: AnyAct,
    who: Who,
    name: items.Name,
    count: items.Count = 1,
    price: Annotated[str | None, typer.Option(metavar="MONEY", help="For each one.")] = None,
    weapon: items.Weapon = None,
    bonus: items.Bonus = None,
    heavy: items.Heavy = False,
    armour: items.Armour = None,
    potion: items.Potion = None,
) -> None:
    """Buy from the town's list or, with --price, anything."""
    from rushlight.campaign.oldschool import trade

    flags = given(weapon=weapon, bonus=bonus, heavy=heavy, armour=armour, potion=potion)
    refuse_flags({} if price else flags, "without --price, the town's list says what it is")
    item = items.described(" ".join(name), **flags)
    trade.buy(old_school(act), who, item, count, coins_in(price) if price else None)


@action(app.command(rich_help_panel=GOODS))
def sell(
    act: AnyAct,
    who: Who,
    name: items.Name,
    count: items.Some = None,
    price: Annotated[str | None, typer.Option(metavar="MONEY", help="For all of it.")] = None,
) -> None:
    """Sell an item, by default for half of what the town asks."""
    from rushlight.campaign.oldschool import trade

    trade.sell(old_school(act), who, " ".join(name), count, coins_in(price) if price else None)


@action(app.command(rich_help_panel=GOODS))
def give(
    act: AnyAct,
    giver: Annotated[str, typer.Argument(metavar="FROM", help="Who has it.")],
    taker: Annotated[str, typer.Argument(metavar="TO", help="Who gets it.")],
    what: Annotated[
        list[str], typer.Argument(metavar="ITEM|MONEY", help="Such as rope, or 3s 10c.")
    ],
    count: items.Some = None,
) -> None:
    """Hand over an item or money."""
    from rushlight.campaign import inventory
    from rushlight.campaign.oldschool.trade import give_money

    name, coins = " ".join(what), None
    if not items.carries(act.campaign.sheet(giver), name):
        with suppress(Refusal):
            coins = coins_in(name)
    if coins is None:
        inventory.give(act, giver, taker, name, count)
    else:
        refuse_flags(given(count=count), "it counts items, and this is money")
        give_money(old_school(act), giver, taker, coins)


@action(app.command(rich_help_panel=GOODS))
def take(
    act: AnyAct,
    taker: Annotated[str, typer.Argument(metavar="TAKER", help="Who gets it.")],
    dead: Annotated[str, typer.Argument(metavar="DEAD", help="Whose body it is on.")],
    what: Annotated[
        list[str] | None, typer.Argument(metavar="[ITEM|MONEY]", help="Such as rope, or 3s 10c.")
    ] = None,
    count: items.Some = None,
    every: Annotated[bool, typer.Option("--all", help="Every item and coin.")] = False,
) -> None:
    """Take gear or money from the dead."""
    from rushlight.campaign import goods

    body = act.campaign.sheet(dead)
    if body.status != "dead":
        raise Refusal(f"{body.name} is not dead. The living hand things over with `give`.")
    if bool(what) == every:
        raise Refusal("Name an item or some money, or else add --all.")
    if what:
        give(act, dead, taker, what, count)
        return
    goods.take_all(act, taker, dead)


@action(app.command(rich_help_panel=GOODS))
def change(
    act: AnyAct,
    who: Who,
    money: Money,
    into: Annotated[str, typer.Option(metavar="COIN", help="gold, silver or copper.")],
) -> None:
    """Change coins at the town's rates."""
    from rushlight.campaign.oldschool import trade

    trade.change(old_school(act), who, coins_in(*money), into)
