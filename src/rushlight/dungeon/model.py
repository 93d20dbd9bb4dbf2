"""A dungeon as a GM prepares it. These dataclasses are also the schema of its file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count, filterfalse
from typing import Annotated, Any, Literal

from annotated_types import Interval

from rushlight.core.errors import plain
from rushlight.core.frozen import Remembers, derived, replace
from rushlight.core.ids import fresh_id
from rushlight.core.sides import DEFAULT_GAME, GameName
from rushlight.files.document import Document
from rushlight.files.fields import NO_KEY
from rushlight.files.fights import entry_in
from rushlight.files.library import find_in
from rushlight.files.rulebooks import Rulebook, rulebook_of
from rushlight.narration.words import that_hold

OUTSIDE = "outside"
_SMALL_WORDS = ("a", "and", "in", "of", "the", "to")

Coordinate = Annotated[int, Interval(ge=-10_000, le=10_000)]
LONGEST = 1_000
Length = Annotated[int, Interval(ge=1, le=LONGEST)]
Minutes = Annotated[int, Interval(ge=1, le=100_000)]
Small = Annotated[int, Interval(ge=0, le=1_000)]
Level = Annotated[int, Interval(ge=-99, le=99)]

Door = Literal["none", "arch", "door", "portcullis", "stairs"]

Relation = Literal["feud", "rival", "fear", "neutral", "ally"]
GoalKind = Literal["fetch", "rescue", "slay", "rite", "peace", "escort"]
Effect = Literal["pass", "guide", "join", "friends", "scatter"]
AT_ODDS: tuple[Relation, ...] = ("feud", "rival", "fear")


def fits(item: str | None, key: str) -> bool:
    """Whether an item of this name is the key that a lock asks for.

    >>> fits("A Brass-key", "brass key"), fits("Brass keyring", "brass key")
    (True, False)
    """
    return bool(item and key and _bare(item) == _bare(key))


def mark_of(room: str, place: int) -> str:
    """A thing is known by its room and its place in that room's list, as in `hall/0`."""
    return f"{room}/{place}"


@lru_cache(maxsize=4096)
def _bare(name: str) -> str:
    return plain(find_in(name).name)


@dataclass(frozen=True)
class Hook:
    """The GM gives it, the players invent it, or the dungeon lies wherever they go next."""

    style: Literal["given", "players", "unplaced"] = "given"
    text: str = ""

    @staticmethod
    def shorthand(value: object) -> object:
        return {"text": value} if isinstance(value, str) else value


@dataclass(frozen=True)
class Faction:
    name: str
    mindless: bool = False
    motive: str = ""
    wants: tuple[str, ...] = ()  # what it will bargain for
    toll: str = ""  # the money that buys safe passage
    use: str = ""  # how the mindless can be turned to account
    resources: str = ""
    knowledge: str = ""
    knows: tuple[str, ...] = ()  # rooms whose hidden ways and treasure it can tell of
    relations: Mapping[str, Relation] = field(default_factory=dict)  # to factions and figures
    keeps_word: bool = True


@dataclass(frozen=True)
class Figure:
    """Someone who matters. To fight, they are also a resident of a room, under the same name."""

    name: str
    faction: str | None = None
    room: str | None = None
    motive: str = ""
    resources: str = ""
    knowledge: str = ""
    relations: Mapping[str, Relation] = field(default_factory=dict)


@dataclass(frozen=True)
class Resident:
    """An entry as a fight file has it. Without a faction, it is of the one that holds its room."""

    entry: Mapping[str, Any]
    faction: str | None = None

    @staticmethod
    def shorthand(value: object) -> object:
        entry = entry_in(value) if isinstance(value, str) else value
        if not isinstance(entry, Mapping):
            return value
        faction = {key: each for key, each in entry.items() if plain(key) == "faction"}
        return {"entry": {key: entry[key] for key in entry if key not in faction}, **faction}


@dataclass(frozen=True)
class Trap:
    name: str
    text: str = ""
    damage: str = "d4"  # Old School
    target: Small = 10  # MARPG
    dp: Small = 6

    @staticmethod
    def shorthand(value: object) -> object:
        return {"name": value} if isinstance(value, str) else value


PLAIN_DANGER = Trap("the dangerous way")


@dataclass(frozen=True)
class Treasure:
    """With no name it is coin. With one, it is an item that sells for its value."""

    name: str | None = None
    value: str = ""  # money, such as "30g"
    hidden: bool = False
    text: str = ""
    kind: str = ""  # what it is in the library, if its name does not say

    @staticmethod
    def shorthand(value: object) -> object:
        if not isinstance(value, str):
            return value
        # A number is money, unless words follow that no coin is called.
        things = re.match(r"(?i)\s*\d+ (?!(g|s|c|gp|sp|cp|gold|silver|coppers?)\b)[a-z]", value)
        return {"value": value} if value.strip()[:1].isdigit() and not things else {"name": value}


