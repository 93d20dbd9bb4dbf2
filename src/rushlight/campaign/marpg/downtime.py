"""Between raids. MARPG has no towns and no money, so the party only rests."""

from collections.abc import Iterator

from rushlight.campaign import party
from rushlight.campaign.act import Act
from rushlight.campaign.marpg import characters
from rushlight.campaign.marpg.state import MarpgCampaign
from rushlight.campaign.tasks import Errand
from rushlight.core.time_units import WEEK


def town_of(act: Act[MarpgCampaign]) -> str | None:
    """Home is wherever the party last travelled to."""
    return act.campaign.reached


leave = town_of


def place_words(campaign: MarpgCampaign) -> str:
    return campaign.reached or "Home"


def arrive(act: Act[MarpgCampaign], town: str | None) -> None:
    start_again(act, town)
    act.tell("The party is home.")


def start_again(act: Act[MarpgCampaign], town: str | None) -> None:
    act.change(reached=town)


def worth_saving_for(campaign: MarpgCampaign) -> list[str]:
    return []


def errands(campaign: MarpgCampaign) -> Iterator[Errand[MarpgCampaign]]:
    if any(sheet.wounds or any(item.wear for item in sheet.items) for sheet in campaign.party):
        yield Errand("rest", "Rest a week, heal, and mend armour", _recover)


def _recover(act: Act[MarpgCampaign]) -> None:
    end = act.campaign.minute + WEEK
    while act.campaign.minute < end:  # only a whole week does any good
        party.wait(act, end - act.campaign.minute)
    for sheet in act.campaign.party:
        if sheet.wounds:
            party.heal(act, sheet.name)
        for item in sheet.items:
            if item.wear:
                characters.repair(act, sheet.name, item=item.name)
