"""Solving MARPG: a small table for each character, and a sweep of their product."""

from rushlight.core.errors import TooLarge
from rushlight.marpg import Fight
from rushlight.solver.budget import Progress
from rushlight.solver.ends import Ends, Remnant
from rushlight.solver.marpg import duel
from rushlight.solver.marpg.advice import advice as advice
from rushlight.solver.marpg.advice import at_rest as at_rest
from rushlight.solver.marpg.autopilot import Autopilot as Autopilot
from rushlight.solver.marpg.purchases import purchases as purchases
from rushlight.solver.marpg.simulation import simulate as simulate
from rushlight.solver.marpg.tables import damage_per_attack as damage_per_attack
from rushlight.solver.marpg.variants import fair_fight as fair_fight
from rushlight.solver.marpg.variants import next_fight as next_fight
from rushlight.solver.marpg.variants import recast as recast
from rushlight.solver.marpg.variants import simplified as simplified
from rushlight.solver.marpg.variants import with_split as with_split

exact_odds = duel.odds


def split_of(fight: Fight) -> None:
    """Each blow has one victim, so there is nothing to share."""


def settled(fight: Fight) -> Fight:
    return fight


def exact_ends(fight: Fight, start: Remnant, progress: Progress, share: float) -> Ends:
    raise TooLarge("A duel is solved from its ends, so it does not tell what wounds it leaves.")


def fills_the_cores(fight: Fight) -> bool:
    return len(fight.standing()) > 2
