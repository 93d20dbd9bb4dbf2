"""The edits that the dungeon's editor and the Delve screen make. Each gives the path to select."""

from collections.abc import Callable

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.parameters import LongText
from rushlight.core.bounded_types import MaxHp
from rushlight.core.errors import Refusal
from rushlight.delve import turn_loop
from rushlight.delve.choosing import draft_of
from rushlight.delve.editing import change, text_for
from rushlight.delve.scene import Scene
from rushlight.dungeon.edits import Edit, path_to
from rushlight.dungeon.model import OUTSIDE, Coordinate, Length, Level, Room


@action("build-set")
def set_value(act: Act, name: str, path: str, value: LongText = "", many: bool = False) -> None:
    """With `many`, each line is one of a list."""
    lines = [line.strip() for line in value.splitlines() if line.strip()]
    change(act, name, lambda edit: edit.set(path, lines if many else value.strip()), "A change")


@action("build-add")
def add(act: Act, name: str, path: str) -> str:
    made = change(act, name, lambda edit: edit.add(path), "Something is added")
    return "/".join(made.split("/")[:2])


@action("build-remove")
def remove(act: Act, name: str, path: str) -> str:
    change(act, name, lambda edit: edit.remove(path), "Something is removed")
    steps = path.split("/")
    return "/".join(steps[:2]) if steps[2:] else ""


@action("build-room")
def add_room(
    act: Act,
    name: str,
    level: Level = 1,
    x: Coordinate | None = None,
    y: Coordinate | None = None,
    *,
    beside: str = "",
    joined: bool = False,
) -> str:
    def make(edit: Edit) -> str:
        id = edit.add_room(Room("", x=x, y=y, w=4, level=level), beside)
        if joined:
            edit.join(beside or OUTSIDE, id)
        return path_to("rooms", id)

    return change(act, name, make, "A room is added")


@action("build-put")
def put_room(
    act: Act, name: str, room: str, *, x: Coordinate, y: Coordinate, w: Length, h: Length
) -> None:
    change(act, name, lambda edit: edit.put_room(room, x, y, w, h), "A room is moved")


@action("build-join")
def join(act: Act, name: str, room: str, to: str) -> str:
    ends = (OUTSIDE, room) if to == OUTSIDE else (room, to)
    change(act, name, lambda edit: edit.join(*ends), "A passage is added")
    return path_to("passages", list(draft_of(act.campaign, name).ways)[-1])


@action("build-turn")
def turn(act: Act, name: str, way: str) -> str:
    was = list(draft_of(act.campaign, name).ways)
    change(act, name, lambda edit: edit.turn(way), "A passage is turned round")
    return path_to("passages", list(draft_of(act.campaign, name).ways)[was.index(way)])


@action("build-trace")
def trace(act: Act, name: str, way: str, x: Coordinate, y: Coordinate) -> None:
    change(act, name, lambda edit: edit.trace(way, x, y), "A corridor is traced")


@action("build-picture")
def lay_picture(act: Act, name: str, level: Level, *, id: str, w: Length, h: Length) -> None:
    change(act, name, lambda edit: edit.picture(level, id, w, h), "A picture is laid")


def _in_mid_raid(act: Act, how: Callable[[Edit], object], what: str) -> None:
    """Whoever is added where the party stands is met at once."""
    change(act, text_for(act, Scene(act).delve.site), how, f"{what} is added")
    act.notify(f"{what} is added.")
    turn_loop.carry_on(Scene(act))


@action("delve-add-resident")
def add_resident(act: Act, room: str, kind: str, count: MaxHp = 1) -> None:
    entry = {"kind": kind, "count": count} if count > 1 else {"kind": kind}
    _in_mid_raid(act, lambda e: e.add(path_to("rooms", room, "residents"), **entry), "A resident")


@action("delve-add-treasure")
def add_treasure(
    act: Act, room: str, item: str = "", value: str = "", hidden: bool = False
) -> None:
    if not item and not value:
        raise Refusal("Name the treasure, or say what it is worth.")
    entry = {key: v for key, v in {"name": item, "value": value, "hidden": hidden}.items() if v}
    _in_mid_raid(act, lambda e: e.add(path_to("rooms", room, "treasure"), **entry), "Treasure")


@action("delve-add-room")
def add_room_in_play(
    act: Act, room: str, title: str, description: str = "", hidden: bool = False
) -> None:
    """`room` is the place that it opens off."""
    anchor = Scene(act).dungeon.by_id.get(room)
    new = Room("", title, description=description, level=anchor.level if anchor else 1)
    _in_mid_raid(act, lambda e: e.join(room, e.add_room(new, room), hidden=hidden), "A room")
