"""Schools, spells, rituals and potions outside a fight (rules 21, 22 and 27)."""

from collections.abc import Mapping
from typing import Annotated

from rushlight.campaign.act import Act
from rushlight.campaign.actions import Allow, action
from rushlight.campaign.inventory import without_item
from rushlight.campaign.library import library_of
from rushlight.campaign.lookups import On, Who
from rushlight.campaign.oldschool.health import hurt, mend
from rushlight.campaign.oldschool.library import SPELLS
from rushlight.campaign.oldschool.state import Enchantment, OldSchoolCampaign, Ritual, Sheet
from rushlight.campaign.parameters import Arg, Opt
from rushlight.campaign.party import wait
from rushlight.campaign.roster import is_new, out_of_fight
from rushlight.core import limits
from rushlight.core.bounded_types import Amount
from rushlight.core.errors import Allowable, Refusal, pick, plain
from rushlight.core.frozen import replace
from rushlight.core.time_units import HOUR
from rushlight.files.fields import clean_name
from rushlight.narration.dice import working
from rushlight.narration.words import duration_words, signed
from rushlight.oldschool.combat import die_for
from rushlight.oldschool.health import healing_dice, hp_after_healing
from rushlight.oldschool.magic import (
    HEALING,
    LINGERS,
    NATURAL_ABILITY,
    SCHOOL_LISTS,
    School,
    Spell,
)


def _has_several_spells(sheet: Sheet) -> bool:
    return max(sheet.build.perks.count("spellcaster"), len(sheet.spells)) > 1


def roll_learning(act: Act[OldSchoolCampaign], sheet: Sheet) -> str:
    """A way of learning that allows as many spells as the character has paid for."""
    several = _has_several_spells(sheet)
    ways = [way for way in SCHOOL_LISTS["learning"] if not (several and way == NATURAL_ABILITY)]
    return act.choose(ways, "learning")


def school_of(act: Act[OldSchoolCampaign], mage: str, parts: Mapping[str, str]) -> School:
    """A school with these parts, listed or the GM's own. The rest are rolled."""
    given = {
        pick(part, SCHOOL_LISTS, "part of a school"): clean_name(text)
        for part, text in parts.items()
        if text
    }
    chosen = {}
    for part, listed in SCHOOL_LISTS.items():
        typed = given.get(part) or act.choose(listed, part)
        chosen[part] = next((known for known in listed if plain(known) == plain(typed)), typed)
    school = School(**chosen)
    act.tell(
        f"{mage}'s magic comes by {school.learning}, draws on {school.source}, "
        f"works by {school.method}, and costs {school.price}."
    )
    for hint in school.hints:
        act.notify(hint)
    return school


def set_school(
    act: Act[OldSchoolCampaign], who: str, school: Mapping[str, str], *, allow: bool = False
) -> None:
    """Changes these parts of a mage's school. With none given, rolls a new one."""
    sheet = act.campaign.sheet(who)
    if "spellcaster" not in sheet.build.perks:
        raise Refusal(f"{sheet.name} needs the spellcaster perk to have a school.")
    given = {part: text for part, text in school.items() if text}
    kept = vars(sheet.school) if sheet.school and given else {}
    if "learning" not in kept | given:
        kept = {"learning": roll_learning(act, sheet)}
    new = school_of(act, sheet.name, kept | given)
    was_natural = sheet.school is not None and sheet.school.learning == NATURAL_ABILITY
    if new.learning == NATURAL_ABILITY and not was_natural and _has_several_spells(sheet):
        if not allow:
            raise Allowable(f"A natural ability gives one spell, and {sheet.name} has more.")
        act.tell(f"The GM allows {sheet.name} several spells by natural ability.", "ruling")
    act.put(replace(sheet, school=new))


def known_spells(campaign: OldSchoolCampaign) -> dict[str, Spell]:
    return library_of(campaign).known(SPELLS)


def adopt(act: Act[OldSchoolCampaign], sheet: Sheet) -> None:
    """The spells on an imported sheet join the GM's own, if they are new."""
    for spell in sheet.spells:
        if is_new(act, spell, known_spells(act.campaign).values(), sheet.name):
            act.change(spells=(*act.campaign.spells, spell))


