"""Old School's part in the actions that both games share."""

from collections.abc import Callable

from rushlight.campaign.act import Act, Notice
from rushlight.campaign.goods import Gear
from rushlight.campaign.oldschool.clock import run_clock as run_clock
from rushlight.campaign.oldschool.creation import is_due
from rushlight.campaign.oldschool.fighting import at_range as at_range
from rushlight.campaign.oldschool.fighting import bestiary as bestiary
from rushlight.campaign.oldschool.fighting import combatant_of as combatant_of
from rushlight.campaign.oldschool.fighting import conclude as conclude
from rushlight.campaign.oldschool.fighting import is_real_choice as is_real_choice
from rushlight.campaign.oldschool.fighting import left_out as left_out
from rushlight.campaign.oldschool.fighting import new_fight as new_fight
from rushlight.campaign.oldschool.fighting import relinked_fight as relinked_fight
from rushlight.campaign.oldschool.fighting import sheet_of as sheet_of
from rushlight.campaign.oldschool.fighting import with_hold as with_hold
from rushlight.campaign.oldschool.fighting import with_surprise as with_surprise
from rushlight.campaign.oldschool.fighting import write_back as write_back
from rushlight.campaign.oldschool.gear import described
from rushlight.campaign.oldschool.health import condition_named, poison_question
from rushlight.campaign.oldschool.health import heal as heal
from rushlight.campaign.oldschool.health import hurt as hurt
from rushlight.campaign.oldschool.magic import adopt as adopt
from rushlight.campaign.oldschool.magic import known_spells
from rushlight.campaign.oldschool.perks import known_perks
from rushlight.campaign.oldschool.quick_characters import READY_MADE as READY_MADE
from rushlight.campaign.oldschool.quick_characters import ready_made as ready_made
from rushlight.campaign.oldschool.quick_characters import rolled as rolled
from rushlight.campaign.oldschool.state import Item, OldSchoolCampaign, Town
from rushlight.campaign.oldschool.state import Sheet as Sheet
from rushlight.campaign.oldschool.towns import come_to as come_to
from rushlight.campaign.oldschool.towns import take_the_road as take_the_road
from rushlight.campaign.oldschool.trade import take_purse as take_purse
from rushlight.core.errors import Refusal, plain
from rushlight.core.frozen import replace
from rushlight.core.time_units import HOUR
from rushlight.oldschool import Combatant, Sharing, Spell, Switches
from rushlight.oldschool.perks import worked_out

Campaign = OldSchoolCampaign


def reminders(campaign: OldSchoolCampaign) -> list[Notice]:
    return [
        Notice(f"{sheet.name} has a point to place now: on hp, power or misc.", "point", sheet.id)
        for sheet in campaign.party
        if is_due(campaign, sheet)
    ]


def open_questions(campaign: OldSchoolCampaign) -> list[Notice]:
    return [Notice(question, "poison")] if (question := poison_question(campaign)) else []


def new_item(campaign: OldSchoolCampaign, name: str, gear: Gear) -> Item:
    return described(campaign, name, gear)


def places(campaign: OldSchoolCampaign) -> dict[str, tuple[Town, ...]]:
    return {"towns": campaign.towns}


def as_stored(
    campaign: OldSchoolCampaign, record: object, key: str, value: object
) -> tuple[str, object]:
    return key, value


def switch(act: Act[OldSchoolCampaign], switches: Switches) -> None:
    act.change(switches=switches)


def require_sound(campaign: OldSchoolCampaign) -> None:
    """A fight works out its perks as it is made, and so does the measure of a side's strength."""
    if any(perk.formulas for perk in campaign.perks):
        at_hand = (site for site in campaign.sites if site.name == campaign.raiding)
        residents = {d.combatant for site in at_hand for d in site.denizens}
        for each in (*residents, *(combatant_of(campaign, sheet) for sheet in campaign.party)):
            if isinstance(each, Combatant) and each.hp:
                worked_out(each, campaign.perks, 0, "melee")


def is_sharing(need: object) -> bool:
    return isinstance(need, Sharing)


def as_known(sheet: Sheet) -> Sheet:
    """The sheet as its player knows it. Nobody is told how long their poison will last."""
    conditions = [each for each in sheet.health.conditions if each not in sheet.secret_conditions]
    if sheet.health.poison and not sheet.secret_poison:
        conditions.insert(0, "poisoned")
    return replace(
        sheet,
        secrets="",
        secret_items=(),
        secret_conditions=(),
        secret_poison=False,
        maybe_poisoned=False,
        health=replace(sheet.health, poison=0, conditions=tuple(conditions)),
        ritual=None if sheet.ritual and sheet.ritual.secret else sheet.ritual,
        enchantments=tuple(each for each in sheet.enchantments if not each.secret),
    )


def relinked(sheet: Sheet, link: Callable[[str], str]) -> Sheet:
    """The sheet with each pointer to another character put through `link`."""
    ritual = sheet.ritual
    if ritual and ritual.target:
        ritual = replace(ritual, target=link(ritual.target))
    return replace(sheet, ritual=ritual, leader=sheet.leader and link(sheet.leader))


def _led(sheet: Sheet, old: Sheet | None) -> Sheet:
    """A leader and a role go together, though a ruling changes only one of them."""
    if old and old.leader and not (sheet.leader and sheet.role):
        return replace(sheet, leader=None, role=None)
    if not sheet.leader and not sheet.role:
        return sheet
    if sheet.leader in (None, sheet.id):
        raise Refusal(f"As a companion, {sheet.name} needs another character as leader.")
    return replace(sheet, role=sheet.role or "cohort")


def _respelt(act: Act[OldSchoolCampaign], sheet: Sheet) -> Sheet:
    """Perks, conditions and spells work only under the names that the rules know them by."""
    known = {plain(perk): perk for perk in known_perks(act.campaign)}
    perks = tuple(known.get(plain(perk), perk) for perk in sheet.build.perks)
    for perk in perks:
        if plain(perk) not in known:
            act.notify(f"This campaign has no perk {perk!r}, so it does nothing by itself.")
    spells = {plain(name): spell for name, spell in known_spells(act.campaign).items()}
    conditions = tuple(map(condition_named, sheet.health.conditions))
    return replace(
        sheet,
        build=replace(sheet.build, perks=perks),
        health=replace(sheet.health, conditions=conditions),
        spells=tuple(
            spells.get(plain(s.name), s) if s == Spell(s.name) else s for s in sheet.spells
        ),
    )


def made_sound(act: Act[OldSchoolCampaign], sheet: Sheet, old: Sheet | None) -> Sheet:
    """A sheet that was overruled or imported, with what follows from its values put right."""
    sheet = _respelt(act, _led(sheet, old))
    health, most = sheet.health, sheet.build.max_hp
    if health.hp > most and (old is None or health.hp != old.health.hp):
        raise Refusal(f"{sheet.name} has {most} hp at most. Raise max_hp first.")
    if health.hp:
        health = replace(health, hp=min(health.hp, most), dying=None)
    elif old and old.health.hp:
        health = replace(health, dying=act.campaign.switches.dying_hours * HOUR)
    return replace(sheet, health=health)
