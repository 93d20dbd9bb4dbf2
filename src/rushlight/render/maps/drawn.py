"""What one map may show, and what it calls each room. Every format draws from this alone."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from rushlight.dungeon.model import OUTSIDE, Dungeon, Room
from rushlight.dungeon.sight import as_players_see, openly_reached
from rushlight.dungeon.ways import WAYS_WANTED, Network, Route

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


def _is_keyed(room: Room) -> bool:
    contents = (room.residents, room.traps, room.treasure, room.features)
    return room.shape != "junction" or any(
        (room.important, room.description, room.secret, *contents)
    )


@dataclass(frozen=True)
class View:
    dungeon: Dungeon
    here: str | None = None
    unexplored: Collection[str] = ()
    players: bool = False

    @cached_property
    def rooms(self) -> list[Room]:
        return [room for room in self.dungeon.rooms if room.id not in self.unexplored]

    @cached_property
    def numbers(self) -> dict[str, int]:
        """What the players cannot see comes last, so both maps agree and theirs has no gaps.

        Rooms that are called by a number keep it, but not where its gaps would tell the players.
        """
        keyed = list(filter(_is_keyed, self.rooms))
        by_number = (room for room in keyed if _ONLY_A_NUMBER.fullmatch(room.title))
        called = {room.id: int(re.sub(r"\D", "", room.title)) for room in by_number}
        own = sorted(set(called.values()))
        if len(own) == len(keyed) and (not self.players or own == list(range(1, len(own) + 1))):
            return dict(sorted(called.items(), key=lambda pair: pair[1]))
        seen = {room.id for room in as_players_see(self.dungeon).rooms if _is_keyed(room)}
        keyed.sort(key=lambda room: room.id not in seen)
        return {room.id: n for n, room in enumerate(keyed, 1)}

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
        number, name = self.numbers.get(place), name_of(self.dungeon.by_id[place])
        if number is None:
            return name or "a junction"
        return f"{number}. {name}" if name else f"Room {number}"


def view_of(
    dungeon: Dungeon, *, players: bool, here: str | None = None, unexplored: Collection[str] = ()
) -> View:
    if players:
        dungeon = as_players_see(dungeon, openly_reached(dungeon, here))
    return View(dungeon, here, frozenset(unexplored), players)
