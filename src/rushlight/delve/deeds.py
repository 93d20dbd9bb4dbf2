"""What the party does for its goal, and how the goal is seen to be achieved or past hope."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from rushlight.campaign import adventures, pages
from rushlight.campaign.sites import Question
from rushlight.delve import captivity, exploring, meetings
from rushlight.delve.scene import Scene, answers
from rushlight.dungeon.goals import is_target, lack_of
from rushlight.dungeon.model import fits
from rushlight.narration.words import listed, the

PEACE = 8  # what 2d6 and a faction's mood must reach


class GoalMove(NamedTuple):
    kind: str
    label: str
    do: Callable[[Scene], object]


def on_offer(scene: Scene) -> Iterator[GoalMove]:
    """Friends stand aside, and anyone else must be slipped past. The wary bar the way."""
    if scene.quest == "peace" and scene.delve.stance in ("wary", "friendly"):
        regard = scene.regard(scene.faction.name)
        listens = not regard.willing and (regard.deal == "friends" or not regard.heard)
        if listens and scene.faction.name in scene.dungeon.goal.between:
            yield GoalMove("peace", "Speak for peace", _speak_for_peace)
    friends = (
        scene.delve.stance == "friendly" and scene.regard(scene.faction.name).deal == "friends"
    )
    if friends and (mark := prize_here(scene)):
        prize = the(scene.dungeon.goal.target)
        yield GoalMove("deed", f"Ask them for {prize}", partial(exploring.take, only=mark))
    for words, do, harmless in _to_be_done(scene):
        if not scene.residents() or friends or (harmless and scene.delve.stance == "friendly"):
            yield GoalMove("deed", f"{words[0].upper()}{words[1:]}", do)
        elif scene.delve.stance != "wary" and meetings.could_steal(scene):
            yield GoalMove("dare", f"Try to {words}, unseen", partial(_dare, do=do))


def _to_be_done(scene: Scene) -> Iterator[tuple[str, Callable[[Scene], None], bool]]:
    """Each with whether it does the residents no harm."""
    goal, quest = scene.dungeon.goal, scene.quest
    if goal.room == scene.delve.room:
        if quest == "rescue" and goal.target and not scene.adventure.ward:
            yield f"free {goal.target}", _free_the_ward, False
        elif quest == "escort" and scene.adventure.ward:
            yield f"see {goal.target} to their work", _deliver, True
        elif quest == "rite":
            yield "break the rite", partial(_achieve, news="The rite is broken."), False
    if held := captivity.held_here(scene):
        names = listed([scene.act.campaign.sheet(each.who).name for each in held])
        yield f"free {names}", captivity.free, False


def prize_here(scene: Scene) -> str | None:
    """The mark of what is to be fetched, if it is in sight."""
    if scene.quest != "fetch" or not scene.inside:
        return None
    target = scene.dungeon.goal.target
    return next((mark for mark, each in scene.treasure if fits(each.name, target)), None)


def is_at_hand(scene: Scene) -> bool:
    """Whether the party can see that its goal lies in this room."""
    goal, quest = scene.dungeon.goal, scene.quest
    if not (quest and scene.inside):
        return False
    if quest == "slay":
        return any(is_target(each.combatant.name, goal) for each in scene.residents())
    return bool(prize_here(scene)) or (goal.room == scene.room.id and not is_in_hand(scene))


def is_in_hand(scene: Scene) -> bool:
    """Whether nothing is left to do but go home."""
    if scene.quest == "fetch":
        return any(adventures.carried(scene.act.campaign, scene.site, scene.dungeon.goal.target))
    now = scene.adventure
    return now.is_open and bool(now.achieved or (scene.quest == "rescue" and now.ward))


def _dare(scene: Scene, do: Callable[[Scene], None]) -> None:
    if meetings.gets_across(scene):
        do(scene)


def _achieve(scene: Scene, news: str) -> None:
    if scene.quest:  # its time may have run out in the doing
        scene.set_adventure(achieved=True, ward=False)
        scene.act.announce(f"{news} All that is left is to go home.")


def _free_the_ward(scene: Scene) -> None:
    if scene.quest:
        scene.set_adventure(ward=True)
        pages.make_known(scene.act, ward := scene.dungeon.goal.target, "person")
        scene.act.announce(f"{ward} is free, and keeps close. Any fight might be the end of them.")


def _deliver(scene: Scene) -> None:
    _achieve(scene, f"{scene.dungeon.goal.target} is there, and needs the party no more.")


def _speak_for_peace(scene: Scene) -> None:
    name = scene.faction.name
    scene.spend(scene.procedures.talk)
    scene.act.tell("The party speaks for peace.")
    scene.set_regard(name, heard=True)
    regard, why, willing = scene.regard(name), "They are friends.", True
    if regard.deal != "friends":
        roll = scene.act.roll("2d6", "peace").total
        why, willing = f"They roll {roll}, mood {regard.mood:+}.", roll + regard.mood >= PEACE
    scene.ask("peace", f"{why} They…", ("accept", "refuse"), "accept" if willing else "refuse")


@answers("peace")
def _peace(scene: Scene, question: Question, answer: str) -> None:
    if answer == "refuse":
        scene.act.tell("They are not ready for it. They would listen to friends, or another day.")
        return
    name = scene.faction.name
    scene.set_regard(name, willing=True, deal=scene.regard(name).deal or "toll")
    scene.set(stance="friendly")
    scene.act.announce(f"There will be peace with {the(name)}, if the other side will have it.")


def review(scene: Scene) -> None:
    """Some goals are achieved, or put past hope, by whatever befalls the residents."""
    quest, goal, left = scene.quest, scene.dungeon.goal, scene.site.denizens
    if quest in ("slay", "rite") and goal.target:
        if not any(is_target(d.combatant.name, goal) for d in left) and not lack_of(scene.dungeon):
            _achieve(scene, f"{goal.target} will trouble nobody again.")
    elif quest == "peace" and not lack_of(scene.dungeon):
        if all(scene.regard(name).willing for name in goal.between):
            _achieve(scene, "The peace is made.")
        elif gone := [name for name in goal.between if all(d.faction != name for d in left)]:
            why = f"None of {the(gone[0])} are left to make peace with."
            adventures.conclude(scene.act, scene.site.name, "lost", why)
