"""What campaigns of both games have in common. These dataclasses are the stored format.

A field that is added needs a default, and any other change needs an upgrade step. Each game
restates the generic fields with its own types, because pydantic does not pass those on.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import ClassVar, Generic, Literal, Self, cast

from typing_extensions import TypeVar

from rushlight.campaign.sites import Delve, Left, Site
from rushlight.campaign.world import Event, Journey, Page, Road
from rushlight.core.bounded_types import Amount, Positive
from rushlight.core.errors import Refusal
from rushlight.core.frozen import Remembers, replace
from rushlight.core.ids import fresh_id
from rushlight.core.orders import Order
from rushlight.core.sides import Combatant, Fight, GameName, found, updated
from rushlight.dungeon.model import Dungeon

Status = Literal["present", "absent", "retired", "dead"]
Slot = Literal["hand", "body"]

# Selling loot gives adventure money. Selling a pick or an heirloom is bad form.
Origin = Literal["kit", "pick", "heirloom", "bought", "loot"]


@dataclass(frozen=True, kw_only=True)
class Item:
    id: str = field(default="", compare=False)  # given as it comes onto a sheet
    name: str
    count: Positive = 1
    origin: Origin = "kit"
    text: str = ""
    entry: str = field(default="", compare=False)  # its name in the library, if it has another here

    @property
    def slot(self) -> Slot | None:
        """Where it goes when it is used, for weapons and armour."""
        return None

    @property
    def does_something(self) -> bool:
        return self.slot is not None


ItemT = TypeVar("ItemT", bound=Item, covariant=True, default=Item)


@dataclass(frozen=True, kw_only=True)
class Sheet(Remembers, Generic[ItemT]):
    """Its pointers hold ids. In files, JSON and rulings they hold names: see `links.py`."""

    id: str = ""  # given as it joins a campaign
    name: str
    status: Status = "present"
    notes: str = ""
    secrets: str = ""  # the GM's own notes
    items: tuple[ItemT, ...] = ()
    secret_items: tuple[ItemT, ...] = ()  # carried unknown, and of no use until they are shown
    in_hand: str | None = None
    wearing: str | None = None
    orders: tuple[Order, ...] = ()

    @property
    def leader_id(self) -> str | None:
        """A companion's PC, in a game that has companions."""
        return None

    @property
    def is_pc(self) -> bool:
        return True

    @property
    def acquaintances(self) -> tuple[str, ...]:
        """Their Contacts, in a game that has the perk."""
        return ()

    def knowing(self, old: str, new: str) -> Self:
        """With one of their acquaintances under a new name."""
        return self

    def item(self, which: str) -> ItemT:
        """One that its owner knows of. A guess at a secret one fails as any other guess does."""
        return found(self.items, which, f"item of {self.name}:")

    def secret_item(self, which: str) -> ItemT | None:
        """The secret item that is meant, unless a known one is."""
        with suppress(Refusal):
            item = found((*self.items, *self.secret_items), which, "item")
            if any(item is each for each in self.secret_items):
                return item
        return None

    def equipped(self, slot: Slot) -> ItemT | None:
        used = self.in_hand if slot == "hand" else self.wearing
        for item in self.items:
            if item.id == used and item.slot == slot:
                return item
        return None


SheetT = TypeVar("SheetT", bound=Sheet, covariant=True, default=Sheet)
OwnSheetT = TypeVar("OwnSheetT", bound=Sheet)
FightT = TypeVar("FightT", bound=Fight, covariant=True, default=Fight)


@dataclass(frozen=True, kw_only=True)
class Proposal:
    """A player's idea for the side's goal or the damage split, which the GM may take up."""

    who: str  # like `first` and `shares`, by id
    words: str
    moment: str  # it lapses when the fight moves on
    kind: Literal["goal", "order", "evenly", "agreed"]
    effect: str = "none"
    text: str = ""
    cap: Positive | None = None
    first: tuple[str, ...] = ()
    shares: tuple[tuple[str, int], ...] = ()

    @property
    def key(self) -> str:
        return fresh_id(repr(replace(self, words="")), ())


@dataclass(frozen=True)
class Player:
    """Whoever has a seat. Its link is a secret, and its id is not."""

    id: str
    name: str
    characters: tuple[str, ...]  # by id
    spoken_for: tuple[str, ...] = ()  # the characters of other seats


@dataclass(frozen=True, kw_only=True)
class Request:
    """An action that a player has asked for, and that waits for the GM's word."""

    key: str
    player: Player
    action: str
    fields: tuple[tuple[str, str], ...]
    words: str
    why: str  # it needs the GM, who alone is told
    refused: bool = False  # it stays until the player has seen that


