"""The GM's own spells and perks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.homebrew import Definition, NewName
from rushlight.campaign.oldschool.fight_file import SpellTable
from rushlight.campaign.oldschool.perks import known_perks
from rushlight.campaign.oldschool.state import OldSchoolCampaign, Sheet
from rushlight.campaign.parameters import Arg, Opt
from rushlight.core import limits
from rushlight.core.errors import Refusal, plain
from rushlight.files.document import Document
from rushlight.files.fields import Count, Name, Toml, between
from rushlight.files.records import data_of, record_of
from rushlight.oldschool import Spell
from rushlight.oldschool.character import PERKS
from rushlight.oldschool.magic import SPELLS, SpellEffect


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
    """Add a spell.

    It replaces one of the same name.
    """
    entry: Toml = {"name": name, "effect": effect, "damage": damage, "power": power}
    entry |= {"targets": targets, "text": text, "ritual": ritual}
    with Document("The spell", entry).blamed():
        spell = record_of(SpellTable, entry).build()
    if plain(spell.name) in map(plain, SPELLS):
        raise Refusal(f"{spell.name} is one of the game's own spells. Choose another name.")
    others = (old for old in act.campaign.spells if plain(old.name) != plain(spell.name))
    act.change(spells=(*others, spell))
    for sheet in act.campaign.characters:
        spells = (spell if plain(old.name) == plain(spell.name) else old for old in sheet.spells)
        act.put(replace(sheet, spells=tuple(spells)))
    act.confide(f"A new spell, {spell.name}.", kind="ruling")


@action("homebrew-perk", "define perk")
def define_perk(
    act: Act[OldSchoolCampaign],
    name: NewName,
    text: Annotated[str, Arg("TEXT", "What it does.", words=True)],
) -> None:
    """Add a perk, and say what it does."""
    if plain(name) in map(plain, PERKS) or ":" in name:
        raise Refusal(
            f"{name!r} is one of the game's own perks, or has a colon. Choose another name."
        )
    others = {old: words for old, words in act.campaign.perks.items() if plain(old) != plain(name)}
    act.change(perks={**others, name: text})
    act.tell(f"A new perk, {name}: {text}", "ruling")


def _spell_words(spell: Spell) -> str:
    effects = {"damage": f"{spell.damage} damage", "buff": f"+{spell.power} power"}
    effect = (effects | {"curse": f"−{abs(spell.power)} power"}).get(spell.effect)
    targets = f"{spell.targets} targets" if spell.targets > 1 else ""
    return ", ".join(filter(None, (effect, targets, "ritual" if spell.ritual else "", spell.text)))


def defined(campaign: OldSchoolCampaign) -> dict[str, list[Definition]]:
    spells, perks = campaign.spells, campaign.perks.items()
    return {
        "spell": [Definition(s.name, _spell_words(s), data_of(s, defaults=False)) for s in spells],
        "perk": [Definition(name, text, {"name": name, "text": text}) for name, text in perks],
    }


def strike(act: Act[OldSchoolCampaign], kind: str, name: str) -> None:
    if kind == "spell":
        act.change(spells=tuple(spell for spell in act.campaign.spells if spell.name != name))
    else:
        act.change(perks={perk: text for perk, text in act.campaign.perks.items() if perk != name})


def tables_for(campaign: OldSchoolCampaign, sheets: Sequence[Sheet]) -> Toml:
    """Spells and gear stand whole on a sheet. A perk is there only by its name."""
    taken = {perk for sheet in sheets for perk in sheet.build.perks}
    perks = {name: {"text": text} for name, text in campaign.perks.items() if name in taken}
    return {"perks": perks} if perks else {}


@dataclass(frozen=True)
class _PerkTable:
    text: str = ""


@dataclass(frozen=True)
class _Tables:
    perks: Mapping[Name, _PerkTable]


def adopt_tables(act: Act[OldSchoolCampaign], document: Document) -> None:
    known = {plain(name): text for name, text in known_perks(act.campaign).items()}
    for name, perk in record_of(_Tables, {"perks": document.get("perks") or {}}).perks.items():
        if plain(name) not in known:
            define_perk(act, name, perk.text)
        elif known[plain(name)] != perk.text:
            act.notify(f"This campaign's own {name} stands. The file says: {perk.text}")
