"""Brings a dungeon in play up to date with an edit. What has happened there stays happened."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TypeVar

from rushlight.campaign import adventures, pages
from rushlight.campaign.act import Act
from rushlight.campaign.library import adopt
from rushlight.campaign.sites import Delve, Site
from rushlight.core.errors import Refusal, plain
from rushlight.core.frozen import replace
from rushlight.core.pairing import paired
from rushlight.core.sides import named
from rushlight.delve.expedition import require_new
from rushlight.delve.repeopling import Changes, Names, repeopled
from rushlight.dungeon.edits import path_to
from rushlight.dungeon.model import (
    OUTSIDE,
    Dungeon,
    Faction,
    Feature,
    Figure,
    Ploy,
    Trap,
    Treasure,
    mark_of,
)

T = TypeVar("T")
Things = Mapping[str, Sequence[Trap | Treasure | Feature | Ploy]]  # by room


def catch_up(act: Act, name: str, new: Dungeon, gone: Collection[str] = ()) -> None:
    """`gone` has the paths of things that were removed, lest a like one be taken for them."""
    campaign = act.campaign
    old, site = named(campaign.dungeons, name), named(campaign.sites, name)
    if old == new and not gone:
        return
    if plain(new.name) != plain(name) or new.game != old.game:
        require_new(campaign, new)
    adopt(act, new.rulebook.library)
    rooms = _rooms(old, new)
    changes = Changes(rooms, _ways(old, new, rooms), _people(old.factions, new.factions), gone)
    delve = campaign.delve if campaign.delve and campaign.delve.site == name else None
    for place in (
        *(left.room for left in (*site.left, *campaign.held_in(site))),
        delve.room if delve else None,
    ):
        if place and place not in rooms:
            raise Refusal(f"{old.title_of(place)} cannot go while any of the party is in it.")
    fighting = set(delve.battle.values()) if delve and delve.battle else set()
    reached = _stages_come(old, new, site.adventure.stage)
    now = _remembering(site, old.at_stage(site.adventure.stage), new.at_stage(reached), changes)
    now = replace(now, adventure=replace(site.adventure, stage=reached))
    now = repeopled(act, now, old, new, changes, fighting)
    act.change(
        dungeons=tuple(new if each is old else each for each in campaign.dungeons),
        sites=tuple(now if each is site else each for each in campaign.sites),
        delve=_delving(delve, now, changes) if delve else campaign.delve,
    )
    figures = _people(old.figures, new.figures)
    for first, called in {name: new.name, **changes.factions, **figures}.items():
        # A name that the campaign still has elsewhere keeps its page.
        if first != called and not pages.is_implied(act.campaign, first):
            pages.follow_rename(act, first, called)
    if delve and (new.goal or new.stages):
        adventures.hear_of(act, new.name)


def _rooms(old: Dungeon, new: Dungeon) -> Names:
    pairs = paired(
        old.rooms,
        new.rooms,
        lambda room: (room.id, room.name),
        lambda room: room.name,
        lambda room: room.id,
        lambda room: room.centre and (room.level, room.centre),
        lambda room: repr(replace(room, id="")),
    )
    return {OUTSIDE: OUTSIDE, **{old.rooms[a].id: new.rooms[b].id for a, b in pairs.items()}}


def _ways(old: Dungeon, new: Dungeon, rooms: Names) -> Names:
    was = [replace(p, from_=rooms.get(p.from_, ""), to=rooms.get(p.to, "")) for p in old.passages]
    pairs = paired(was, new.passages, repr, lambda p: frozenset((p.from_, p.to)))
    before, after = list(old.ways), list(new.ways)
    return {before[a]: after[b] for a, b in pairs.items()}


def _people(old: Sequence[Faction | Figure], new: Sequence[Faction | Figure]) -> Names:
    pairs = paired(old, new, lambda each: each.name, lambda each: repr(replace(each, name="")))
    return {old[a].name: new[b].name for a, b in pairs.items()}


def _stages_come(old: Dungeon, new: Dungeon, reached: int) -> int:
    """How many of the new ones have. They must still be the first."""
    pairs = paired(
        old.stages,
        new.stages,
        repr,
        lambda stage: repr(replace(stage, days=1)),
        lambda stage: stage.days,
    )
    come = sorted(now for was, now in pairs.items() if was < reached)
    if come != list(range(len(come))):
        days = new.stages[come[-1]].days
        raise Refusal(f"The stage of day {days} has come already. Put any new one after it.")
    return len(come)


def _marks(key: str, old: Things, new: Things, changes: Changes) -> Names:
    """A thing is itself if it is unchanged, or has its name, or has moved, or is only renamed."""
    was, now = (
        [(room, n, thing) for room, things in each.items() for n, thing in enumerate(things)]
        for each in (old, new)
    )
    was = [each for each in was if path_to("rooms", each[0], key, each[1]) not in changes.gone]
    pairs = paired(
        [(changes.rooms.get(room, ""), n, thing) for room, n, thing in was],
        now,
        lambda each: (each[0], each[2]),
        lambda each: (each[0], each[2].name),
        lambda each: each[2],
        lambda each: (*each[:2], replace(each[2], name="")),
    )
    return {mark_of(*was[a][:2]): mark_of(*now[b][:2]) for a, b in pairs.items()}


def _listed(dungeon: Dungeon, key: str) -> Things:
    return {room.id: vars(room)[key] for room in dungeon.rooms}


def _kept(names: Iterable[str], changed: Names) -> tuple[str, ...]:
    return tuple(changed[name] for name in names if name in changed)


def _rekeyed(by_name: Mapping[str, T], changed: Names) -> dict[str, T]:
    return {changed[name]: each for name, each in by_name.items() if name in changed}


def _taken_as(site: Site, old: Things, new: Things, marks: Names) -> dict[str, str]:
    """The party's sheets keep the name that a thing had when it was taken."""
    was, now = (
        {
            mark_of(room, n): t.name or ""
            for room, things in each.items()
            for n, t in enumerate(things)
        }
        for each in (old, new)
    )
    names = ((now[marks[m]], site.taken_as.get(was[m], was[m])) for m in site.taken if m in marks)
    return {name: first for name, first in names if name != first}


