"""Tells of the progress of a loop."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")


def watched(things: Sequence[T], progress: Callable[[float], None]) -> Iterator[T]:
    """The things in turn. Before each, `progress` is told the share that is done."""
    for done, thing in enumerate(things):
        progress(done / len(things))
        yield thing
