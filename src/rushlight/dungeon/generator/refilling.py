"""Fills single rooms of a dungeon whose story is told, with those who live there already."""

from collections.abc import Sequence
from random import Random

from rushlight.core.frozen import replace
from rushlight.dungeon.generator.rooms import Furnisher, described, is_nameless
from rushlight.dungeon.generator.secrets import with_clues
from rushlight.dungeon.generator.story import Story, faction_of_beasts
from rushlight.dungeon.generator.tables import place_like
from rushlight.dungeon.generator.teller import Teller
from rushlight.dungeon.generator.territory import Territories
from rushlight.dungeon.matchmaking import Grade, Matchmaker
from rushlight.dungeon.model import Dungeon, Resident, Room, fits
from rushlight.dungeon.reading import combatants_of

_GRADES: tuple[Grade | None, ...] = (None, None, "easy", "easy", "risky")


def is_empty(room: Room) -> bool:
    return room.shape != "junction" and not room.description and not any(_contents(room))


def rerolled(dungeon: Dungeon, old: Room, matchmaker: Matchmaker, teller: Teller) -> Dungeon:
    """It is rolled until it holds something new, since that is what was asked for."""
    land = Territories(dungeon, matchmaker, teller)
    land.spoken_for.discard(old.id)
    room = _emptied(dungeon, old)
    room = replace(room, shape="square") if old.shape == "junction" else room  # those get nothing
    while True:
        filled = refilled(dungeon, [room], land, matchmaker, teller)
        new = filled.by_id[old.id]
        if _contents(new) not in (_contents(old), _contents(room)):
            return filled.with_room(replace(new, shape=old.shape))


def _contents(room: Room) -> tuple[object, ...]:
    return room.residents, room.traps, room.treasure, room.features


def _emptied(dungeon: Dungeon, room: Room) -> Room:
    """What the rest counts on stays: keys, wants, figures, the prize and known names."""
    figures = dungeon.notables
    keys = [passage.key for passage in dungeon.passages if passage.key]
    keys += [dungeon.goal.target, *(want for each in dungeon.factions for want in each.wants)]
    known = {each for faction in dungeon.factions for each in faction.knows}
    known |= {p.from_ for p in dungeon.passages if p.hidden and p.to in known}
    if not (room.important or room.id in known or room.id in [f.room for f in dungeon.figures]):
        name = None if is_nameless(room.id) else room.name  # an id like `kitchen` says what it is
        room = replace(room, name=name, description="", light="dark")
        room = replace(room, cover=False, noisy=False, draught=False)
    return replace(
        room,
        secret="",
        clue="",
        ploys=(),
        range="melee",
        hold=0,
        traps=(),
        features=(),
        residents=tuple(r for r in room.residents if combatants_of(dungeon, r)[0].name in figures),
        treasure=tuple(
            each
            for each in room.treasure
            if (room.important and each.name) or any(fits(each.name, key) for key in keys)
        ),
    )


def refilled(
    dungeon: Dungeon,
    rooms: Sequence[Room],
    land: Territories,
    matchmaker: Matchmaker,
    teller: Teller,
) -> Dungeon:
    """These rooms take the place of their namesakes, and gain what they lack."""
    grades: dict[str, Grade] = {}
    rng = teller.rng
    for room in rooms:
        grade = "deadly" if room.important else rng.choice(_GRADES)
        dungeon = dungeon.with_room(room)
        if grade and room.id not in land.spoken_for:
            dungeon = _guarded(dungeon, room, grade, land, matchmaker, rng)
        if grade and dungeon.by_id[room.id].residents:
            grades[room.id] = grade
    place, ids = place_like(dungeon.name), [room.id for room in rooms]
    named = described(dungeon, place, land.prize, teller, ids)
    dungeon = replace(dungeon, rooms=tuple(named.values()))
    story = Story(dungeon, place, land, teller)
    story.tells_the_problem = False
    furnisher = Furnisher(story, grades, matchmaker)
    for room in rooms:
        bare = replace(room, residents=(), treasure=())
        new = furnisher.furnished(replace(named[room.id], treasure=()), bare)
        dungeon = dungeon.with_room(replace(new, treasure=(*room.treasure, *new.treasure)))
    return with_clues(dungeon, teller, ids)


def _guarded(
    dungeon: Dungeon,
    room: Room,
    grade: Grade,
    land: Territories,
    matchmaker: Matchmaker,
    rng: Random,
) -> Dungeon:
    """By whoever holds it or a room next door, or else by any faction, or else by a new beast."""
    next_door = [land.holder[each] for each in land.graph[room.id] if each in land.holder]
    if names := next_door or [faction.name for faction in dungeon.factions]:
        name = room.faction or rng.choice(names)
        band = matchmaker.band(land.body_of(name), grade)
    else:
        beast = land.new_beasts(1)[0]
        name, band = beast.name, matchmaker.band(beast.body, grade, most=beast.most)
        dungeon = replace(dungeon, factions=(faction_of_beasts(beast),)) if band else dungeon
    residents = (*room.residents, *map(Resident, band))
    return dungeon.with_room(replace(room, faction=name, residents=residents)) if band else dungeon
