"""Carrying, holding and handing over items, in either game."""

from dataclasses import replace
from typing import Any

from rushlight.campaign.act import Act
from rushlight.campaign.state import Item, Sheet, SheetT
from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge, plain
from rushlight.core.ids import fresh_id
from rushlight.core.sides import found, kind_of, numbered, updated
from rushlight.oldschool.gear import KNIFE

_FIELDS = {"hand": "in_hand", "body": "wearing"}
# None of these sells for adventure money, so they can share a stack.
_EVERYDAY = {"kit", "pick", "bought"}


def item_words(item: Item) -> str:
    return f"{item.name} ×{item.count}" if item.count > 1 else item.name


def holding(sheet: SheetT, item: Item) -> SheetT:
    """The sheet with a weapon in hand, or with armour on."""
    if item.slot is None:
        raise Refusal(f"{item.name} is neither a weapon nor armour.")
    change: dict[str, Any] = {_FIELDS[item.slot]: item.id}
    return replace(sheet, **change)


def with_item(sheet: SheetT, item: Item) -> SheetT:
    """Like items stack, but each weapon and armour is its own. A free hand or back takes one."""
    if len(sheet.items) + (item.count if item.slot else 1) > limits.ITEMS:
        raise TooLarge(f"A character can carry {limits.ITEMS} different items at most.")
    for old in () if item.slot else sheet.items:
        if _alike(old, item):
            origin = old.origin if old.origin == item.origin else "bought"
            stack = replace(old, count=old.count + item.count, origin=origin)
            return replace(sheet, items=updated(sheet.items, [stack]))
    for piece in [replace(item, count=1)] * item.count if item.slot else [item]:
        piece = replace(piece, name=_unused(piece.name, sheet), id=_new_id(piece, sheet))
        sheet = replace(sheet, items=(*sheet.items, piece))
        # Anything is better than the knife that everyone starts with.
        if piece.slot and ((used := sheet.equipped(piece.slot)) is None or used.name == KNIFE.name):
            sheet = holding(sheet, piece)
    return sheet


def _new_id(item: Item, sheet: Sheet[Any]) -> str:
    return fresh_id(item.name, [each.id for each in (*sheet.items, *sheet.secret_items)])


def _alike(old: Item, new: Item) -> bool:
    origin = new.origin if {old.origin, new.origin} <= _EVERYDAY else old.origin
    return plain(new.name) in (plain(old.name), plain(kind_of(old.name))) and (
        replace(old, name=new.name, count=new.count, origin=origin) == new
    )


def _unused(name: str, sheet: Sheet[Any]) -> str:
    taken = [item.name for item in sheet.items]
    return numbered([name], [*taken, f"{name} 1"])[0] if plain(name) in map(plain, taken) else name


def without_item(sheet: SheetT, name: str, count: int | None = None) -> tuple[SheetT, Any]:
    """The sheet without some of an item, or all of it; and what was taken."""
    item = sheet.item(name)
    count = item.count if count is None else count
    if not 1 <= count <= item.count:
        raise Refusal(f"{sheet.name} has {item.count} of {item.name}, so {count} will not do.")
    left = (
        replace(each, count=each.count - count) if each is item else each for each in sheet.items
    )
    emptied: dict[str, Any] = {
        key: None
        for key in _FIELDS.values()
        if getattr(sheet, key) == item.id and count == item.count
    }
    return replace(sheet, items=tuple(e for e in left if e.count), **emptied), replace(
        item, count=count
    )


def _inside_out(sheet: SheetT) -> SheetT:
    """With the secret items in place of the known ones, so that the same rules serve both."""
    return replace(sheet, items=sheet.secret_items, secret_items=sheet.items)


def _with_secret(sheet: SheetT, item: Item) -> SheetT:
    return replace(sheet, secret_items=with_item(_inside_out(sheet), item).items)


def _without_secret(sheet: SheetT, name: str, count: int | None) -> tuple[SheetT, Any]:
    pocket, item = without_item(_inside_out(sheet), name, count)
    return replace(sheet, secret_items=pocket.items), item


def receive(act: Act[Any], who: str, item: Item) -> None:
    """What is given in secret stays secret."""
    sheet = act.campaign.sheet(who)
    act.put(_with_secret(sheet, item) if act.secret else with_item(sheet, item))
    act.tell(f"{sheet.name} gets {item_words(item)}.")


def show(act: Act[Any], who: str, name: str) -> None:
    """Makes a secret item an ordinary one."""
    sheet = act.campaign.sheet(who)
    item = found(sheet.secret_items, name, f"secret item of {sheet.name}:")
    sheet, item = _without_secret(sheet, item.id, None)
    act.put(with_item(sheet, item))
    act.tell(f"{sheet.name} turns out to have {item_words(item)}.")


def drop(act: Act[Any], who: str, name: str, count: int | None = None) -> None:
    sheet = act.campaign.sheet(who)
    secret = sheet.secret_item(name) is not None
    sheet, item = (_without_secret if secret else without_item)(sheet, name, count)
    act.put(sheet)
    act.tell(f"{sheet.name} parts with {item_words(item)}.", secret=secret)


def equip(act: Act[Any], who: str, name: str) -> None:
    sheet = act.campaign.sheet(who)
    if secret := sheet.secret_item(name):
        raise Refusal(f"{sheet.name} does not know of {secret.name}. Show it to the players first.")
    item = sheet.item(name)
    act.put(holding(sheet, item))
    act.tell(f"{sheet.name} {'takes up' if item.slot == 'hand' else 'puts on'} {item.name}.")


def unequip(act: Act[Any], who: str, name: str) -> None:
    sheet = act.campaign.sheet(who)
    item = sheet.item(name)
    if item.slot is None or sheet.equipped(item.slot) is not item:
        raise Refusal(f"{sheet.name} is not using {item.name}.")
    act.put(replace(sheet, **{_FIELDS[item.slot]: None}))
    act.tell(f"{sheet.name} puts away {item.name}.")


def two_parties(act: Act[Any], giver: str, taker: str) -> tuple[Any, Any]:
    """The giver's and the taker's sheets. The dead can be taken from, but not the absent."""
    first, second = act.campaign.sheet(giver), act.campaign.present(taker)
    if first.id == second.id:
        raise Refusal(f"{first.name} has that already.")
    return first if first.status == "dead" else act.campaign.present(giver), second


def handed_words(giver: Sheet[Any], taker: Sheet[Any], what: str) -> str:
    if giver.status == "dead":
        return f"{taker.name} takes {what} from {giver.name}'s body."
    return f"{giver.name} gives {what} to {taker.name}."


def give(
    act: Act[Any],
    giver: str,
    taker: str,
    name: str,
    count: int | None = None,
) -> None:
    first, second = two_parties(act, giver, taker)
    secret = first.secret_item(name) is not None
    first, item = (_without_secret if secret else without_item)(first, name, count)
    act.put(first, (_with_secret if secret else with_item)(second, item))
    act.tell(handed_words(first, second, item_words(item)), secret=secret)
