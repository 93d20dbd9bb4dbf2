"""After an edit, which residents are the same ones, and so are slain or wounded still."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count, groupby
from typing import NamedTuple

from rushlight.campaign.act import Act
from rushlight.campaign.heads import Head, heads_of
from rushlight.campaign.sites import Denizen, Site
from rushlight.core.errors import Refusal
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.pairing import paired
from rushlight.core.sides import Combatant
from rushlight.dungeon.edits import path_to
from rushlight.dungeon.model import Dungeon

Names = Mapping[str, str]  # old to new, for what is still there


class Changes(NamedTuple):
    rooms: Names
    ways: Names
    factions: Names
    gone: Collection[str]  # paths


class _Band(NamedTuple):
    """One entry among a room's residents."""

    head: Head
    places: list[int]  # in the list of all the dungeon's heads


def _bands(heads: Sequence[Head]) -> list[_Band]:
    runs = groupby(range(len(heads)), heads.__getitem__)
    return [_Band(head, list(places)) for head, places in runs]


def _same_heads(
    was: list[_Band], now: list[_Band], first: Collection[int]
) -> Iterator[tuple[int, int]]:
    """Where a band has fewer than it had, those who stay are these `first`."""
    pairs = paired(
        was,
        now,
        lambda band: (band.head.room, band.head.combatant, len(band.places)),
        lambda band: (band.head.room, band.head.entry, band.head.combatant.name),
        lambda band: (band.head.room, band.head.combatant.name),
        lambda band: (band.head.room, replace(band.head.combatant, name="")),
        lambda band: band.head.combatant,
    )
    for a, b in pairs.items():
        yield from zip(
            sorted(was[a].places, key=lambda n: n not in first), now[b].places, strict=False
        )


def repeopled(
    act: Act, site: Site, old: Dungeon, new: Dungeon, changes: Changes, fighting: set[int]
) -> Site:
    rooms, _, factions, gone = changes
    written, now = (list(heads_of(act.campaign, each)) for each in (old, new))
    ids = [id for r in old.rooms for id in site.heads[r.id]] if site.heads else range(len(written))
    was = [
        h._replace(room=rooms.get(h.room, ""), faction=factions.get(h.faction or ""))
        for h in written
    ]
    denizens = {
        d.id: replace(
            d,
            faction=factions.get(d.faction or ""),
            room=rooms.get(d.room, rooms.get(d.home, "")),
            home=rooms.get(d.home, rooms.get(d.room, "")),
        )
        for d in site.denizens
    }
    fresh = count(max([-1, *ids, *denizens, *fighting]) + 1)
    # A foe who was brought into a fight may have been given the id of one of the slain.
    names = {id: denizen.combatant.name for id, denizen in denizens.items()}
    alive = {n for n, id in enumerate(ids) if names.get(id) == was[n].combatant.name}
    bands = [
        _Band(was[places[0]], places)
        for head, places in _bands(written)
        if path_to("rooms", head.room, "residents", head.entry) not in gone
    ]
    same = dict(_same_heads(bands, _bands(now), alive))
    for n in sorted(alive):
        if ids[n] in fighting and (n not in same or was[n].combatant != now[same[n]].combatant):
            raise Refusal(f"{names[ids[n]]} is in the fight. Change that there, or afterwards.")
        if n in same:
            denizens[ids[n]] = _changed(act, denizens[ids[n]], was[n], now[same[n]])
        else:
            del denizens[ids[n]]
    known = {b: ids[a] for a, b in same.items()}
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
