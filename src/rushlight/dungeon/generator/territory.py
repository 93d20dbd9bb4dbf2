"""Decides where the prize lies, who lives in the dungeon, and which rooms each of them holds."""

import re
from dataclasses import dataclass, field
from itertools import islice
from typing import TypeVar

import networkx as nx

from rushlight.core.errors import plain
from rushlight.core.frozen import replace
from rushlight.dungeon.generator.tables import TABLES, Beast, People
from rushlight.dungeon.generator.teller import Teller, capital
from rushlight.dungeon.matchmaking import Matchmaker
from rushlight.dungeon.model import OUTSIDE, Dungeon, Room
from rushlight.dungeon.reading import combatants_of
from rushlight.files.fields import Toml
from rushlight.files.library import singulars

_HELD = 0.65  # of the rooms; the rest are nobody's
_ROOMS_TO_A_PEOPLE = 14
_ROOMS_TO_A_BEAST = 22
_MOST_OF_EITHER = 6
_MOST_OF_THE_GMS = 8  # in one room

WhoT = TypeVar("WhoT", People, Beast)


@dataclass
class Holding:
    who: People | Beast
    rooms: list[str] = field(default_factory=list)  # the lair comes first
    leader: str = ""
    is_new: bool = True  # or else the GM wrote the faction


def _as_beast(kind: str, text: str) -> Beast:
    """One of the GM's foes, whom the generator knows nothing of but the description."""
    name = capital(kind) if kind.endswith("s") else f"{capital(kind)}s"
    use = "Bait will draw them off, or bring them down on someone else."
    return Beast(name, {"kind": kind}, _MOST_OF_THE_GMS, text or "They hold their ground.", use, "")


def _depths(dungeon: Dungeon) -> dict[str, int]:
    graph: nx.Graph[str] = nx.Graph()
    graph.add_node(OUTSIDE)
    graph.add_edges_from((p.from_, p.to) for p in dungeon.passages)
    return dict(nx.single_source_shortest_path_length(graph, OUTSIDE))


def deepest(dungeon: Dungeon) -> Room:
    """Among the important rooms, if there are any."""
    depth = _depths(dungeon)
    return max(
        dungeon.rooms,
        key=lambda r: (r.shape != "junction", r.important, depth.get(r.id, 0), r.w * r.h),
    )


def is_unused(dungeon: Dungeon, *names: str) -> bool:
    taken = [f.name for f in dungeon.factions] + [f.name for f in dungeon.figures]
    return {name.casefold() for name in names}.isdisjoint(map(str.casefold, taken))


def _naming_a_monster(dungeon: Dungeon, matchmaker: Matchmaker) -> set[str]:
    """The rooms whose text has the word, as donjon's key does, or any kind in the bestiary."""
    library = dungeon.rulebook.library
    bestiary = (library.known(kind) for kind in library.kinds.values() if kind.table == "bestiary")
    names = ["monster", *matchmaker.own_foes(), *(f.name for b in bestiary for f in b.values())]
    kinds, longest = set(map(plain, names)), max(len(name.split()) for name in names)

    def names_one(text: str) -> bool:
        words = re.findall(r"\w+", text)
        runs = (words[n : n + more + 1] for n in range(len(words)) for more in range(longest))
        return any(kinds.intersection(singulars(" ".join(run))) for run in runs)

    return {room.id for room in dungeon.rooms if names_one(f"{room.description} {room.secret}")}


