"""What the players may know of a dungeon."""

from collections.abc import Collection

from rushlight.dungeon.model import OUTSIDE, Dungeon, Passage, Room


def openly_reached(dungeon: Dungeon, here: str | None = None) -> set[str]:
    """From outside, or from the room that the party is in."""
    from rushlight.dungeon.ways import Network  # NetworkX is slow to load

    passages = [passage for passage in dungeon.passages if not passage.hidden]
    reached = Network([*passages, Passage(OUTSIDE, here)] if here else passages).reachable()
    # A bare corridor that ends at a hidden door would point to it.
    ends = [end for p in dungeon.passages if p.hidden for end in (p.from_, p.to)]
    for end in ends:
        if end in reached and end not in (here, OUTSIDE) and dungeon.by_id[end].is_bare_junction:
            near = {p.beyond(end) for p in passages if end in (p.from_, p.to)}
            if len(near := near & {OUTSIDE, *reached}) == 1:
                reached.remove(end)
                ends += near
    return reached


def as_players_see(
    dungeon: Dungeon, rooms: Collection[str] | None = None, passages: Collection[int] | None = None
) -> Dungeon:
    """A copy of only the fields named here, so that a new field is secret until it is added.

    `rooms` are ids, by default those that open passages reach. `passages` are places in the
    dungeon's list, by default the open ones; a hidden one among them has been found, and shows
    as any other. A passage is left out unless both its ends are known.
    """
    known = {OUTSIDE, *(openly_reached(dungeon) if rooms is None else rooms)}
    return Dungeon(
        name=dungeon.name,
        game=dungeon.game,
        rooms=tuple(_seen(room) for room in dungeon.rooms if room.id in known),
        passages=tuple(
            Passage(p.from_, p.to, one_way=p.one_way, path=p.path, door=dungeon.door_of(p))
            for n, p in enumerate(dungeon.passages)
            if (not p.hidden if passages is None else n in passages) and {p.from_, p.to} <= known
        ),
    )


def _seen(room: Room) -> Room:
    return Room(
        room.id,
        room.name,
        description=room.description,
        x=room.x,
        y=room.y,
        w=room.w,
        h=room.h,
        shape=room.shape,
        level=room.level,
    )
