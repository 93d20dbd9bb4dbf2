"""Drives a fight of either game to its end, with dice from a cup and choices from a chooser."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Protocol, TypeVar

from rushlight.core import limits
from rushlight.core.games import GAMES
from rushlight.core.sides import Ending, Fight, Step
from rushlight.dice.cups import Cup, OutOfFaces, throw_all
from rushlight.dice.throws import Throws

FightT = TypeVar("FightT", contravariant=True)


class Chooser(Protocol[FightT]):
    def choose(self, fight: FightT, need: object) -> object: ...


def steps(fight: Fight, cup: Cup, chooser: Chooser[Fight]) -> Iterator[Step[Fight, object]]:
    """The last step's fight has no ending if real dice ran out, or the turns passed their limit."""
    game = GAMES[fight.game].rules
    last_round = fight.round + limits.SELF_PLAY_TURNS // len(fight.combatants)
    checked = 0
    while (need := game.need(fight)) is not None and fight.round <= last_round:
        if checked < fight.round:
            checked = fight.round
            if game.is_stalemate(fight):
                yield Step(replace(fight, ending=Ending("stalemate")))
                return
        try:
            answer = (
                throw_all(cup, need) if isinstance(need, Throws) else chooser.choose(fight, need)
            )
        except OutOfFaces:
            return
        step = game.advance(fight, answer)
        fight = step.fight
        yield step
