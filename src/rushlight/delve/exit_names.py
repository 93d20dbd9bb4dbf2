"""What the party calls the ways out of the place where it is."""

from rushlight.core.frozen import remembered
from rushlight.delve.scene import Scene
from rushlight.dungeon.model import OUTSIDE, Door, Dungeon, Passage, Room

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


def exit_names(scene: Scene) -> dict[str, str]:
    """By way id. Unexplored ways that would be called alike are counted off."""
    here, visited = scene.delve.room or OUTSIDE, scene.site.visited
    known = [(way, scene.is_locked(way), p.beyond(here) in visited) for way, p in scene.exits()]
    return _names(scene.dungeon, here, tuple(known))


@remembered
def _names(
    dungeon: Dungeon, here: str, known: tuple[tuple[str, bool, bool], ...]
) -> dict[str, str]:
    names = {}
    unexplored: dict[tuple[str, str], list[tuple[str, str]]] = {}
    for way, locked, visited in known:
        passage = dungeon.ways[way]
        beyond, door = passage.beyond(here), dungeon.door_of(passage)
        noun: str = "way" if door == "none" else door
        state = "locked " if locked else ""
        if beyond == OUTSIDE:
            names[way] = f"the {state}way out"
        elif here == OUTSIDE and visited:
            names[way] = f"the {state}way to {dungeon.title_of(beyond)}"
        elif visited:
            slope = _slope(dungeon.by_id[here], dungeon.by_id[beyond], door)
            names[way] = f"the {state}{noun}{slope} to {dungeon.title_of(beyond)}"
        else:
            look = ("entrance", "") if here == OUTSIDE else (noun, _heading(dungeon, here, passage))
            state += "hidden " if passage.hidden else ""
            unexplored.setdefault(look, []).append((way, state))
    for (noun, heading), alike in unexplored.items():
        for place, (way, state) in enumerate(alike):
            words = f"{state}{noun}{heading}"
            names[way] = _counted(words, place) if len(alike) > 1 else f"the {words}"
    return names


@remembered
def along(dungeon: Dungeon, way: str) -> str:
    """The word that goes before a way's name."""
    return "along" if dungeon.door_of(dungeon.ways[way]) in ("none", "stairs") else "through"


def _counted(words: str, place: int) -> str:
    return f"the {_ORDINALS[place]} {words}" if place < len(_ORDINALS) else f"{words} {place + 1}"


def _heading(dungeon: Dungeon, here: str, passage: Passage) -> str:
    """Each level has a plan of its own, so there is no bearing from one to another."""
    room, beyond = dungeon.by_id[here], dungeon.by_id[passage.beyond(here)]
    return _slope(room, beyond, dungeon.door_of(passage)) or _bearing(room, beyond, passage)


def _slope(room: Room, beyond: Room, door: Door) -> str:
    if room.level == beyond.level:
        return ""
    slope = "down" if beyond.level > room.level else "up"
    return f" {slope}" if door in ("none", "stairs") else f" leading {slope}"


def _bearing(room: Room, beyond: Room, passage: Passage) -> str:
    start, end = room.centre, beyond.centre
    if passage.path:
        x, y = passage.path[0 if passage.from_ == room.id else -1]
        end = x + 0.5, y + 0.5
    if not start or not end:
        return ""
    across, down = (end[0] - start[0]) / room.w, (end[1] - start[1]) / room.h
    if abs(across) > abs(down):
        return " to the east" if across > 0 else " to the west"
    return " to the south" if down > 0 else " to the north"
