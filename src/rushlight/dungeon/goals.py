"""What a dungeon's goal asks, and whether the dungeon holds what it needs."""

from rushlight.core.errors import plain
from rushlight.core.sides import kind_of
from rushlight.dungeon.model import Dungeon, Goal, fits
from rushlight.dungeon.reading import combatants_of
from rushlight.narration.words import listed, the


def has_a_ward(goal: Goal) -> bool:
    return goal.kind in ("rescue", "escort")


def task_words(dungeon: Dungeon) -> str:
    """As the party is told it."""
    goal = dungeon.goal
    if goal.text or not goal.kind:
        return goal.text or "Do what the GM has told of."
    room = dungeon.phrase_for(goal.room) if goal.room else "the right room"
    return {
        "fetch": f"Bring home {the(goal.target or 'prize')}.",
        "rescue": f"Find {goal.target or 'the captive'}, and bring them home alive.",
        "slay": f"Kill {goal.target or 'their chief'}, or drive them out.",
        "rite": f"Break the rite in {room}.",
        "peace": f"Make peace between {listed([the(name) for name in goal.between])}.",
        "escort": f"Bring {goal.target or 'the ward'} alive to {room}.",
    }[goal.kind]


def lack_of(dungeon: Dungeon) -> str | None:
    """Why no move could achieve the goal, if none could."""
    goal = dungeon.goal
    if goal.kind == "peace":
        clever = {f.name for f in dungeon.factions if not f.mindless}
        sound = len(goal.between) == len(clever.intersection(goal.between)) == 2
        return None if sound else "It needs two factions that can talk, under `between`."
    if goal.kind in ("rescue", "escort", "rite") and not goal.room:
        return "It needs a `room`."
    if goal.kind not in (None, "rite") and not goal.target:
        return "It needs a `target`."
    if goal.kind == "fetch":
        names = (each.name for room in dungeon.rooms for each in room.treasure)
        if not any(fits(name, goal.target) for name in names):
            return f"No treasure is called {goal.target}."
    if goal.kind in ("slay", "rite") and goal.target:
        entries = (each for room in dungeon.rooms for each in room.residents)
        if not any(is_target(combatants_of(dungeon, each)[0].name, goal) for each in entries):
            return f"No resident is called {goal.target}."
    return None


def is_target(name: str, goal: Goal) -> bool:
    return plain(kind_of(name)) == plain(kind_of(goal.target))
