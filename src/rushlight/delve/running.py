"""The risk of running from a fight, which a player is told before choosing to."""

from collections.abc import Iterable
from functools import lru_cache

from rushlight.campaign.player_view import fight_as_known
from rushlight.campaign.state import Campaign
from rushlight.core.errors import TooLarge
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.sides import Fight
from rushlight.delve.moves import Move
from rushlight.narration.words import percent
from rushlight.solver.solve import quick_odds


def risk_of(campaign: Campaign, moves: Iterable[Move]) -> str:
    """In words, if running is one of the moves."""
    if all(move.kind != "run" for move in moves):
        return ""
    fight = fight_as_known(campaign)
    # Their orders are a secret, but a risk that left them out would mislead.
    orders = {foe.id: foe.orders for foe in campaign.fight.side("foes")}
    fight = fight.having(*(replace(foe, orders=orders[foe.id]) for foe in fight.side("foes")))
    return _words(GAMES[campaign.game].delve_rules.in_flight(fight))


@lru_cache(maxsize=16)
def _words(fight: Fight) -> str:
    try:
        found = quick_odds(fight)
    except TooLarge:
        return "Running gives the foes free blows, and there are too many of them to reckon."
    if not found.anyone_falls:
        return "The party would get away, and nobody would fall in running."
    anyone, everyone = percent(found.anyone_falls), percent(found.foes + found.both)
    return f"If the party runs, someone falls {anyone} of the time, and all of it {everyone}."