@dataclass(frozen=True)
class Feature:
    """A thing to use, such as an oil pit or a loose statue."""

    name: str
    text: str = ""
    damage: str = ""  # what it deals, once, when it is turned on someone
    needs: tuple[str, ...] = ()  # a profession, a perk or an item, any of which will do

    @staticmethod
    def shorthand(value: object) -> object:
        return {"name": value} if isinstance(value, str) else value


@dataclass(frozen=True)
class Ploy:
    """A trick that works once on a room's residents, for a party that has learnt of it."""

    name: str
    effect: Effect = "pass"
    hint: str = ""  # what the party learns
    text: str = ""  # what happens
    source: str | None = None  # the room where a search turns it up; with none, anyone can tell


@dataclass(frozen=True)
class Room:
    id: str
    name: str | None = None
    important: bool = False
    description: str = ""  # what anyone who enters can tell
    secret: str = ""  # for the GM only
    faction: str | None = None  # whose territory it is
    residents: tuple[Resident, ...] = ()
    traps: tuple[Trap, ...] = ()
    treasure: tuple[Treasure, ...] = ()
    features: tuple[Feature, ...] = ()
    ploys: tuple[Ploy, ...] = ()
    clue: str = ""  # a reason to search, which anyone can see

    # Old School: how residents who know of the party meet it.
    range: Literal["melee", "short", "long"] = "melee"
    hold: Annotated[int, Interval(ge=0, le=200)] = 0  # how many of the party can get at them

    # What helps or hinders a sneak:
    light: Literal["dark", "lit", "smoke"] = "dark"
    cover: bool = False
    noisy: bool = False
    draught: bool = False  # carries scent away

    # On a floor plan, in squares, with y growing southward:
    x: Coordinate | None = None
    y: Coordinate | None = None
    w: Length = 3
    h: Length = 3
    shape: Literal["square", "round", "cave", "junction"] = "square"
    level: Level = 1  # each has a plan of its own

    @property
    def title(self) -> str:
        return self.name or self.id

    @property
    def is_bare_junction(self) -> bool:
        """A meeting of corridors with nothing to say of it, which is no room."""
        held = (self.residents, self.traps, self.treasure, self.features)
        told = (self.name, self.important, self.description, self.secret)
        return self.shape == "junction" and not any((*held, *told))

    @property
    def centre(self) -> tuple[float, float] | None:
        if self.x is None or self.y is None:
            return None
        return self.x + self.w / 2, self.y + self.h / 2


@dataclass(frozen=True)
class Passage:
    from_: str  # `from` in the file
    to: str
    hidden: bool = False
    dangerous: bool = False
    one_way: bool = False
    text: str = ""
    danger: Trap | None = None  # what a dangerous way does; by default, as a plain trap
    needs: tuple[str, ...] = ()  # a profession, a perk or an item that makes it safe
    path: tuple[tuple[Coordinate, Coordinate], ...] = ()  # squares that it runs through, in order
    trapped: bool = False  # a dangerous way that looks safe
    door: Door | None = None  # by default, as `Dungeon.door_of` has it
    locked: bool = False
    key: str = ""  # the name of the item that opens it

    @property
    def tricky(self) -> bool:
        return self.hidden or self.dangerous

    @property
    def traits(self) -> list[str]:
        return that_hold({"hidden": self.hidden, "dangerous": self.dangerous})

    @property
    def directions(self) -> tuple[tuple[str, str], ...]:
        return (
            ((self.from_, self.to),)
            if self.one_way
            else ((self.from_, self.to), (self.to, self.from_))
        )

    def beyond(self, room: str) -> str:
        return self.to if room == self.from_ else self.from_


@dataclass(frozen=True)
class Picture:
    """The GM's own drawing of a level. It lies under the plan, from the square (0, 0)."""

    id: str  # by which the campaign keeps it
    w: Length  # in squares
    h: Length
    level: Level = 1


@dataclass(frozen=True)
class Wanderers:
    """A row of the random encounter table. Those of a faction are drawn from its residents."""

    text: str = ""
    faction: str | None = None
    count: Length = 1
    weight: Length = 1

    @staticmethod
    def shorthand(value: object) -> object:
        return {"text": value} if isinstance(value, str) else value


