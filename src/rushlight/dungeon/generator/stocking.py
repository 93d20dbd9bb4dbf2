"""Fills the blanks of a dungeon: first its rooms, then who is in them, then their story."""

from itertools import cycle
from random import Random

from rushlight.core.frozen import replace
from rushlight.core.progress import watched
from rushlight.dungeon.generator import plot
from rushlight.dungeon.generator.premise import Premise
from rushlight.dungeon.generator.rooms import Furnisher, described
from rushlight.dungeon.generator.secrets import with_clues, with_ploys
from rushlight.dungeon.generator.story import Story
from rushlight.dungeon.generator.tables import Beast
from rushlight.dungeon.generator.teller import Teller
from rushlight.dungeon.generator.territory import Holding, Territories
from rushlight.dungeon.matchmaking import PLAIN, Band, Grade, Matchmaker, Style
from rushlight.dungeon.model import Dungeon, Resident, Room
from rushlight.solver.budget import Progress, part_of

_GUARDED = 0.55  # of a territory's rooms, besides the lair
_ROOMY = 12


def stocked(
    dungeon: Dungeon, premise: Premise, matchmaker: Matchmaker, teller: Teller, progress: Progress
) -> Dungeon:
    land, written = Territories(dungeon, matchmaker, teller), dungeon.by_id
    land.settle()
    rooms = described(dungeon, premise.place, land.prize, teller, written)
    grades = _garrison(rooms, land, matchmaker, teller, progress)
    dungeon = replace(dungeon, rooms=tuple(rooms.values()))
    story = Story(dungeon, premise.place, land, teller)
    furnisher = Furnisher(story, grades, matchmaker)
    furnished = (furnisher.furnished(room, written[room.id]) for room in dungeon.rooms)
    dungeon = with_ploys(story.told(replace(dungeon, rooms=tuple(furnished))), story, grades)
    if story.tells_the_problem and not dungeon.goal:
        dungeon = plot.with_a_goal(dungeon, story, premise, furnisher)
    dungeon = plot.with_a_hook(
        dungeon, teller, teller.one_of(premise.place.rumours, name=dungeon.name)
    )
    if not (dungeon.pressure or dungeon.stages):
        dungeon = replace(dungeon, stages=tuple(plot.stages(dungeon, story, furnisher, matchmaker)))
    return with_clues(dungeon, teller, written.keys() - land.described)


def _garrison(
    rooms: dict[str, Room],
    land: Territories,
    matchmaker: Matchmaker,
    teller: Teller,
    progress: Progress,
) -> dict[str, Grade]:
    """Gives the `rooms` their factions and residents. Posts take the styles in turn."""
    grades: dict[str, Grade] = {}
    rng, holdings = teller.rng, (*land.peoples, *land.beasts)
    styles = cycle(rng.sample(matchmaker.styles(), len(matchmaker.styles())))
    caster = rng.choice(land.peoples[:2])
    for n, holding in enumerate(holdings):
        for room in holding.rooms:
            rooms[room] = replace(rooms[room], faction=holding.who.name)
        posts = list(_posts(holding, rooms, land, rng).items())
        for room, grade in watched(
            posts, part_of(progress, n / len(holdings), (n + 1) / len(holdings))
        ):
            if isinstance(holding.who, Beast) or not holding.is_new:
                style = PLAIN
            elif room != holding.rooms[0]:
                style = next(styles)
            else:
                style = matchmaker.leadership(teller.line("spell")) if holding is caster else PLAIN
            band, was = _band(holding, room, grade, style, matchmaker, rng), rooms[room]
            sign = teller.line(style.sign) if style.sign and room not in land.described else ""
            rooms[room] = replace(
                was,
                residents=tuple(map(Resident, band)),
                description=f"{was.description} {sign}".strip(),
                **style.ground,
            )
            grades[room] = grade
    return grades


def _posts(
    holding: Holding, rooms: dict[str, Room], land: Territories, rng: Random
) -> dict[str, Grade]:
    """Which rooms get residents. The prize is the worst fight, and the doorsteps are easy."""
    vacant = [r for r in holding.rooms if r not in land.spoken_for]
    vacant = [r for r in vacant if rooms[r].shape != "junction"]
    if not vacant:
        return {}
    beast = isinstance(holding.who, Beast)
    posts: dict[str, Grade] = {}
    if vacant[0] == holding.rooms[0]:
        lair = vacant.pop(0)
        posts[lair] = "deadly" if lair == land.prize else _lair_grade(holding, land, len(rooms))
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


def _band(
    holding: Holding, room: str, grade: Grade, style: Style, matchmaker: Matchmaker, rng: Random
) -> Band:
    who = holding.who
    if isinstance(who, Beast):
        return matchmaker.band(who.body, grade, most=who.most)
    if holding.is_new and room == holding.rooms[0]:
        return matchmaker.band(who.body, grade, holding.leader, style=style)
    (entry,) = matchmaker.band(who.body, grade, style=style)
    if grade == "easy" and entry.get("count", 1) > 2:
        entry = {**entry, "count": entry["count"] - rng.randrange(2)}
    drowsy = grade == "easy" and style is PLAIN and rng.random() < 0.5
    return ({**entry, **matchmaker.ASLEEP} if drowsy else entry,)
