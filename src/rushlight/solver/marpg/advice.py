"""Advice for someone who has been hit: take it, parry or dodge."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from rushlight.core.errors import TooLarge
from rushlight.core.frozen import replace
from rushlight.core.sides import SIDES, Side, enemy_of
from rushlight.marpg import Defend, Defending, Fight, advance, need
from rushlight.marpg.character import Defence
from rushlight.marpg.tactics import usual_answers
from rushlight.narration.words import Grid, Line, percent
from rushlight.solver.budget import unwatched
from rushlight.solver.marpg.duel import Duel, wins
from rushlight.solver.marpg.simulation import simulate

_FIGHTS = 10_000


@dataclass(frozen=True)
class DefenceAdvice:
    name: str
    wins: Mapping[Defence, float]  # the defender's side's chance to hold the field, the best first
    simulated: bool

    def words(self) -> list[Line | Grid]:
        rows = [(defence, percent(wins)) for defence, wins in self.wins.items()]
        margin = ", simulated to ±1 point" if self.simulated else ""
        return [Grid(("Defence", "Their side wins"), rows, f"{self.name}'s answer{margin}")]


def advice(fight: Fight) -> list[DefenceAdvice]:
    if not isinstance(hit := need(fight), Defending):
        return []
    defender = fight.named(hit.name)
    afters = {option: advance(fight, Defend(option)).fight for option in hit.options}
    with suppress(TooLarge):
        # Later hits are answered at best too, unless the opponent is the one who plays best.
        opposed = any(c.defence == "best" for c in fight.standing() if c.name != defender.name)
        clever = defender if opposed else replace(defender, defence="best")
        duel, side = Duel(fight.having(clever)), SIDES.index(defender.side)
        ends = {o: duel.value(advance(fight.having(clever), Defend(o)).fight) for o in afters}
        values = {option: float(wins(end, side)) for option, end in ends.items()}
        return [DefenceAdvice(defender.name, _ranked(values), simulated=False)]
    with suppress(TooLarge):
        values = {option: _simulated(after, defender.side) for option, after in afters.items()}
        return [DefenceAdvice(defender.name, _ranked(values), simulated=True)]
    return []


def _ranked(values: Mapping[Defence, float]) -> dict[Defence, float]:
    return {option: float(values[option]) for option in sorted(values, key=lambda o: -values[o])}


def _simulated(fight: Fight, side: Side) -> float:
    if fight.ending:
        return float(fight.ending.result == side or fight.ending.gave_way == enemy_of(side))
    if fight.exchange is None or fight.exchange.attack is None:
        odds = simulate(at_rest(fight), seed=0, fights=_FIGHTS, progress=unwatched).odds()
        return odds.wins(side)
    afters: dict[Fight, float] = defaultdict(float)
    for answer, chance in usual_answers(fight):
        afters[advance(fight, answer).fight] += float(chance or 0)
    return sum(chance * _simulated(after, side) for after, chance in afters.items())


def at_rest(fight: Fight) -> Fight:
    """The fight with no strike under way: as it was before the one that is."""
    if fight.exchange is None:
        return fight
    strike = fight.exchange.strike
    return replace(
        fight, exchange=None, traps=fight.traps if strike.weapon else (strike, *fight.traps)
    )