@dataclass(frozen=True, kw_only=True)
class Encounter(Generic[FightT]):
    """The fight under way or, once it has an ending, the last one."""

    fight: FightT
    number: Positive = 1  # counts the campaign's fights
    characters: tuple[str, ...] = ()  # the ids of those who have sheets, which are the sheets' ids
    hidden: tuple[str, ...] = ()  # the ids of those whom only the GM knows of
    numbers_shown: bool = False  # whether players see the foes' numbers
    odds_shown: bool = False
    extended: bool = False  # Old School rule 18
    shot: tuple[tuple[str, str], ...] = ()  # the ids of shooters, and of what they shot with
    proposals: tuple[Proposal, ...] = ()  # what players have put to the GM
    real_dice: bool = False  # whether the table last chose to roll its own
    asks_foes: bool = False  # whether the GM last chose to be asked for the foes' choices

    @property
    def hidden_names(self) -> tuple[str, ...]:
        return tuple(self.fight.named(who).name for who in self.hidden)


@dataclass(frozen=True, kw_only=True)
class Campaign(Generic[SheetT, FightT]):
    __pydantic_config__: ClassVar[dict[str, str]] = {"extra": "forbid"}

    game: GameName
    name: str
    minute: Amount = 8 * 60  # since midnight before the first day
    characters: tuple[SheetT, ...] = ()
    encounter: Encounter[FightT] | None = None
    switches: object = None
    foes: tuple[Combatant, ...] = ()  # the GM's own, beside the game's
    dungeons: tuple[Dungeon, ...] = ()  # as they were prepared
    sites: tuple[Site, ...] = ()  # as they are now
    delve: Delve | None = None
    solo: bool = False  # the program is the GM, so the GM's screen is a player's
    shown: Mapping[int, bool] = field(default_factory=dict)  # entries that the GM showed or hid
    drafts: Mapping[str, str] = field(default_factory=dict)  # dungeon files as typed, by name
    # The encounter builder's fields and what was in them, by the name that the GM gave.
    prepared: Mapping[str, tuple[tuple[str, str], ...]] = field(default_factory=dict)
    requests: tuple[Request, ...] = ()
    always_asks: bool = False  # whether all that a player does to a sheet is a request
    claims: Mapping[str, str] = field(default_factory=dict)  # who made or took a character, by id
    offered: tuple[str, ...] = ()  # the GM's own entries that players know of, by name
    pages: tuple[Page, ...] = ()
    roads: tuple[Road, ...] = ()
    events: tuple[Event, ...] = ()  # that are still to come, the soonest first
    reached: str | None = None  # the place that the party last travelled to
    journey: Journey | None = None
    last_seed: Amount | None = None  # of its generated adventures, which take seeds in turn

    def sheet(self, who: str) -> SheetT:
        return found(self.characters, who, "character")

    @property
    def party(self) -> list[SheetT]:
        """Only those present fight, eat and share loot."""
        return [sheet for sheet in self.characters if sheet.status == "present"]

    def present(self, who: str) -> SheetT:
        sheet = self.sheet(who)
        if sheet.status != "present":
            raise Refusal(f"{sheet.name} is {sheet.status}.")
        return sheet

    def living(self, who: str) -> SheetT:
        sheet = self.sheet(who)
        if sheet.status == "dead":
            raise Refusal(f"{sheet.name} is dead.")
        return sheet

    def having(self, *changed: Sheet) -> Self:
        return replace(
            self, characters=cast("tuple[SheetT, ...]", updated(self.characters, changed))
        )

    @property
    def raiding(self) -> str | None:
        """The dungeon that the party is at, between setting out and turning for home."""
        return self.delve.site if self.delve and self.delve.room is not None else None

    @property
    def whereabouts(self) -> str | None:
        return self.raiding

    def held_in(self, site: Site) -> list[Left]:
        """Its captives, but for any whom a ruling has freed or finished."""
        return [each for each in site.captives if self.sheet(each.who).status == "absent"]

    @property
    def settlements(self) -> tuple[str, ...]:
        """The places that the game itself keeps."""
        return ()

    @property
    def locale(self) -> str | None:
        """The place from which a journey would start."""
        return self.reached

    @property
    def last_encounter(self) -> Encounter[FightT]:
        """For a step of a fight, which may just have ended it."""
        assert self.encounter is not None
        return self.encounter

    @property
    def current_encounter(self) -> Encounter[FightT]:
        if self.encounter is None or not self.fighting:
            raise Refusal("There is no fight under way. Start one first.")
        return self.encounter

    @property
    def fight(self) -> FightT:
        """The one under way."""
        return self.current_encounter.fight

    @property
    def fighting(self) -> bool:
        return self.encounter is not None and self.encounter.fight.ending is None
