"""Small dungeons, and rule 34 by brute force."""

import random
from dataclasses import replace
from itertools import combinations

from support import DATA

from rushlight.dungeon.model import Dungeon, Passage, Room, Treasure
from rushlight.dungeon.reading import dungeon_document, dungeon_in

MILL = DATA / "dungeons" / "mill.toml"
BARE = """\
# My barrow
name = "Barrow" # working title

[[rooms]]
id = "porch"

# The big one
[[rooms]]
id = "hall"

[[rooms]]
id = "well"

[[rooms]]
id = "crypt"

[[rooms]]
id = "tomb"
important = true # the crown

[[passages]]
from = "outside"
to = "porch"
""" + "".join(
    f'\n[[passages]]\nfrom = "{a}"\nto = "{b}"\n'
    for a, b in (("porch", "hall"), ("hall", "well"), ("hall", "crypt"), ("crypt", "tomb"))
)


def dungeon_of(text):
    return dungeon_in(dungeon_document(text, "dungeon.toml"))


def chart(passages, **more):
    """From words such as `outside-a a>b? b-goal!`: > is one way, ? hidden and ! dangerous."""
    dug = [
        Passage(*w.strip("?!").replace(">", "-").split("-"), "?" in w, "!" in w, ">" in w)
        for w in passages.split()
    ]
    ids = sorted({end for p in dug for end in (p.from_, p.to)} - {"outside"})
    rooms = tuple(Room(each, important=each == "goal") for each in ids)
    return Dungeon("Chart", rooms=rooms, passages=tuple(dug), **more)


def random_dungeon(seed, most_rooms=5, most_passages=13):
    rng = random.Random(seed)
    ids = [f"r{n}" for n in range(rng.randint(1, most_rooms))]
    passages = tuple(
        Passage(
            *rng.sample(["outside", *ids], 2),
            hidden=rng.random() < 0.07,
            dangerous=rng.random() < 0.07,
            one_way=rng.random() < 0.3,
        )
        for _ in range(rng.randint(0, most_passages))
    )
    rooms = tuple(Room(each, important=each == "r0" or rng.random() < 0.2) for each in ids)
    return Dungeon("Random", rooms=rooms, passages=passages)


def every_route(passages, goal, rooms=("outside",), taken=frozenset()):
    """Each as its set of passages."""
    if rooms[-1] == goal:
        yield taken
        return
    for n, p in enumerate(passages):
        for a, b in [(p.from_, p.to)] + [(p.to, p.from_)] * (not p.one_way):
            if a == rooms[-1] and b not in rooms:
                yield from every_route(passages, goal, (*rooms, b), taken | {n})


def most_apart(routes):
    return max(
        (
            1 + most_apart([other for other in routes[:n] if not other & route])
            for n, route in enumerate(routes)
        ),
        default=0,
    )


def three_with_a_tricky_one(passages, routes):
    return any(
        not (a & b or a & c or b & c)
        for a in routes
        if any(passages[n].hidden or passages[n].dangerous for n in a)
        for b, c in combinations(routes, 2)
    )


def with_random_locks(dungeon, seed):
    """Four kinds of key, each of which lies in up to two rooms."""
    rng, keys = random.Random(seed), ["tin key", "bone key", "iron key", "glass key"]
    passages = tuple(
        replace(p, locked=True, key=rng.choice([*keys, ""])) if rng.random() < 0.6 else p
        for p in dungeon.passages
    )
    for key in keys:
        for _ in range(rng.choice((0, 1, 1, 1, 2))):
            room = rng.choice(dungeon.rooms)
            treasure = (*room.treasure, Treasure(key.title()))
            dungeon = dungeon.with_room(replace(room, treasure=treasure))
    return replace(dungeon, passages=passages)
