"""Drives a fight of either game to its end, with dice from a cup and choices from a chooser."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rushlight import limits
from rushlight.dice.cups import Cup, OutOfFaces, throw_all
from rushlight.dice.throws import Throws
from rushlight.games import GAMES, Fight
from rushlight.sides import Ending, Step
from rushlight.solver.solve import SOLVERS


def self_play(fight: Fight, cup: Cup) -> Iterator[Step[Fight, Any]]:
    """Each step of a fight that plays itself.

    The last step's fight has no ending if real dice ran out, or the turns passed their limit.
    """
    game, pilot = GAMES[fight.game], SOLVERS[fight.game].Autopilot()
    last_round = fight.round + limits.SELF_PLAY_TURNS // len(fight.combatants)
    checked = 0
    while (need := game.need(fight)) is not None and fight.round <= last_round:
        if checked < fight.round:
            checked = fight.round
            if game.is_stalemate(fight):
                yield Step(replace(fight, ending=Ending("stalemate")))
                return
        try:
            answer = throw_all(cup, need) if isinstance(need, Throws) else pilot.choose(fight, need)
        except OutOfFaces:
            return
        step = game.advance(fight, answer)
        fight = step.fight
        yield step


def play(fight: Fight, cup: Cup) -> Fight:
    """The fight as self-play leaves it."""
    for step in self_play(fight, cup):
        fight = step.fight
    return fight
