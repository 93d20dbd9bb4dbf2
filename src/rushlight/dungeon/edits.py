"""Single changes to a dungeon, as an editor makes them. None leaves a name pointing at nothing.

They work on the dungeon as its file has it, so that what is typed is read as a file would be.
A thing is known by a path, such as `rooms/hall/traps/0/name`.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import count
from math import ceil, floor
from typing import Any
from urllib.parse import quote, unquote

from rushlight.core.errors import Refusal
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.dungeon.goals import has_a_ward
from rushlight.dungeon.model import LONGEST, OUTSIDE, PLAIN_DANGER, Dungeon, Room, fits
from rushlight.dungeon.placing import overlap, placed, put_near
from rushlight.dungeon.reading import dungeon_in
from rushlight.dungeon.writing import written
from rushlight.files.document import Document
from rushlight.files.fields import Toml, clean_name
from rushlight.files.rulebooks import Rulebook
from rushlight.narration.names import reworded

_GONE = "That is no longer in the dungeon. Look again."
_TABLES = ("hook", "procedures", "relations", "danger", "goal")
# A passage has the first if it has any of the others.
_IMPLIED = {"dangerous": ("trapped", "danger"), "locked": ("key",)}
_PROSE = (
    *("text", "problem", "secret", "pressure", "description", "clue", "sign", "hint"),
    *("won", "lost", "motive", "resources", "knowledge", "use"),
)
_NEW: dict[str, Toml] = {
    "traps": {"name": "A pit"},
    "treasure": {"value": "10s"},
    "features": {"name": "A statue"},
    "encounters": {"text": "Footsteps come nearer."},
    "reward": {"value": "10g"},
    "ploys": {"name": "Give the password"},
    "stages": {"days": 3},
    "danger": {"name": PLAIN_DANGER.name},
}


def path_to(*steps: object) -> str:
    return "/".join(quote(str(step), safe="") for step in steps)


def _reword(node: object, how: Callable[[str], str]) -> None:
    """Changes all the prose under it, in place."""
    if isinstance(node, dict):
        node |= {key: how(node[key]) for key in _PROSE if isinstance(node.get(key), str)}
    for part in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        _reword(part, how)


class Edit:
    def __init__(self, dungeon: Dungeon, rulebook: Rulebook) -> None:
        self._dungeon, self._rulebook, self._data = dungeon, rulebook, written(dungeon)
        self.gone: list[str] = []  # the paths of what has been removed

    def result(self) -> Dungeon:
        return dungeon_in(Document(self._dungeon.name, self._data, beneath=self._rulebook))

    def _find(self, path: str) -> tuple[Any, Any]:
        """What holds the thing, and its key or place there."""
        dungeon, node = self._dungeon, self._data
        ids = {"rooms": list(dungeon.by_id), "passages": list(dungeon.ways)}
        steps: list[Any] = list(map(unquote, path.split("/")))
        try:
            if steps[0] in ids and steps[1:]:
                steps[1] = ids[steps[0]].index(steps[1])
            for step in steps[:-1]:
                fresh = dict(_NEW.get(step, {})) if step in _TABLES else []
                node = node[int(step)] if isinstance(node, list) else node.setdefault(step, fresh)
            if isinstance(node, dict):
                return node, steps[-1]
            return node, range(len(node) if isinstance(node, list) else 0)[int(steps[-1])]
        except (ValueError, LookupError, AttributeError, TypeError):
            raise Refusal(_GONE) from None

    def set(self, path: str, value: str | int | Sequence[str]) -> None:
        """A blank value leaves the key out."""
        node, key = self._find(path)
        if isinstance(node, list) or key in ("id", "game", "rulebook"):
            raise Refusal("That can be changed only in the text.")
        self._follow(path, node, value)
        if key == "count" and str(value).isdecimal():
            value = int(str(value))
        elif key in _IMPLIED and value == "false":
            for implying in _IMPLIED[key]:
                node.pop(implying, None)
        node[key] = value
        if value in ("", (), []):
            del node[key]
        if path.startswith("stages/") and path.endswith("/danger/name") and not value:
            del self._find(path.removesuffix("/name"))[0]["danger"]

    def _follow(self, path: str, node: Toml, value: object) -> None:
        """What else must change, before this value does."""
        kind, *rest = path.split("/")
        if kind in ("factions", "figures") and rest[1:] == ["name"]:
            self._rename(node["name"], clean_name(value))
        elif rest[1::2] == ["treasure", "name"]:
            self._rekey(node.get("name"), str(value))
        elif rest[1::2] == ["residents", "name"] and value and self._is_the_target(node):
            self._data["goal"]["target"] = value
        elif path == "goal/target" and value and has_a_ward(self._dungeon.goal):
            if str(value) not in [each["name"] for each in self._people()]:
                self.call(self._dungeon.goal.target, str(value))
        elif kind == "pictures" and rest[1:] == ["w"] and str(value).isdecimal():
            self._rescale(node, int(str(value)))
        elif kind == "rooms" and rest[1:] == ["level"]:
            self._straighten(node["id"])

    def _is_the_target(self, resident: Toml) -> bool:
        goal = self._dungeon.goal
        return goal.kind in ("slay", "rite") and resident.get("name") == goal.target

    def add(self, path: str, **given: object) -> str:
        """To a list, what is given or else something to begin from. Gives its path."""
        node, key = self._find(path)
        if isinstance(node, list) or key not in (*_NEW, "residents", "factions", "figures"):
            raise Refusal("Nothing can be added there.")
        if key in ("factions", "figures"):
            taken = {each["name"] for each in self._people()}
            names = (f"{key[:-1].capitalize()} {n}" for n in count(1))
            given = {"name": next(name for name in names if name not in taken)}
        elif key == "stages":
            last = max((stage.days for stage in self._dungeon.stages), default=0)
            given = {"days": last + _NEW[key]["days"]}
        elif key == "residents" and not given:
            foes = self._rulebook.library.known(GAMES[self._dungeon.game].schema.FOES)
            given = {"kind": next(iter(foes))}
        node.setdefault(key, []).append(given or dict(_NEW[key]))
        return f"{path}/{len(node[key]) - 1}"

    def remove(self, path: str) -> None:
        node, key = self._find(path)
        if not isinstance(node, list):
            raise Refusal(_GONE)
        self.gone.append(path)
        gone, (kind, *rest) = node.pop(key), path.split("/")
        if kind in ("factions", "figures") and not rest[1:]:
            self._rename(gone["name"], "")
        elif kind == "rooms" and not rest[1:]:
            if not node:
                raise Refusal("A dungeon needs one room at least.")
            self._forget_room(gone["id"])

    def add_room(self, room: Room, beside: str | None = None) -> str:
        """With the next number for its id. Without a place, it is put `beside` another."""
        dungeon = self._dungeon
        if room.centre or dungeon.has_plan:
            dungeon = self._place_all()
        if not room.centre and dungeon.has_plan:
            room = put_near(room, dungeon.by_id.get(beside or OUTSIDE), dungeon.rooms)
        room = replace(room, id=str(max(dungeon.numbers.values(), default=0) + 1))
        self._require_room_for(room, dungeon)
        self._data["rooms"] += written(Dungeon("", rooms=(room,)))["rooms"]
        return room.id

    def put_room(self, id: str, x: int, y: int, w: int, h: int) -> None:
        node, n = self._find(path_to("rooms", id))
        dungeon = self._place_all()
        self._require_room_for(replace(dungeon.by_id[id], x=x, y=y, w=w, h=h), dungeon)
        node[n] |= {"x": x, "y": y, "w": w, "h": h}
        if all(picture.level != dungeon.by_id[id].level for picture in dungeon.pictures):
            self._straighten(id)

    def join(self, start: str, end: str, **more: object) -> None:
        self._data.setdefault("passages", []).append({"from": start, "to": end, **more})

    def turn(self, way: str) -> None:
        node, n = self._find(path_to("passages", way))
        passage = node[n]
        passage["from"], passage["to"] = passage["to"], passage["from"]
        passage.get("path", []).reverse()

    def trace(self, way: str, x: int, y: int) -> None:
        """Its corridor goes on through this square."""
        node, n = self._find(path_to("passages", way))
        self._place_all()
        node[n].setdefault("path", []).append([x, y])

    def picture(self, level: int, id: str, w: int, h: int) -> None:
        """It takes the size of any that it replaces, on which the rooms are pinned.

        A first one is made large enough to lie under all the level's rooms.
        """
        rooms = [room for room in self._place_all().rooms if room.level == level]
        ends = (max(Fraction((r.x or 0) + r.w, w), Fraction((r.y or 0) + r.h, h)) for r in rooms)
        by = min(max([Fraction(1), *ends]), Fraction(LONGEST, max(w, h)))
        w, h = ceil(w * by), ceil(h * by)
        for old in (each for each in self._dungeon.pictures if each.level == level):
            w, h = old.w, max(round(h * old.w / w), 1)
        others = [each for each in self._data.get("pictures", []) if each.get("level", 1) != level]
        self._data["pictures"] = [*others, {"id": id, "w": w, "h": h, "level": level}]

    def _rescale(self, picture: Toml, w: int) -> None:
        """The pins stay on what they marked, and are rounded inwards so as to show no more."""
        by, level = Fraction(w, picture["w"]), picture.get("level", 1)
        picture["h"] = max(round(picture["h"] * by), 1)
        pinned = [room for room in self._place_all().rooms if room.level == level]
        for room in pinned:
            node, n = self._find(path_to("rooms", room.id))
            for start, length in ("xw", "yh"):
                low, span = vars(room)[start], vars(room)[length]
                node[n][start] = ceil(low * by)
                node[n][length] = max(floor((low + span) * by) - ceil(low * by), 1)
        for passage in self._data.get("passages", ()):
            if {passage["from"], passage["to"]} & {room.id for room in pinned}:
                for square in passage.get("path", ()):
                    square[:] = [floor((each + 0.5) * by) for each in square]

    def _rekey(self, old: str | None, new: str) -> None:
        for passage in self._data.get("passages", ()):
            if new and fits(old, passage.get("key", "")):
                passage["key"] = new
        if new and fits(old, (goal := self._data.get("goal", {})).get("target", "")):
            goal["target"] = new

    def _place_all(self) -> Dungeon:
        """Where the editor has been showing them."""
        dungeon = placed(self._dungeon)
        for entry, room in zip(self._data["rooms"], dungeon.rooms, strict=True):
            entry.setdefault("x", room.x)
            entry.setdefault("y", room.y)
        return dungeon

    def _require_room_for(self, room: Room, dungeon: Dungeon) -> None:
        was = dungeon.by_id.get(room.id)
        for other in (each for each in dungeon.rooms if each.id != room.id):
            if overlap(room, other) and not (was and overlap(was, other)):
                raise Refusal(f"That would run into {other.title}.")

    def _straighten(self, room: str) -> None:
        """The corridors of a room that has moved are routed anew."""
        for passage in self._data.get("passages", ()):
            if room in (passage["from"], passage["to"]):
                passage.pop("path", None)

    def _forget_room(self, id: str) -> None:
        data = self._data
        if data.get("goal", {}).get("room") == id:
            raise Refusal("The goal lies in that room. Move the goal first.")
        if "stages" in data:
            data["stages"] = [
                {key: stage[key] for key in ("days", "text") if key in stage}
                if stage.get("room") == id
                else stage
                for stage in data["stages"]
            ]
        for ploy in (ploy for room in data["rooms"] for ploy in room.get("ploys", ())):
            if ploy.get("source") == id:
                del ploy["source"]
        data["passages"] = [p for p in data.get("passages", ()) if id not in (p["from"], p["to"])]
        for each in self._people():
            each |= {"knows": [r for r in each["knows"] if r != id]} if "knows" in each else {}
            if each.get("room") == id:
                del each["room"]

    def _people(self) -> list[Toml]:
        return [*self._data.get("factions", ()), *self._data.get("figures", ())]

    def _residents(self) -> Iterator[Toml]:
        homes = (*self._data["rooms"], *self._data.get("stages", ()))
        return (each for home in homes for each in home.get("residents", ()))

    def call(self, old: str, new: str) -> None:
        """Whoever has the one name, wherever they have it, gets the other."""
        self._rename(old, new)
        for each in self._people():
            each["name"] = new if each["name"] == old else each["name"]

    def _rename(self, old: str, new: str) -> None:
        """Of a faction or a figure. With no new name, it is gone."""
        rows = (*self._data["rooms"], *self._data.get("encounters", ()))
        for each in (*rows, *self._people(), *self._residents()):
            if each.get("faction") == old:
                each["faction"] = new
                if not new:
                    del each["faction"]
            if old in (relations := each.get("relations", {})):
                named = {new if name == old else name: how for name, how in relations.items()}
                each["relations"] = {name: how for name, how in named.items() if name}
        for resident in self._residents():
            if new and resident.get("name") == old:
                resident["name"] = new
        if old and new:
            others = [each["name"] for each in self._people()]
            _reword(self._data, lambda text: reworded(text, old, new, others))
        goal = self._data.get("goal", {})
        goal |= {key: new for key in ("target", "patron") if new and goal.get(key) == old}
        if old in goal.get("between", ()):
            goal["between"] = [n for name in goal["between"] if (n := new if name == old else name)]
