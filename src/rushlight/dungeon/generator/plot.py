"""Why the party comes: the goal with its patron and its hook, and the stages of its clock."""

from collections.abc import Iterator
from typing import Literal

from rushlight.core.frozen import replace
from rushlight.dungeon.generator.premise import Premise
from rushlight.dungeon.generator.rooms import Furnisher
from rushlight.dungeon.generator.story import Story
from rushlight.dungeon.generator.tables import TABLES, Place
from rushlight.dungeon.generator.teller import Teller
from rushlight.dungeon.matchmaking import Matchmaker
from rushlight.dungeon.model import Dungeon, Figure, Goal, Hook, Resident, Stage, Treasure

_STYLES: tuple[Literal["given", "players", "unplaced"], ...] = (
    "given",
    "given",
    "players",
    "unplaced",
)
_DAYS = (9, 14)
_REWARD = (16, 22)  # gold for each character, which is more than the prize would sell for


def with_a_goal(dungeon: Dungeon, story: Story, premise: Premise, furnisher: Furnisher) -> Dungeon:
    """A plot needs a new people with its chief at the heart. Without one, it is a plain fetch."""
    teller, land, patron = story.teller, story.land, premise.patron
    us, them = land.peoples[:2]
    fits = us.is_new and us.rooms[:1] == [land.prize] and bool(them.rooms)
    kind, ward = premise.kind if fits else "fetch", next(teller.deck(TABLES.wards))
    teller.names |= story.sides(us) | {"patron": patron.name, "ward": ward.name}
    home = teller.say("Lives in {town}.")
    figures = [Figure(patron.name, motive=patron.text, resources=home)]
    if kind in ("rescue", "escort"):
        held = land.prize if kind == "rescue" else None
        figures.append(Figure(ward.name, room=held, motive=ward.text, resources=home))
    targets = {"fetch": story.prize.name, "rescue": ward.name, "escort": ward.name, "peace": ""}
    goal = Goal(
        kind,
        targets.get(kind, us.leader),
        room=land.prize if kind in ("rescue", "escort", "rite") else None,
        between=(us.who.name, them.who.name) if kind == "peace" else (),
        patron=patron.name,
        reward=(Treasure(value=furnisher.gold(_REWARD)), next(furnisher.finds)),
        days=teller.rng.randint(*_DAYS),
    )
    dungeon = replace(dungeon, goal=goal, figures=(*dungeon.figures, *figures))
    if not fits:
        return with_a_hook(dungeon, teller, teller.say("{Patron} wants {prize} brought home."))
    plot = next(teller.deck([plot for plot in TABLES.plots if plot.kind == kind]))
    problem, ask, won, lost, answer = map(
        teller.say, (plot.problem, plot.ask, plot.won, plot.lost, plot.answer)
    )
    aside = teller.say(story.prize.problem)
    dungeon = replace(
        dungeon,
        goal=replace(goal, won=won, lost=lost),
        problem=f"{problem} {story.quarrel}".strip() if problem else dungeon.problem,
        secret=" ".join(filter(None, [answer, problem and aside, dungeon.secret])),
    )
    return with_a_hook(dungeon, teller, f"{problem or aside} {ask}")


def with_a_hook(dungeon: Dungeon, teller: Teller, ask: str) -> Dungeon:
    if dungeon.hook.text:
        return dungeon
    style = dungeon.hook.style if dungeon.hook != Hook() else teller.rng.choice(_STYLES)
    if style != "given" and dungeon.goal.patron and "us" in teller.names:
        more = teller.one_of(TABLES.hooks[style])
        ask = f"{ask} {more}" if style == "players" else f"{more} {ask}"
    return replace(dungeon, hook=Hook(style, ask))


def decay(place: Place, teller: Teller, days: int, room: str, called: str) -> Stage:
    """A stage at which the place itself grows worse."""
    card = next(teller.deck(place.pressure))
    return Stage(days, teller.say(card.text, room=called), room, card.sign, danger=card.danger)


def stages(
    dungeon: Dungeon, story: Story, furnisher: Furnisher, matchmaker: Matchmaker
) -> Iterator[Stage]:
    """Evenly before any deadline: the place decays, a people digs in, and more of it come."""
    teller, land, rng = story.teller, story.land, story.teller.rng
    first, second, third = ((dungeon.goal.days or _DAYS[1]) * n // 4 + 1 for n in (1, 2, 3))
    rooms = [r.id for r in dungeon.rooms if r.shape != "junction"] or [land.prize]
    room = rng.choice([each for each in rooms if each != land.prize] or rooms)
    yield decay(story.place, teller, first, room, story.where(room))
    us = next((each for each in land.peoples if each.rooms), None)
    if us is None:
        return
    room = rng.choice(us.rooms)
    names = story.sides(us) | {"room": story.where(room)}
    if rng.random() < 0.5:
        yield Stage(second, teller.one_of(TABLES.stages["bars"], **names), room, bars=True)
    else:
        trap = next(furnisher.traps)
        yield Stage(second, teller.one_of(TABLES.stages["traps"], **names), room, traps=(trap,))
    room = min(us.rooms, key=lambda each: bool(dungeon.by_id[each].residents))
    kin = tuple(Resident(entry, us.who.name) for entry in matchmaker.band(us.who.body, "easy"))
    text = teller.one_of(TABLES.stages["kin"], **names | {"room": story.where(room)})
    yield Stage(third, text, room, residents=kin)
