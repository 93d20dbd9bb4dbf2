"""The world beyond the dungeons, as a campaign stores it. All of it is ours, and optional."""

from dataclasses import dataclass
from typing import Literal

from rushlight.core.bounded_types import Amount, Positive

HOME = "Hearthford"  # for a party that has been nowhere yet

PageKind = Literal["person", "faction", "place", "rumour", "table"]


@dataclass(frozen=True)
class Page:
    """It is one record with any figure, faction, dungeon, town or Contact of its name."""

    name: str
    kind: PageKind
    text: str = ""  # Markdown, like the secret
    secret: str = ""
    known: bool = False  # players read its name and its text
    revealed: bool = False  # and its secret
    contact: bool = False  # of the whole party
    asked_at: Amount | None = None  # when a contact last obliged
    seed: Amount | None = None  # a lead's, from which its adventure is generated
    patron: str = ""  # who offers that, if not a stranger


@dataclass(frozen=True)
class Road:
    start: str  # it runs both ways
    end: str
    days: Positive
    barren: bool = False  # nothing can be foraged on it
    table: str = ""  # the page of what may be met on it


@dataclass(frozen=True)
class Journey:
    """The party has stopped on a road."""

    start: str
    end: str
    gone: Amount  # minutes from the start
    bound_for: str


@dataclass(frozen=True)
class Event:
    minute: Amount
    text: str
    secret: bool = False
