"""What a sheet shows, in either game. It is all plain text."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from rushlight.campaign.state import ItemT, Sheet
from rushlight.narration.words import Grid

GM_ONLY = "GM only"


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


def gear_grid(sheet: Sheet[ItemT], details: Callable[[ItemT], Sequence[str]]) -> Grid:
    """`details` gives what the game says of an item. The secret ones come last."""
    uses = {sheet.in_hand: "in hand", sheet.wearing: "worn"}
    marked = [(item, uses.get(item.id)) for item in sheet.items]
    marked += [(item, GM_ONLY) for item in sheet.secret_items]
    rows = [
        (
            f"{item.name} ×{item.count:,}" if item.count > 1 else item.name,
            ", ".join(filter(None, (mark, *details(item), item.text))),
        )
        for item, mark in marked
    ]
    return Grid(("Item", "Details"), rows, "Gear")


CampaignT = TypeVar("CampaignT", contravariant=True)
SheetT = TypeVar("SheetT", contravariant=True)


class SheetRenderer(Protocol[CampaignT, SheetT]):
    @property
    def HEADINGS(self) -> Sequence[str]: ...  # noqa: N802 (a constant)
    def facts(self, campaign: CampaignT, sheet: SheetT) -> Mapping[str, object]: ...
    def row(self, campaign: CampaignT, sheet: SheetT) -> Sequence[str]: ...
    def card(self, campaign: CampaignT, sheet: SheetT) -> Card: ...


def orders_reminder(sheet: Sheet) -> list[str]:
    return [f"Standing orders: {'; '.join(map(str, sheet.orders))}."] if sheet.orders else []
