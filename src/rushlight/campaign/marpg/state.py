"""A MARPG campaign, as it is stored."""

from dataclasses import dataclass, field
from typing import Literal, Self

from rushlight.campaign import state
from rushlight.campaign.state import Slot
from rushlight.core.bounded_types import Hp, Score
from rushlight.core.frozen import replace
from rushlight.core.sides import updated
from rushlight.marpg import Armour, Character, Fight, Skill, Switches, Weapon
from rushlight.marpg.character import Habit
from rushlight.marpg.gear import Article


@dataclass(frozen=True, kw_only=True)
class Item(state.Item):
    weapon: Weapon | None = None
    armour: Armour | None = None
    wear: Hp = 0  # stays with the armour, whoever has it

    @property
    def slot(self) -> Slot | None:
        return "hand" if self.weapon else "body" if self.armour else None


@dataclass(frozen=True)
class Training:
    skill: Skill
    ranks: Hp


@dataclass(frozen=True, kw_only=True)
class Sheet(state.Sheet[Item]):
    items: tuple[Item, ...] = ()  # said again, as pydantic does not fill in a base's type variables
    secret_items: tuple[Item, ...] = ()
    body: Score
    mind: Score = Character.mind
    soul: Score = Character.soul
    skills: tuple[Training, ...] = ()
    wounds: Hp = 0
    defence: Habit = "never"

    def character(self, switches: Switches) -> Character:
        """The sheet as the rules see it, so that every derived value follows the gear."""
        weapon, armour = self.equipped("hand"), self.equipped("body")
        return Character(
            self.name,
            "party",
            self.body,
            self.mind,
            self.soul,
            skills=tuple((training.skill, training.ranks) for training in self.skills),
            weapon=weapon.weapon if weapon else None,
            armour=armour.armour if armour else None,
            defence=self.defence,
            orders=self.orders,
            wounds=self.wounds,
            wear=armour.wear if armour else 0,
            hp_formula=switches.hit_points,
            pd_formula=switches.passive_defense,
        )

    def hurt_as(self, character: Character) -> Self:
        """The sheet with the character's wounds, and their wear on the armour that it has on."""
        worn = [replace(item, wear=character.wear) for item in [self.equipped("body")] if item]
        return replace(self, wounds=character.wounds, items=updated(self.items, worn))


@dataclass(frozen=True, kw_only=True)
class MarpgCampaign(state.Campaign[Sheet, Fight]):
    game: Literal["marpg"] = "marpg"
    characters: tuple[Sheet, ...] = ()
    encounter: state.Encounter[Fight] | None = None
    switches: Switches = field(default_factory=Switches)
    # The GM's own, beside the game's:
    foes: tuple[Character, ...] = ()
    skills: tuple[Skill, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armours: tuple[Armour, ...] = ()
    items: tuple[Article, ...] = ()

    def character(self, sheet: Sheet) -> Character:
        return sheet.character(self.switches)
