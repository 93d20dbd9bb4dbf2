"""What a dungeon holds for one party: its fights, the safest routes, and the experience."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

import networkx as nx

from rushlight.core.errors import Refusal
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.money import USUAL_RATES, Coins
from rushlight.core.sides import Fight, kind_of, numbered
from rushlight.dungeon.model import OUTSIDE, Dungeon, Room
from rushlight.dungeon.reading import combatants_of
from rushlight.dungeon.ways import Route
from rushlight.solver.budget import Progress, part, part_of
from rushlight.solver.result import Odds
from rushlight.solver.series import March
from rushlight.solver.solve import odds, simplified

# For choosing a route only: a trap or a dangerous way counts as a fight that is won this often.
_HAZARD = 0.9
# For each fight of a route, of which there may be hundreds.
_FIGHTS, _SHARE_OF_BUDGET = 4_000, 0.2


@dataclass(frozen=True)
class Safest:
    route: Route
    wins: float  # every fight on it, the last room's too, with wounds carried
    simulated: bool


@dataclass(frozen=True)
class Appraisal:
    fights: Mapping[str, Odds]  # by room
    safest: Mapping[str, Safest]  # by important room that can be reached
    treasure: Coins
    xp: Fraction | None  # None in a game that has no experience
    met: Sequence[Fight] = ()  # the fights themselves, by room


def require_same_game(dungeon: Dungeon, party: Fight) -> None:
    if party.game != dungeon.game:
        ours, theirs = GAMES[dungeon.game].title, GAMES[party.game].title
        raise Refusal(f"{dungeon.name} is a dungeon for {ours}, and that party plays {theirs}.")


def fight_in_room(dungeon: Dungeon, room: Room, party: Fight) -> Fight:
    """A fight with no surprise, between the party of any fight file and the room's residents."""
    foes = [foe for resident in room.residents for foe in combatants_of(dungeon, resident)]
    names = numbered([kind_of(foe.name) for foe in foes], [c.name for c in party.side("party")])
    named = [replace(foe, name=name) for foe, name in zip(foes, names, strict=True)]
    game = GAMES[party.game]
    fight = game.dungeon_rules.on_the_ground_of(game.solver.fair_fight(party, named), room)
    return simplified(game.schema.under(fight, dungeon.rulebook.library))


def appraise(dungeon: Dungeon, party: Fight, progress: Progress | None = None) -> Appraisal:
    require_same_game(dungeon, party)
    rooms = [room for room in dungeon.rooms if room.residents]
    solved: dict[Fight, Odds] = {}
    met, fights = [fight_in_room(dungeon, room, party) for room in rooms], {}
    for n, (room, fight) in enumerate(zip(rooms, met, strict=True)):
        if fight not in solved:
            solved[fight] = odds(fight, progress=part(progress, n, 2 * len(rooms)))
        fights[room.id] = solved[fight]
    values = (each.value for room in dungeon.rooms for each in room.treasure if each.value)
    treasure = sum(map(Coins.parse, values), Coins())
    xp = GAMES[dungeon.game].dungeon_rules.experience_for(treasure, USUAL_RATES)
    routes = _safest(dungeon, fights)
    marches = _marches(dungeon, party, routes.values(), progress and part_of(progress, 0.5, 1))
    safest = {
        room: Safest(route, march.stages[-1] if march else 1, bool(march and march.fights))
        for (room, route), march in zip(routes.items(), marches, strict=True)
    }
    return Appraisal(fights, safest, treasure, xp, met)


def _marches(
    dungeon: Dungeon, party: Fight, routes: Iterable[Route], progress: Progress | None
) -> list[March | None]:
    """Routes that begin with the same fights share their working."""
    ways = [tuple(r for r in route.rooms[1:] if dungeon.by_id[r].residents) for route in routes]
    steps = dict.fromkeys(way[: n + 1] for way in ways for n in range(len(way)))
    marches: dict[tuple[str, ...], March] = {}
    for n, step in enumerate(steps):
        fight = fight_in_room(dungeon, dungeon.by_id[step[-1]], party)
        so_far, watch = marches.get(step[:-1]) or March(fight), part(progress, n, len(steps))
        marches[step] = so_far.then(fight, fights=_FIGHTS, share=_SHARE_OF_BUDGET, progress=watch)
    return [marches.get(way) for way in ways]


def _safest(dungeon: Dungeon, fights: Mapping[str, Odds]) -> dict[str, Route]:
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_node(OUTSIDE)
    for n, passage in enumerate(dungeon.passages):
        for a, b in (ends for ends in passage.directions if ends[1] != OUTSIDE):
            hazards = passage.dangerous + len(dungeon.by_id[b].traps)
            wins = fights[b].holds if b in fights else 1
            # Among equally safe routes, the shortest and least hidden.
            risk = -math.log(max(wins, 1e-100) * _HAZARD**hazards) + 1e-6 * (1 + passage.hidden)
            if not graph.has_edge(a, b) or risk < graph[a][b]["weight"]:
                graph.add_edge(a, b, weight=risk, passage=n)
    paths = nx.single_source_dijkstra_path(graph, OUTSIDE)
    return {
        room.id: Route(tuple(path), tuple(graph[a][b]["passage"] for a, b in pairwise(path)))
        for room in dungeon.rooms
        if room.important and (path := paths.get(room.id))
    }
