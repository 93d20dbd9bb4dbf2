"""An Old School campaign, as it is stored."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, Self

from rushlight.campaign import state
from rushlight.campaign.state import Slot
from rushlight.core.bounded_types import Amount, Bonus, Exact, Hp, Positive
from rushlight.core.errors import plain
from rushlight.core.frozen import derived, replace
from rushlight.core.money import Coins, Rates
from rushlight.core.sides import named
from rushlight.oldschool import Combatant, Fight, Perk, Spell, Switches, Weapon
from rushlight.oldschool.character import Build, Role
from rushlight.oldschool.gear import Armour, Article, Potion
from rushlight.oldschool.health import Health
from rushlight.oldschool.magic import School
from rushlight.oldschool.money import NO_SHORTFALL, Purse, Shortfall
from rushlight.oldschool.stealth import Sense

FOOD = "food"  # the item that is eaten, a day's worth at a time

# Hunter/Gatherer feeds people only in the wilderness.
Terrain = Literal["wilderness", "barren"]


@dataclass(frozen=True, kw_only=True)
class Item(state.Item):
    weapon: Weapon | None = None  # it goes by the item's name, whatever its own
    armour: Armour | None = None
    potion: Potion | None = None
    worth: Coins | None = None  # what a piece of treasure sells for
    perks: tuple[str, ...] = ()  # of armour while it is worn, or of an item while it is carried

    @property
    def slot(self) -> Slot | None:
        return "hand" if self.weapon else "body" if self.armour is not None else None

    @property
    def does_something(self) -> bool:
        return bool(self.slot or self.potion or self.perks)


@dataclass(frozen=True)
class Ritual:
    spell: str
    target: str | None
    minutes: Positive
    left: Amount
    secret: bool = False


@dataclass(frozen=True)
class Enchantment:
    """A combat spell that was cast outside a fight."""

    spell: str
    power: Bonus
    left: Amount  # minutes
    secret: bool = False


@dataclass(frozen=True, kw_only=True)
class Sheet(state.Sheet[Item]):
    items: tuple[Item, ...] = ()  # said again, as pydantic does not fill in a base's type variables
    secret_items: tuple[Item, ...] = ()
    build: Build
    health: Health
    secret_conditions: tuple[str, ...] = ()  # those of the conditions that only the GM knows of
    secret_poison: bool = False
    maybe_poisoned: bool = False  # the GM is still to say (rule 25)
    profession: str = ""
    xp: Exact = Fraction(0)
    purse: Purse = field(default_factory=Purse)
    shortfall: Shortfall = NO_SHORTFALL
    picks: Hp = 0  # starting picks that are still open
    contacts: tuple[str, ...] = ()
    school: School | None = None
    spells: tuple[Spell, ...] = ()
    senses: tuple[Sense, ...] = ()
    ritual: Ritual | None = None
    enchantments: tuple[Enchantment, ...] = ()
    leader: str | None = None  # a companion's PC
    role: Role | None = None
    ally: bool = False  # neither a PC nor a companion

    @property
    def leader_id(self) -> str | None:
        return self.leader

    @property
    def is_pc(self) -> bool:
        return not (self.leader or self.ally)

    @property
    def acquaintances(self) -> tuple[str, ...]:
        return self.contacts

    def knowing(self, old: str, new: str) -> Self:
        contacts = (new if plain(name) == plain(old) else name for name in self.contacts)
        return replace(self, contacts=tuple(contacts))

    @derived
    def perks(self) -> tuple[str, ...]:
        """Their own, and those of their gear but for a weapon's (rule 36)."""
        used = (item for item in self.items if item.slot is None or item.id == self.wearing)
        return (*self.build.perks, *(perk for item in used for perk in item.perks))

    @property
    def all_perks(self) -> tuple[str, ...]:
        held = self.equipped("hand")
        return (*self.perks, *(held.weapon.perks if held and held.weapon else ()))


@dataclass(frozen=True)
class Ware:
    item: Item
    price: Coins


@dataclass(frozen=True)
class Town:
    name: str
    rates: Rates
    wares: tuple[Ware, ...] = ()
    rolled_at: Amount = 0  # the minute since which the rates have held


@dataclass(frozen=True, kw_only=True)
class OldSchoolCampaign(state.Campaign[Sheet, Fight]):
    game: Literal["oldschool"] = "oldschool"
    characters: tuple[Sheet, ...] = ()
    encounter: state.Encounter[Fight] | None = None
    switches: Switches = field(default_factory=Switches)
    towns: tuple[Town, ...] = ()
    place: str | None = None  # the town that the party is in
    terrain: Terrain = "wilderness"  # what lies around it when it is in none
    foes: tuple[Combatant, ...] = ()  # the GM's own, beside the bestiary
    spells: tuple[Spell, ...] = ()
    perks: tuple[Perk, ...] = ()
    weapons: tuple[Article, ...] = ()
    armours: tuple[Article, ...] = ()
    items: tuple[Article, ...] = ()

    @property
    def town(self) -> Town | None:
        return named(self.towns, self.place) if self.place else None

    @property
    def whereabouts(self) -> str:
        """The party's one place: a dungeon, a town, or the terrain between."""
        return self.raiding or self.place or self.terrain

    @property
    def settlements(self) -> tuple[str, ...]:
        return tuple(town.name for town in self.towns)

    @property
    def locale(self) -> str | None:
        return self.place or self.reached

    @property
    def rates(self) -> Rates | None:
        return self.town.rates if self.town else None
