"""`item`, and the options that describe one."""

from dataclasses import replace
from typing import Annotated, Any, get_args

import typer

from rushlight import limits
from rushlight.cli.campaign.desk import AnyAct, Who, action, given, group, refuse_flags
from rushlight.errors import Refusal, pick, plain

app = group("Add, drop, take up and put away items.")


def _old(words: str, *names: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=words, metavar=metavar, rich_help_panel="Old School")


Name = Annotated[list[str], typer.Argument(metavar="ITEM")]
Count = Annotated[int, typer.Option(metavar="N", help="How many.")]
Some = Annotated[int | None, typer.Option("--count", metavar="N", help="By default, all.")]
Weapon = Annotated[str | None, _old("melee, thrown or ranged.", metavar="KIND")]
Bonus = Annotated[int | None, _old("A quality weapon's bonus.", metavar="N")]
Heavy = Annotated[bool, _old("It takes a round to prepare.", "--heavy")]
Armour = Annotated[str | None, _old("poor, or a quality rating.", metavar="RATING")]
Potion = Annotated[str | None, _old("A healing potion, such as 2:6.", metavar="HOURS:DIE")]


def described(name: str, **flags: Any) -> Any:
    """An Old School item, from the options above."""
    from rushlight.campaign.oldschool.gear import weapon_item
    from rushlight.campaign.oldschool.state import Item
    from rushlight.files.document import Document
    from rushlight.files.fields import clean_name
    from rushlight.files.fights import setting_value
    from rushlight.files.records import data_of, record_of

    flags, name = given(**flags), clean_name(name)
    data: dict[str, Any] = {"name": name}
    if flags.keys() & {"weapon", "bonus", "heavy"}:
        kind: Any = pick(flags.get("weapon", "melee"), ("melee", "thrown", "ranged"), "weapon")
        data["weapon"] = data_of(weapon_item(name, kind).weapon, defaults=False)
        data["weapon"] |= {"bonus": flags.get("bonus", 0), "ready": "heavy" not in flags}
    if "armour" in flags:
        data["armour"] = setting_value(flags["armour"])
    if "potion" in flags:
        hours, colon, die = flags["potion"].partition(":")
        if not colon:
            raise Refusal("Write a potion as HOURS:DIE, such as 2:6.")
        data["potion"] = {"hours": setting_value(hours), "die": setting_value(die.lstrip("d"))}
    if len(data) > 2:
        raise Refusal("An item is a weapon, armour or a potion. Choose one.")
    with Document("The item", data).blamed():
        return record_of(Item, data)


@action(app.command(), secret=True)
def add(
    act: AnyAct,
    who: Who,
    name: Name,
    count: Count = 1,
    origin: Annotated[str, typer.Option(help="loot, bought, heirloom, pick or kit.")] = "loot",
    text: Annotated[str, typer.Option(help="A description.")] = "",
    weapon: Weapon = None,
    bonus: Bonus = None,
    heavy: Heavy = False,
    armour: Armour = None,
    potion: Potion = None,
) -> None:
    """Give someone a new item. MARPG weapons and armour go by their names."""
    from rushlight.campaign.inventory import receive
    from rushlight.campaign.marpg.characters import item_named
    from rushlight.campaign.state import Origin
    from rushlight.files.fields import clean_text, whole_number

    flags = given(weapon=weapon, bonus=bonus, heavy=heavy, armour=armour, potion=potion)
    if act.campaign.game == "oldschool":
        item = described(" ".join(name), **flags)
    else:
        refuse_flags(flags, "MARPG gear goes by name, and `rushlight define` adds your own")
        item = item_named(act.campaign, " ".join(name))
    count, origin = whole_number(count, 1, limits.AMOUNT), pick(origin, get_args(Origin), "origin")
    receive(act, who, replace(item, count=count, origin=origin, text=clean_text(text)))


@action(app.command())
def drop(act: AnyAct, who: Who, name: Name, count: Some = None) -> None:
    """Drop, lose or use up an item."""
    from rushlight.campaign import inventory

    inventory.drop(act, who, " ".join(name), count)


@action(app.command())
def equip(act: AnyAct, who: Who, name: Name) -> None:
    """Take up a weapon, or put on armour."""
    from rushlight.campaign import inventory

    inventory.equip(act, who, " ".join(name))


@action(app.command())
def unequip(act: AnyAct, who: Who, name: Name) -> None:
    """Put away a weapon, or take off armour."""
    from rushlight.campaign import inventory

    inventory.unequip(act, who, " ".join(name))


def carries(sheet: Any, name: str) -> bool:
    return plain(name) in (plain(item.name) for item in sheet.items)
