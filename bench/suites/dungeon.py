"""Generating a dungeon, and checking, mending and drawing a very large one."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from statistics import fmean

from bench.prose import repeated
from bench.report import Disagreement, Section, duration
from bench.timing import Job, measure
from rushlight import load_party
from rushlight.core import limits
from rushlight.dungeon.checks import check
from rushlight.dungeon.generator import Setting, generate
from rushlight.dungeon.generator.premise import fresh_seed
from rushlight.dungeon.model import OUTSIDE, Dungeon, Passage, Room
from rushlight.dungeon.repair import repaired
from rushlight.dungeon.writing import dungeon_toml
from rushlight.files.examples import example
from rushlight.render.maps import dungeon_svg

WIDTH, ROOMS, IMPORTANT = 20, 300, 10
SAMPLED = 200  # dungeons


def warren() -> Dungeon:
    """A grid with one entrance. Each room joins its west or north neighbour, and a few both."""
    rng = random.Random(1)
    important = rng.sample(range(1, ROOMS), IMPORTANT)
    rooms, passages = [], [Passage(OUTSIDE, "0")]
    for n in range(ROOMS):
        y, x = divmod(n, WIDTH)
        rooms.append(Room(str(n), important=n in important, x=6 * x, y=6 * y))
        near = [other for other, there in ((n - 1, x), (n - WIDTH, y)) if there]
        joined = rng.sample(near, min(len(near), 1 + (rng.random() < 0.2)))
        passages += [Passage(str(other), str(n)) for other in joined]
    return Dungeon("Warren", rooms=tuple(rooms), passages=tuple(passages))


def generating(party: str | None) -> Callable[[], Dungeon]:
    return partial(generate, 30, seed=1, party=load_party(example(party)) if party else None)


def checking(dungeon: Dungeon) -> Callable[[], Dungeon]:
    def work() -> Dungeon:
        check(dungeon)
        return dungeon

    return work


def fixing(dungeon: Dungeon) -> Callable[[], Dungeon]:
    return partial(repaired, dungeon)


def tangle(placed: bool) -> Dungeon:
    """As many rooms and passages as there can be, joined at random."""
    rng, ids = random.Random(1), [str(n) for n in range(limits.ROOMS)]
    rooms = (
        Room(id, x=n % 32 * 6, y=n // 32 * 6) if placed else Room(id) for n, id in enumerate(ids)
    )
    passages = (Passage(*rng.sample(ids, 2)) for _ in range(limits.PASSAGES - 1))
    return Dungeon("Tangle", rooms=tuple(rooms), passages=(Passage(OUTSIDE, "0"), *passages))


def drawing(placed: bool) -> Callable[[], str]:
    return partial(dungeon_svg, tangle(placed))


def all_important() -> Dungeon:
    dungeon = warren()
    return replace(dungeon, rooms=tuple(replace(room, important=True) for room in dungeon.rooms))


def longest_wait(job: Job, argument: object) -> list[str]:
    return [duration(measure(job, argument).seconds)]


def row(job: Job, argument: object) -> list[str]:
    timing = measure(job, argument)
    if not check(timing.answer).ok:
        raise Disagreement("the dungeon does not pass its check")
    return [duration(timing.seconds)]


def repetition(rooms: int) -> list[str]:
    rng = random.Random(0)
    drawn = [rng.randrange(10**6) for _ in range(SAMPLED)]
    runs = ([generate(rooms, seed=seed) for seed in each] for each in (range(SAMPLED), drawn))
    shares, own = [repeated(run) for run in runs], []
    for start in range(0, SAMPLED, 5):  # five to a campaign, as Prepare generates them
        dungeons, told = [], ""
        for seed in drawn[start : start + 5]:
            made = generate(rooms, seed=fresh_seed(seed, told), setting=Setting(told=told))
            dungeons, told = [*dungeons, made], told + dungeon_toml(made)
        own.append(repeated(dungeons, first=1))
    return [f"{share:.1%}" for share in (*shares, fmean(own))]


def sections() -> list[Section]:
    rows = {
        "30 rooms generated": lambda: row(generating, None),
        "30 rooms generated for the four-orcs party": lambda: row(generating, "four-orcs"),
        f"{ROOMS} rooms checked": lambda: row(checking, repaired(warren())),
        f"{ROOMS} rooms fixed": lambda: row(fixing, warren()),
        f"{ROOMS} important rooms fixed": lambda: longest_wait(fixing, all_important()),
        "the largest tangle drawn as a plan": lambda: longest_wait(drawing, True),
        "the largest tangle drawn as a flowchart": lambda: longest_wait(drawing, False),
    }
    sizes = {f"{rooms} rooms, repeated sentences": partial(repetition, rooms) for rooms in (12, 30)}
    columns = ("dungeons", "seeds in a row", "random seeds", "in one campaign")
    return [Section("Dungeons", ("work", "time"), rows), Section("Repetition", columns, sizes)]
