"""Making characters, and advancing them (rules 27, 28 and 30)."""

from dataclasses import dataclass, field
from typing import Annotated

from rushlight.campaign.act import Act
from rushlight.campaign.actions import Allow, action
from rushlight.campaign.lookups import Who
from rushlight.campaign.oldschool import magic
from rushlight.campaign.oldschool.gear import take_pick
from rushlight.campaign.oldschool.perks import budget_of, grant, judge, outfitted, perk_in
from rushlight.campaign.oldschool.state import OldSchoolCampaign, Sheet
from rushlight.campaign.parameters import Arg, Opt
from rushlight.campaign.roster import enrol, free_name
from rushlight.core import limits
from rushlight.core.bounded_types import Hp, MaxHp, Power
from rushlight.core.errors import Refusal
from rushlight.core.frozen import replace
from rushlight.files.fields import Name
from rushlight.narration.words import counted, fraction_words
from rushlight.oldschool.character import STARTING_POINTS, Build, Gain

_HELD = "Holding a point takes the GM's consent."


@dataclass(frozen=True)
class SchoolParts:
    """Those that are left blank are rolled."""

    learning: Annotated[str, Opt("TEXT", "How a mage came by magic.")] = ""
    source: Annotated[str, Opt("TEXT", "What the magic draws on.")] = ""
    method: Annotated[str, Opt("TEXT", "How it is worked.")] = ""
    price: Annotated[str, Opt("TEXT", "What it costs.")] = ""


@dataclass(frozen=True)
class Recipe:
    """A character as a player describes them. Points that are left over are held."""

    name: Name
    hp: Annotated[MaxHp, Opt("N", "Points put into hit points.")]
    power: Annotated[Power, Opt("N", "Points put into power.")]
    perks: Annotated[
        tuple[str, ...], Opt("PERK[:WHAT]", "tough, cohort:Bo, spellcaster:healing...", ("--perk",))
    ] = ()
    profession: Annotated[str, Opt("TEXT", "Any trade.")] = ""
    picks: Annotated[
        tuple[str, ...], Opt("PICK[:NAME]", "weapon:axe, ranged, armour, horse...", ("--pick",))
    ] = ()
    school: SchoolParts = field(default_factory=SchoolParts)
    points: Annotated[Hp, Opt("N", "The budget, if not 10.")] = STARTING_POINTS
    ally: Annotated[bool, Opt(None, "Neither a PC nor a companion.")] = False


def _build(hp: int, power: int, perks: tuple[str, ...], points: int) -> Build:
    if not 1 <= hp <= limits.HP or not 1 <= power <= limits.DIE or not 0 <= points <= limits.HP:
        raise Refusal(
            f"Hit points and power are each at least 1, and like points at most {limits.HP:,}."
        )
    return Build(hp, power, perks, held=max(points - hp - power - len(perks), 0))


@action(
    "sheet-create-oldschool",
    seat={
        "name": "{} joins",
        "profession": "as {}",
        "hp": "with {} hp,",
        "power": "power {}",
        "perks": "and {};",
        "picks": "picks {};",
        "learning": "magic by {}",
        "source": "from {}",
        "method": "through {}",
        "price": "costing {}",
    },
    anytime=True,
)
def create(act: Act[OldSchoolCampaign], recipe: Recipe, *, allow: Allow = False) -> Sheet:
    sheet = made(act, recipe, allow=allow)
    if sheet.build.held:
        act.leave_to_gm(_HELD)
    if "heirloom" in sheet.build.perks:
        act.leave_to_gm("An heirloom is agreed with the GM.")
    return sheet


