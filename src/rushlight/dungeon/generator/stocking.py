"""Fills the blanks of a dungeon: first its rooms, then who is in them, then their story."""

from dataclasses import replace
from itertools import cycle
from random import Random

from rushlight.core.progress import watched
from rushlight.dungeon.game_rules import Band, Grade, Matchmaker
from rushlight.dungeon.generator.rooms import Furnisher, described
from rushlight.dungeon.generator.story import Story
from rushlight.dungeon.generator.tables import Beast, People, Place
from rushlight.dungeon.generator.territory import Holding, Territories
from rushlight.dungeon.model import Dungeon, Resident, Room
from rushlight.solver.budget import Progress, part_of

_GUARDED = 0.55  # of a territory's rooms, besides the lair
_ROOMY = 12


def stocked(
    dungeon: Dungeon,
    place: Place,
    peoples: list[People],
    matchmaker: Matchmaker,
    rng: Random,
    progress: Progress,
) -> Dungeon:
    land = Territories(dungeon, matchmaker, rng)
    land.settle(peoples)
    written = dungeon.by_id
    rooms = described(dungeon, place, land.prize, rng, written)
    grades: dict[str, Grade] = {}
    holdings = (*land.peoples, *land.beasts)
    for n, holding in enumerate(holdings):
        for room in holding.rooms:
            rooms[room] = replace(rooms[room], faction=holding.who.name)
        posts = list(_posts(holding, written, land, rng).items())
        for room, grade in watched(
            posts, part_of(progress, n / len(holdings), (n + 1) / len(holdings))
        ):
            band = _band(holding, room, grade, matchmaker, rng)
            rooms[room] = replace(rooms[room], residents=tuple(map(Resident, band)))
            grades[room] = grade
    dungeon = replace(dungeon, rooms=tuple(rooms.values()))
    story = Story(dungeon, place, land, rng)
    furnisher = Furnisher(story, grades, matchmaker, rng)
    furnished = (furnisher.furnished(room, written[room.id]) for room in dungeon.rooms)
    return story.told(replace(dungeon, rooms=tuple(furnished)))


def _posts(
    holding: Holding, written: dict[str, Room], land: Territories, rng: Random
) -> dict[str, Grade]:
    """Which rooms get residents. The prize is the worst fight, and the doorsteps are easy."""
    vacant = [r for r in holding.rooms if r not in land.spoken_for]
    vacant = [r for r in vacant if written[r].shape != "junction"]
    if not vacant:
        return {}
    beast = isinstance(holding.who, Beast)
    posts: dict[str, Grade] = {}
    if vacant[0] == holding.rooms[0]:
        lair = vacant.pop(0)
        posts[lair] = "deadly" if lair == land.prize else _lair_grade(holding, land, len(written))
    manned = sum(room in land.spoken_for for room in holding.rooms[1:])
    wanted = 0 if beast else max(round((len(vacant) + manned) * _GUARDED) - manned, 0)
    turns: tuple[Grade, ...] = ("easy", "easy", "risky")
    for room, grade in zip(rng.sample(vacant, wanted), cycle(turns)):
        posts[room] = "deadly" if room == land.prize else grade
        if land.depth.get(room) == 1 and room != land.prize:
            posts[room] = "easy"
    return posts


def _lair_grade(holding: Holding, land: Territories, rooms: int) -> Grade:
    """The first beast is to be used and not fought, unless no other room could be the easy one."""
    if land.beasts and holding is land.beasts[0]:
        return "deadly" if rooms >= _ROOMY else "easy"
    return "risky"


def _band(holding: Holding, room: str, grade: Grade, matchmaker: Matchmaker, rng: Random) -> Band:
    who = holding.who
    if isinstance(who, Beast):
        return matchmaker.band(who.body, grade, most=who.most)
    if holding.is_new and room == holding.rooms[0]:
        return matchmaker.band(who.body, grade, holding.leader)
    (entry,) = matchmaker.band(who.body, grade)
    if grade == "easy" and entry.get("count", 1) > 2:
        entry = {**entry, "count": entry["count"] - rng.randrange(2)}
    return ({**entry, "asleep": True} if grade == "easy" and rng.random() < 0.15 else entry,)
