"""Fits another tool's text into a dungeon's fields, losing none of it."""

import re
import textwrap
from collections.abc import Iterable
from typing import Annotated, TypedDict

from pydantic import BeforeValidator

from rushlight.core import limits
from rushlight.core.frozen import replace
from rushlight.dungeon.model import Dungeon, Feature, Figure, Hook, Room, Trap
from rushlight.files.fields import clean_text


def _prose(value: object) -> str:
    return "" if value is None else " ".join(clean_text(value, limits.FILE_BYTES).split())


Prose = Annotated[str, BeforeValidator(_prose)]


def sentences(texts: Iterable[str]) -> str:
    """
    >>> sentences(["A door", "", "A pit!", "A door"])
    'A door. A pit!'
    """
    return " ".join(
        text if text.endswith((".", "!", "?")) else f"{text}."
        for text in dict.fromkeys(texts)
        if text
    )


def pieces(text: str) -> list[str]:
    """The text in parts that each fit a field."""
    return textwrap.wrap(text, limits.TEXT_LENGTH, break_on_hyphens=False)


class Described(TypedDict):
    description: str
    features: tuple[Feature, ...]


def described(text: str) -> Described:
    """A room's description, which runs on into its features."""
    first, *rest = pieces(text) or [""]
    return {"description": first, "features": tuple(Feature("Notes", more) for more in rest)}


def confided(room: Room, *texts: str) -> Room:
    """The room, with more that only the GM is told."""
    return replace(room, secret=sentences([room.secret, *texts]))


def with_secrets_fitted(dungeon: Dungeon) -> Dungeon:
    """A long secret runs on into figures, since players are told of all else that a room lists."""
    rooms, notes = [], []
    for room in dungeon.rooms:
        first, *rest = pieces(room.secret) or [""]
        rooms.append(replace(room, secret=first))
        for n, more in enumerate(rest, start=2):
            notes.append(
                Figure(f"Notes on {dungeon.numbered_title(room.id)}, part {n}", knowledge=more)
            )
    return replace(dungeon, rooms=tuple(rooms), figures=tuple(notes))


def trap_named(text: str) -> Trap:
    """Only its name, which is all that the players should hear when it strikes.

    >>> trap_named("Pit: DC 10 to find").name, trap_named("Net (DC 15)").name
    ('Pit', 'Net')
    """
    name = re.split(r"[:;,.(]|\bDC\b", text)[0].strip()
    return Trap(name if name[:1].isalnum() and len(name) <= limits.NAME_LENGTH else "Trap")


def danger_of(text: str) -> Trap:
    """A passage's trap keeps its words, as only the GM's key shows them.

    >>> danger_of("Pit: ten feet deep").name, danger_of("Pit: ten feet deep").text
    ('Pit', 'ten feet deep')
    """
    trap = trap_named(text)
    name, _, rest = text.partition(":")
    return replace(trap, text=rest.strip() if name.strip() == trap.name else text)


def titled(title: str, story: str) -> Dungeon:
    """A dungeon with no rooms yet. A long title moves to the story, and that runs into the hook."""
    if len(title) > limits.NAME_LENGTH:
        title, story = f"{title[: limits.NAME_LENGTH - 3]}...", sentences([title, story])
    first, *rest = pieces(story) or [""]
    # A given hook is read to the players. The text of any other is the GM's.
    hook = Hook("players", " ".join(rest)) if rest else Hook()
    return Dungeon(title, problem=first, hook=hook)
