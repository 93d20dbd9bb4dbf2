"""Carrying, holding and handing over items, in either game."""

from typing import Annotated

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.lookups import Who, Whom
from rushlight.campaign.parameters import Arg, Opt
from rushlight.campaign.state import Campaign, Item, OwnSheetT, Sheet, Slot
from rushlight.core import limits
from rushlight.core.bounded_types import Positive
from rushlight.core.errors import Refusal, TooLarge, plain
from rushlight.core.frozen import replace
from rushlight.core.ids import fresh_id
from rushlight.core.sides import found, kind_of, numbered, updated

ItemName = Annotated[str, Arg("ITEM", "The item's name.", words=True)]
Count = Annotated[Positive, Opt("N", "How many.")]
Some = Annotated[Positive | None, Opt("N", "By default, all.")]

# None of these sells for adventure money, so they can share a stack.
_EVERYDAY = {"kit", "pick", "bought"}


def item_words(item: Item) -> str:
    return f"{item.name} ×{item.count}" if item.count > 1 else item.name


def holding(sheet: OwnSheetT, item: Item) -> OwnSheetT:
    """The sheet with a weapon in hand, or with armour on."""
    if item.slot is None:
        raise Refusal(f"{item.name} is neither a weapon nor armour.")
    return _using(sheet, item.slot, item.id)


def _using(sheet: OwnSheetT, slot: Slot, item: str | None) -> OwnSheetT:
    return replace(sheet, in_hand=item) if slot == "hand" else replace(sheet, wearing=item)


def with_item(sheet: OwnSheetT, item: Item) -> OwnSheetT:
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
        if piece.slot and ((used := sheet.equipped(piece.slot)) is None or used.name == "knife"):
            sheet = holding(sheet, piece)
    return sheet


def _new_id(item: Item, sheet: Sheet) -> str:
    return fresh_id(item.name, [each.id for each in (*sheet.items, *sheet.secret_items)])


def _alike(old: Item, new: Item) -> bool:
    origin = new.origin if {old.origin, new.origin} <= _EVERYDAY else old.origin
    return plain(new.name) in (plain(old.name), plain(kind_of(old.name))) and (
        replace(old, name=new.name, count=new.count, origin=origin) == new
    )


def _unused(name: str, sheet: Sheet) -> str:
    taken = [item.name for item in sheet.items]
    return numbered([name], [*taken, f"{name} 1"])[0] if plain(name) in map(plain, taken) else name


def without_item(sheet: OwnSheetT, name: str, count: int | None = None) -> tuple[OwnSheetT, Item]:
    """The sheet without some of an item, or all of it; and what was taken."""
    item = sheet.item(name)
    count = item.count if count is None else count
    if not 1 <= count <= item.count:
        raise Refusal(f"{sheet.name} has {item.count} of {item.name}, so {count} will not do.")
    left = (
        replace(each, count=each.count - count) if each is item else each for each in sheet.items
    )
    if item.slot and count == item.count and sheet.equipped(item.slot) is item:
        sheet = _using(sheet, item.slot, None)
    return replace(sheet, items=tuple(e for e in left if e.count)), replace(item, count=count)


def _inside_out(sheet: OwnSheetT) -> OwnSheetT:
    """With the secret items in place of the known ones, so that the same rules serve both."""
    return replace(sheet, items=sheet.secret_items, secret_items=sheet.items)


def _with_secret(sheet: OwnSheetT, item: Item) -> OwnSheetT:
    return replace(sheet, secret_items=with_item(_inside_out(sheet), item).items)


def _without_secret(sheet: OwnSheetT, name: str, count: int | None) -> tuple[OwnSheetT, Item]:
    pocket, item = without_item(_inside_out(sheet), name, count)
    return replace(sheet, secret_items=pocket.items), item


def _secret(act: Act, sheet: Sheet, name: str) -> Item | None:
    """A player cannot mean an item that they do not know of."""
    return None if act.seat else sheet.secret_item(name)


def receive(act: Act, who: str, item: Item) -> None:
    """What is given in secret stays secret."""
    sheet = act.campaign.sheet(who)
    act.put(_with_secret(sheet, item) if act.secret else with_item(sheet, item))
    act.tell(f"{sheet.name} gets {item_words(item)}.")


@action("item-show", "item show")
def show(act: Act, who: Who, item: ItemName) -> None:
    """Let the players know of an item that was added with --secret."""
    sheet = act.campaign.sheet(who)
    secret = found(sheet.secret_items, item, f"secret item of {sheet.name}:")
    sheet, shown = _without_secret(sheet, secret.id, None)
    act.put(with_item(sheet, shown))
    act.tell(f"{sheet.name} turns out to have {item_words(shown)}.")


@action("item-drop", "item drop", seat=("who", "item", "count"))
def drop(act: Act, who: Who, item: ItemName, count: Some = None) -> None:
    """Drop, lose or use up an item."""
    sheet = act.campaign.sheet(who)
    secret = _secret(act, sheet, item) is not None
    sheet, dropped = (_without_secret if secret else without_item)(sheet, item, count)
    act.put(sheet)
    act.tell(f"{sheet.name} parts with {item_words(dropped)}.", secret=secret)


@action("item-equip", "item equip", seat=("who", "item"))
def equip(act: Act, who: Who, item: ItemName) -> None:
    """Take up a weapon, or put on armour."""
    sheet = act.campaign.sheet(who)
    if secret := _secret(act, sheet, item):
        raise Refusal(f"{sheet.name} does not know of {secret.name}. Show it to the players first.")
    gear = sheet.item(item)
    act.put(holding(sheet, gear))
    act.tell(f"{sheet.name} {'takes up' if gear.slot == 'hand' else 'puts on'} {gear.name}.")


@action("item-unequip", "item unequip", seat=("who", "item"))
def unequip(act: Act, who: Who, item: ItemName) -> None:
    """Put away a weapon, or take off armour."""
    sheet = act.campaign.sheet(who)
    gear = sheet.item(item)
    if gear.slot is None or sheet.equipped(gear.slot) is not gear:
        raise Refusal(f"{sheet.name} is not using {gear.name}.")
    act.put(_using(sheet, gear.slot, None))
    act.tell(f"{sheet.name} puts away {gear.name}.")


def two_parties(
    act: Act[Campaign[OwnSheetT]], giver: str, taker: str
) -> tuple[OwnSheetT, OwnSheetT]:
    """The giver's and the taker's sheets. The dead can be taken from, but not the absent."""
    first, second = act.campaign.sheet(giver), act.campaign.present(taker)
    if first.id == second.id:
        raise Refusal(f"{first.name} has that already.")
    return first if first.status == "dead" else act.campaign.present(giver), second


def handed_words(giver: Sheet, taker: Sheet, what: str) -> str:
    if giver.status == "dead":
        return f"{taker.name} takes {what} from {giver.name}'s body."
    return f"{giver.name} gives {what} to {taker.name}."


@action("item-give", seat=("who", "item", "count", "to"))
def give(act: Act, who: Who, to: Whom, item: ItemName, count: Some = None) -> None:
    giver, taker = two_parties(act, who, to)
    secret = _secret(act, giver, item) is not None
    giver, given = (_without_secret if secret else without_item)(giver, item, count)
    act.put(giver, (_with_secret if secret else with_item)(taker, given))
    act.tell(handed_words(giver, taker, item_words(given)), secret=secret)
