"""Fits another tool's text into a dungeon's fields, losing none of it."""

import textwrap
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import BeforeValidator

from rushlight import limits
from rushlight.dungeon.model import Dungeon, Feature, Hook, Trap
from rushlight.files.fields import clean_text


def _prose(value: Any) -> str:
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


def described(text: str) -> dict[str, Any]:
    """A room's description, which runs on into its features."""
    first, *rest = pieces(text) or [""]
    return {"description": first, "features": tuple(Feature("Notes", more) for more in rest)}


def trap_of(text: str) -> Trap:
    """
    >>> trap_of("Pit: ten feet deep").name, trap_of("Pit: ten feet deep").text
    ('Pit', 'ten feet deep')
    """
    name, _, rest = text.partition(":")
    if name[:1].isalnum() and len(name) <= limits.NAME_LENGTH:
        return Trap(name.strip(), rest.strip())
    return Trap("Trap", text)


def titled(title: str, story: str) -> Dungeon:
    """A dungeon with no rooms yet. A long title moves to the story, and that runs into the hook."""
    if len(title) > limits.NAME_LENGTH:
        title, story = f"{title[: limits.NAME_LENGTH - 3]}...", sentences([title, story])
    first, *rest = pieces(story) or [""]
    return Dungeon(title, problem=first, hook=Hook(text=" ".join(rest)))
