"""Wounds, healing, poison and conditions on a sheet (rules 22–25)."""

from typing import Annotated

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.lookups import Who, Whom, characters_of
from rushlight.campaign.oldschool.state import OldSchoolCampaign, Sheet
from rushlight.campaign.parameters import Arg, Opt, require_one
from rushlight.campaign.roster import IN_A_FIGHT
from rushlight.core.bounded_types import Hp
from rushlight.core.errors import Refusal, pick, plain
from rushlight.core.frozen import replace
from rushlight.files.fields import clean_name
from rushlight.narration.words import counted, duration_words, listed
from rushlight.oldschool.health import BURNING, POISON_DIE, UNHEALING

Show = Annotated[bool, Opt(None, "It was secret: let the players know.")]


def lose_hp(act: Act[OldSchoolCampaign], sheet: Sheet, amount: int) -> bool:
    """What any loss of hit points leads to. Gives whether it set them dying."""
    health = sheet.health.hurt(amount, act.campaign.switches.dying_hours)
    act.put(replace(sheet, health=health, ritual=None))
    if sheet.ritual:
        act.tell(
            f"{sheet.name}'s ritual {sheet.ritual.spell} is spoiled.", secret=sheet.ritual.secret
        )
    if falls := health.dying is not None and sheet.health.dying is None:
        act.tell(
            f"{sheet.name} is dying, "
            f"and has {duration_words(health.dying or 0)} to live without aid."
        )
    return falls


def hurt(act: Act[OldSchoolCampaign], who: str, amount: int, cause: str = "") -> bool:
    """Harm outside a fight ignores armour."""
    sheet = act.campaign.living(who)
    act.tell(_hurt_words(sheet, amount, cause))
    return lose_hp(act, sheet, amount)


def ail(act: Act[OldSchoolCampaign], who: str, amount: int, *, poison: bool = False) -> bool:
    """Harm from fire or poison. Players read of a cause only if they know of it."""
    sheet = act.campaign.sheet(who)
    burning = BURNING in sheet.health.conditions
    causes = {
        "the flames": (burning, BURNING in sheet.secret_conditions),
        "poison": (poison, sheet.secret_poison),
    }
    every = [cause for cause, (holds, _) in causes.items() if holds]
    known = [cause for cause in every if not causes[cause][1]]
    act.confide(
        _hurt_words(sheet, amount, listed(every)), _hurt_words(sheet, amount, listed(known))
    )
    return lose_hp(act, sheet, amount)


def _hurt_words(sheet: Sheet, amount: int, cause: str) -> str:
    source = f" from {cause}" if cause else ""
    left = max(sheet.health.hp - amount, 0)
    return f"{sheet.name} takes {amount} damage{source}: {sheet.health.hp} → {left} hp."


def mend(act: Act[OldSchoolCampaign], who: str, hp: int) -> None:
    sheet = act.campaign.sheet(who)
    health = sheet.health.healed_to(min(hp, sheet.build.max_hp))
    if health.hp == sheet.build.max_hp:  # rest is not saved up for a later wound
        health = replace(health, rested=0)
    act.put(replace(sheet, health=health))
    if health.hp > sheet.health.hp:
        act.tell(f"{sheet.name} heals: {sheet.health.hp} → {health.hp} hp.")
    elif UNHEALING in health.conditions:
        cursed, vague = f"{sheet.name}'s wounds will not close.", f"{sheet.name} is no better."
        act.confide(cursed, vague if UNHEALING in sheet.secret_conditions else cursed)
    else:
        act.tell(f"{sheet.name} is no better.")


def heal(act: Act[OldSchoolCampaign], who: str, amount: int) -> None:
    sheet = act.campaign.living(who)
    mend(act, who, sheet.health.hp + amount)


def healers(campaign: OldSchoolCampaign) -> list[Sheet]:
    return [sheet for sheet in campaign.party if "healer" in sheet.all_perks and sheet.health.hp]


@action(
    "sheet-stabilise",
    "stabilise|stabilize",
    seat=("who", "hired"),
    anytime=True,
)
def stabilise(
    act: Act[OldSchoolCampaign],
    who: Whom,
    hired: Annotated[bool, Opt(None, "A healer from outside.")] = False,
) -> None:
    """Have a Healer stop someone from dying."""
    sheet, skilled = act.campaign.sheet(who), healers(act.campaign)
    if sheet.health.dying is None or sheet.status == "dead":
        raise Refusal(f"{sheet.name} is not dying.")
    if not skilled and not hired:
        raise Refusal(
            "That takes a Healer, and none in the party is on their feet. Find one, or use magic."
        )
    if act.seat:
        own = characters_of(act.campaign, act.seat.characters)
        skilled.sort(key=lambda healer: healer.id not in own)
        if act.campaign.fighting:
            act.leave_to_gm(IN_A_FIGHT)
        elif not skilled or skilled[0].id not in own:
            act.leave_to_gm("They have no Healer of their own.")
    act.put(replace(sheet, health=replace(sheet.health, dying=None)))
    act.tell(
        f"{skilled[0].name if skilled else 'A healer'} stabilises {sheet.name}, who stays at 0 hp."
    )


