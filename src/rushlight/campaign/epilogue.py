"""How an adventure is remembered, from what the party did in it."""

from collections.abc import Iterator

from rushlight.campaign.sites import Outcome, Site
from rushlight.campaign.state import Campaign
from rushlight.core.money import USUAL_RATES
from rushlight.core.time_units import DAY
from rushlight.dungeon.model import Dungeon
from rushlight.narration.words import counted, listed, the


def epilogue(
    campaign: Campaign, dungeon: Dungeon, site: Site, outcome: Outcome, why: str
) -> Iterator[str]:
    """It keeps the GM's secrets. With no GM to tell it, a win brings the truth."""
    goal = dungeon.goal
    opening = {
        "won": goal.won or "The party has done what was asked.",
        "lost": goal.lost or "What was asked will not be done now.",
        "refused": "The party has other things to do, and leaves it to someone else.",
    }[outcome]
    yield f"{why} {opening}".strip()
    if site.raids:
        yield " ".join(_deeds(campaign, dungeon, site))
    if remembered := " ".join(_remembered(site)):
        yield remembered
    if cost := " ".join(_cost(campaign, site)):
        yield cost
    if outcome != "refused":
        for who, reason in site.adventure.reasons:
            yield f"{campaign.sheet(who).name} went for this: “{reason}”"
    if outcome == "won" and campaign.solo and dungeon.secret:
        yield f"The truth comes out. {dungeon.secret}"


def _deeds(campaign: Campaign, dungeon: Dungeon, site: Site) -> Iterator[str]:
    began = campaign.minute if site.adventure.began is None else site.adventure.began
    days = counted(max(campaign.minute - began, 0) // DAY + 1, "day")
    seen = counted(sum(dungeon.by_id[room].shape != "junction" for room in site.visited), "room")
    yield f"In {days} the party made {counted(site.raids, 'raid')}, and saw {seen}."
    if site.adventure.haul:
        yield f"It laid hands on treasure worth {USUAL_RATES.change(site.adventure.haul)}."
    if not any(regard.slain for regard in site.regards.values()):
        yield "No faction there lost a life to it."


def _remembered(site: Site) -> Iterator[str]:
    left = {denizen.faction for denizen in site.denizens}
    for faction, regard in site.regards.items():
        if regard.slain and faction not in left:
            yield f"Nothing more is heard of {the(faction)}."
        elif regard.deal == "friends":
            yield f"The party has friends among {the(faction)}."
        elif regard.let_down:
            yield f"Among {the(faction)}, the party's word is worth nothing."
        elif regard.slain:
            yield f"It killed {regard.slain} of {the(faction)}."


def _cost(campaign: Campaign, site: Site) -> Iterator[str]:
    if dead := [s.name for s in campaign.characters if s.id in site.adventure.dead]:
        yield f"{listed(dead)} did not come home."
    if held := [campaign.sheet(each.who).name for each in campaign.held_in(site)]:
        yield f"{listed(held)} can still be freed."
