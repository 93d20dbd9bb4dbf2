"""What a sheet shows, in either game. It is all plain text, and holds none of the GM's secrets."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rushlight.campaign.state import Sheet
from rushlight.narration.words import Grid


@dataclass(frozen=True)
class Figure:
    label: str
    value: str
    aside: str = ""


@dataclass(frozen=True)
class Track:
    """Points that are crossed off in play."""

    label: str
    left: int
    most: int


@dataclass(frozen=True)
class Card:
    name: str
    about: str
    figures: Sequence[Figure]
    tracks: Sequence[Track]
    troubles: Sequence[str]  # what ails them
    reminders: Sequence[str]
    abilities: Sequence[Grid]
    belongings: Sequence[Grid]
    notes: str


def gear_grid(sheet: Sheet[Any], details: Sequence[Sequence[str]]) -> Grid:
    """`details` has what the game says of each item."""
    uses = {sheet.in_hand: "in hand", sheet.wearing: "worn"}
    rows = [
        (
            item.name + f" ×{item.count:,}" * (item.count > 1),
            ", ".join(filter(None, (uses.get(item.name), *said, item.text))),
        )
        for item, said in zip(sheet.items, details, strict=True)
    ]
    return Grid(("Item", "Details"), rows, "Gear")
