"""What follows by itself from each move, until the party or the GM has something to decide."""

from collections.abc import Sequence

from rushlight.campaign import roster
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.sites import Question
from rushlight.core.errors import Refusal, pick
from rushlight.delve import (
    battles,
    captivity,
    deeds,
    expedition,
    exploring,
    losses,
    meetings,
    residents,
    wards,
)
from rushlight.delve.scene import ANSWERS, Scene, answers
from rushlight.dungeon.model import OUTSIDE


def carry_on(scene: Scene) -> None:
    scene.look_again()
    if _overtaken(scene):
        scene.set(question=None)
    while not (scene.delve.question or scene.delve.lost or scene.act.campaign.fighting):
        if not (_see_to_the_party(scene) or (scene.inside and _see_to_the_room(scene))):
            break
    if scene.delve.battle is None:
        deeds.review(scene)


def _see_to_the_party(scene: Scene) -> bool:
    """Gives whether there was anything to do."""
    delve, anyone = scene.delve, bool(scene.act.campaign.party)
    if delve.battle is not None:
        battles.settle(scene)
    elif not anyone and _called_away(scene):
        if delve.room is None:
            return False
        expedition.abandon(scene)
        scene.act.tell("Nobody is here to go on, so the raid is over.")
    elif not scene.able and (delve.room is not None or not anyone):
        likely = captivity.likely_fate(scene)
        scene.ask("fate", "Nobody is left standing.", captivity.fates(scene), likely)
    elif not all(scene.regard(d.faction or "").deal for d in scene.denizens(delve.escort)):
        scene.set(escort=(), stance=None)
        scene.act.tell("The escort will go no further.")
    elif delve.carrying and not scene.fallen:
        scene.set(carrying=False)
    else:
        return False
    return True


def _see_to_the_room(scene: Scene) -> bool:
    delve = scene.delve
    if delve.stance and not scene.residents():
        scene.set(stance=None)
    elif not delve.stance and scene.residents():
        meetings.meet(scene)
    elif not delve.stance and delve.unrolled >= scene.procedures.wander_every:
        residents.roll_for_wanderers(scene)
    else:
        return False
    return True


def _overtaken(scene: Scene) -> bool:
    """Whether something done outside the delve has made the waiting question idle."""
    question = scene.delve.question
    return question is not None and (question.kind == "fate") == bool(scene.able)


def _called_away(scene: Scene) -> bool:
    """Whether anyone is absent by ruling, and not by the delve's doing."""
    held = (each for site in scene.act.campaign.sites for each in site.captives)
    ours = {*scene.delve.abed, *(each.who for each in (*scene.site.left, *held))}
    return any(s.status == "absent" and s.id not in ours for s in scene.act.campaign.characters)


def follow(scene: Scene, route: Sequence[str]) -> None:
    """Takes known passages until something happens, creeping where the party expects company."""
    for way_id in route:
        if scene.is_locked(way_id):  # a stage has barred it meanwhile
            return
        able = len(scene.able)
        beyond = scene.dungeon.ways[way_id].beyond(scene.delve.room or OUTSIDE)
        creeps = beyond in scene.site.seen or scene.delve.stance == "unaware"
        exploring.go(scene, way_id, sneaking=creeps)
        carry_on(scene)
        delve = scene.delve
        stopped = delve.question or scene.act.campaign.fighting or delve.room != beyond
        if stopped or len(scene.able) != able or delve.stance not in (None, "friendly"):
            return


def give_up(scene: Scene) -> None:
    scene.act.tell("The party sits down in the dark, and waits.")
    scene.ask("given up", "The party knows no way out.", captivity.fates(scene), captivity.DIE)


@answers("fate")
@answers("given up")
def _fate(scene: Scene, question: Question, answer: str) -> None:
    if answer == captivity.HOME and scene.act.campaign.party:
        scene.act.tell("Someone takes pity on them.")
        expedition.go_home(scene)
        return
    if answer == captivity.CAPTURED and scene.inside:
        captivity.capture(scene)
    for sheet in scene.act.campaign.party:
        losses.drop_treasure(scene, sheet.id)
        roster.set_status(scene.act, sheet.id, "dead")
    expedition.abandon(scene)
    scene.set(lost=not scene.act.campaign.party)
    scene.act.announce("Nobody comes home.", "heading")
    wards.lose(scene, "was lost with the party")
    # The tale goes back to town, where any who stayed behind are, and the next party will be.
    if scene.delve.lost:
        scene.game.downtime.start_again(scene.act, scene.delve.town)
    else:
        scene.game.downtime.arrive(scene.act, scene.delve.town)


@action("delve-carry-on")
def resume(act: Act) -> None:
    """The way back from a fight. With nothing left to settle, it changes nothing."""
    act.label = "The delve goes on."
    carry_on(Scene(act))


@action("delve-decide")
def decide(act: Act, answer: str | None = None) -> None:
    """The GM's answer to the waiting question: by default, the one proposed."""
    scene = Scene(act)
    if (question := scene.delve.question) is None:
        raise Refusal("Nothing is waiting for the GM.")
    roster.out_of_fight(act, "answer for the delve")
    if _overtaken(scene):
        act.confide("Things have changed, and the question has lapsed.", kind="detail")
        carry_on(scene)
        return
    answer = pick(answer, question.options, "answer") if answer else question.proposed
    act.label = act.label or f"The GM decides: {answer}."
    act.confide(
        f"{question.text} {answer.capitalize()}.",
        kind="detail" if answer == question.proposed else "ruling",
    )
    scene.set(question=None)
    ANSWERS[question.kind](scene, question, answer)
    carry_on(scene)
