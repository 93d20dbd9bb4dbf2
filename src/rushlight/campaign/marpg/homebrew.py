"""The GM's own skills, weapons and armour (rules 4 and 5)."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.homebrew import Definition, NewName
from rushlight.campaign.marpg.characters import armours, skill_named, skills, weapons
from rushlight.campaign.marpg.state import MarpgCampaign, Sheet
from rushlight.campaign.parameters import Arg, Opt
from rushlight.core.bounded_types import Hp
from rushlight.core.errors import Refusal, plain
from rushlight.files.document import Document
from rushlight.files.fields import Toml
from rushlight.files.records import data_of
from rushlight.marpg import Armour, Skill, Weapon
from rushlight.marpg.gear import Characteristic
from rushlight.narration.words import listed


def _require_free(name: str, taken: Iterable[str]) -> None:
    if plain(name) in map(plain, taken):
        raise Refusal(f"The name {name} is taken. Choose another name.")


@action("homebrew-skill", "define skill")
def define_skill(
    act: Act[MarpgCampaign],
    name: NewName,
    characteristic: Annotated[Characteristic, Arg("body|mind|soul", "What the skill is added to.")],
) -> None:
    """Add a skill."""
    _require_free(name, skills(act.campaign))
    act.change(skills=(*act.campaign.skills, Skill(name, characteristic)))
    act.tell(f"A new skill, {name}, goes by {characteristic.title()}.", "ruling")


@action("homebrew-weapon", "define weapon")
def define_weapon(
    act: Act[MarpgCampaign],
    name: NewName,
    skill: Annotated[str, Opt("SKILL", "The skill that wields it.")],
    stw: Annotated[Hp, Opt("N", "Its StW.")],
    dp: Annotated[Hp, Opt("N", "Its DP.")],
) -> None:
    """Add a weapon."""
    weapon = Weapon(name, skill_named(act.campaign, skill), stw, dp)
    _require_free(name, weapons(act.campaign))
    act.change(weapons=(*act.campaign.weapons, weapon))
    act.confide(f"A new weapon, {name}: {_words(weapon)}.", kind="ruling")


@action("homebrew-armour", "define armour|armor")
def define_armour(
    act: Act[MarpgCampaign],
    name: NewName,
    ar: Annotated[Hp, Opt("N", "Its AR.")],
    ap: Annotated[Hp, Opt("N", "Its AP.")],
) -> None:
    """Add a kind of armour."""
    _require_free(name, armours(act.campaign))
    act.change(armours=(*act.campaign.armours, armour := Armour(name, ar, ap)))
    act.confide(f"A new armour, {name}: {_words(armour)}.", kind="ruling")


def _words(thing: Skill | Weapon | Armour) -> str:
    match thing:
        case Skill():
            return thing.characteristic.title()
        case Weapon():
            return f"{thing.skill.name}, StW {thing.stw}, DP {thing.dp}"
        case Armour():
            return f"AR {thing.ar}, AP {thing.ap}"


def _by_kind(campaign: MarpgCampaign) -> dict[str, Sequence[Skill | Weapon | Armour]]:
    return {"skill": campaign.skills, "weapon": campaign.weapons, "armour": campaign.armours}


def defined(campaign: MarpgCampaign) -> dict[str, list[Definition]]:
    return {
        kind: [Definition(t.name, _words(t), data_of(t, defaults=False)) for t in things]
        for kind, things in _by_kind(campaign).items()
    }


def strike(act: Act[MarpgCampaign], kind: str, name: str) -> None:
    if kind == "skill" and (users := _resting_on(act.campaign, name)):
        raise Refusal(f"{listed(users)} cannot do without {name}. Strike that out first.")
    act.change(**{f"{kind}s": tuple(t for t in _by_kind(act.campaign)[kind] if t.name != name)})


def _resting_on(campaign: MarpgCampaign, skill: str) -> list[str]:
    """The GM's weapons and foes name their skills, which are looked up as they are mustered."""
    users = [weapon.name for weapon in campaign.weapons if weapon.skill.name == skill]
    return users + [
        foe.name
        for foe in campaign.foes
        if skill in (foe.wielded.skill.name, *(known.name for known, _ in foe.skills))
    ]


def tables_for(campaign: MarpgCampaign, sheets: Sequence[Sheet]) -> Toml:
    """Skills and gear stand whole on a sheet."""
    return {}


def adopt_tables(act: Act[MarpgCampaign], document: Document) -> None:
    if document.get("perks"):
        raise Refusal("MARPG has no perks. Remove them.")
