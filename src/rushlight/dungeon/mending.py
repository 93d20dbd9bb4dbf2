"""Mends one finding of the check, with as small a change as will do."""

from collections.abc import Callable, Iterable
from itertools import permutations
from random import Random
from typing import NamedTuple

import networkx as nx

from rushlight.core.frozen import replace
from rushlight.dungeon import repair
from rushlight.dungeon.checks import Finding, Kind
from rushlight.dungeon.generator.plot import decay
from rushlight.dungeon.generator.story import with_a_handle, with_strays_housed
from rushlight.dungeon.generator.tables import TABLES, place_like
from rushlight.dungeon.generator.teller import Teller
from rushlight.dungeon.generator.territory import deepest, is_unused
from rushlight.dungeon.generator.wants import with_wants_placed
from rushlight.dungeon.goals import task_words
from rushlight.dungeon.locks import Locks
from rushlight.dungeon.model import OUTSIDE, Dungeon, Faction, Passage, Relation, Treasure, fits
from rushlight.dungeon.ways import Network
from rushlight.narration.words import the

_FIRST_STAGE = 3  # days


def mended(dungeon: Dungeon, finding: Finding, *, seed: int = 0) -> Dungeon:
    """The finding must be one that `check` makes of this very dungeon."""
    return _MENDS[finding.kind].do(dungeon, finding, Random(f"mend {seed}"))


def button(finding: Finding) -> str:
    """A few words for what `mended` will do."""
    if finding.kind == "wants-nothing" and not finding.faction:
        return "Give them a faction"
    return _MENDS[finding.kind].button


def _adding(dungeon: Dungeon, passages: Iterable[Passage]) -> Dungeon:
    return replace(dungeon, passages=(*dungeon.passages, *passages))


def _changing(dungeon: Dungeon, n: int, passage: Passage) -> Dungeon:
    return replace(dungeon, passages=(*dungeon.passages[:n], passage, *dungeon.passages[n + 1 :]))


def _entrance(dungeon: Dungeon, finding: Finding, rng: Random) -> Dungeon:
    return _adding(dungeon, [repair.front_door(dungeon)])


def _joins(dungeon: Dungeon, finding: Finding, rng: Random) -> Dungeon:
    return _adding(dungeon, repair.joins(dungeon))


def _more_ways(dungeon: Dungeon, finding: Finding, rng: Random) -> Dungeon:
    return _adding(dungeon, repair.ways_to(dungeon, finding.rooms[0]))


def _way_round(dungeon: Dungeon, finding: Finding, rng: Random) -> Dungeon:
    return _adding(dungeon, repair.way_round(dungeon, finding.rooms[0]))


def _hidden_way(dungeon: Dungeon, finding: Finding, rng: Random) -> Dungeon:
    """The last step of the longest way, so that the front door stays in sight."""
    room = finding.rooms[0]
    for route in sorted(Network(dungeon.passages).routes(room), key=lambda r: -len(r.passages)):
        n = route.passages[-1]
        changed = _changing(dungeon, n, replace(dungeon.passages[n], hidden=True))
        if Network(changed.passages).varied_routes(room):
            return changed
    return _more_ways(dungeon, finding, rng)


def _way_back(dungeon: Dungeon, finding: Finding, rng: Random) -> Dungeon:
    while True:
        network = Network(dungeon.passages)
        free = network.leavable() | {OUTSIDE}
        traps = network.reachable() - free
        drops = [n for n, p in enumerate(dungeon.passages) if p.from_ in free and p.to in traps]
        if not drops:
            return dungeon
        dungeon = _changing(dungeon, drops[0], replace(dungeon.passages[drops[0]], one_way=False))


def _goal(dungeon: Dungeon, finding: Finding, rng: Random) -> Dungeon:
    return dungeon.with_room(replace(deepest(dungeon), important=True))


