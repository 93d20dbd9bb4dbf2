"""The campaign's name and its switches, with what each value does."""

from dataclasses import dataclass, field
from typing import Any

from fastapi import APIRouter, Request
from starlette.responses import Response

from rushlight.campaign import rulings
from rushlight.campaign.act import Act
from rushlight.campaign.form import Form
from rushlight.web.actions import action
from rushlight.web.screens.prepare.tabs import tab
from rushlight.web.server_state import TheServer

router = APIRouter(prefix="/prepare/switches")


@dataclass(frozen=True)
class Switch:
    title: str
    rule: int
    values: dict[str, str] = field(default_factory=dict)
    typed: str = ""  # for one whose values cannot be listed


SWITCHES = {
    "oldschool": {
        "overkill": Switch(
            "Damage beyond what fells someone",
            11,
            {
                "carries": "Nobody takes more than fells them, so the rest goes to the others.",
                "lost": "Anyone may take any share, so one follower can absorb a whole blow.",
            },
        ),
        "dice": Switch(
            "The dice on your table",
            2,
            typed="With “any”, power 7 rolls a d7. With sizes such as 4, 6, 8, 10, 12, "
            "a missing die gives way to the next smaller one.",
        ),
        "dying_hours": Switch(
            "Hours until the fallen die",
            24,
            typed="Someone at 0 hit points dies after this many hours without help.",
        ),
        "cohort_share": Switch(
            "A cohort’s share of the loot",
            28,
            typed="A cohort gets this part of what a player’s character gets, from 0 to 1.",
        ),
        "rates_days": Switch(
            "Days until a town’s rates change",
            31,
            typed="When the party comes back to a town whose rates are this old, they are rolled "
            "again. With 0, only you change them.",
        ),
    },
    "marpg": {
        "soak": Switch(
            "How armour stops a blow",
            13,
            {
                "armour": "Armour takes up to its AR from each blow, and pays for it in AP.",
                "armour-all": "Armour takes whole blows until its AP are gone.",
                "pd": "Each blow is cut by Passive Defense, and armour never wears.",
                "pd-to-armour": "Each blow is cut by Passive Defense, and that much comes off AP.",
                "pd-then-armour": "Passive Defense cuts the blow, then armour takes up to its AR.",
            },
        ),
        "critical": Switch(
            "What a critical does",
            12,
            {
                "capped": "It is held to the weapon’s DP, like any hit.",
                "uncapped": "It deals its whole quality, even above the DP.",
                "piercing": "It deals its whole quality straight to HP, past PD and armour.",
            },
        ),
        "defence_cost": Switch(
            "What defending costs",
            10,
            {
                "next-attack": "A parry or a dodge against a hit uses up the defender’s next turn.",
                "parry-only": "Only a parry uses up the next turn, and one can always dodge.",
                "free": "Neither a parry nor a dodge costs anything.",
            },
        ),
        "damage": Switch(
            "What a hit deals",
            11,
            {
                "quality": "A hit deals its quality, up to the weapon’s DP.",
                "weapon": "Every hit deals the weapon’s full DP.",
            },
        ),
        "fumble": Switch(
            "Fumbles",
            2,
            {
                "false": "Two tens are a roll of 20, which a high enough target still makes.",
                "true": "Two tens always fail, however high the target.",
            },
        ),
    },
}


def _as_typed(switches: Any) -> dict[str, str]:
    return {
        key: ", ".join(map(str, value))
        if isinstance(value, tuple)
        else str("any" if value is None else value).lower()
        for key, value in vars(switches).items()
    }


@router.get("")
def page(request: Request, server: TheServer) -> Response:
    with server.book.reading():
        campaign = server.book.campaign
        now, usual = _as_typed(campaign.switches), _as_typed(type(campaign.switches)())
        return tab(request, "switches", switches=SWITCHES[campaign.game], now=now, usual=usual)


@action("prepare-switch")
def switch(act: Act[Any], form: Form) -> None:
    rulings.set_switches(act, form.each("switch"))


@action("prepare-retitle")
def retitle(act: Act[Any], form: Form) -> None:
    rulings.retitle(act, form.text("name"))