@dataclass(frozen=True)
class Goal:
    """What the party is asked to do. One of no kind is settled by a ruling."""

    kind: GoalKind | None = None
    target: str = ""  # the treasure, the ward, the one to slay, or the one who works the rite
    room: str | None = None  # where the ward is held or must be brought, or the rite is worked
    between: tuple[str, ...] = ()  # the two factions that are to make peace
    text: str = ""  # the task, in other words than the program's
    patron: str = ""
    reward: tuple[Treasure, ...] = ()
    days: Length | None = None  # from when the party hears of it
    won: str = ""  # each of these opens an epilogue
    lost: str = ""
    leads: tuple[str, ...] = ()  # rumours that its end leaves

    def __bool__(self) -> bool:
        return any(vars(self).values())

    @staticmethod
    def shorthand(value: object) -> object:
        return {"text": value} if isinstance(value, str) else value


@dataclass(frozen=True)
class Stage:
    """What changes so many days after the party hears of the dungeon."""

    days: Length
    text: str = ""  # what everyone learns
    room: str | None = None  # where the rest happens
    sign: str = ""  # is added to the room's description
    residents: tuple[Resident, ...] = ()  # who arrive
    traps: tuple[Trap, ...] = ()
    bars: bool = False  # locks each open way into the room
    danger: Trap | None = None  # makes each way into it dangerous

    def on_room(self, room: Room) -> Room:
        if room.id != self.room:
            return room
        description = f"{room.description} {self.sign}".strip()
        return replace(room, description=description, traps=(*room.traps, *self.traps))

    def on_passage(self, way: Passage) -> Passage:
        if self.room not in (way.from_, way.to):
            return way
        if self.danger and not way.dangerous:
            way = replace(way, dangerous=True, danger=self.danger)
        return replace(way, locked=True) if self.bars and not way.hidden else way


@dataclass(frozen=True)
class Procedures:
    """House rulings for exploring, where the games give none. Times are in minutes."""

    travel: Minutes = 60  # between town and the dungeon
    move: Minutes = 5
    sneak: Minutes = 15
    listen: Minutes = 5
    search: Minutes = 20
    talk: Minutes = 10
    ambush: Minutes = 60
    wander_every: Minutes = 30
    wander_chance: Annotated[int, Interval(ge=0, le=6)] = 1  # in 6
    hostile_at: Small = 4  # clever residents attack on 2d6 plus their mood of this or less
    difficulty: Length = 4  # Old School: what a power roll must reach
    ease: Small = 4  # MARPG: added to the target of every check
    heal_days: Length = 1  # for each hit point that a resident regains
    feud_days: Length = 7  # between skirmishes