class Territories:
    """The land as it is written, until `settle` brings more to it."""

    def __init__(self, dungeon: Dungeon, matchmaker: Matchmaker, teller: Teller) -> None:
        self._dungeon, self._matchmaker = dungeon, matchmaker
        self._teller, self._rng = teller, teller.rng
        self.graph: nx.Graph[str] = nx.Graph()
        self.graph.add_nodes_from([OUTSIDE, *dungeon.by_id])
        self.graph.add_edges_from((p.from_, p.to) for p in dungeon.passages)
        self.graph.remove_node(OUTSIDE)
        self.depth, self.prize = _depths(dungeon), deepest(dungeon).id
        in_sight = {end for p in dungeon.passages if not p.hidden for end in (p.from_, p.to)}
        self.secret_rooms = [room for room in self.depth if room not in in_sight]
        self.holder = {room.id: room.faction for room in dungeon.rooms if room.faction}
        self.described = {room.id for room in dungeon.rooms if room.description}
        # The rooms that have their residents already, if only in words.
        self.spoken_for = _naming_a_monster(dungeon, matchmaker)
        self.spoken_for |= {room.id for room in dungeon.rooms if room.residents}
        taken = self.spoken_for | self.holder.keys()
        self._free = [r.id for r in dungeon.rooms if r.shape != "junction" and r.id not in taken]
        self.peoples = [self._as_written(f.name) for f in dungeon.factions if not f.mindless]
        self.beasts: list[Holding] = []

    def _new_peoples(self) -> list[Holding]:
        dungeon = self._dungeon
        wanted = min(max(2, dungeon.room_count // _ROOMS_TO_A_PEOPLE + 1), _MOST_OF_EITHER)
        peoples = islice(self._teller.deck(TABLES.peoples), len(TABLES.peoples))
        unused = [p for p in peoples if is_unused(dungeon, p.name, *p.leaders)]
        new = map(self._embodied, unused[: max(wanted - len(self.peoples), 0)])
        return [Holding(people, leader=self._rng.choice(people.leaders)) for people in new]

    def new_beasts(self, wanted: int) -> list[Beast]:
        beasts = islice(self._teller.deck(TABLES.beasts), len(TABLES.beasts))
        drawn = [beast for beast in beasts if is_unused(self._dungeon, beast.name)][
            : max(wanted, 0)
        ]
        own = [_as_beast(*each) for each in self._matchmaker.own_foes().items()]
        if own := [beast for beast in own if is_unused(self._dungeon, beast.name)]:
            drawn = [*self._rng.sample(own, min(len(own), (len(drawn) + 1) // 2)), *drawn][
                : len(drawn)
            ]
        return list(map(self._embodied, drawn))

    def _embodied(self, who: WhoT) -> WhoT:
        return replace(who, body=self._matchmaker.completed(who.body))

    def body_of(self, faction: str) -> Toml:
        """More of a faction are like the weakest that it has, or else as the tables have it."""
        dungeon = self._dungeon
        figures = [figure.name for figure in dungeon.figures]
        members = [
            (dict(each.entry), one)
            for room in dungeon.rooms
            for each in room.residents
            if (each.faction or room.faction) == faction
            for one in combatants_of(dungeon, each)[:1]
            if one.name not in figures
        ]
        everyone: tuple[People | Beast, ...] = (*TABLES.peoples, *TABLES.beasts)
        if not members and (body := next((w.body for w in everyone if w.name == faction), None)):
            return self._matchmaker.completed(body)
        return self._matchmaker.weakest(members)

    def _as_written(self, name: str) -> Holding:
        dungeon = self._dungeon
        rooms = [room for room, holder in self.holder.items() if holder == name]
        seats = [figure.room for figure in dungeon.figures]
        rooms.sort(key=lambda room: (room not in seats, not dungeon.by_id[room].residents))
        leader = next((f.name for f in dungeon.figures if f.faction == name), "")
        return Holding(People(name, self.body_of(name)), rooms, leader, is_new=False)

    def settle(self) -> None:
        """Lairs lie far apart, and territories spread from them a room at a time."""
        self.peoples += self._new_peoples()
        wanted = min(1 + self._dungeon.room_count // _ROOMS_TO_A_BEAST, _MOST_OF_EITHER)
        wanted -= sum(faction.mindless for faction in self._dungeon.factions)
        self.beasts = list(map(Holding, self.new_beasts(wanted)))
        for holding in (*self.peoples[:2], *self.beasts, *self.peoples[2:]):
            if not holding.rooms and (lair := self._lair()):
                self._claim(holding, lair)
        growing = [holding for holding in self.peoples if holding.rooms]
        for holding in self.beasts:
            if holding.rooms and len(self._free) > 12:
                self._spread(holding)
        while growing and len(self.holder) < _HELD * len(self._dungeon.rooms):
            if self._spread(holding := growing.pop(0)):
                growing.append(holding)

    def _lair(self) -> str | None:
        if self.prize in self._free:
            return self.prize
        away = nx.multi_source_dijkstra_path_length(self.graph, [self.prize, *self.holder])
        return max(
            self._free,
            key=lambda room: (
                self.depth.get(room) != 1,
                min(away.get(room, 0), 6) + min(len(self.graph[room]), 3) + self._rng.random(),
            ),
            default=None,
        )

    def _spread(self, holding: Holding) -> bool:
        border = [
            room
            for held in holding.rooms
            for room in self.graph[held]
            if room not in self.holder and room not in self.spoken_for
        ]
        if border:
            self._claim(holding, self._rng.choice(border[:4]))
        return bool(border)

    def _claim(self, holding: Holding, room: str) -> None:
        holding.rooms.append(room)
        self.holder[room] = holding.who.name
        if room in self._free:
            self._free.remove(room)
