"""Old School's part in the library: spells and perks, and what follows from a change."""

from collections.abc import Iterator
from typing import Annotated

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.homebrew import NewName, define
from rushlight.campaign.oldschool.dungeon_rules import foe_words
from rushlight.campaign.oldschool.gear import item_of, on_sale
from rushlight.campaign.oldschool.narration import perk_words
from rushlight.campaign.oldschool.sheet_renderer import item_details, spell_words
from rushlight.campaign.oldschool.state import Item, OldSchoolCampaign
from rushlight.campaign.parameters import Arg, Opt
from rushlight.campaign.revisions import Revision, Revisions
from rushlight.core import limits
from rushlight.core.frozen import replace
from rushlight.dice.readings import readings
from rushlight.files.fields import Count, between
from rushlight.oldschool import Combatant, Perk, Spell
from rushlight.oldschool.character import PERKS
from rushlight.oldschool.gear import Article
from rushlight.oldschool.magic import HEALING, SpellEffect

Entry = Combatant | Spell | Perk | Article


@action("homebrew-spell", "define spell")
def define_spell(
    act: Act[OldSchoolCampaign],
    name: NewName,
    *,
    effect: Annotated[SpellEffect | None, Opt("EFFECT", "damage, buff, curse or text.")] = None,
    damage: Annotated[str, Opt("DICE", "Such as 2d6.")] = "",
    power: Annotated[
        int, between(0, limits.DIE), Opt("N", "What a buff adds or a curse takes.")
    ] = 0,
    targets: Annotated[Count, Opt("N", "How many it can affect.")] = 1,
    text: Annotated[str, Opt("TEXT", "What it does.")] = "",
    ritual: Annotated[bool, Opt(None, "It takes hours.")] = False,
) -> None:
    """Add a spell, or change one."""
    written = {"effect": effect, "damage": damage, "power": power, "targets": targets}
    define(act, "spell", name, written | {"text": text, "ritual": ritual})
    for reading in readings(damage) if damage else ():
        act.notify(reading)


@action("homebrew-perk", "define perk")
def define_perk(
    act: Act[OldSchoolCampaign],
    name: NewName,
    text: Annotated[str, Arg("[TEXT]", "What it does, in words.", words=True)] = "",
    power: Annotated[str, Opt("FORMULA", "What it adds to power: 'if(hp < max_hp, 2, 0)'.")] = "",
    protection: Annotated[str, Opt("FORMULA", "What it takes off a share of damage.")] = "",
) -> None:
    """Add a perk, or change one. With no power and no protection, it is only a note."""
    define(act, "perk", name, {"text": text, "power": power, "protection": protection})


def words(campaign: OldSchoolCampaign, entry: Entry) -> str:
    match entry:
        case Perk():
            return entry.text if entry.name in PERKS else perk_words(entry)
        case Spell():
            idle = entry.effect == "text" and entry != HEALING
            return f"{spell_words(entry)} {'Only a note.' if idle else ''}".strip()
        case Combatant():
            return f"{foe_words(entry)}. {entry.text}".strip()
    does = item_details(item_of(entry)) or ["only a note"]
    does += [f"sold for {entry.price}"] if entry.price is not None else []
    return f"{', '.join(does)}. {entry.text}".strip()


def copies(old: Entry | None, new: Entry) -> Iterator[Revision]:
    if isinstance(new, Article):
        was = old if isinstance(old, Article) else None
        yield item_of(was) if was else Item(name=new.name), item_of(new)
        if was and was.weapon and new.weapon:
            yield was.weapon, new.weapon
    elif isinstance(new, Spell) or (old and isinstance(new, Combatant)):
        yield old, new


def restock(act: Act[OldSchoolCampaign], changed: list[Revision], revisions: Revisions) -> None:
    """A new price holds in every town, until the GM sets another there."""
    priced = [
        new
        for old, new in changed
        if isinstance(new, Article) and not (isinstance(old, Article) and old.price == new.price)
    ]
    towns = revisions.of(act.campaign.towns)
    act.change(towns=tuple(replace(town, wares=on_sale(town.wares, priced)) for town in towns))
