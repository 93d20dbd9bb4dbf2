"""Names the question that a fight waits on, so that a late answer never goes to a later one."""

import hashlib
from typing import Any

from rushlight.campaign.state import Campaign, Encounter
from rushlight.core.errors import Refusal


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
    if fight.game == "oldschool":
        damage = f".{fight.clash.damage}" if fight.stage == "share" else ""
        return f"{encounter.number}.{fight.round}.{fight.stage}{damage}"
    place = f".{fight.turn}.{len(fight.traps)}" * gm
    # A digest, since names can hold anything.
    awaited = hashlib.sha256(repr(_awaited(encounter)).encode()).hexdigest()[:12]
    return f"{encounter.number}.{fight.round}.{awaited}{place}"


def _awaited(encounter: Encounter[Any]) -> tuple[object, ...]:
    def known(name: str) -> str | None:
        return None if name in encounter.hidden_names else name

    fight = encounter.fight
    if (exchange := fight.exchange) is None:
        return (known(fight.up_next.name),)
    strike, hit = fight.spelt(exchange.strike), exchange.attack
    stage = ("roll",) if hit is None else (hit.success and hit.quality, exchange.defence is None)
    return (known(strike.by), known(strike.victim), *stage)


def require_moment(campaign: Campaign, moment: str, *, gm: bool = False) -> None:
    if moment != moment_of(campaign, gm=gm):
        raise Refusal("The fight has moved on, so that was not done. Look again.")