@dataclass(frozen=True)
class Dungeon(Remembers):
    name: str
    game: GameName = DEFAULT_GAME
    problem: str = ""
    hook: Hook = field(default_factory=Hook)
    secret: str = ""  # the truth behind the problem
    goal: Goal = field(default_factory=Goal)
    pressure: str = ""  # a note of what makes hit-and-run raids cost something
    stages: tuple[Stage, ...] = ()  # the soonest first
    procedures: Procedures = field(default_factory=Procedures)
    factions: tuple[Faction, ...] = ()
    figures: tuple[Figure, ...] = ()
    rooms: tuple[Room, ...] = ()
    passages: tuple[Passage, ...] = ()
    encounters: tuple[Wanderers, ...] = ()
    pictures: tuple[Picture, ...] = ()
    # Rules and entries, as a rulebook file has them: the file's own with its rulebook's, and those
    # that it takes from a campaign.
    tables: Annotated[Mapping[str, Any], NO_KEY] = field(default_factory=dict)
    borrowed: Annotated[Mapping[str, Any], NO_KEY] = field(default_factory=dict)

    @derived
    def rulebook(self) -> Rulebook:
        lent = rulebook_of(Document(self.name, dict(self.borrowed)), self.game)
        return rulebook_of(Document(self.name, dict(self.tables), beneath=lent), self.game)

    @derived
    def _staged(self) -> list["Dungeon"]:
        return []

    def at_stage(self, reached: int) -> "Dungeon":
        """With its rooms and passages as so many of its stages leave them."""
        if not (reached and self.stages):
            return self
        staged, reached = self._staged, min(reached, len(self.stages))
        for stage in self.stages[len(staged) : reached]:
            last = staged[-1] if staged else self
            rooms, ways = map(stage.on_room, last.rooms), map(stage.on_passage, last.passages)
            staged.append(replace(last, rooms=tuple(rooms), passages=tuple(ways)))
        return staged[reached - 1]

    @derived
    def notables(self) -> frozenset[str]:
        """The names of residents who matter too much to leave their rooms."""
        return frozenset((self.goal.target, *(figure.name for figure in self.figures)))

    @derived
    def ploys_from(self) -> dict[str, list[tuple[str, Ploy]]]:
        """For each source, the ploys that it tells of, with their marks."""
        found: dict[str, list[tuple[str, Ploy]]] = {}
        for room in self.rooms:
            for n, ploy in enumerate(room.ploys):
                if ploy.source:
                    found.setdefault(ploy.source, []).append((mark_of(room.id, n), ploy))
        return found

    def hides(self, room: Room) -> list[str]:
        """Any of a way, a cache and a note. A hidden way shows only where it starts from."""
        ways = self.exits[room.id].values()
        hidden = {
            "way": any(way.hidden and way.from_ == room.id for way in ways),
            "cache": any(each.hidden for each in room.treasure),
            "note": room.id in self.ploys_from,
        }
        return that_hold(hidden)

    @derived
    def by_id(self) -> dict[str, Room]:
        return {room.id: room for room in self.rooms}

    @derived
    def ways(self) -> dict[str, Passage]:
        """The passages by id. An id is made of the ends, so it outlasts changes to the others."""
        ways: dict[str, Passage] = {}
        for passage in self.passages:
            ways[fresh_id(f"{passage.from_}\n{passage.to}", ways)] = passage
        return ways

    @derived
    def exits(self) -> dict[str, dict[str, Passage]]:
        """For each place, the `ways` that lead from it, hidden or not."""
        exits: dict[str, dict[str, Passage]] = {place: {} for place in (OUTSIDE, *self.by_id)}
        for way, passage in self.ways.items():
            for start, _ in passage.directions:
                exits[start][way] = passage
        return exits

    @derived
    def levels(self) -> list[int]:
        return sorted({room.level for room in self.rooms})

    def door_of(self, passage: Passage) -> Door:
        """Unless it says, stairs join levels, and a door shuts off a built room."""
        if passage.door:
            return passage.door
        rooms = [self.by_id[end] for end in (passage.from_, passage.to) if end in self.by_id]
        if len({room.level for room in rooms}) > 1:
            return "stairs"
        built = passage.locked or any(room.shape in ("square", "round") for room in rooms)
        return "door" if built else "none"

    @derived
    def numbers(self) -> dict[str, int]:
        """Each room's one number, by id. An id in digits is its own, and the rest take the lowest
        that are free, in the order of the file. A bare junction has none.
        """
        own = {r.id: int(r.id) for r in self.rooms if re.fullmatch(r"0|[1-9][0-9]{0,5}", r.id)}
        free = filterfalse(set(own.values()).__contains__, count(1))
        return {
            r.id: own[r.id] if r.id in own else next(free)
            for r in self.rooms
            if not r.is_bare_junction
        }

    def with_room(self, room: Room) -> "Dungeon":
        """With this room in place of the one that has its id."""
        return replace(self, rooms=tuple(room if r.id == room.id else r for r in self.rooms))

    def title_of(self, place: str) -> str:
        return OUTSIDE if place == OUTSIDE else self.by_id[place].title

    def phrase_for(self, id: str) -> str:
        """A room as a sentence has it: the Lamp Room, or room 7."""
        title = self.by_id[id].title
        if re.fullmatch(r"(?i)room \d+", title):
            return title.lower()
        if self.by_id[id].name or (id.isalpha() and len(id) > 1):
            words = re.sub(r"(?i)^(the|an?) ", "", title).split()
            raised = (
                word if word in _SMALL_WORDS else word[0].upper() + word[1:] for word in words
            )
            return " ".join(["the", *raised])
        return f"room {id}"

    def numbered_title(self, place: str) -> str:
        """For the GM: with the room's number, wherever its id or its title has one."""
        if place == OUTSIDE:
            return place
        room, number = self.by_id[place], str(self.numbers.get(place, ""))
        if not number:
            return f"junction {place}"
        digits = re.findall(r"\d+", room.title)
        if room.title == number:
            return f"Room {number}"
        agrees = digits == [number] or not (digits or place == number)
        return room.title if agrees else f"{room.title} ({number})"

    @derived
    def room_count(self) -> int:
        """Junctions are not counted."""
        return sum(room.shape != "junction" for room in self.rooms)

    @derived
    def _factions(self) -> dict[str | None, Faction]:
        return {faction.name: faction for faction in reversed(self.factions)}

    def faction(self, name: str | None) -> Faction | None:
        return self._factions.get(name)

    def relation(self, one: str, other: str) -> Relation:
        """Between factions. Where they see it differently, the worse view holds."""
        views = [
            f.relations.get(b) for a, b in ((one, other), (other, one)) if (f := self.faction(a))
        ]
        ranked: tuple[Relation, ...] = (*AT_ODDS, "ally")
        return next((view for view in ranked if view in views), "neutral")

    @property
    def has_plan(self) -> bool:
        return bool(self.rooms) and all(room.centre for room in self.rooms)
