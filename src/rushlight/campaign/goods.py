"""Items that the GM makes up, and what the dead leave."""

from dataclasses import replace
from typing import Any, get_args

from rushlight.campaign import inventory
from rushlight.campaign.act import Act
from rushlight.campaign.marpg.characters import item_named
from rushlight.campaign.oldschool.gear import weapon_item
from rushlight.campaign.oldschool.state import Item
from rushlight.campaign.oldschool.trade import give_money
from rushlight.campaign.state import Origin
from rushlight.core import limits
from rushlight.core.errors import Refusal, pick
from rushlight.files.document import Document
from rushlight.files.fields import clean_name, clean_text, whole_number
from rushlight.files.fights import setting_value
from rushlight.files.records import data_of, record_of


def described(name: str, **flags: Any) -> Any:
    """An Old School item. `flags` are any of weapon, bonus, heavy, armour and potion."""
    name = clean_name(name)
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


def add(
    act: Act[Any], who: str, name: str, count: int, origin: str, text: str, **flags: Any
) -> None:
    """Gives someone a new item. MARPG's weapons and armour go by their names, and have no flags."""
    old_school = act.campaign.game == "oldschool"
    item: Any = described(name, **flags) if old_school else item_named(act.campaign, name)
    count, origin = whole_number(count, 1, limits.AMOUNT), pick(origin, get_args(Origin), "origin")
    inventory.receive(act, who, replace(item, count=count, origin=origin, text=clean_text(text)))


def take_all(act: Act[Any], taker: str, dead: str) -> None:
    body = act.campaign.sheet(dead)
    if body.status != "dead":
        raise Refusal(f"{body.name} is not dead.")
    coins = body.purse.coins if hasattr(body, "purse") else None
    if not (body.items or body.secret_items or coins):
        raise Refusal(f"{body.name} has nothing left to take.")
    act.label = f"{act.campaign.sheet(taker).name} takes all that {body.name} had."
    for item in (*body.items, *body.secret_items):
        inventory.give(act, dead, taker, item.id)
    if coins:
        give_money(act, dead, taker, coins)
