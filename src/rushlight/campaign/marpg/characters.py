"""MARPG sheets, and the skills, weapons and armour on them (rules 4, 5 and 15)."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.inventory import with_item
from rushlight.campaign.library import library_of
from rushlight.campaign.lookups import Who
from rushlight.campaign.marpg.combatant_table import FOES, CharacterTable
from rushlight.campaign.marpg.library import ARMOURS, SKILLS, WEAPONS, Gear, gear_in
from rushlight.campaign.marpg.state import Item, MarpgCampaign, Sheet, Training
from rushlight.campaign.parameters import Arg, Opt
from rushlight.campaign.party import Restored
from rushlight.campaign.roster import enrol, free_name, is_new
from rushlight.core.bounded_types import Hp, Score
from rushlight.core.errors import Refusal, pick
from rushlight.core.frozen import replace
from rushlight.core.sides import updated
from rushlight.files.fields import Name, clean_name
from rushlight.files.fights import newcomers
from rushlight.marpg import Armour, Character, Skill, Weapon
from rushlight.marpg.character import Habit

SAMPLE_TOTAL = 16  # what the characteristics of both of the game's samples add up to
SAMPLE_RANKS = 8  # the most that either has in all


def skills(campaign: MarpgCampaign) -> dict[str, Skill]:
    return library_of(campaign).known(SKILLS)


def weapons(campaign: MarpgCampaign) -> dict[str, Weapon]:
    return library_of(campaign).known(WEAPONS)


def armours(campaign: MarpgCampaign) -> dict[str, Armour]:
    return library_of(campaign).known(ARMOURS)


def skill_named(campaign: MarpgCampaign, name: str) -> Skill:
    on_sheets = {t.skill.name: t.skill for sheet in campaign.characters for t in sheet.skills}
    known = on_sheets | skills(campaign)
    return known[pick(name, known, "skill")]


def adopt(act: Act[MarpgCampaign], sheet: Sheet) -> None:
    """The skills, weapons and armour on an imported sheet join the GM's own, if they are new."""
    arms = [item.weapon for item in sheet.items if item.weapon]
    for skill in (*(each.skill for each in sheet.skills), *(weapon.skill for weapon in arms)):
        if is_new(act, skill, skills(act.campaign).values(), sheet.name):
            act.change(skills=(*act.campaign.skills, skill))
    for weapon in arms:
        if is_new(act, weapon, weapons(act.campaign).values(), sheet.name):
            act.change(weapons=(*act.campaign.weapons, weapon))
    for armour in (item.armour for item in sheet.items if item.armour):
        if is_new(act, armour, armours(act.campaign).values(), sheet.name):
            act.change(armours=(*act.campaign.armours, armour))


def item_named(campaign: MarpgCampaign, name: str) -> Item:
    """What the library knows by this name, or else a plain item."""
    if found := gear_in(name, library_of(campaign)):
        return replace(item_of(found[0]), count=found[1])
    return Item(name=clean_name(name), origin="loot")


def item_of(gear: Gear, wear: int = 0) -> Item:
    item = Item(name=gear.name, text=gear.text, origin="loot")
    if isinstance(gear, Armour):
        return replace(item, armour=gear, wear=wear)
    return replace(item, weapon=gear) if isinstance(gear, Weapon) else item


def in_play(campaign: MarpgCampaign, foe: Character) -> Character:
    """A kind of foe, as the campaign's rules and gear make it."""
    one = CharacterTable(kind=foe.name)
    return one.character("foes", library_of(campaign), campaign.switches)


def bestiary(campaign: MarpgCampaign) -> list[Character]:
    """Less any for whom a formula fails. The library's page says why."""
    able = []
    for foe in library_of(campaign).known(FOES).values():
        with suppress(Refusal):
            able.append(in_play(campaign, foe))
    return able


def sheet_of(campaign: MarpgCampaign, combatant: Character) -> Sheet:
    sheet = Sheet(
        name=combatant.name,
        body=combatant.body,
        mind=combatant.mind,
        soul=combatant.soul,
        skills=tuple(Training(*pair) for pair in combatant.skills),
        wounds=combatant.wounds,
        defence=combatant.defence,
        orders=combatant.orders,
    )
    for gear in (combatant.weapon, combatant.armour):
        sheet = with_item(sheet, item_of(gear, combatant.wear)) if gear else sheet
    return sheet


@dataclass(frozen=True)
class Recipe:
    """A character as a player describes them, by the keys of a fight file."""

    name: Name
    body: Annotated[Score, Opt("N", "The Body characteristic.")]
    mind: Annotated[Score, Opt("N", "The Mind characteristic.")] = Character.mind
    soul: Annotated[Score, Opt("N", "The Soul characteristic.")] = Character.soul
    skills: Annotated[Mapping[str, Hp], Opt("SKILL=RANKS", "Such as swords=4.", ("--skill",))] = (
        field(default_factory=dict)
    )
    weapon: Annotated[str, Opt("NAME", "Such as 'long sword'.")] = "none"
    armour: Annotated[str, Opt("NAME", "Such as leather.")] = "none"
    defence: Annotated[Habit, Opt("DEFENCE", "never, parry, dodge or best.")] = "never"


