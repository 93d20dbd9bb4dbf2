"""Old School's part in the library: spells and perks, and what follows from a change."""

from collections.abc import Iterator
from typing import Annotated

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.homebrew import TYPED, NewName, Page, define
from rushlight.campaign.library import library_of
from rushlight.campaign.oldschool.dungeon_rules import foe_words
from rushlight.campaign.oldschool.gear import item_of, on_sale
from rushlight.campaign.oldschool.library import ARTICLES, SPELLS
from rushlight.campaign.oldschool.narration import perk_words
from rushlight.campaign.oldschool.sheet_renderer import item_details, spell_words
from rushlight.campaign.oldschool.state import OldSchoolCampaign, Town
from rushlight.campaign.parameters import Arg, Opt
from rushlight.campaign.revisions import Revision
from rushlight.core.bounded_types import Hp
from rushlight.core.errors import plain
from rushlight.core.frozen import replace
from rushlight.dice.readings import readings
from rushlight.files.fields import Count
from rushlight.files.library import Library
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
    power: Annotated[Hp | None, Opt("N", "What a buff adds or a curse takes.")] = None,
    targets: Annotated[Count | None, Opt("N", "How many it can affect.")] = None,
    text: Annotated[str, Opt("TEXT", "What it does.")] = "",
    ritual: Annotated[bool, Opt(None, "It takes hours.")] = False,
    page: Page = TYPED,
) -> None:
    """Add a spell, or change one."""
    written = {"effect": effect, "damage": damage, "power": power, "targets": targets}
    # With another effect it is another spell, of which nothing is kept.
    old = library_of(act.campaign).find(SPELLS, name)
    other = old and (effect or ("damage" if damage else old.effect)) != old.effect
    anew = Page(whole=True, was=name) if other and not page.whole else page
    define(act, "spell", name, written | {"text": text, "ritual": ritual or None}, anew)
    for reading in readings(damage) if damage else ():
        act.notify(reading)


@action("homebrew-perk", "define perk")
def define_perk(
    act: Act[OldSchoolCampaign],
    name: NewName,
    text: Annotated[str, Arg("[TEXT]", "What it does, in words.", words=True)] = "",
    power: Annotated[str, Opt("FORMULA", "What it adds to power: 'if(hp < max_hp, 2, 0)'.")] = "",
    protection: Annotated[str, Opt("FORMULA", "What it takes off a share of damage.")] = "",
    page: Page = TYPED,
) -> None:
    """Add a perk, or change one. With no power and no protection, it is only a note."""
    define(act, "perk", name, {"text": text, "power": power, "protection": protection}, page)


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
    if isinstance(old, Article) and isinstance(new, Article) and old.weapon and new.weapon:
        yield old.weapon, new.weapon
    elif isinstance(new, Spell) or (old and isinstance(new, Combatant)):
        yield old, new


def restock(act: Act[OldSchoolCampaign], before: Library) -> None:
    """A new price holds in every town, until the GM sets another there."""
    old, new = (
        {plain(name): each for kind in ARTICLES for name, each in library.known(kind).items()}
        for library in (before, library_of(act.campaign))
    )
    priced = [each for key, each in new.items() if key not in old or old[key].price != each.price]
    gone = old.keys() - new.keys()

    def stocked(town: Town) -> Town:
        left = [ware for ware in town.wares if plain(ware.item.name) not in gone]
        return replace(town, wares=on_sale(left, priced))

    act.change(towns=tuple(map(stocked, act.campaign.towns)))