def _remembering(site: Site, old: Dungeon, new: Dungeon, changes: Changes) -> Site:
    rooms, ways, factions, _ = changes
    gate = rooms.get(site.gate or "")
    dropped = tuple(
        replace(d, room=rooms.get(d.room, gate or new.rooms[0].id)) for d in site.dropped
    )
    hoards = [
        {r.id: [*r.treasure, *(d.treasure for d in heap if d.room == r.id)] for r in each.rooms}
        for each, heap in ((old, site.dropped), (new, dropped))
    ]
    treasure = _marks("treasure", hoards[0], hoards[1], changes)
    traps, features, ploys = (
        _marks(key, _listed(old, key), _listed(new, key), changes)
        for key in ("traps", "features", "ploys")
    )
    regards = {
        name: regard
        if regard.rival is None or regard.rival in factions
        else replace(regard, deal=None, owed=0)
        for name, regard in _rekeyed(site.regards, factions).items()
    }
    return replace(
        site,
        name=new.name,
        regards={n: replace(r, rival=factions.get(r.rival or "")) for n, r in regards.items()},
        held={r: factions[f] for r, f in _rekeyed(site.held, rooms).items() if f in factions},
        dropped=dropped,
        gate=gate,
        visited=_kept(site.visited, rooms),
        searched=_kept(site.searched, rooms),
        passages=_kept(site.passages, ways),
        unlocked=tuple(way for way in _kept(site.unlocked, ways) if new.ways[way].locked),
        braved=_kept(site.braved, ways),
        found=_kept(site.found, treasure),
        taken=_kept(site.taken, treasure),
        taken_as=_taken_as(site, hoards[0], hoards[1], treasure),
        sprung=_kept(site.sprung, traps),
        used=_kept(site.used, features),
        seen=_rekeyed(site.seen, rooms),
        stale=_kept(site.stale, rooms),
        left=tuple(replace(left, room=rooms[left.room]) for left in site.left),
        captives=tuple(replace(c, room=rooms[c.room]) for c in site.captives if c.room in rooms),
        learnt=_kept(site.learnt, ploys),
        played=_kept(site.played, ploys),
    )


def _delving(delve: Delve, site: Site, changes: Changes) -> Delve:
    living = {denizen.id for denizen in site.denizens}
    lapsed = delve.question and not living.issuperset(delve.question.about)
    return replace(
        delve,
        site=site.name,
        room=delve.room and changes.rooms[delve.room],
        back=changes.ways.get(delve.back or ""),
        escort=tuple(id for id in delve.escort if id in living),
        question=None if lapsed else delve.question,
        marks={who: changes.ways[way] for who, way in delve.marks.items() if way in changes.ways},
    )
