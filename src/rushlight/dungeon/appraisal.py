"""What a dungeon holds for one party: its fights, the safest routes, and the experience."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

import networkx as nx

from rushlight.core.errors import Refusal
from rushlight.core.games import GAMES
from rushlight.core.money import USUAL_RATES, Coins
from rushlight.core.sides import Fight, kind_of, numbered
from rushlight.dungeon.model import OUTSIDE, Dungeon, Room
from rushlight.dungeon.reading import combatants_of
from rushlight.dungeon.ways import Route
from rushlight.solver.budget import Progress, part
from rushlight.solver.result import Odds
from rushlight.solver.solve import odds, simplified

# For choosing a route only: a trap or a dangerous way counts as a fight that is won this often.
_HAZARD = 0.9


@dataclass(frozen=True)
class Safest:
    route: Route
    wins: float  # every fight on it, the last room's too, if each is met fresh


@dataclass(frozen=True)
class Appraisal:
    fights: Mapping[str, Odds]  # by room
    safest: Mapping[str, Safest]  # by important room that can be reached
    treasure: Coins
    xp: Fraction | None  # None in a game that has no experience


def require_same_game(dungeon: Dungeon, party: Fight) -> None:
    if party.game != dungeon.game:
        ours, theirs = GAMES[dungeon.game].title, GAMES[party.game].title
        raise Refusal(f"{dungeon.name} is a dungeon for {ours}, and that party plays {theirs}.")


def fight_in_room(dungeon: Dungeon, room: Room, party: Fight) -> Fight:
    """A fair fight in melee, between the party of any fight file and all who live in the room."""
    foes = [foe for resident in room.residents for foe in combatants_of(dungeon, resident)]
    names = numbered([kind_of(foe.name) for foe in foes], [c.name for c in party.side("party")])
    named = [replace(foe, name=name) for foe, name in zip(foes, names, strict=True)]
    game = GAMES[party.game]
    fight = game.solver.fair_fight(party, named)
    return simplified(game.schema.under(fight, dungeon.rulebook.library))


def appraise(dungeon: Dungeon, party: Fight, progress: Progress | None = None) -> Appraisal:
    require_same_game(dungeon, party)
    rooms = [room for room in dungeon.rooms if room.residents]
    solved: dict[Fight, Odds] = {}
    fights = {}
    for n, room in enumerate(rooms):
        if (fight := fight_in_room(dungeon, room, party)) not in solved:
            solved[fight] = odds(fight, progress=part(progress, n, len(rooms)))
        fights[room.id] = solved[fight]
    values = (each.value for room in dungeon.rooms for each in room.treasure if each.value)
    treasure = sum(map(Coins.parse, values), Coins())
    xp = GAMES[dungeon.game].dungeon_rules.experience_for(treasure, USUAL_RATES)
    return Appraisal(fights, _safest(dungeon, fights), treasure, xp)


def _safest(dungeon: Dungeon, fights: Mapping[str, Odds]) -> dict[str, Safest]:
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_node(OUTSIDE)
    for n, passage in enumerate(dungeon.passages):
        for a, b in (ends for ends in passage.directions if ends[1] != OUTSIDE):
            hazards = passage.dangerous + len(dungeon.by_id[b].traps)
            wins = fights[b].party if b in fights else 1
            # Among equally safe routes, the shortest and least hidden.
            risk = -math.log(max(wins, 1e-100) * _HAZARD**hazards) + 1e-6 * (1 + passage.hidden)
            if not graph.has_edge(a, b) or risk < graph[a][b]["weight"]:
                graph.add_edge(a, b, weight=risk, passage=n)
    paths = nx.single_source_dijkstra_path(graph, OUTSIDE)
    return {
        room.id: Safest(
            Route(tuple(path), tuple(graph[a][b]["passage"] for a, b in pairwise(path))),
            math.prod(fights[step].party for step in path if step in fights),
        )
        for room in dungeon.rooms
        if room.important and (path := paths.get(room.id))
    }
