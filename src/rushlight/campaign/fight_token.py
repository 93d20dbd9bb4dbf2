"""Names the question that a fight waits on, so that a late answer never goes to a later one."""

from rushlight.campaign.state import Campaign
from rushlight.core.errors import Refusal
from rushlight.core.games import GAMES


def moment_of(campaign: Campaign, *, gm: bool = False) -> str:
    """Stays the same while people only declare, or roll some of the dice.

    It depends on no secret. The `gm`'s own also tells one hidden turn, or trap, from the next.
    """
    encounter = campaign.encounter
    if encounter is None:
        return "0"
    fight = encounter.fight
    if fight.ending:
        return f"{encounter.number}.over"
    within = GAMES[campaign.game].fight_viewer.moment(campaign, gm=gm)
    return f"{encounter.number}.{fight.round}.{within}"


def require_moment(campaign: Campaign, moment: str, *, gm: bool = False) -> None:
    if moment != moment_of(campaign, gm=gm):
        raise Refusal("The fight has moved on, so that was not done. Look again.")
