"""Ploys that the party can learn of, and clues to whatever a search would find."""

from collections.abc import Collection

from rushlight.core.frozen import replace
from rushlight.dungeon.generator.story import Story
from rushlight.dungeon.generator.tables import TABLES
from rushlight.dungeon.generator.teller import Teller
from rushlight.dungeon.model import Dungeon, Ploy, Room

_FALSE_CLUES = 0.2  # of the rooms that hide nothing


def _adding(room: Room, secret: str) -> Room:
    return replace(room, secret=f"{room.secret} {secret}".strip())


def with_ploys(dungeon: Dungeon, story: Story, posts: Collection[str]) -> Dungeon:
    """One for each of these guard posts. A note tells of it, and so can a rival people."""
    teller, tricks = story.teller, story.teller.deck(TABLES.ploys)
    empty = [r.id for r in dungeon.rooms if not r.residents and r.shape != "junction"]
    # Notes lie with what else is hidden, so that few rooms need searching.
    shuffled = teller.rng.sample(empty, len(empty))
    sources = iter(sorted(shuffled, key=lambda room: not dungeon.hides(dungeon.by_id[room])))
    for us in (each for each in story.land.peoples if each.is_new):
        guarded = (room for room in us.rooms[1:] if room in posts)
        for post, source in zip(guarded, sources, strict=False):
            trick, names = next(tricks), story.sides(us) | {"room": story.where(post)}
            secret, hint, text = (
                teller.say(each, **names) for each in (trick.secret, trick.hint, trick.text)
            )
            room = _adding(dungeon.by_id[post], secret)
            ploy = Ploy(trick.name, trick.effect, hint, text, source)
            dungeon = dungeon.with_room(replace(room, ploys=(*room.ploys, ploy)))
            rival = next(p.who.name for p in story.land.peoples if p is not us)
            factions = (
                replace(f, knows=(*f.knows, source))
                if f.name == rival and source not in f.knows
                else f
                for f in dungeon.factions
            )
            dungeon = replace(dungeon, factions=tuple(factions))
    return dungeon


def with_clues(dungeon: Dungeon, teller: Teller, among: Collection[str]) -> Dungeon:
    """Whatever hides anything shows it, and a few rooms only seem to."""
    false = teller.deck(TABLES.false_clues)

    def clued(room: Room) -> Room:
        if room.clue or room.id not in among or room.shape == "junction":
            return room
        if hidden := dungeon.hides(room):
            return replace(room, clue=teller.line(f"clue_{hidden[0]}"))
        if room.residents or teller.rng.random() >= _FALSE_CLUES:
            return room
        clue, answer = next(false)
        return replace(_adding(room, f"“{clue}” That is a false clue. {answer}"), clue=clue)

    return replace(dungeon, rooms=tuple(map(clued, dungeon.rooms)))
