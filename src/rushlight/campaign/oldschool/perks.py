"""Taking perks, and the companions, contacts, heirlooms and spells that come with them."""

import re
from typing import Annotated

from rushlight.campaign.act import Act
from rushlight.campaign.actions import Allow, action
from rushlight.campaign.goods import note_if_idle
from rushlight.campaign.inventory import with_item
from rushlight.campaign.lookups import Who
from rushlight.campaign.oldschool import magic
from rushlight.campaign.oldschool.gear import KIT, item_named, take_pick
from rushlight.campaign.oldschool.narration import perk_words
from rushlight.campaign.oldschool.state import OldSchoolCampaign, Sheet
from rushlight.campaign.parameters import Arg
from rushlight.campaign.roster import enrol, free_name
from rushlight.core.errors import Allowable, Refusal, pick, plain
from rushlight.core.frozen import replace
from rushlight.core.money import Coins
from rushlight.core.sides import numbered
from rushlight.files.fields import clean_text
from rushlight.oldschool.character import (
    COMPANIONS,
    PERKS,
    ROLES,
    STARTING_PICKS,
    Build,
    breaches,
    even_build,
)
from rushlight.oldschool.health import Health
from rushlight.oldschool.magic import NATURAL_ABILITY
from rushlight.oldschool.money import STARTING_COPPER_DIE, Purse


def known_perks(campaign: OldSchoolCampaign) -> dict[str, str]:
    """Each with what it does."""
    return PERKS | {perk.name: perk_words(perk) for perk in campaign.perks}


def budget_of(campaign: OldSchoolCampaign, sheet: Sheet) -> int:
    """The points that a character may have. A companion's follow from their PC's."""
    if sheet.leader and sheet.role:
        return ROLES[sheet.role].points(campaign.sheet(sheet.leader).build.points)
    return sheet.build.points


def judge(act: Act[OldSchoolCampaign], sheet: Sheet, budget: int, *, allow: bool) -> None:
    """Explains what breaks the rules, and refuses it unless the GM allows it."""
    natural = bool(sheet.school and sheet.school.learning == NATURAL_ABILITY)
    found = breaches(sheet.build, budget, companion=bool(sheet.leader), natural_magic=natural)
    # What the GM has allowed before is not held against them again.
    for old in (s for s in act.campaign.characters if s.id == sheet.id):
        before = breaches(old.build, budget, companion=bool(old.leader), natural_magic=natural)
        # Taking more of a forbidden perk is a new breach, though it reads like the old one.
        added = sheet.build.perks[len(old.build.perks) :]
        twice = Build(1, 1, tuple(perk for perk in sheet.build.perks if perk in added))
        anew = breaches(twice, twice.points, companion=bool(old.leader), natural_magic=natural)
        found = [breach for breach in found if breach not in before or breach in anew]
    if found and not allow:
        raise Allowable(f"{sheet.name} breaks the rules: {'; '.join(found)}.")
    if found:
        act.tell(f"The GM allows {sheet.name}, although {'; '.join(found)}.", "ruling")


def outfitted(act: Act[OldSchoolCampaign], name: str, build: Build) -> Sheet:
    """A new sheet with the free kit, a few coppers and both picks open."""
    (copper,) = act.throw(name, [STARTING_COPPER_DIE], "starting copper")
    purse = Purse(other=Coins(copper=copper))
    sheet = Sheet(
        name=name, build=build, health=Health(build.max_hp), purse=purse, picks=STARTING_PICKS
    )
    for item in KIT:
        sheet = with_item(sheet, item)
    return sheet


def perk_in(campaign: OldSchoolCampaign, choice: str) -> tuple[str, str]:
    """Reads a perk, and after a colon its particulars: `contact:the ferryman`, `cohort:Bo`."""
    word, _, detail = choice.partition(":")
    word = {"hunter": "hunter/gatherer", "huntergatherer": "hunter/gatherer"}.get(plain(word), word)
    return pick(word, known_perks(campaign), "perk"), clean_text(detail)


@action(
    "sheet-perk",
    "character perk",
    rolls=True,
    seat={"who": "{} takes", "perk": "the perk {}", "about": "({})"},
)
def take_perk(
    act: Act[OldSchoolCampaign],
    who: Who,
    perk: Annotated[str, Arg("PERK[:WHAT]", "Such as tough or cohort:Bo.", words=True)],
    about: str = "",
    allow: Allow = False,
) -> None:
    """Spend a held point on a perk, such as tough or cohort:Bo."""
    act.leave_to_gm("A new perk takes the GM's consent.")
    sheet, (perk, detail) = act.campaign.sheet(who), perk_in(act.campaign, perk)
    build = replace(
        sheet.build, perks=(*sheet.build.perks, perk), held=max(sheet.build.held - 1, 0)
    )
    judge(
        act,
        replace(sheet, build=build),
        max(budget_of(act.campaign, sheet), sheet.build.points),
        allow=allow,
    )
    act.put(replace(sheet, build=build))
    act.tell(f"{sheet.name} takes the perk {perk}.")
    act.notify(f"How did {sheet.name} come by it? Time off between adventures is reason enough.")
    grant(act, sheet.id, perk, detail or about)


def names_in(text: str) -> list[str]:
    return [name.strip() for name in re.split("[,;]", text) if name.strip()]


def grant(act: Act[OldSchoolCampaign], who: str, perk: str, detail: str) -> None:
    """Gives what comes with a perk that is on the sheet."""
    sheet = act.campaign.sheet(who)
    if perk in COMPANIONS:
        _recruit(act, sheet, perk, names_in(detail))
    elif perk == "contact":
        act.put(replace(sheet, contacts=(*sheet.contacts, detail or "someone yet to be named")))
    elif perk == "heirloom":
        heirloom = replace(item_named(act.campaign, detail or "heirloom"), origin="heirloom")
        act.put(with_item(sheet, heirloom))
        note_if_idle(act, heirloom)
    elif perk == "spellcaster":
        if sheet.school is None:
            magic.set_school(act, who, {})
        if detail:
            magic.learn(act, who, detail, allow=True)
        else:
            act.notify(f"{sheet.name} has a spell to choose.", "spell", sheet.id)
    elif detail:
        raise Refusal(f"The perk {perk} takes no particulars. Leave out {detail!r}.")


def _recruit(act: Act[OldSchoolCampaign], leader: Sheet, perk: str, names: list[str]) -> None:
    kind = COMPANIONS[perk]
    if len(names) > kind.count:
        raise Refusal(f"The perk {perk} brings {kind.count}, and {len(names)} are named.")
    unnamed = [f"{leader.name[:60]}'s {kind.role}"] * (kind.count - len(names))
    build = even_build(kind.points(leader.build.points))
    for name in (*names, *numbered(unnamed, [sheet.name for sheet in act.campaign.characters])):
        sheet = outfitted(act, free_name(act, name), build)
        sheet = enrol(act, replace(sheet, leader=leader.id, role=kind.role, status=leader.status))
        act.tell(
            f"{sheet.name} joins as {leader.name}'s {kind.role}: "
            f"{build.max_hp} hp, power {build.power}."
        )
        for choice in ("weapon", "armour"):
            take_pick(act, sheet.id, choice)
