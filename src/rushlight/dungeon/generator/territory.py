"""Decides where the prize lies, who lives in the dungeon, and which rooms each of them holds."""

from dataclasses import dataclass, field, replace
from random import Random
from typing import TypeVar

import networkx as nx

from rushlight.dungeon.game_rules import Matchmaker
from rushlight.dungeon.generator.tables import TABLES, Beast, People, capital
from rushlight.dungeon.model import OUTSIDE, Dungeon, Room
from rushlight.dungeon.reading import combatants_of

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
    use = "Noise or bait will draw them off, or bring them down on someone else."
    return Beast(name, {"kind": kind}, _MOST_OF_THE_GMS, text or "They hold their ground.", use, "")


def is_free(room: Room) -> bool:
    return room.shape != "junction" and not room.residents and not room.faction


class Territories:
    def __init__(
        self, dungeon: Dungeon, peoples: list[People], matchmaker: Matchmaker, rng: Random
    ) -> None:
        self._dungeon, self._matchmaker, self._rng = dungeon, matchmaker, rng
        self.graph: nx.Graph[str] = nx.Graph()
        self.graph.add_nodes_from([OUTSIDE, *dungeon.by_id])
        self.graph.add_edges_from((p.from_, p.to) for p in dungeon.passages)
        self.depth = dict(nx.single_source_shortest_path_length(self.graph, OUTSIDE))
        self.graph.remove_node(OUTSIDE)
        plain = {end for p in dungeon.passages if not p.hidden for end in (p.from_, p.to)}
        self.secret_rooms = [room for room in self.depth if room not in plain]
        self.prize = max(
            dungeon.rooms,
            key=lambda r: (r.shape != "junction", r.important, self.depth.get(r.id, 0), r.w * r.h),
        ).id
        self.holder = {room.id: room.faction for room in dungeon.rooms if room.faction}
        self._free = [room.id for room in dungeon.rooms if is_free(room)]
        self.peoples, self.beasts = self._peoples(peoples), self._beasts()
        self._settle()

    def _peoples(self, peoples: list[People]) -> list[Holding]:
        dungeon = self._dungeon
        old = [self._as_written(f.name) for f in dungeon.factions if not f.mindless]
        wanted = min(max(2, len(dungeon.rooms) // _ROOMS_TO_A_PEOPLE + 1), _MOST_OF_EITHER)
        unused = [p for p in peoples if self._unused(p.name, *p.leaders)]
        new = map(self._embodied, unused[: max(wanted - len(old), 0)])
        return old + [Holding(people, leader=self._rng.choice(people.leaders)) for people in new]

    def _beasts(self) -> list[Holding]:
        wanted = min(1 + len(self._dungeon.rooms) // _ROOMS_TO_A_BEAST, _MOST_OF_EITHER)
        wanted -= sum(faction.mindless for faction in self._dungeon.factions)
        unused = [beast for beast in TABLES.beasts if self._unused(beast.name)]
        drawn = self._rng.sample(unused, min(max(wanted, 0), len(unused)))
        own = [_as_beast(*each) for each in self._matchmaker.own_foes().items()]
        if own := [beast for beast in own if self._unused(beast.name)]:
            drawn = [*self._rng.sample(own, min(len(own), (len(drawn) + 1) // 2)), *drawn][
                : len(drawn)
            ]
        return [Holding(self._embodied(beast)) for beast in drawn]

    def _embodied(self, who: WhoT) -> WhoT:
        return replace(who, body=self._matchmaker.completed(who.body))

    def _unused(self, *names: str) -> bool:
        taken = [f.name for f in self._dungeon.factions] + [f.name for f in self._dungeon.figures]
        return {name.casefold() for name in names}.isdisjoint(map(str.casefold, taken))

    def _as_written(self, name: str) -> Holding:
        """More of the GM's own faction are like the weakest of those that it has."""
        dungeon = self._dungeon
        figures = [figure.name for figure in dungeon.figures]
        members = [
            (dict(each.entry), one)
            for room in dungeon.rooms
            for each in room.residents
            if (each.faction or room.faction) == name
            for one in combatants_of(dungeon, each)[:1]
            if one.name not in figures
        ]
        rooms = [room for room, holder in self.holder.items() if holder == name]
        seats = [figure.room for figure in dungeon.figures]
        rooms.sort(key=lambda room: (room not in seats, not dungeon.by_id[room].residents))
        leader = next((f.name for f in dungeon.figures if f.faction == name), "")
        return Holding(People(name, self._matchmaker.weakest(members)), rooms, leader, is_new=False)

    def _settle(self) -> None:
        """Lairs lie far apart, and territories spread from them a room at a time."""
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
        by_id = self._dungeon.by_id
        border = [
            room
            for held in holding.rooms
            for room in self.graph[held]
            if room not in self.holder and not by_id[room].residents
        ]
        if border:
            self._claim(holding, self._rng.choice(border[:4]))
        return bool(border)

    def _claim(self, holding: Holding, room: str) -> None:
        holding.rooms.append(room)
        self.holder[room] = holding.who.name
        if room in self._free:
            self._free.remove(room)