def made(act: Act[OldSchoolCampaign], recipe: Recipe, *, allow: bool = False) -> Sheet:
    name = free_name(act, recipe.name)
    perks = [perk_in(act.campaign, perk) for perk in recipe.perks]
    build = _build(recipe.hp, recipe.power, tuple(perk for perk, _ in perks), recipe.points)
    if recipe.school != SchoolParts() and "spellcaster" not in build.perks:
        raise Refusal("Only a spellcaster has a school. Add that perk, or leave the school out.")
    sheet = replace(outfitted(act, name, build), profession=recipe.profession, ally=recipe.ally)
    trade = f", {sheet.profession}," if sheet.profession else ""
    spent = [f"{build.max_hp} hp", f"power {build.power}", *build.perks]
    spent += [f"{counted(build.held, 'point')} held"] if build.held else []
    act.tell(f"{name}{trade} joins the party: {', '.join(spent)}.")
    if "spellcaster" in build.perks:
        parts = {"learning": recipe.school.learning or magic.roll_learning(act, sheet)}
        sheet = replace(sheet, school=magic.school_of(act, name, vars(recipe.school) | parts))
    judge(act, sheet, recipe.points, allow=allow)
    sheet = enrol(act, sheet)
    for choice in recipe.picks:
        take_pick(act, sheet.id, choice, allow=allow)
    for perk, detail in perks:
        grant(act, sheet.id, perk, detail)
    sheet = act.campaign.sheet(sheet.id)
    if sheet.picks:
        act.notify(
            f"{name} has {counted(sheet.picks, 'starting pick')} open, such as a weapon or armour.",
            "pick",
            sheet.id,
        )
    if build.max_hp == 1:
        act.notify(f"With 1 hp, any wound drops {name}. At least 2 is advised.")
    return sheet


@action("sheet-rebuild", "character rebuild")
def rebuild(
    act: Act[OldSchoolCampaign],
    who: Who,
    hp: Annotated[MaxHp | None, Opt("N", "By default, as it is.")] = None,
    power: Annotated[Power | None, Opt("N", "By default, as it is.")] = None,
    allow: Allow = False,
) -> None:
    """Divide a character's points anew."""
    sheet = act.campaign.sheet(who)
    hp, power = hp or sheet.build.max_hp, power or sheet.build.power
    budget = budget_of(act.campaign, sheet)
    build = _build(hp, power, sheet.build.perks, budget)
    judge(act, replace(sheet, build=build), budget, allow=allow)
    wounds = sheet.build.max_hp - sheet.health.hp
    if sheet.health.hp and hp <= wounds:
        raise Refusal(f"{sheet.name} has lost {wounds} hp, and would fall. Heal them first.")
    # Only the unhurt have the new hit points at once, or dividing anew would be a way to heal.
    left = min(sheet.health.hp, max(hp - wounds, 0)) if wounds else hp
    health = replace(sheet.health, hp=left)
    act.put(replace(sheet, build=build, health=health))
    act.tell(
        f"{sheet.name} now has {hp} hp and power {power}, with {counted(build.held, 'point')} held."
    )


def is_due(campaign: OldSchoolCampaign, sheet: Sheet) -> bool:
    """Whether there is a point to place: bought with experience, or grown with a PC."""
    if sheet.leader:
        return budget_of(campaign, sheet) > sheet.build.points
    return bool(sheet.xp) and sheet.xp >= sheet.build.next_point_costs


@action("sheet-advance", "character advance", seat=("who", "gain"))
def advance(
    act: Act[OldSchoolCampaign],
    who: Who,
    gain: Annotated[Gain, Arg("hp|power|misc", "What the point goes on.")],
) -> None:
    """Place a point that is due. A misc point is held for a perk."""
    sheet = act.campaign.living(who)
    cost = sheet.build.next_point_costs
    if not is_due(act.campaign, sheet):
        lack = f"has {fraction_words(sheet.xp)} of the {cost} xp that the next point costs"
        if sheet.leader:
            lack = f"grows only when {act.campaign.sheet(sheet.leader).name} does"
        raise Refusal(f"{sheet.name} {lack}.")
    if gain == "misc":
        act.leave_to_gm(_HELD)
    build, health = sheet.build.gaining(gain), sheet.health
    if gain == "hp":
        health = replace(health, hp=health.hp + 1, dying=None)
    act.put(
        replace(sheet, build=build, health=health, xp=sheet.xp if sheet.leader else sheet.xp - cost)
    )
    now = {
        "hp": f"{build.max_hp} hp",
        "power": f"power {build.power}",
        "misc": f"{counted(build.held, 'point')} held",
    }
    act.tell(f"{sheet.name} advances to {build.points} points, and has {now[gain]}.")


@action("sheet-school", "character school", rolls=True)
def change_school(
    act: Act[OldSchoolCampaign],
    who: Who,
    parts: SchoolParts,
    roll: bool = False,
    allow: Allow = False,
) -> None:
    """Change parts of a mage's school or, with none given, roll a new one."""
    magic.set_school(act, who, {} if roll else vars(parts), allow=allow)
