"""How much of a generated dungeon's prose was in the dungeons before it."""

import re
from collections.abc import Iterator, Sequence

from rushlight.dungeon.model import Dungeon
from rushlight.dungeon.writing import written

BEFORE = 4


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)


def sentences(dungeon: Dungeon) -> set[str]:
    """Of every text in its file. Names, which have no full stop, are not sentences."""
    found = (re.findall(r"[^.!?]+[.!?]", text) for text in _texts(written(dungeon)))
    return {sentence.strip(" '“”") for each in found for sentence in each}


def repeated(dungeons: Sequence[Dungeon], *, first: int = BEFORE) -> float:
    """The share of sentences, from the `first` dungeon on, that the four before had."""
    said = list(map(sentences, dungeons))
    old = sum(
        len(said[n] & set().union(*said[max(n - BEFORE, 0) : n])) for n in range(first, len(said))
    )
    return old / sum(map(len, said[first:]))
