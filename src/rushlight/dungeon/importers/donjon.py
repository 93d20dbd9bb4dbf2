"""donjon's dungeons, whose corridors must be traced through a grid of bit masks."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field

from rushlight.core import limits
from rushlight.core.errors import Refusal
from rushlight.core.frozen import replace
from rushlight.dungeon.importers.caves import box_of, thin
from rushlight.dungeon.importers.floor import MOST_SQUARES, Floor, Mark, Spot, Square, within
from rushlight.dungeon.importers.prose import (
    Prose,
    confided,
    described,
    pieces,
    sentences,
    titled,
    trap_named,
)
from rushlight.dungeon.importers.sifting import door_as_seen, is_hidden, is_trap, sifted
from rushlight.dungeon.model import (
    OUTSIDE,
    Coordinate,
    Door,
    Dungeon,
    Room,
    Small,
    Treasure,
    Wanderers,
)
from rushlight.files.fields import as_list

_STEPS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
# A square may have several of these bits, and looks like the first that it has.
_DOORS = {
    "portcullis": "A portcullis",
    "locked": "A locked door",
    "arch": "An archway",
    "door": "A door",
    "trapped": "A door",
    "secret": "A door",
}
_KINDS: dict[str, Door] = {"portcullis": "portcullis", "arch": "arch"}
_RULE = "--"  # parts a monster or a chest from its treasure
_LONGEST_SIDE = 500

_Mask = Annotated[int, Field(ge=0, lt=2**32)]
_Bit = Annotated[int, Field(ge=1, lt=2**32)]


class _Cell(BaseModel):
    row: Coordinate
    col: Coordinate


class _Door(_Cell):
    desc: Prose = ""
    trap: Prose = ""
    secret: Prose = ""


class _Stairs(_Cell):
    key: Literal["up", "down"]


class _Egress(_Cell):
    dir: Literal["north", "south", "east", "west"]


class _Feature(BaseModel):
    detail: Prose
    marks: list[_Cell] = []


class _Contents(BaseModel):
    detail: dict[Prose, Annotated[list[Prose], BeforeValidator(as_list)]] = {}


class _Room(BaseModel):
    id: Small
    shape: Prose = ""
    composite: bool = False
    doors: dict[Prose, list[_Door]] = {}
    contents: _Contents = _Contents()


class _Bits(BaseModel):
    room: _Bit
    room_id: _Bit
    corridor: _Bit
    arch: _Bit
    door: _Bit
    locked: _Bit
    trapped: _Bit
    secret: _Bit
    portcullis: _Bit


class _Settings(BaseModel):
    name: Prose = ""
    bleed: Small = 0


class _Map(BaseModel):
    cell_bit: _Bits
    cells: list[Annotated[list[_Mask], Field(max_length=_LONGEST_SIDE)]]
    rooms: list[_Room | None]
    settings: _Settings = _Settings()
    details: dict[Prose, Prose] = {}
    stairs: list[_Stairs] = []
    egress: list[_Egress] = []
    corridor_features: dict[str, _Feature] = {}
    wandering_monsters: dict[str, Prose] = {}

    def square(self, cell: _Cell) -> Square:
        """All but the marks in corridors are given without the margin that `cells` has."""
        return cell.col + self.settings.bleed, cell.row + self.settings.bleed


def read(data: object, untitled: str) -> Dungeon:
    plan, floor = _Map.model_validate(data), Floor()
    within(len(plan.cells), _LONGEST_SIDE, "rows")
    within(sum(map(len, plan.cells)), MOST_SQUARES, "squares")
    within(len(plan.rooms) - 1, limits.ROOMS, "rooms")
    spots = _lay(plan, floor)
    cave = any(room.shape == "cave" for room in floor.rooms.values())
    _join(spots, floor)
    _hang_doors(plan, spots, floor)
    _open_ways_out(plan, spots, floor)
    for feature in plan.corridor_features.values():
        mark = _corridor_mark(feature.detail)
        for cell in feature.marks:
            _mark(floor, _spot(spots, (cell.col, cell.row), "A corridor feature"), mark)
    floor.last_number = max(map(int, floor.rooms), default=0)
    if cave:
        thin(floor)
    facts = (f"{key.capitalize()}: {text}" for key, text in _facts(plan) if key != "history")
    monsters = dict(enumerate(filter(None, plan.wandering_monsters.values()), start=1))
    table = (f"Wandering monster {n}: {text}" for n, text in monsters.items())
    story = sentences([plan.details.get("history", ""), *facts, *table])
    # The players hear a row that has no faction, so it only points to the GM's list.
    rows = tuple(Wanderers(f"Something stirs nearby (wandering monster {n}).") for n in monsters)
    return floor.dungeon(replace(titled(plan.settings.name or untitled, story), encounters=rows))


def _corridor_mark(text: str) -> Mark:
    if is_trap(text):
        return Mark(trap=text)
    seen, secret = sifted(text)
    return Mark(seen, secret=secret)


def _facts(plan: _Map) -> list[tuple[str, str]]:
    return [(key, text) for key, text in sorted(plan.details.items()) if text]


def _lay(plan: _Map, floor: Floor) -> dict[Square, Spot]:
    bits, spots = plan.cell_bit, dict[Square, Spot]()
    doors = {kind: getattr(bits, kind) for kind in _DOORS}
    squares: dict[int, list[Square]] = defaultdict(list)
    for y, row in enumerate(plan.cells):
        if len(row) != len(plan.cells[0]):
            raise Refusal(f"cells[{y}] is not as long as cells[0]. Export the map again.")
        for x, mask in enumerate(row):
            if mask & bits.room:
                number = (mask & bits.room_id) // (bits.room_id & -bits.room_id)
                squares[number].append((x, y))
                spots[x, y] = str(number)
            elif kinds := [kind for kind, bit in doors.items() if mask & bit]:
                floor.marks[x, y], spots[x, y] = [_door_mark(kinds)], (x, y)
            elif mask & bits.corridor:
                spots[x, y] = x, y
    for room in filter(None, plan.rooms):
        if room.id not in squares:
            raise Refusal(f"Room {room.id} is listed twice, or has no squares in `cells`.")
        floor.rooms[str(room.id)] = _room(room, squares.pop(room.id))
    if squares:
        raise Refusal(f"Room {min(squares)} is in `cells`, but is missing from `rooms`.")
    return spots


def _door_mark(kinds: list[str]) -> Mark:
    trap = "Trapped door" if "trapped" in kinds else ""
    door, locked = _KINDS.get(kinds[0], "door"), "locked" in kinds
    return Mark(_DOORS[kinds[0]], hidden="secret" in kinds, trap=trap, door=door, locked=locked)


def _room(room: _Room, squares: list[Square]) -> Room:
    x, y, w, h = box_of(squares)
    detail = dict(room.contents.detail)
    scenery = [sifted(text) for text in detail.pop("room_features", ())]
    chest, contents = _chest(detail.pop("hidden_treasure", []))
    monsters, loot = (
        [line for line in detail.get("monster", ()) if line.startswith("Treasure:") is wanted]
        for wanted in (False, True)
    )
    carried = _parted([line.removeprefix("Treasure:").strip() for line in loot])
    notes = detail | {"monster": monsters, "chest": [*detail.get("chest", ()), chest]}
    secrets = (
        f"{key.replace('_', ' ').capitalize()}: {text}"
        for key, lines in notes.items()
        if (text := _parted(lines))
    )
    in_chest = pieces(contents) or ([""] if chest else [])
    return Room(
        str(room.id),
        f"Room {room.id}",
        secret=sentences([*secrets, *(secret for _, secret in scenery), *_door_notes(room)]),
        traps=tuple(trap_named(text) for text in detail.get("trap", ()) if text),
        treasure=(
            *(Treasure("Chest", hidden=is_hidden(chest), text=text) for text in in_chest),
            # In plain view, a hoard would tell of its owner.
            *(Treasure("Hoard", hidden=True, text=text) for text in pieces(carried)),
        ),
        x=x,
        y=y,
        w=w,
        h=h,
        shape="cave" if room.composite else "round" if room.shape == "circle" else "square",
        **described(sentences(seen for seen, _ in scenery)),
    )


def _chest(lines: list[str]) -> tuple[str, str]:
    """How it is hidden, locked and trapped, and then what those who take it find inside."""
    rule = lines.index(_RULE) if _RULE in lines else len(lines)
    return _parted(lines[:rule]), _parted(lines[rule:])


def _door_notes(room: _Room) -> Iterator[str]:
    """All that is said of each door, where that is more than the players hear."""
    for side, doors in room.doors.items():
        for door in doors:
            if door.secret or door.desc != door_as_seen(door.desc):
                yield f"Door {side}: {sentences([door.desc, door.secret])}"


def _parted(lines: list[str]) -> str:
    return sentences(line for line in lines if line != _RULE)


def _join(spots: dict[Square, Spot], floor: Floor) -> None:
    for (x, y), spot in spots.items():
        for beside in ((x + 1, y), (x, y + 1)):
            other = spots.get(beside)
            if isinstance(spot, str) and isinstance(other, str) and spot != other:
                between = {spot: [(x, y), beside], other: [beside, (x, y)]}
                floor.graph.add_edge(spot, other, between=between)
            else:
                floor.join(spot, other)


def _spot(spots: dict[Square, Spot], square: Square, what: str) -> Spot:
    if square not in spots:
        raise Refusal(f"{what} at column {square[0]}, row {square[1]} of `cells` is in solid rock.")
    return spots[square]


def _mark(floor: Floor, spot: Spot, mark: Mark) -> None:
    if isinstance(spot, str):
        room = floor.rooms[spot]
        traps = (*room.traps, trap_named(mark.trap)) if mark.trap else room.traps
        text = sentences([room.description, mark.text])
        room = confided(room, mark.secret, mark.trap)
        floor.rooms[spot] = replace(room, description=text, traps=traps)
    else:
        floor.marks[spot].append(mark)


def _hang_doors(plan: _Map, spots: dict[Square, Spot], floor: Floor) -> None:
    """The grid says what kind each door is, and the rooms describe them."""
    for room in filter(None, plan.rooms):
        for door in (door for side in room.doors.values() for door in side):
            square = plan.square(door)
            _spot(spots, square, f"A door of room {room.id}")
            [kind] = floor.marks.get(square) or [_door_mark(["door"])]
            look = door_as_seen(door.desc) or kind.text
            # A secret or trapped door has that bit only, and its text says what else it is.
            words = look.lower().split() if door.desc else []
            kind = replace(kind, door="portcullis") if "portcullis" in words else kind
            locked, trap = kind.locked or "locked" in words, door.trap or kind.trap
            floor.marks[square] = [replace(kind, text=look, trap=trap, locked=locked)]


def _open_ways_out(plan: _Map, spots: dict[Square, Spot], floor: Floor) -> None:
    for stairs in plan.stairs:
        spot = _spot(spots, plan.square(stairs), "A stair")
        if stairs.key == "down":
            floor.graph.add_node(spot)
            floor.stairs_down[plan.square(stairs)] = spot
        else:
            _mark(floor, spot, Mark("Stairs lead up, off the map", door="stairs"))
            floor.join(OUTSIDE, spot)
    for egress in plan.egress:
        (x, y), (dx, dy) = plan.square(egress), _STEPS[egress.dir]
        _spot(spots, (x, y), "An egress")
        while (x + dx, y + dy) in spots:
            x, y = x + dx, y + dy
        floor.join(OUTSIDE, spots[x, y])