@action("sheet-poison", "poison", rolls=True, secret=True)
def rule_on_poison(
    act: Act[OldSchoolCampaign],
    who: Who,
    hours: Annotated[Hp | None, Opt("N", "By default, rolled.")] = None,
    cure: Annotated[bool, Opt(None, "It is cured.")] = False,
    spared: Annotated[bool, Opt(None, "A poisoner's wound was clean.")] = False,
    show: Show = False,
) -> None:
    """Poison someone, or cure them."""
    require_one(hours=hours is not None, cure=cure, spared=spared, show=show)
    require_one(show=show, secret=act.secret)
    if show:
        show_ailment(act, who)
    elif spared:
        spare(act, who)
    else:
        poison(act, who, 0 if cure else hours)


def poison(act: Act[OldSchoolCampaign], who: str, hours: int | None = None) -> None:
    """Rule 25. With 0 hours, the poison is cured or did not take."""
    sheet = act.campaign.sheet(who) if hours == 0 else act.campaign.present(who)
    if hours is None:
        (hours,) = act.throw(sheet.name, [POISON_DIE], "poison")
    health = sheet.health.poisoned(hours) if hours else replace(sheet.health, poison=0)
    was_known = bool(sheet.health.poison) and not sheet.secret_poison
    secret = bool(hours) and act.secret and not was_known
    act.put(replace(sheet, health=health, secret_poison=secret, maybe_poisoned=False))
    if hours:
        act.confide(
            f"{sheet.name} is poisoned for {counted(hours, 'hour')}.", f"{sheet.name} is poisoned."
        )
    else:
        act.tell(f"{sheet.name} is free of poison.", secret=sheet.secret_poison)


def spare(act: Act[OldSchoolCampaign], who: str) -> None:
    """A poisoner's wound did not take. Any poison from before goes on working.

    Players are not told, or they would know by the silence whom it had taken in secret.
    """
    sheet = act.campaign.sheet(who)
    act.put(replace(sheet, maybe_poisoned=False))
    act.confide(f"No poison came with {sheet.name}'s wound.")


def poison_question(campaign: OldSchoolCampaign) -> str | None:
    asked = [s.name for s in campaign.characters if s.maybe_poisoned and s.status != "dead"]
    return f"Poisoners wounded {listed(asked)}. The GM says who is poisoned." if asked else None


def show_ailment(act: Act[OldSchoolCampaign], who: str, condition: str | None = None) -> None:
    """Tells the players of a secret condition or, with none named, of secret poison."""
    sheet = act.campaign.sheet(who)
    if condition is not None:
        condition = pick(condition, sheet.secret_conditions, f"secret condition of {sheet.name}:")
        others = tuple(old for old in sheet.secret_conditions if old != condition)
        act.put(replace(sheet, secret_conditions=others))
    elif sheet.secret_poison and sheet.health.poison:
        act.put(replace(sheet, secret_poison=False))
    else:
        raise Refusal(f"{sheet.name} is not secretly poisoned.")
    act.tell(f"{sheet.name} is {condition or 'poisoned'}.")


def condition_named(word: str) -> str:
    return {UNHEALING: UNHEALING, BURNING: BURNING, "fiery": BURNING}.get(plain(word), word)


@action("sheet-condition", "condition", secret=True)
def set_condition(
    act: Act[OldSchoolCampaign],
    who: Who,
    condition: Annotated[str, Arg("NAME", "unhealing, burning, or any reminder.")],
    lift: Annotated[bool, Opt(None, "End it.")] = False,
    show: Show = False,
) -> None:
    """Set or lift a condition.

    `unhealing` stops all healing, `burning` costs 1 hp a round or a minute, and others only remind.
    """
    if show:
        require_one(show=show, lift=lift, secret=act.secret)
        show_ailment(act, who, condition)
        return
    sheet, condition = act.campaign.sheet(who), condition_named(clean_name(condition))
    others = tuple(old for old in sheet.health.conditions if plain(old) != plain(condition))
    if lift and others == sheet.health.conditions:
        raise Refusal(f"{sheet.name} is not {condition}.")
    secrets = tuple(old for old in sheet.secret_conditions if old in others)
    had, was_secret = others != sheet.health.conditions, secrets != sheet.secret_conditions
    if not lift:
        others = (*others, condition)
        if act.secret and (was_secret or not had):
            secrets = (*secrets, condition)
    health = replace(sheet.health, conditions=others)
    act.put(replace(sheet, health=health, secret_conditions=secrets))
    if not lift:
        act.tell(f"{sheet.name} is {condition}.")
    else:
        act.tell(f"{sheet.name} is no longer {condition}.", secret=was_secret)