@action(
    "sheet-create-marpg",
    seat={
        "name": "{} joins",
        "body": "with Body {},",
        "mind": "Mind {},",
        "soul": "Soul {};",
        "skills": "{};",
        "weapon": "{};",
        "armour": "{};",
        "defence": "defends: {}",
    },
    anytime=True,
)
def create(act: Act[MarpgCampaign], recipe: Recipe) -> Sheet:
    """The game has no rules for this, so anything goes."""
    trained = {skill: ranks for skill, ranks in recipe.skills.items() if ranks}
    entry = vars(recipe) | {"name": free_name(act, recipe.name), "skills": trained}
    (character,) = newcomers(library_of(act.campaign), act.campaign.switches, "party", entry)
    sheet = enrol(act, sheet_of(act.campaign, character))
    act.tell(
        f"{sheet.name} joins the party: Body {sheet.body}, Mind {sheet.mind}, Soul {sheet.soul}."
    )
    if (total := sheet.body + sheet.mind + sheet.soul) != SAMPLE_TOTAL:
        act.notify(
            f"Those add up to {total}. The game's own samples have {SAMPLE_TOTAL}, "
            "but it sets no rule."
        )
    if total > SAMPLE_TOTAL or sum(trained.values()) > SAMPLE_RANKS:
        act.leave_to_gm(
            f"The samples have {SAMPLE_TOTAL} in characteristics, and {SAMPLE_RANKS} ranks at most."
        )
    return sheet


@action("sheet-train", "character train", seat=("who", "skill"))
def train(
    act: Act[MarpgCampaign],
    who: Who,
    skill: Annotated[str, Arg("SKILL", "Such as swords.")],
    ranks: Annotated[Hp | None, Arg("[RANKS]", "By default, one more.")] = None,
) -> None:
    """Set the ranks in a skill."""
    act.leave_to_gm("The game has no rule for advancing.")
    sheet, known = act.campaign.sheet(who), skill_named(act.campaign, skill)
    ranks = act.campaign.character(sheet).ranks(known) + 1 if ranks is None else ranks
    trained = {training.skill: training.ranks for training in sheet.skills} | {known: ranks}
    act.put(replace(sheet, skills=tuple(Training(*pair) for pair in trained.items() if pair[1])))
    act.tell(f"{sheet.name} has rank {ranks} in {known.name}.", "ruling")


def _wound(act: Act[MarpgCampaign], who: str, amount: int) -> tuple[str, str]:
    sheet = act.campaign.living(who)
    before = act.campaign.character(sheet)
    most = before.max_hp
    act.put(now := replace(sheet, wounds=min(max(min(sheet.wounds, most) + amount, 0), most)))
    return sheet.name, f"{before.hp} → {act.campaign.character(now).hp} HP"


def hurt(act: Act[MarpgCampaign], who: str, amount: int, cause: str = "") -> bool:
    """Straight to HP. Gives whether they are down; death is the GM's call (rule 7)."""
    name, change = _wound(act, who, amount)
    source = f" from {cause}" if cause else ""
    act.tell(f"{name} takes {amount} damage{source}: {change}.")
    return not act.campaign.character(act.campaign.sheet(who)).hp


def heal(act: Act[MarpgCampaign], who: str, amount: int) -> None:
    wounded = act.campaign.sheet(who).wounds
    name, change = _wound(act, who, -amount)
    if wounded:
        act.tell(f"{name} heals: {change}.", "ruling")
    else:
        act.notify(f"{name} is unhurt, so there is nothing to heal.")


@action("sheet-repair", "repair", seat=("who", "item"))
def repair(
    act: Act[MarpgCampaign],
    who: Who,
    amount: Restored = None,
    item: Annotated[str, Opt("ITEM", "By default, what is worn.")] = "",
) -> None:
    """Mend armour (MARPG)."""
    sheet = act.campaign.sheet(who)
    worn = sheet.item(item) if item else sheet.equipped("body")
    if worn is None or worn.armour is None:
        raise Refusal(f"{sheet.name} has no such armour to repair.")
    if not worn.wear:
        act.notify(f"{sheet.name}'s {worn.name} is whole, so there is nothing to repair.")
        return
    act.leave_to_gm("The game has no rule for mending.")
    wear = max(worn.wear - amount, 0) if amount else 0
    act.put(replace(sheet, items=updated(sheet.items, [replace(worn, wear=wear)])))
    left = max(worn.armour.ap - wear, 0)
    act.tell(f"{sheet.name}'s {worn.name} is mended to {left} AP.", "ruling")
