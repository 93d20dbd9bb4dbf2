"""Answers a MARPG fight's choices as the odds assume they are answered."""

from rushlight.core.sides import SIDES
from rushlight.marpg import Fight, advance
from rushlight.marpg.choices import Answer
from rushlight.marpg.orders import flees_by_the_round
from rushlight.marpg.tactics import usual_answers
from rushlight.solver.budget import Progress, unwatched
from rushlight.solver.marpg.duel import Duel, first_best
from rushlight.solver.marpg.variants import without_orders


class Autopilot:
    def __init__(self, progress: Progress = unwatched) -> None:
        self._progress = progress
        self._duel: Duel | None = None

    def choose(self, fight: Fight, need: object) -> Answer:
        answers = [answer for answer, _ in usual_answers(fight)]
        if len(answers) == 1 or fight.exchange is None or len(fight.standing()) > 2:
            return answers[0]
        side = SIDES.index(fight.named(fight.exchange.strike.victim).side)
        if flees_by_the_round(fight):  # as in its odds, which are simulated
            fight = without_orders(fight)
        self._duel = self._duel or Duel(fight, self._progress)
        values = (self._duel.value(advance(fight, answer).fight) for answer in answers)
        return answers[first_best(values, side)]
