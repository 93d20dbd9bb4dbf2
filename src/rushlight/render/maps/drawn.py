"""What one map may show, and what it calls each room. Every format draws from this alone."""

import re
import textwrap
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice, product
from string import ascii_uppercase

from rushlight.core.errors import Refusal
from rushlight.dungeon.model import OUTSIDE, Door, Dungeon, Passage, Room
from rushlight.dungeon.sight import as_players_see, openly_reached
from rushlight.dungeon.ways import WAYS_WANTED, Network, Route
from rushlight.narration.words import listed
from rushlight.render.maps.corridors import Digging

DOOR_NAMES: Mapping[Door, str] = {
    "none": "open way",
    "arch": "arch",
    "door": "door",
    "portcullis": "portcullis",
    "stairs": "stairs",
}

# More lines than this cannot be told apart in one corridor. The key lists the ways to the rest.
MOST_TRACED = 3

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_ONLY_A_NUMBER = re.compile(r"(room|junction|corridor|[rj])?[\s_-]*\d+", re.IGNORECASE)


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def name_of(room: Room) -> str:
    """Nothing, for a name such as "room-7": it would clash with the key, and betray gaps."""
    if room.name is None and (room.shape == "junction" or re.search(r"\d", room.id)):
        return ""
    return "" if _ONLY_A_NUMBER.fullmatch(room.title) else one_line(room.title)


def letters() -> Iterator[str]:
    """A to Z and then AA, less those that look like digits."""
    alphabet = [letter for letter in ascii_uppercase if letter not in "IOS"]
    return ("".join(each) for n in count(1) for each in product(alphabet, repeat=n))


def _counts_from_one(names: Collection[object]) -> bool:
    return set(map(str, names)) == {str(n + 1) for n in range(len(names))}


@dataclass(frozen=True)
class View:
    dungeon: Dungeon
    here: str | None = None
    unexplored: Collection[str] = ()
    players: bool = False
    level: int | None = None  # the only one to show

    @cached_property
    def rooms(self) -> list[Room]:
        return [room for room in self.dungeon.rooms if room.id not in self.unexplored]

    @cached_property
    def levels(self) -> list[int]:
        """Those that are known. Before any is, the one that an entrance leads to."""
        return sorted({room.level for room in self.rooms}) or self.dungeon.levels[:1] or [1]

    @property
    def shown(self) -> list[int]:
        return self.levels if self.level is None else [self.level]

    def rooms_on(self, level: int) -> list[Room]:
        return [room for room in self.rooms if room.level == level]

    def passages_on(self, level: int) -> dict[int, Passage]:
        """By their place in the dungeon's list. Each leads from a known room, or from outside."""
        places = {room.id for room in self.dungeon.rooms if room.level == level}
        known = places.difference(self.unexplored)
        return {
            n: passage
            for n, passage in enumerate(self.dungeon.passages)
            if (ends := {passage.from_, passage.to}) & (places if OUTSIDE in ends else known)
        }

    def descent(self, passage: Passage) -> int:
        """How many levels it goes down, from its start to its end."""
        start, end = map(self.dungeon.by_id.get, (passage.from_, passage.to))
        return end.level - start.level if start and end else 0

    @cached_property
    def digging(self) -> Digging:
        return Digging(self.dungeon)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """The GM's numbers, in order.

        The players get them only where their own rooms' ids count from 1 with no gap. Any other
        number depends on rooms that they have not seen, and in a delve the run would soon break.
        """
        numbers = self.dungeon.numbers
        if self.players and (self.here or self.unexplored or not _counts_from_one(numbers)):
            return {}
        return dict(sorted(numbers.items(), key=lambda pair: pair[1]))

    @cached_property
    def junctions(self) -> dict[str, str]:
        """The GM's marks for junctions that have no number: an id such as "j3", or a letter."""
        bare = (room.id for room in self.rooms if room.is_bare_junction and not self.players)
        spare = letters()
        return {id: id if re.fullmatch(r"j\d{1,4}", id) else next(spare) for id in bare}

    @cached_property
    def _numbers_levels(self) -> bool:
        return not self.players or _counts_from_one(self.levels)

    def heading(self, level: int) -> str:
        """Nothing for an only level, and no number that would tell the players of another."""
        if len(self.levels) == 1:
            return ""
        if self._numbers_levels:
            return f"Level {level}"
        return "The highest level found" if level == self.levels[0] else "Further down"

    def climb(self, passage: Passage, place: str) -> str:
        """Such as "down to level 2", from the place. Nothing, if it keeps to one level."""
        if not (descent := self.descent(passage)):
            return ""
        way = "down" if (descent > 0) == (place == passage.from_) else "up"
        beyond = self.dungeon.by_id[passage.beyond(place)]
        known = self._numbers_levels and beyond.id not in self.unexplored
        return f"{way} to level {beyond.level}" if known else way

    def stair_caption(self, passage: Passage, place: str) -> list[str]:
        beyond = passage.beyond(place)
        if beyond in self.unexplored:
            room = "?"
        elif beyond in self.numbers:
            room = f"Room {self.numbers[beyond]}"
        elif beyond in self.junctions:
            room = self.label(beyond)
        else:
            room = textwrap.shorten(name_of(self.dungeon.by_id[beyond]), 24, placeholder="…")
        return [self.climb(passage, place).capitalize(), *filter(None, [room])]

    @cached_property
    def routes(self) -> Mapping[str, list[Route]]:
        return dict(self._routes())

    def _routes(self) -> Iterator[tuple[str, list[Route]]]:
        network = Network(self.dungeon.passages)
        for room in (room.id for room in self.dungeon.rooms if room.important):
            yield room, network.varied_routes(room) or network.routes(room)

    @cached_property
    def traced(self) -> dict[str, list[Route]]:
        """The ways that are drawn: three to a room, with a hidden or dangerous one among them."""

        def rank(route: Route) -> tuple[bool, int]:
            tricky = any(self.dungeon.passages[n].tricky for n in route.passages)
            return not tricky, len(route.rooms)

        reached = islice(((room, ways) for room, ways in self._routes() if ways), MOST_TRACED)
        return {room: sorted(ways, key=rank)[:WAYS_WANTED] for room, ways in reached}

    @cached_property
    def territories(self) -> dict[str, int]:
        held = dict.fromkeys(room.faction for room in self.rooms if room.faction)
        return {faction: n for n, faction in enumerate(held)}

    def label(self, place: str) -> str:
        if place == OUTSIDE:
            return "Outside"
        room = self.dungeon.by_id[place]
        number, name = self.numbers.get(place), name_of(room)
        if number is not None:
            return f"{number}. {name}" if name else f"Room {number}"
        if place in self.junctions:
            return f"Junction {self.junctions[place]}"
        return name or {"junction": "A junction", "cave": "A cave"}.get(room.shape, "A room")


def view_of(
    dungeon: Dungeon,
    *,
    players: bool,
    here: str | None = None,
    unexplored: Collection[str] = (),
    level: int | None = None,
) -> View:
    if players:
        dungeon = as_players_see(dungeon, openly_reached(dungeon, here))
    if level is None and here in dungeon.by_id:
        level = dungeon.by_id[here].level
    view = View(dungeon, here, frozenset(unexplored), players, level)
    if level is not None and level not in view.levels:
        whose = "The players' map" if players else "This dungeon"
        levels = listed([str(each) for each in view.levels], "or")
        raise Refusal(f"{whose} has no level {level}. Choose {levels}.")
    return view
