"""Checks a dungeon against the advice of Old School's author."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from rushlight.core.progress import watched
from rushlight.dungeon.goals import lack_of
from rushlight.dungeon.locks import Locks
from rushlight.dungeon.model import AT_ODDS, OUTSIDE, Dungeon, Passage, Room
from rushlight.dungeon.ways import WAYS_WANTED, Network, Route
from rushlight.narration.words import counted, listed
from rushlight.solver.budget import Progress, unwatched

Kind = Literal[
    "no-entrance",
    "unreachable",
    "too-few-ways",
    "all-open",
    "no-exit",
    "chokepoint",
    "key-behind-lock",
    "no-key",
    "nothing-important",
    "no-schism",
    "wants-nothing",
    "no-use",
    "no-pressure",
    "goal-out-of-reach",
]
BREACHES: tuple[Kind, ...] = ("no-entrance", "unreachable", "too-few-ways", "all-open")


@dataclass(frozen=True)
class Finding:
    kind: Kind
    text: str
    mend: str
    rooms: tuple[str, ...] = ()
    passages: tuple[int, ...] = ()  # places in the dungeon's list
    faction: str | None = None

    @property
    def is_breach(self) -> bool:
        """The rest is only advice."""
        return self.kind in BREACHES


@dataclass(frozen=True)
class Report:
    ways: Mapping[str, int]  # by important room
    routes: Mapping[str, list[Route]]  # with a hidden or dangerous one among them, where possible
    findings: list[Finding]

    @property
    def ok(self) -> bool:
        return not any(finding.is_breach for finding in self.findings)


def check(dungeon: Dungeon, progress: Progress = unwatched) -> Report:
    network = Network(dungeon.passages)
    ways, routes, findings = {}, {}, list(_access(dungeon, network))
    chokepoints = network.chokepoints()
    for room in watched([room for room in dungeon.rooms if room.important], progress):
        varied = network.varied_routes(room.id)
        ways[room.id], routes[room.id] = network.count(room.id), varied or network.routes(room.id)
        findings += _ways(dungeon, network, room, ways[room.id], varied=bool(varied))
        if choke := chokepoints.get(room.id):
            title = dungeon.numbered_title(room.id)
            text = f"Every way to {title} passes through {dungeon.numbered_title(choke)}."
            findings.append(
                Finding("chokepoint", text, "Add a passage that goes round it.", (room.id, choke))
            )
    if not ways:
        mend = "Put important = true on the rooms that the adventure is about."
        findings.append(Finding("nothing-important", "No room is marked important.", mend))
    findings += [*_keys(dungeon), *_life(dungeon)]
    if lack := lack_of(dungeon):
        findings.append(Finding("goal-out-of-reach", "Only a ruling could win the goal.", lack))
    return Report(ways, routes, sorted(findings, key=lambda finding: not finding.is_breach))


def passage_words(dungeon: Dungeon, passage: Passage) -> str:
    return (
        f"{dungeon.numbered_title(passage.from_)} {'→' if passage.one_way else '–'} "
        f"{dungeon.numbered_title(passage.to)}"
    )


def _some(dungeon: Dungeon, rooms: tuple[str, ...]) -> str:
    keyed = [room for room in rooms if room in dungeon.numbers]
    titles = [dungeon.numbered_title(room) for room in keyed or rooms]
    return listed(titles if len(titles) <= 8 else [*titles[:7], f"{len(titles) - 7} more"])


def _access(dungeon: Dungeon, network: Network) -> Iterator[Finding]:
    reachable, leavable = network.reachable(), network.leavable()
    cut_off = tuple(room for room in dungeon.by_id if room not in reachable)
    if not reachable:
        mend = f'Add a passage with from = "{OUTSIDE}", or let `dungeon fix` add entrances.'
        yield Finding(
            "no-entrance", "There is no entrance, so no room can be reached.", mend, cut_off
        )
    elif cut_off:
        mend = "Add a passage from a room that can be reached, or turn a one-way passage round."
        yield Finding("unreachable", f"{_some(dungeon, cut_off)} cannot be reached.", mend, cut_off)
    if traps := tuple(room for room in dungeon.by_id if room in reachable - leavable):
        mend = "Add a way back, however hard, or make a one-way passage work both ways."
        yield Finding("no-exit", f"There is no way out of {_some(dungeon, traps)}.", mend, traps)


def _ways(
    dungeon: Dungeon, network: Network, room: Room, count: int, *, varied: bool
) -> Iterator[Finding]:
    title = dungeon.numbered_title(room.id)
    if count < WAYS_WANTED:
        text = f"{title} has {counted(count, 'way')} to it, and needs {WAYS_WANTED}."
        narrows = [passage_words(dungeon, dungeon.passages[n]) for n in network.bottleneck(room.id)]
        text += f" The bottleneck is {listed(narrows)}." if narrows else ""
        where = "past the bottleneck" if narrows else "to it"
        mend = f"Add {counted(WAYS_WANTED - count, 'way')} {where}, or run `dungeon fix`."
        yield Finding("too-few-ways", text, mend, (room.id,))
    elif not varied:
        mend = "Mark a passage on one of them hidden or dangerous, or run `dungeon fix`."
        yield Finding("all-open", f"The ways to {title} are all open and safe.", mend, (room.id,))


def _keys(dungeon: Dungeon) -> Iterator[Finding]:
    """Any lock can be picked or forced, so these are only advice."""
    locks = Locks(dungeon)

    def named(n: int) -> str:
        passage = dungeon.passages[n]
        return f"The key to {passage_words(dungeon, passage)} ({passage.key})"

    for n in locks.behind_their_own_doors():
        rooms = tuple(dict.fromkeys(locks.key_rooms[n]))
        text = f"{named(n)} lies in {_some(dungeon, rooms)}, behind its own door."
        mend = "Move the key to a room on the near side, or add a way round the door."
        yield Finding("key-behind-lock", text, mend, rooms, (n,))
    for n in (n for n, rooms in locks.key_rooms.items() if not rooms):
        mend = f'Put it in a room, as in treasure = ["{dungeon.passages[n].key}"].'
        yield Finding("no-key", f"{named(n)} is nowhere in the dungeon.", mend, passages=(n,))


def _life(dungeon: Dungeon) -> Iterator[Finding]:
    people = [person.relations for person in dungeon.factions] + [
        f.relations for f in dungeon.figures
    ]
    if not any(how in AT_ODDS for relations in people for how in relations.values()):
        peopled = any(room.residents for room in dungeon.rooms)
        yield Finding(
            "no-schism",
            "No residents are at odds with each other."
            if peopled
            else "Nobody lives here to be at odds.",
            (
                'Give two factions a quarrel, as in relations = { Orcs = "feud" }, '
                "or run `dungeon stock`."
            ),
        )
    for faction in dungeon.factions:
        if faction.mindless and not faction.use:
            mend = 'Say how they can be lured or turned on others, as in use = "follow fresh meat".'
            yield Finding(
                "no-use", f"There is no use for {faction.name}.", mend, faction=faction.name
            )
        if not faction.mindless and not (faction.wants or faction.toll):
            mend = 'Give them something to bargain for, as in wants = ["the bell"] or toll = "5g".'
            text = f"There is nothing to offer {faction.name}."
            yield Finding("wants-nothing", text, mend, faction=faction.name)
    strays = (
        r.id
        for r in dungeon.rooms
        if not r.faction and any(not each.faction for each in r.residents)
    )
    if rooms := tuple(strays):
        text = f"The residents of {_some(dungeon, rooms)} have no faction, so no wants and no use."
        yield Finding("wants-nothing", text, "Give the room, or each resident, a faction.", rooms)
    if not (dungeon.encounters or dungeon.pressure or dungeon.stages or dungeon.goal.days):
        mend = "Add an [[encounters]] table, or [[stages]] that change the dungeon as days pass."
        yield Finding("no-pressure", "Nothing discourages hit-and-run raids.", mend)
