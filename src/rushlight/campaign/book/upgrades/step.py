"""What an upgrade from one format to the next consists of."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rushlight.campaign.book.json_diff import Json

# A stored campaign as plain JSON. A step never uses today's classes, which will change again.
State = dict[str, Json]


@dataclass(frozen=True)
class Step:
    tables: tuple[str, ...]  # SQL, which an export does not need
    # Given each state of the history, oldest first, it yields each in the next format. States
    # share their unchanged parts, so it copies what it changes.
    states: Callable[[Iterator[State]], Iterator[State]]
