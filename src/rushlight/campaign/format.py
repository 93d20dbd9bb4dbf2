"""A campaign as JSON values, and back."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter

from rushlight.campaign.marpg.state import MarpgCampaign
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.games import GameName

AnyCampaign = OldSchoolCampaign | MarpgCampaign

CAMPAIGNS: dict[GameName, type[AnyCampaign]] = {
    "oldschool": OldSchoolCampaign,
    "marpg": MarpgCampaign,
}


@cache
def adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
