"""What campaigns of both games have in common. These dataclasses are the stored format.

A field that is added needs a default, and any other change needs an upgrade step. Each game
restates the generic fields with its own types, because pydantic does not pass those on.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from rushlight.campaign.sites import Delve, Site
from rushlight.core.bounds import Amount, Positive
from rushlight.core.errors import Refusal, pick, plain
from rushlight.core.sides import named, swapped
from rushlight.dungeon.model import Dungeon
from rushlight.games import GameName

Status = Literal["present", "absent", "retired", "dead"]
Slot = Literal["hand", "body"]

# Selling loot gives adventure money. Selling a pick or an heirloom is bad form.
Origin = Literal["kit", "pick", "heirloom", "bought", "loot"]


@dataclass(frozen=True, kw_only=True)
class Item:
    name: str
    count: Positive = 1
    origin: Origin = "kit"
    text: str = ""

    @property
    def slot(self) -> Slot | None:
        """Where it goes when it is used, for weapons and armour."""
        return None


ItemT = TypeVar("ItemT", bound=Item)


@dataclass(frozen=True, kw_only=True)
class Sheet(Generic[ItemT]):
    name: str
    status: Status = "present"
    notes: str = ""
    secrets: str = ""  # the GM's own notes
    items: tuple[ItemT, ...] = ()
    secret_items: tuple[ItemT, ...] = ()  # carried unknown, and of no use until they are shown
    in_hand: str | None = None
    wearing: str | None = None

    def secret_item(self, name: str) -> ItemT | None:
        """The secret item that the name means, unless it means a known one."""
        if any(plain(item.name) == plain(name) for item in self.items):
            return None
        return next((item for item in self.secret_items if plain(item.name) == plain(name)), None)

    def item(self, name: str) -> ItemT:
        return named(
            self.items, pick(name, (item.name for item in self.items), f"item of {self.name}:")
        )

    def equipped(self, slot: Slot) -> ItemT | None:
        name = self.in_hand if slot == "hand" else self.wearing
        return next((item for item in self.items if item.name == name and item.slot == slot), None)


SheetT = TypeVar("SheetT", bound=Sheet[Any])
FightT = TypeVar("FightT")


@dataclass(frozen=True, kw_only=True)
class Proposal:
    """A player's idea for the side's goal or the damage split, which the GM may take up."""

    who: str
    words: str
    moment: str  # it lapses when the fight moves on
    kind: Literal["goal", "order", "evenly", "agreed"]
    effect: str = "none"
    text: str = ""
    cap: Positive | None = None
    first: tuple[str, ...] = ()
    shares: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True, kw_only=True)
class Encounter(Generic[FightT]):
    """The fight under way or, once it has an ending, the last one."""

    fight: FightT
    number: Positive = 1  # counts the campaign's fights
    characters: tuple[str, ...] = ()  # the combatants who have sheets
    hidden: tuple[str, ...] = ()  # the combatants that only the GM knows of
    numbers_shown: bool = False  # whether players see the foes' numbers
    odds_shown: bool = False
    extended: bool = False  # Old School rule 18
    shot: tuple[tuple[str, str], ...] = ()  # who has used the ammunition of what
    proposals: tuple[Proposal, ...] = ()  # what players have put to the GM
    real_dice: bool = False  # whether the table last chose to roll its own
    asks_foes: bool = False  # whether the GM last chose to be asked for the foes' choices

    def betrayed_by(self, text: str, quoting: str = "") -> bool:
        """Whether the text names someone hidden. `Orc 12` does not name `Orc 1`.

        The players' own words, `quoting`, never do: holding them back would confirm a guess.
        """
        if quoting and self.betrayed_by(quoting):
            text = text.replace(quoting, " ", 1)
        if not any(name in text for name in self.hidden):
            return False
        fight: Any = self.fight
        names = sorted((c.name for c in fight.combatants), key=len, reverse=True)
        found = re.findall(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)", text)
        return any(name in self.hidden for name in found)


@dataclass(frozen=True, kw_only=True)
class Campaign(Generic[SheetT, FightT]):
    __pydantic_config__: ClassVar[dict[str, Any]] = {"extra": "forbid"}

    game: GameName
    name: str
    minute: Amount = 8 * 60  # since midnight before the first day
    characters: tuple[SheetT, ...] = ()
    encounter: Encounter[FightT] | None = None
    dungeons: tuple[Dungeon, ...] = ()  # as they were prepared
    sites: tuple[Site, ...] = ()  # as they are now
    delve: Delve | None = None
    solo: bool = False  # the program is the GM, so the GM's screen is a player's
    shown: Mapping[int, bool] = field(default_factory=dict)  # entries that the GM showed or hid
    drafts: Mapping[str, str] = field(default_factory=dict)  # dungeon files as typed, by name

    def sheet(self, name: str) -> SheetT:
        return named(
            self.characters, pick(name, (sheet.name for sheet in self.characters), "character")
        )

    @property
    def party(self) -> list[SheetT]:
        """Only those present fight, eat and share loot."""
        return [sheet for sheet in self.characters if sheet.status == "present"]

    def present(self, name: str) -> SheetT:
        sheet = self.sheet(name)
        if sheet.status != "present":
            raise Refusal(f"{sheet.name} is {sheet.status}.")
        return sheet

    def having(self, *changed: SheetT) -> Self:
        return replace(self, characters=swapped(self.characters, changed))

    @property
    def raiding(self) -> str | None:
        """The dungeon that the party is at, between setting out and turning for home."""
        return self.delve.site if self.delve and self.delve.room is not None else None

    @property
    def fighting(self) -> bool:
        return self.encounter is not None and getattr(self.encounter.fight, "ending", None) is None
