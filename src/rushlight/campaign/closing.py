"""What every action ends with."""

from typing import Any

from rushlight.campaign.act import Act
from rushlight.campaign.encounter import reconcile
from rushlight.campaign.keepers import keeper_of


def close(act: Act[Any]) -> None:
    reconcile(act)
    if not act.campaign.fighting:
        for reminder in keeper_of(act.campaign).reminders(act.campaign):
            act.notify(reminder)
