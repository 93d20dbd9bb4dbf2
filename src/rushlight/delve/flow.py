"""What follows by itself from each move, until the party or the GM has something to decide."""

from typing import Any

from rushlight.campaign import roster
from rushlight.campaign.act import Act
from rushlight.campaign.sites import Question
from rushlight.delve import battles, expedition, living, meetings
from rushlight.delve.scene import ANSWERS, Scene, answers
from rushlight.errors import Refusal, pick

_FATES = ("they die", "they are carried home")


def carry_on(scene: Scene) -> None:
    while not (scene.delve.question or scene.delve.lost or scene.act.campaign.fighting):
        delve = scene.delve
        if delve.battle is not None:
            battles.settle(scene)
        elif not scene.able and (delve.room is not None or not scene.act.campaign.party):
            scene.ask("fate", "Nobody is left standing.", _FATES, _FATES[0])
        elif delve.carrying and not scene.fallen:
            scene.set(carrying=False)
        elif not scene.inside:
            return
        elif delve.stance and not scene.residents():
            scene.set(stance=None)
        elif not delve.stance and scene.residents():
            meetings.meet(scene)
        elif delve.stance is None and delve.unrolled >= scene.procedures.wander_every:
            living.roll_for_wanderers(scene)
        else:
            return


@answers("fate")
def _fate(scene: Scene, question: Question, answer: str) -> None:
    if answer == _FATES[1] and scene.act.campaign.party:
        scene.act.tell("Someone finds them, and takes pity.")
        expedition.go_home(scene)
        return
    for sheet in scene.act.campaign.party:
        roster.set_status(scene.act, sheet.name, "dead")
    expedition.abandon(scene)
    scene.set(lost=True)
    scene.act.tell("Nobody comes home.", "heading")


def decide(act: Act[Any], answer: str | None = None) -> None:
    """The GM's answer to the waiting question: by default, the one proposed."""
    scene = Scene(act)
    if (question := scene.delve.question) is None:
        raise Refusal("Nothing is waiting for the GM.")
    answer = pick(answer, question.options, "answer") if answer else question.proposed
    act.label = act.label or f"The GM decides: {answer}."
    act.confide(
        f"{question.text} {answer.capitalize()}.",
        kind="detail" if answer == question.proposed else "ruling",
    )
    scene.set(question=None)
    ANSWERS[question.kind](scene, question, answer)
    carry_on(scene)
