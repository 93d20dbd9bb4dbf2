"""A campaign as JSON values, and back."""

from rushlight.campaign.marpg.state import MarpgCampaign
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.files.records import adapter
from rushlight.games import GameName

__all__ = ["CAMPAIGNS", "AnyCampaign", "adapter"]

AnyCampaign = OldSchoolCampaign | MarpgCampaign

CAMPAIGNS: dict[GameName, type[AnyCampaign]] = {
    "oldschool": OldSchoolCampaign,
    "marpg": MarpgCampaign,
}