@action("sheet-learn", "character learn", seat=("who", "spell"))
def learn(
    act: Act[OldSchoolCampaign],
    who: Who,
    spell: Annotated[str, Arg("SPELL", "Such as healing.", words=True)],
    allow: Allow = False,
) -> None:
    """Learn a spell."""
    sheet, spells = act.campaign.sheet(who), known_spells(act.campaign)
    spell = pick(spell, spells, "spell")
    if any(known.name == spell for known in sheet.spells):
        raise Refusal(f"{sheet.name} knows {spell} already.")
    if len(sheet.spells) >= sheet.build.perks.count("spellcaster") and not allow:
        raise Allowable(
            f"Each spell takes a point of the spellcaster perk, and {sheet.name} has none to spare."
        )
    act.put(replace(sheet, spells=(*sheet.spells, spells[spell])))
    act.tell(f"{sheet.name} knows the spell {spell}.")


def _spell_of(sheet: Sheet, name: str) -> Spell:
    spells = {spell.name: spell for spell in sheet.spells}
    return spells[pick(name, spells, f"spell of {sheet.name}:")]


@action(
    "sheet-cast",
    "cast",
    rolls=True,
    secret=True,
    seat=("who", "spell", "on", "hours"),
)
def cast_and_wait(
    act: Act[OldSchoolCampaign],
    who: Who,
    spell: Annotated[str, Arg("SPELL", "A spell that they know.", words=True)],
    on: On = None,
    hours: Annotated[Amount, Opt("N", "How long a ritual takes.")] = 1,
    begin: Annotated[bool, Opt(None, "Only begin the ritual.", ("--no-wait",))] = False,
    allow: Allow = False,
) -> None:
    """Cast a spell. The clock runs through a ritual."""
    if (minutes := cast(act, who, spell, on, hours, allow=allow)) and not begin:
        wait(act, minutes)


def cast(
    act: Act[OldSchoolCampaign],
    who: str,
    name: str,
    on: str | None = None,
    hours: int = 1,
    *,
    allow: bool = False,
) -> int:
    """Casts a combat spell, or begins a ritual. Gives the minutes that the clock must yet run."""
    out_of_fight(act, "cast outside it")
    caster = act.campaign.present(who)
    spell = _spell_of(caster, name)
    if not caster.health.hp or caster.ritual:
        raise Refusal(
            f"{caster.name} is {'busy with a ritual' if caster.ritual else 'down'}, "
            "and cannot cast."
        )
    on_self = spell == HEALING or spell.effect == "buff"
    target = act.campaign.present(on).id if on else caster.id if on_self else None
    aimed = f"{spell.name} on {act.campaign.sheet(target).name}" if target else spell.name
    if target not in (None, caster.id) and (spell.damage or spell.effect == "curse"):
        act.leave_to_gm("It harms another character.")
    if not spell.ritual:
        if hours != 1:
            raise Refusal(f"{spell.name} is no ritual, and takes no hours. Leave them out.")
        act.tell(f"{caster.name} casts {aimed}. {spell.text}".strip())
        _take_effect(act, spell, target, secret=act.secret)
        return 0
    most = limits.HEALING_HOURS if spell == HEALING else limits.MINUTES_AT_A_TIME // HOUR
    if not 1 <= hours <= most:
        raise Refusal(f"{spell.name} takes from 1 to {most:,} hours.")
    if target and not allow:
        _require_time(act.campaign.sheet(target), hours * HOUR)
    ritual = Ritual(spell.name, target, hours * HOUR, hours * HOUR, act.secret)
    act.put(replace(caster, ritual=ritual))
    act.tell(
        f"{caster.name} begins the ritual {aimed}, which takes {duration_words(hours * HOUR)}."
    )
    return hours * HOUR


def _require_time(target: Sheet, minutes: int) -> None:
    if target.health.dies_within(minutes):
        raise Allowable(
            f"{target.name} has {duration_words(target.health.dying or 0)} to live, and will die "
            "before the ritual ends. Stabilise them first, or use a potion."
        )


