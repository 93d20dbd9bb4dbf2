"""What becomes of all that the dead, the captured and the abandoned were carrying."""

from typing import TYPE_CHECKING

from rushlight.campaign import inventory
from rushlight.campaign.inventory import item_words
from rushlight.campaign.sites import Dropped
from rushlight.campaign.state import Sheet
from rushlight.core.errors import plain
from rushlight.core.frozen import replace
from rushlight.core.sides import kind_of
from rushlight.dungeon.model import OUTSIDE, Treasure

if TYPE_CHECKING:
    from rushlight.delve.scene import Scene


def salvage(scene: "Scene", name: str) -> None:
    """Treasure does not stay with someone who is lost."""
    if not scene.able:
        drop_treasure(scene, name)
        return
    gear = _gear_found(scene, name)
    for item in scene.act.campaign.sheet(name).items:
        if item.origin == "loot" and (item.slot is None or item.id in gear):
            inventory.give(scene.act, name, scene.able[0].id, item.id)


def _gear_found(scene: "Scene", name: str) -> dict[str, Treasure]:
    """Those of someone's items that do something and are this dungeon's treasure, by id."""
    campaign, found = scene.act.campaign, {}
    looted = [i for i in campaign.sheet(name).items if i.origin == "loot" and i.does_something]
    if not looted:
        return {}
    for treasure in (each for room in scene.dungeon.rooms for each in room.treasure if each.name):
        known = scene.game.as_item(campaign, treasure).name
        found[plain(known)] = replace(treasure, name=known, hidden=False)
    return {
        item.id: replace(treasure, name=item_words(replace(item, name=str(treasure.name))))
        for item in looted
        for treasure in [found.get(plain(item.name)) or found.get(plain(kind_of(item.name)))]
        if treasure
    }


def _fine_gear(scene: "Scene", sheet: Sheet) -> dict[str, Treasure]:
    """Someone's own gear by id, where the library can give the very same to its finder."""
    gear = {}
    for item in (i for i in sheet.items if i.origin != "kit" and i.does_something and i.count == 1):
        treasure = Treasure(item.name, text=f"It was {sheet.name}'s.", kind=item.entry)
        again = scene.game.as_item(scene.act.campaign, treasure)
        if replace(again, origin=item.origin, text=item.text) == item:
            gear[item.id] = replace(treasure, text=f"{item.text} {treasure.text}".strip())
    return gear


def drop_treasure(scene: "Scene", name: str, room: str | None = None, *, coin: bool = True) -> None:
    """What someone has won stays in the room, or by the way in, for whoever comes next.

    With their `coin` goes their own gear.
    """
    room = room or scene.delve.room
    if room is None:
        return
    if room == OUTSIDE:
        room = scene.site.gate or scene.dungeon.rooms[0].id
    gear, sheet = _gear_found(scene, name), scene.act.campaign.sheet(name)
    gear = _fine_gear(scene, sheet) | gear if coin else gear
    for item in gear:
        sheet, _ = inventory.without_item(sheet, item)
    heap = [*gear.values(), *scene.game.unpocket(scene.act, sheet, coin=coin)]
    scene.set_site(dropped=(*scene.site.dropped, *(Dropped(room, each) for each in heap)))
