"""The GM's own foes, spells, perks, skills, weapons and armour."""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Request
from starlette.responses import Response

from rushlight.campaign import foes, homebrew
from rushlight.campaign.act import Act
from rushlight.campaign.form import Form
from rushlight.campaign.marpg import characters
from rushlight.campaign.marpg.state import MarpgCampaign
from rushlight.campaign.oldschool import magic, perks
from rushlight.campaign.oldschool.narration import SENSES, armour_words
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.core import limits
from rushlight.files.fights import entry_in
from rushlight.web.actions import action
from rushlight.web.screens.prepare.tabs import tab
from rushlight.web.server_state import TheServer

router = APIRouter(prefix="/prepare/own")


def foe_words(foe: Any) -> str:
    if hasattr(foe, "body"):
        gear = [each.name for each in (foe.weapon, foe.armour) if each]
        skills = [f"{skill.name} {ranks}" for skill, ranks in foe.skills]
        return ", ".join([f"Body {foe.body}", *gear, *skills])
    armour = [f"armour: {armour_words(foe.armour)}"] * (foe.armour != "poor")
    traits = [*foe.perks, *(SENSES[sense] for sense in foe.senses), *["poison"] * foe.poison]
    return ", ".join([f"{foe.hp} hp", f"power {foe.power}", *armour, *traits])


def _spell_words(spell: Any) -> str:
    effects = {"damage": f"{spell.damage} damage", "buff": f"+{spell.power} power"}
    effect = (effects | {"curse": f"−{abs(spell.power)} power"}).get(spell.effect)
    targets = f"{spell.targets} targets" * (spell.targets > 1)
    return ", ".join(filter(None, (effect, targets, "ritual" * spell.ritual, spell.text)))


def _rows(campaign: Any) -> dict[str, list[tuple[str, str]]]:
    words: dict[str, Callable[[Any], str]] = {
        "foes": foe_words,
        "spells": _spell_words,
        "skills": lambda skill: skill.characteristic.title(),
        "weapons": lambda weapon: f"{weapon.skill.name}, StW {weapon.stw}, DP {weapon.dp}",
        "armours": lambda armour: f"AR {armour.ar}, AP {armour.ap}",
    }
    return {
        kind: [(each.name, say(each)) for each in getattr(campaign, kind, ())]
        for kind, say in words.items()
    }


@router.get("")
def page(request: Request, server: TheServer) -> Response:
    with server.book.reading():
        campaign: Any = server.book.campaign
        lists = (characters.skills, characters.weapons, characters.armours)
        known = {f.__name__: list(f(campaign)) for f in lists} if campaign.game == "marpg" else {}
        return tab(request, "own", rows=_rows(campaign), known=known, limits=limits)


@action("own-foe")
def foe(act: Act[Any], form: Form) -> None:
    entry: dict[str, Any] = form.each("foe")
    if form.text("skill") and form.text("ranks"):
        entry["skills"] = {form.text("skill"): form.number("ranks")}
    entry |= entry_in(form.text("more")) | {"name": form.text("name"), "count": 1}
    foes.define_foe(act, foes.muster(act.campaign, entry)[0])


@action("own-forget")
def forget(act: Act[Any], form: Form) -> None:
    homebrew.forget(act, form.text("kind", "foe"), form.text("name"))


@action("own-spell")
def spell(act: Act[Any], form: Form) -> None:
    entry = {**form.each("spell"), "name": form.text("name"), "ritual": form.flag("ritual")}
    magic.define_spell(act.of(OldSchoolCampaign), entry)


@action("own-perk")
def perk(act: Act[Any], form: Form) -> None:
    perks.define_perk(act.of(OldSchoolCampaign), form.text("name"), form.text("text"))


@action("own-skill")
def skill(act: Act[Any], form: Form) -> None:
    characters.define_skill(act.of(MarpgCampaign), form.text("name"), form.text("characteristic"))


@action("own-weapon")
def weapon(act: Act[Any], form: Form) -> None:
    stw, dp = form.number("stw"), form.number("dp")
    characters.define_weapon(act.of(MarpgCampaign), form.text("name"), form.text("skill"), stw, dp)


@action("own-armour")
def armour(act: Act[Any], form: Form) -> None:
    ar, ap = form.number("ar"), form.number("ap")
    characters.define_armour(act.of(MarpgCampaign), form.text("name"), ar, ap)
