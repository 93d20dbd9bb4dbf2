"""Between raids. MARPG has no towns and no money, so the party only rests."""

from collections.abc import Iterator

from rushlight.campaign import party
from rushlight.campaign.act import Act
from rushlight.campaign.marpg import characters
from rushlight.campaign.marpg.state import MarpgCampaign
from rushlight.campaign.tasks import Errand
from rushlight.core.time_units import WEEK


def town_of(act: Act[MarpgCampaign]) -> None:
    return None


leave = town_of


def place_words(campaign: MarpgCampaign) -> str:
    return "Home"


def arrive(act: Act[MarpgCampaign], town: str | None) -> None:
    act.tell("The party is home.")


def start_again(act: Act[MarpgCampaign], town: str | None) -> None:
    """The next party has nowhere that it must be."""


def errands(campaign: MarpgCampaign) -> Iterator[Errand[MarpgCampaign]]:
    if any(sheet.wounds or any(item.wear for item in sheet.items) for sheet in campaign.party):
        yield Errand("rest", "Rest a week, heal, and mend armour", _recover)


def _recover(act: Act[MarpgCampaign]) -> None:
    party.wait(act, WEEK)
    for sheet in act.campaign.party:
        if sheet.wounds:
            party.heal(act, sheet.name)
        for item in sheet.items:
            if item.wear:
                characters.repair(act, sheet.name, item=item.name)
