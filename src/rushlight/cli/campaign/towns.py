"""`town`."""

from typing import TYPE_CHECKING, Annotated

import typer

from rushlight.cli.campaign import items
from rushlight.cli.campaign.context import AnyAct, Context, action, command, group, old_school
from rushlight.cli.campaign.trade import coins_in
from rushlight.core.errors import Refusal
from rushlight.narration.words import Grid

if TYPE_CHECKING:
    from rushlight.campaign.oldschool.state import OldSchoolCampaign

app = group("Make and visit Old School towns, and set their rates and prices.")

Which = Annotated[
    str | None, typer.Argument(metavar="[NAME]", help="By default, where the party is.")
]
Silver = Annotated[int | None, typer.Option(metavar="N", help="Copper to the silver piece.")]
Gold = Annotated[int | None, typer.Option(metavar="N", help="Silver to the gold piece.")]


def _campaign(context: Context) -> "OldSchoolCampaign":
    from rushlight.campaign.act import Act

    return old_school(Act(context.campaign, context.cup)).campaign


@action(app.command(), rolls=True)
def new(
    act: AnyAct,
    name: Annotated[list[str], typer.Argument(metavar="NAME", help="The town's name.")],
    silver: Silver = None,
    gold: Gold = None,
) -> None:
    """Make a town, with the party in it. Rates that are not given are rolled."""
    from rushlight.campaign.oldschool import towns

    towns.found(old_school(act), " ".join(name), silver, gold)


@action(app.command(), rolls=True)
def go(
    act: AnyAct, name: Annotated[list[str], typer.Argument(metavar="NAME", help="The town's name.")]
) -> None:
    """Bring the party to a town."""
    from rushlight.campaign.oldschool import towns

    towns.go(old_school(act), " ".join(name))


@action(app.command())
def leave(
    act: AnyAct,
    terrain: Annotated[
        str, typer.Argument(metavar="[TERRAIN]", help="wilderness, or barren.")
    ] = "wilderness",
) -> None:
    """Take the party out of town. Nothing can be foraged in barren country."""
    from rushlight.campaign.oldschool import towns

    towns.leave(old_school(act), terrain)


@command(app.command())
def show(context: Context, name: Which = None) -> None:
    """Show a town's rates and prices."""
    from rushlight.campaign.oldschool.sheet_renderer import town_facts, town_words
    from rushlight.campaign.oldschool.towns import town_named

    town = town_named(_campaign(context), name)
    context.report(town_facts(town), *town_words(town))


@command(app.command())
def list_(context: Context) -> None:
    """List the towns."""
    from rushlight.campaign.oldschool.sheet_renderer import town_facts
    from rushlight.campaign.oldschool.towns import rates_words

    now = _campaign(context)
    rows = [(t.name, rates_words(t.rates), "here" * (t.name == now.place)) for t in now.towns]
    context.report(
        {"place": now.place, "towns": [town_facts(town) for town in now.towns]},
        Grid(("Town", "Rates", ""), rows) if rows else "None yet. Type: rushlight town new NAME",
    )


@action(app.command(), rolls=True)
def reroll(act: AnyAct, name: Which = None, silver: Silver = None, gold: Gold = None) -> None:
    """Roll or set a town's rates anew."""
    from rushlight.campaign.oldschool import towns

    towns.reroll(old_school(act), name, silver, gold)


@action(app.command())
def price(
    act: AnyAct,
    item: Annotated[str, typer.Argument(metavar="ITEM", help="The ware's name.")],
    money: Annotated[
        list[str] | None, typer.Argument(metavar="[MONEY]", help="Such as 24g, or 3s 10c.")
    ] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take it off sale.")] = False,
    town: Annotated[
        str | None, typer.Option(metavar="NAME", help="By default, where the party is.")
    ] = None,
    weapon: items.Weapon = None,
    bonus: items.Bonus = None,
    heavy: items.Heavy = False,
    armour: items.Armour = None,
    potion: items.Potion = None,
) -> None:
    """Set the price of a ware, old or new."""
    from rushlight.campaign.oldschool import towns

    if bool(money) == remove:
        raise Refusal("Give a price, such as 12c, or else add --remove.")
    ware = items.described(
        item, weapon=weapon, bonus=bonus, heavy=heavy, armour=armour, potion=potion
    )
    towns.set_price(old_school(act), ware, coins_in(*money) if money else None, town)
