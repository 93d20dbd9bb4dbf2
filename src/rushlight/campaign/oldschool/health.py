"""Wounds, healing, poison and conditions on a sheet (rules 22–25)."""

from dataclasses import replace

from rushlight import limits
from rushlight.campaign.act import Act
from rushlight.campaign.oldschool.state import OldSchoolCampaign, Sheet
from rushlight.errors import Refusal, plain
from rushlight.files.fields import clean_name, whole_number
from rushlight.narration.words import counted, duration_words
from rushlight.oldschool.health import BURNING, POISON_DIE, UNHEALING


def lose_hp(act: Act[OldSchoolCampaign], sheet: Sheet, amount: int) -> bool:
    """What any loss of hit points leads to. Gives whether it set them dying."""
    health = sheet.health.hurt(amount, act.campaign.switches.dying_hours)
    act.put(replace(sheet, health=health, ritual=None))
    if sheet.ritual:
        act.tell(f"{sheet.name}'s ritual {sheet.ritual.spell} is spoiled.")
    if falls := health.dying is not None and sheet.health.dying is None:
        act.tell(
            f"{sheet.name} is dying, "
            f"and has {duration_words(health.dying or 0)} to live without aid."
        )
    return falls


def hurt(act: Act[OldSchoolCampaign], who: str, amount: int, cause: str = "") -> bool:
    """Harm outside a fight ignores armour."""
    sheet = act.campaign.sheet(who)
    if sheet.status == "dead":
        raise Refusal(f"{sheet.name} is dead.")
    left = max(sheet.health.hp - amount, 0)
    act.tell(
        f"{sheet.name} takes {amount} damage{f' from {cause}' * bool(cause)}: "
        f"{sheet.health.hp} → {left} hp."
    )
    return lose_hp(act, sheet, amount)


def mend(act: Act[OldSchoolCampaign], who: str, hp: int) -> None:
    sheet = act.campaign.sheet(who)
    health = sheet.health.healed_to(min(hp, sheet.build.max_hp))
    if health.hp == sheet.build.max_hp:  # rest is not saved up for a later wound
        health = replace(health, rested=0)
    act.put(replace(sheet, health=health))
    if health.hp > sheet.health.hp:
        act.tell(f"{sheet.name} heals: {sheet.health.hp} → {health.hp} hp.")
    else:
        cursed = UNHEALING in health.conditions
        act.tell(
            f"{sheet.name}'s wounds will not close." if cursed else f"{sheet.name} is no better."
        )


def heal(act: Act[OldSchoolCampaign], who: str, amount: int) -> None:
    sheet = act.campaign.sheet(who)
    if sheet.status == "dead":
        raise Refusal(f"{sheet.name} is dead.")
    mend(act, who, sheet.health.hp + amount)


def healers(campaign: OldSchoolCampaign) -> list[Sheet]:
    return [sheet for sheet in campaign.party if "healer" in sheet.build.perks and sheet.health.hp]


def stabilise(act: Act[OldSchoolCampaign], who: str, *, hired: bool = False) -> None:
    """Rule 24. `hired` stands for a healer from outside the party."""
    sheet, skilled = act.campaign.sheet(who), healers(act.campaign)
    if sheet.health.dying is None or sheet.status == "dead":
        raise Refusal(f"{sheet.name} is not dying.")
    if not skilled and not hired:
        raise Refusal(
            "That takes a Healer, and none in the party is on their feet. Find one, or use magic."
        )
    act.put(replace(sheet, health=replace(sheet.health, dying=None)))
    act.tell(
        f"{skilled[0].name if skilled else 'A healer'} stabilises {sheet.name}, who stays at 0 hp."
    )


def poison(act: Act[OldSchoolCampaign], who: str, hours: int | None = None) -> None:
    """Rule 25. With 0 hours, the poison is cured or did not take."""
    sheet = act.campaign.sheet(who) if hours == 0 else act.campaign.present(who)
    hours = (
        act.throw(sheet.name, [POISON_DIE], "poison")[0]
        if hours is None
        else whole_number(hours, 0, limits.HP)
    )
    health = sheet.health.poisoned(hours) if hours else replace(sheet.health, poison=0)
    act.put(replace(sheet, health=health))
    if encounter := act.campaign.encounter:
        waiting = tuple(name for name in encounter.maybe_poisoned if name != sheet.name)
        act.change(encounter=replace(encounter, maybe_poisoned=waiting))
    if hours:
        act.confide(
            f"{sheet.name} is poisoned for {counted(hours, 'hour')}.", f"{sheet.name} is poisoned."
        )
    else:
        act.tell(f"{sheet.name} is free of poison.")


def condition_named(word: str) -> str:
    return {UNHEALING: UNHEALING, BURNING: BURNING, "fiery": BURNING}.get(plain(word), word)


def set_condition(
    act: Act[OldSchoolCampaign], who: str, condition: str, *, holds: bool = True
) -> None:
    """`unhealing` stops all healing, and `burning` costs 1 hp a round or a minute.

    Others only remind.
    """
    sheet, condition = act.campaign.sheet(who), condition_named(clean_name(condition))
    others = tuple(old for old in sheet.health.conditions if plain(old) != plain(condition))
    if not holds and others == sheet.health.conditions:
        raise Refusal(f"{sheet.name} is not {condition}.")
    act.put(
        replace(sheet, health=replace(sheet.health, conditions=(*others, *[condition] * holds)))
    )
    act.tell(f"{sheet.name} is {'' if holds else 'no longer '}{condition}.")