def _key_in_reach(dungeon: Dungeon, finding: Finding, rng: Random) -> Dungeon:
    """It goes in the nearest room on the near side. With no such room, the lock has no key."""
    locks, n = Locks(dungeon), finding.passages[0]
    passage, keyless = dungeon.passages[n], dungeon
    key = Treasure(passage.key)
    for room in (dungeon.by_id[each] for each in locks.key_rooms[n][:1]):
        things = list(room.treasure)
        things.remove(key := next(each for each in things if fits(each.name, passage.key)))
        keyless = dungeon.with_room(replace(room, treasure=tuple(things)))
    opened = {m for m in locks.key_rooms if fits(key.name, dungeon.passages[m].key)}
    reached = Locks(keyless).within_reach(locks.keyed | opened)
    graph = nx.Graph((p.from_, p.to) for p in dungeon.passages)
    steps = nx.single_source_shortest_path_length(graph, passage.from_)
    near = [room for room in keyless.rooms if room.id in reached and not room.is_bare_junction]
    if not near:
        return _changing(dungeon, n, replace(passage, key=""))
    room = min(near, key=lambda room: steps.get(room.id, 0))
    return keyless.with_room(replace(room, treasure=(*room.treasure, key)))


def _quarrel(dungeon: Dungeon, finding: Finding, rng: Random) -> Dungeon:
    """Between two who have no view of each other yet. Newcomers make up the number."""
    factions = list(dungeon.factions)
    peoples = rng.sample(TABLES.peoples, len(TABLES.peoples))
    for people in (each for each in peoples if is_unused(dungeon, each.name)):
        if len(factions) < 2:
            wants = (the(rng.choice(people.wants)),)
            factions.append(Faction(people.name, motive=people.motive, wants=wants))
    us, them = min(
        permutations(factions, 2),
        key=lambda pair: (
            pair[1].name in pair[0].relations or pair[0].name in pair[1].relations,
            pair[0].mindless + pair[1].mindless,
            pair[0].mindless,
        ),
    )
    how: Relation = "fear" if them.mindless else "rival"
    factions[factions.index(us)] = replace(us, relations={**us.relations, them.name: how})
    return with_wants_placed(dungeon, replace(dungeon, factions=tuple(factions)), Teller(rng))


def _handle(dungeon: Dungeon, finding: Finding, rng: Random) -> Dungeon:
    """Residents with no faction are given one first."""
    housed = dungeon if finding.faction else with_strays_housed(dungeon)
    name, teller = finding.faction or housed.by_id[finding.rooms[0]].faction, Teller(rng)
    factions = (with_a_handle(f, teller) if f.name == name else f for f in housed.factions)
    return with_wants_placed(housed, replace(housed, factions=tuple(factions)), teller)


def _pressure(dungeon: Dungeon, finding: Finding, rng: Random) -> Dungeon:
    room = deepest(dungeon)
    stage = decay(
        place_like(dungeon.name), Teller(rng), _FIRST_STAGE, room.id, dungeon.phrase_for(room.id)
    )
    return replace(dungeon, stages=(stage,))


def _by_ruling(dungeon: Dungeon, finding: Finding, rng: Random) -> Dungeon:
    return replace(dungeon, goal=replace(dungeon.goal, kind=None, text=task_words(dungeon)))


class _Mend(NamedTuple):
    button: str
    do: Callable[[Dungeon, Finding, Random], Dungeon]


_MENDS: dict[Kind, _Mend] = {
    "no-entrance": _Mend("Add an entrance", _entrance),
    "unreachable": _Mend("Join to the rest", _joins),
    "too-few-ways": _Mend("Add the missing ways", _more_ways),
    "all-open": _Mend("Hide one way", _hidden_way),
    "no-exit": _Mend("Open a way back", _way_back),
    "chokepoint": _Mend("Add a way round", _way_round),
    "key-behind-lock": _Mend("Move the key", _key_in_reach),
    "no-key": _Mend("Place the key", _key_in_reach),
    "nothing-important": _Mend("Mark the deepest room", _goal),
    "no-schism": _Mend("Start a quarrel", _quarrel),
    "wants-nothing": _Mend("Give them a want", _handle),
    "no-use": _Mend("Give them a use", _handle),
    "no-pressure": _Mend("Add pressure", _pressure),
    "goal-out-of-reach": _Mend("Leave it to rulings", _by_ruling),
}
