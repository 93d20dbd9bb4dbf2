"""Any idea that the moves do not cover is a ruling, with effects."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import Interval

from rushlight.campaign import party, roster
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.lookups import CHARACTER
from rushlight.campaign.sites import Question, Stance
from rushlight.core.bounded_types import Hp
from rushlight.core.errors import Refusal, pick
from rushlight.core.frozen import replace
from rushlight.delve import battles, exploring, locks, residents, turn_loop
from rushlight.delve.scene import Scene, also
from rushlight.dungeon.model import OUTSIDE, mark_of

MOST_MINUTES = 100_000
MOST_MOOD = 12  # from one end of a mood's range to the other


@dataclass(frozen=True)
class Effects:
    """They happen in this order. Those on residents are on the ones in the party's room."""

    minutes: Annotated[int, Interval(ge=0, le=MOST_MINUTES)] = 0
    hurt: Annotated[str | None, CHARACTER] = None  # takes `damage`; otherwise each resident does
    damage: Hp = 0
    mood: Annotated[int, Interval(ge=-MOST_MOOD, le=MOST_MOOD)] = 0
    stance: Stance | None = None
    send: str | None = None  # the residents go to this room, and fight any strangers there
    unlock: str | None = None  # the locks between here and this room open
    reveal: bool = False  # this room's hidden ways and treasure
    take: bool = False  # the treasure in sight
    move: str | None = None  # the party is now in this room
    wanderers: bool = False

    # To overrule a trap or a search. These happen first.
    heal: Hp = 0  # hit points that `hurt` gets back
    disarm: str | None = None  # this room's traps are harmless
    conceal: bool = False  # what was found here, and not taken, is hidden again

    befriend: bool = False  # the party has given the residents what they want


def place_named(scene: Scene, name: str) -> str:
    places = {room.title: room.id for room in scene.dungeon.rooms} | {
        n: n for n in (*scene.dungeon.by_id, OUTSIDE)
    }
    return places[pick(name, places, "room")]


@action("delve-rule")
def rule(act: Act, text: str, effects: Effects) -> None:
    roster.out_of_fight(act, "rule on the delve")
    scene = Scene(act)
    if not text:
        raise Refusal("Say what happens, for the journal.")
    if effects.heal:
        if not effects.hurt:
            raise Refusal("Say who is healed.")
        party.heal(act, effects.hurt, effects.heal)
    turn_loop.carry_on(scene)
    if scene.delve.room is None or not scene.able or act.campaign.fighting:
        raise Refusal("The party is not exploring just now.")
    waiting, room = scene.delve.question, scene.delve.room
    if waiting and effects.wanderers:
        raise Refusal("A question is waiting. Answer it before you send for wanderers.")
    act.tell(text, "ruling")
    _bring_about(scene, effects)
    if waiting and _is_settled(scene, waiting, effects, moved=scene.delve.room != room):
        act.confide(f"The ruling settles the question: {waiting.text}", kind="detail")
        scene.set(question=None)
    turn_loop.carry_on(scene)


def _bring_about(scene: Scene, effects: Effects) -> None:
    _overrule(scene, effects)
    scene.spend(effects.minutes)
    if effects.hurt and effects.damage:
        party.hurt(scene.act, effects.hurt, effects.damage)
    _on_residents(scene, effects)
    if effects.unlock:
        _unlock(scene, place_named(scene, effects.unlock))
    if scene.inside and effects.reveal:
        residents.reveal(scene, scene.room.id)
    if scene.inside and effects.take and scene.able:
        exploring.take(scene)
    if effects.move:
        scene.set(back=None)
        exploring.enter(scene, place_named(scene, effects.move))
    if scene.inside and effects.wanderers and not residents.wander(scene):
        scene.act.notify("Nobody in this dungeon is free to wander.")


def _unlock(scene: Scene, beyond: str) -> None:
    here = scene.delve.room or OUTSIDE
    exits = scene.dungeon.exits[here]
    ways = [way for way in exits if exits[way].beyond(here) == beyond and scene.is_locked(way)]
    if not ways:
        raise Refusal(f"No locked way leads from here to {scene.dungeon.title_of(beyond)}.")
    locks.open_up(scene, *ways)


def _is_settled(scene: Scene, question: Question, effects: Effects, *, moved: bool) -> bool:
    if question.kind == "wanderers":
        return not scene.inside
    return moved or not scene.residents() or bool(effects.stance or effects.befriend)


def _overrule(scene: Scene, effects: Effects) -> None:
    if effects.disarm and (room := place_named(scene, effects.disarm)) != OUTSIDE:
        traps = (mark_of(room, n) for n in range(len(scene.dungeon.by_id[room].traps)))
        scene.set_site(sprung=also(scene.site.sprung, *traps))
    if effects.conceal:
        site, ways = scene.site, {n for n, _ in scene.exits()} - {scene.delve.back}
        here = {mark for mark, _ in scene.treasure} if scene.inside else set()
        scene.set_site(
            passages=tuple(n for n in site.passages if n not in ways),
            found=tuple(mark for mark in site.found if mark not in here),
        )


def _on_residents(scene: Scene, effects: Effects) -> None:
    here, damage = scene.residents(), 0 if effects.hurt else effects.damage
    if not (damage or effects.mood or effects.stance or effects.send or effects.befriend):
        return
    if not here:
        raise Refusal("Nobody else is here for that to happen to.")
    if effects.mood and not scene.faction.name:
        raise Refusal("These are of no faction, so they have no mood. Say how they stand instead.")
    scene.set_regard(scene.faction.name, by=effects.mood)
    if effects.befriend:
        scene.set_regard(scene.faction.name, deal="friends")
        scene.set(stance="friendly", undetected=0)
    if stance := effects.stance:
        scene.set(stance=stance, undetected=len(scene.able) if stance == "unaware" else 0)
    if damage:
        scene.rouse(here)
        here = scene.residents()
    scene.put(
        *(replace(each, combatant=scene.game.harmed(each.combatant, damage)) for each in here)
    )
    battles.reckon(scene, [each for each in here if each.combatant.hp <= damage])
    if effects.send and (room := place_named(scene, effects.send)) != scene.room.id:
        battles.count_favours(scene, residents.send(scene, scene.residents(), room))
    scene.note(scene.room.id, residents.band_words(scene.residents()))
