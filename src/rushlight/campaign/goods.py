"""Items that the GM makes up, and what the dead leave."""

from dataclasses import dataclass
from typing import Annotated, Literal

from rushlight.campaign import inventory
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.inventory import Count, ItemName
from rushlight.campaign.lookups import Who
from rushlight.campaign.parameters import Opt
from rushlight.campaign.state import Item, Origin
from rushlight.core.bounded_types import Bonus
from rushlight.core.errors import Refusal, plain
from rushlight.core.frozen import replace
from rushlight.files.library import find_in

WeaponKind = Literal["melee", "thrown", "ranged"]


@dataclass(frozen=True)
class Gear:
    """What an item is, in a game where its name does not say."""

    weapon: Annotated[WeaponKind | None, Opt("KIND", "melee, thrown or ranged.")] = None
    bonus: Annotated[Bonus | None, Opt("N", "A quality weapon's bonus.")] = None
    heavy: Annotated[bool, Opt(None, "It takes a round to prepare.")] = False
    armour: Annotated[str, Opt("RATING", "poor, or a quality rating.")] = ""
    potion: Annotated[str, Opt("HOURS:DIE", "A healing potion, such as 2:6.")] = ""
    kind: Literal[WeaponKind, "plain", "armour", "potion"] | None = None

    @property
    def shown(self) -> "Gear":
        """A page shows only the fields of the chosen `kind`, and the others do not count."""
        match self.kind:
            case None:
                return self
            case "plain":
                return PLAIN
            case "armour":
                return Gear(armour=self.armour or "poor")
            case "potion":
                return Gear(potion=self.potion or "2:6")
        return Gear(self.kind, self.bonus, self.heavy)


PLAIN = Gear()


@action("item-add", "item add", secret=True)
def add(
    act: Act,
    who: Who,
    item: ItemName,
    count: Count = 1,
    origin: Annotated[Origin, Opt("ORIGIN", "loot, bought, heirloom, pick or kit.")] = "loot",
    text: Annotated[str, Opt("TEXT", "A description.")] = "",
    gear: Gear = PLAIN,
) -> None:
    """Give someone a new item. One that the library knows by this name is that item."""
    new = rules_of(act.campaign).new_item(act.campaign, item, gear)
    new = replace(new, count=count * new.count, origin=origin, text=text or new.text)
    inventory.receive(act, who, new)
    if text or find_in(item).bonus or "potion" in plain(item):
        note_if_idle(act, new)


def note_if_idle(act: Act, item: Item) -> None:
    """For an item that may be expected to do something."""
    if not item.does_something:
        act.notify(
            f"{item.name} is only a note: the rules do nothing with it. "
            "The GM can make it do something by defining it in the library."
        )


@action("item-take-all")
def take_all(act: Act, to: Who, who: Who) -> None:
    body = act.campaign.sheet(who)
    if body.status != "dead":
        raise Refusal(f"{body.name} is not dead.")
    act.label = f"{act.campaign.sheet(to).name} takes all that {body.name} had."
    for item in (*body.items, *body.secret_items):
        inventory.give(act, who, to, item.id)
    rules_of(act.campaign).take_purse(act, who, to)
    if act.campaign.sheet(who) == body:
        raise Refusal(f"{body.name} has nothing left to take.")
