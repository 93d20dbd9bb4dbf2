"""Brings a dungeon in play up to date with an edit. What has happened there stays happened."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple, TypeVar

from rushlight.campaign.act import Act
from rushlight.campaign.library import adopt
from rushlight.campaign.sites import Delve, Denizen, Site
from rushlight.core.errors import Refusal, plain
from rushlight.core.games import GAMES
from rushlight.core.pairing import paired
from rushlight.core.sides import Combatant, named
from rushlight.delve.expedition import Head, heads_of, require_new
from rushlight.dungeon.model import OUTSIDE, Dungeon, Feature, Trap, Treasure

T = TypeVar("T")
Names = Mapping[str, str]  # old to new, for what is still there


class _Changes(NamedTuple):
    rooms: Names
    ways: Names
    factions: Names


def catch_up(act: Act, name: str, new: Dungeon) -> None:
    campaign = act.campaign
    old, site = named(campaign.dungeons, name), named(campaign.sites, name)
    if old == new:
        return
    if plain(new.name) != plain(name) or new.game != old.game:
        require_new(campaign, new)
    adopt(act, new.rulebook.library)
    rooms = _rooms(old, new)
    changes = _Changes(rooms, _ways(old, new, rooms), _factions(old, new))
    delve = campaign.delve if campaign.delve and campaign.delve.site == name else None
    for place in (*(left.room for left in site.left), delve.room if delve else None):
        if place and place not in rooms:
            raise Refusal(f"{old.title_of(place)} cannot go while any of the party is in it.")
    fighting = set(delve.battle.values()) if delve and delve.battle else set()
    now = _repeopled(act, _remembering(site, old, new, changes), old, new, changes, fighting)
    act.change(
        dungeons=tuple(new if each is old else each for each in campaign.dungeons),
        sites=tuple(now if each is site else each for each in campaign.sites),
        delve=_delving(delve, now, changes) if delve else campaign.delve,
    )


def _rooms(old: Dungeon, new: Dungeon) -> Names:
    pairs = paired(
        old.rooms,
        new.rooms,
        lambda room: room.id,
        lambda room: room.name,
        lambda room: room.centre and (room.level, room.centre),
        lambda room: repr(replace(room, id="")),
    )
    return {OUTSIDE: OUTSIDE, **{old.rooms[a].id: new.rooms[b].id for a, b in pairs.items()}}


def _ways(old: Dungeon, new: Dungeon, rooms: Names) -> Names:
    was = [replace(p, from_=rooms.get(p.from_, ""), to=rooms.get(p.to, "")) for p in old.passages]
    pairs = paired(was, new.passages, repr, lambda p: frozenset((p.from_, p.to)))
    before, after = list(old.ways), list(new.ways)
    return {before[a]: after[b] for a, b in pairs.items()}


def _factions(old: Dungeon, new: Dungeon) -> Names:
    pairs = paired(
        old.factions, new.factions, lambda f: f.name, lambda f: repr(replace(f, name=""))
    )
    return {old.factions[a].name: new.factions[b].name for a, b in pairs.items()}


def _marks(
    old: Mapping[str, Sequence[Trap | Treasure | Feature]],
    new: Mapping[str, Sequence[Trap | Treasure | Feature]],
    rooms: Names,
) -> Names:
    """A thing is itself if it is unchanged, or has its name, or has moved, or has its place."""
    was, now = (
        [(room, n, thing) for room, things in each.items() for n, thing in enumerate(things)]
        for each in (old, new)
    )
    moved = [(rooms.get(room, ""), n, thing) for room, n, thing in was]
    pairs = paired(
        moved,
        now,
        lambda each: (each[0], each[2]),
        lambda each: (each[0], each[2].name),
        lambda each: each[2],
        lambda each: each[:2],
    )
    return {f"{was[a][0]}/{was[a][1]}": f"{now[b][0]}/{now[b][1]}" for a, b in pairs.items()}


def _kept(names: Iterable[str], changed: Names) -> tuple[str, ...]:
    return tuple(changed[name] for name in names if name in changed)


def _rekeyed(by_name: Mapping[str, T], changed: Names) -> dict[str, T]:
    return {changed[name]: each for name, each in by_name.items() if name in changed}


def _remembering(site: Site, old: Dungeon, new: Dungeon, changes: _Changes) -> Site:
    rooms, ways, factions = changes
    gate = rooms.get(site.gate or "")
    dropped = tuple(
        replace(d, room=rooms.get(d.room, gate or new.rooms[0].id)) for d in site.dropped
    )
    hoards = [
        {r.id: [*r.treasure, *(d.treasure for d in heap if d.room == r.id)] for r in each.rooms}
        for each, heap in ((old, site.dropped), (new, dropped))
    ]
    treasure = _marks(hoards[0], hoards[1], rooms)
    traps = _marks({r.id: r.traps for r in old.rooms}, {r.id: r.traps for r in new.rooms}, rooms)
    features = _marks(
        {r.id: r.features for r in old.rooms}, {r.id: r.features for r in new.rooms}, rooms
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
        unlocked=_kept(site.unlocked, ways),
        braved=_kept(site.braved, ways),
        found=_kept(site.found, treasure),
        taken=_kept(site.taken, treasure),
        sprung=_kept(site.sprung, traps),
        used=_kept(site.used, features),
        seen=_rekeyed(site.seen, rooms),
        stale=_kept(site.stale, rooms),
        left=tuple(replace(left, room=rooms[left.room]) for left in site.left),
    )


def _repeopled(
    act: Act, site: Site, old: Dungeon, new: Dungeon, changes: _Changes, fighting: set[int]
) -> Site:
    """Where a room has fewer than it had, those who go are the slain first."""
    rooms, _, factions = changes
    was, now = (list(heads_of(act.campaign, each)) for each in (old, new))
    ids = (
        [id for room in old.rooms for id in site.heads[room.id]] if site.heads else range(len(was))
    )
    living = {denizen.id: denizen for denizen in site.denizens}
    # A foe who was brought into a fight may have been given the id of one of the slain.
    alive = {
        id
        for id, h in zip(ids, was, strict=True)
        if id in living and living[id].combatant.name == h.combatant.name
    }
    before = sorted(
        (
            (id, Head(rooms.get(head.room, ""), head.combatant, factions.get(head.faction or "")))
            for id, head in zip(ids, was, strict=True)
        ),
        key=lambda pair: (pair[0] not in fighting, pair[0] not in alive),
    )
    pairs = paired(
        [head for _, head in before],
        now,
        lambda head: head,
        lambda head: (head.room, head.combatant.name),
        lambda head: head.combatant,
        lambda head: (head.room, replace(head.combatant, name="")),
    )
    denizens = {
        id: replace(
            d,
            faction=factions.get(d.faction or ""),
            room=rooms.get(d.room, rooms.get(d.home, "")),
            home=rooms.get(d.home, rooms.get(d.room, "")),
        )
        for id, d in living.items()
    }
    for n, (id, head) in enumerate(before):
        if id in fighting and (n not in pairs or head != now[pairs[n]]):
            raise Refusal(
                f"{head.combatant.name} is in the fight. Change that there, or afterwards."
            )
        if id in alive and n in pairs:
            denizens[id] = _changed(act, denizens[id], head, now[pairs[n]])
        elif id in alive:
            del denizens[id]
    fresh = count(max([-1, *ids, *living, *fighting]) + 1)
    known = {b: before[a][0] for a, b in pairs.items()}
    heads: dict[str, list[int]] = {room.id: [] for room in new.rooms}
    for n, head in enumerate(now):
        if n not in known:
            known[n] = next(fresh)
            denizens[known[n]] = head.born(known[n])
        heads[head.room].append(known[n])
    return replace(
        site,
        denizens=tuple(denizen for denizen in denizens.values() if denizen.room),
        heads={room: tuple(own) for room, own in heads.items()},
    )


def _changed(act: Act, denizen: Denizen, was: Head, now: Head) -> Denizen:
    """They keep their wounds."""
    if was.room != now.room or not denizen.room:
        denizen = replace(denizen, room=now.room, home=now.room, guard=False)
    if was.faction != now.faction:
        denizen = replace(denizen, faction=now.faction)
    if was.combatant == now.combatant:
        return denizen
    wounds = min(denizen.max_hp - denizen.combatant.hp, now.combatant.max_hp - 1)
    body: Combatant = now.combatant.with_wounds(wounds)
    body = GAMES[act.campaign.game].delve_rules.woken(body) if denizen.alert else body
    return replace(denizen, combatant=body, max_hp=body.max_hp)


def _delving(delve: Delve, site: Site, changes: _Changes) -> Delve:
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