@action("sheet-stop-ritual", "stop-ritual", seat=("who",))
def stop_ritual(act: Act[OldSchoolCampaign], who: Who) -> None:
    """Break off a ritual, which then comes to nothing."""
    caster = act.campaign.sheet(who)
    if not (ritual := caster.ritual):
        raise Refusal(f"{caster.name} is not performing a ritual.")
    act.put(replace(caster, ritual=None))
    act.tell(f"{caster.name} breaks off the ritual {ritual.spell}.", secret=ritual.secret)


def finish_ritual(act: Act[OldSchoolCampaign], caster: Sheet, ritual: Ritual) -> None:
    act.put(replace(caster, ritual=None))
    with act.secretly(ritual.secret):
        _complete(act, caster, ritual)


def _complete(act: Act[OldSchoolCampaign], caster: Sheet, ritual: Ritual) -> None:
    spell = next((spell for spell in caster.spells if spell.name == ritual.spell), None)
    present = ritual.target is None or ritual.target in (sheet.id for sheet in act.campaign.party)
    if spell is None or not present:
        act.tell(f"{caster.name}'s ritual {ritual.spell} comes to nothing.")
    elif spell == HEALING and ritual.target:
        act.tell(f"{caster.name} completes {spell.name}.")
        _heal(
            act,
            ritual.target,
            min(ritual.minutes // HOUR, limits.HEALING_HOURS) or 1,
            caster.build.power,
            caster.name,
        )
    else:
        act.tell(f"{caster.name} completes {spell.name}. {spell.text}".strip())
        _take_effect(act, spell, ritual.target, secret=ritual.secret)


def _take_effect(
    act: Act[OldSchoolCampaign], spell: Spell, target: str | None, *, secret: bool
) -> None:
    if spell.damage:
        roll = act.roll(spell.damage, spell.name)
        act.tell(f"{spell.name} deals {working(roll)}.", "detail")
        if target and roll.total > 0:
            hurt(act, target, roll.total, spell.name)
    elif spell.power and target:
        sheet, power = (
            act.campaign.sheet(target),
            spell.power if spell.effect == "buff" else -spell.power,
        )
        others = (old for old in sheet.enchantments if old.spell != spell.name)
        enchantment = Enchantment(spell.name, power, LINGERS, secret)
        act.put(replace(sheet, enchantments=(*others, enchantment)))
        act.tell(
            (
                f"{sheet.name} has power {signed(power)} in any fight "
                f"that starts within {LINGERS} minutes."
            ),
            "detail",
        )


def _heal(act: Act[OldSchoolCampaign], who: str, hours: int, power: int, roller: str) -> None:
    sheet = act.campaign.sheet(who)
    dice = healing_dice(hours, die_for(power, act.campaign.switches))
    faces = act.throw(roller, dice, "healing")
    act.tell(f"The best of {len(dice)}d{dice[0]} is {max(faces)}.", "detail")
    mend(act, who, hp_after_healing(sheet.health.hp, sheet.build.max_hp, hours, faces))


@action(
    "sheet-drink",
    "drink",
    rolls=True,
    seat=("who", "item", "on"),
)
def drink(
    act: Act[OldSchoolCampaign],
    who: Who,
    item: Annotated[str | None, Arg("[POTION]", "Which potion.")] = None,
    on: On = None,
) -> None:
    """Drink a potion, or pour it into someone else.

    Rule 22: a potion works at once, even on the dying.
    """
    owner = act.campaign.present(who)
    wanted = [owner.item(item)] if item else owner.items
    if not (potions := [(each, each.potion) for each in wanted if each.potion]):
        raise Refusal(f"{wanted[0].name} is no potion." if item else f"{owner.name} has no potion.")
    (flask, potion), drinker = potions[0], act.campaign.present(on or who)
    act.put(without_item(owner, flask.id, 1)[0])
    whose = "" if drinker.id == owner.id else f" from {owner.name}"
    act.tell(f"{drinker.name} drinks {flask.name}{whose}. It tastes vile.")
    _heal(act, drinker.id, potion.hours, potion.die, drinker.name)
