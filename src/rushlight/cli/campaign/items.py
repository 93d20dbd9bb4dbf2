"""`item`, and the options that describe one."""

from typing import Annotated, Any

import typer

from rushlight.cli.campaign.context import AnyAct, Who, action, given, group, refuse_flags
from rushlight.core.errors import plain

app = group("Add, drop, take up and put away items.")


def _old(words: str, *names: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=words, metavar=metavar, rich_help_panel="Old School")


Name = Annotated[list[str], typer.Argument(metavar="ITEM", help="The item's name.")]
Count = Annotated[int, typer.Option(metavar="N", help="How many.")]
Some = Annotated[int | None, typer.Option("--count", metavar="N", help="By default, all.")]
Weapon = Annotated[str | None, _old("melee, thrown or ranged.", metavar="KIND")]
Bonus = Annotated[int | None, _old("A quality weapon's bonus.", metavar="N")]
Heavy = Annotated[bool, _old("It takes a round to prepare.", "--heavy")]
Armour = Annotated[str | None, _old("poor, or a quality rating.", metavar="RATING")]
Potion = Annotated[str | None, _old("A healing potion, such as 2:6.", metavar="HOURS:DIE")]


def described(name: str, **flags: Any) -> Any:
    """An Old School item, from the options above."""
    from rushlight.campaign import goods

    return goods.described(name, **given(**flags))


@action(app.command(), secret=True)
def add(
    act: AnyAct,
    who: Who,
    name: Name,
    count: Count = 1,
    origin: Annotated[
        str, typer.Option("--origin", metavar="ORIGIN", help="loot, bought, heirloom, pick or kit.")
    ] = "loot",
    text: Annotated[str, typer.Option("--text", metavar="TEXT", help="A description.")] = "",
    weapon: Weapon = None,
    bonus: Bonus = None,
    heavy: Heavy = False,
    armour: Armour = None,
    potion: Potion = None,
) -> None:
    """Give someone a new item. MARPG weapons and armour go by their names."""
    from rushlight.campaign import goods

    flags = given(weapon=weapon, bonus=bonus, heavy=heavy, armour=armour, potion=potion)
    if act.campaign.game == "marpg":
        refuse_flags(flags, "MARPG gear goes by name, and `rushlight define` adds your own")
    goods.add(act, who, " ".join(name), count, origin, text, **flags)


def carries(sheet: Any, name: str) -> bool:
    return plain(name) in (plain(item.name) for item in (*sheet.items, *sheet.secret_items))
