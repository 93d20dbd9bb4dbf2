"""Hangs the doors of a new dungeon, locks a few, and leaves their keys on the near side."""

from random import Random

from rushlight.core.frozen import replace
from rushlight.dungeon.generator.tables import TABLES
from rushlight.dungeon.generator.teller import Teller
from rushlight.dungeon.model import OUTSIDE, Door, Dungeon, Passage, Treasure

_BUILT: tuple[Door, ...] = (*("door",) * 5, "arch", "arch", "none", "portcullis")
_NATURAL: tuple[Door, ...] = (*("none",) * 4, "arch", "door")
_ROOMS_TO_A_LOCK = 8
_MOST_LOCKS = 16
_FARTHEST_KEY = 6  # rooms before its door


def with_doors(dungeon: Dungeon, teller: Teller) -> Dungeon:
    """The rooms must be in walking order, where each but the first adjoins an earlier one."""
    rng, keys = teller.rng, TABLES.lines["key"]
    passages = [_hung(dungeon, passage, rng) for passage in dungeon.passages]
    lockable = [n for n, p in enumerate(passages) if p.door in ("door", "portcullis")]
    locks = min(len(dungeon.rooms) // _ROOMS_TO_A_LOCK, len(lockable), _MOST_LOCKS)
    for n, key in zip(rng.sample(lockable, locks), teller.deck(keys), strict=False):
        passages[n] = replace(passages[n], locked=True, key=key)
        # The walk comes to these rooms before the door, so no key can be behind its own lock.
        near = min(dungeon.numbers[passages[n].from_], dungeon.numbers[passages[n].to])
        level = dungeon.by_id[passages[n].to].level
        before = [room for room in dungeon.rooms[:near] if room.level == level][-_FARTHEST_KEY:]
        room = rng.choice(before[:-1] or before)
        found = Treasure(key, text=teller.line("key_place"))
        dungeon = dungeon.with_room(replace(room, treasure=(*room.treasure, found)))
    return replace(dungeon, passages=tuple(passages))


def _hung(dungeon: Dungeon, passage: Passage, rng: Random) -> Passage:
    """Entrances, hidden ways and stairs are left as their words and their ends have them."""
    usual = dungeon.door_of(passage)
    if usual == "stairs" or passage.hidden or passage.from_ == OUTSIDE:
        return passage
    if passage.dangerous:
        return replace(passage, door="none")
    return replace(passage, door=rng.choice(_BUILT if usual == "door" else _NATURAL))
