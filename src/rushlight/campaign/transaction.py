"""One action, and what every action ends with, whether or not a file is there to save it in."""

from collections.abc import Iterator
from contextlib import contextmanager

from rushlight.campaign.act import Act, OwnCampaignT
from rushlight.campaign.encounter import reconcile
from rushlight.campaign.game_rules import rules_of
from rushlight.dice.cups import Cup


@contextmanager
def acting(
    campaign: OwnCampaignT, cup: Cup, *, secret: bool = False
) -> Iterator[Act[OwnCampaignT]]:
    act = Act(campaign, cup, secret)
    yield act
    reconcile(act)
    rules_of(act.campaign).require_sound(act.campaign)
    if not act.campaign.fighting:
        for reminder in rules_of(act.campaign).reminders(act.campaign):
            act.notify(reminder.text, reminder.concern, reminder.who)
