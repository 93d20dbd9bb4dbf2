"""Moving, listening, searching and taking, and seeing to the fallen."""

from collections.abc import Iterable

from rushlight.campaign import party
from rushlight.campaign.sites import Left
from rushlight.campaign.state import Sheet
from rushlight.campaign.tasks import EXPERTS, LIGHTS, Task, has_any
from rushlight.core.frozen import replace
from rushlight.core.money import worth_of
from rushlight.core.time_units import HOUR
from rushlight.delve import losses, residents
from rushlight.delve.exit_names import along, exit_names
from rushlight.delve.scene import Scene, also
from rushlight.dungeon.model import OUTSIDE, PLAIN_DANGER, Passage, Trap, Treasure
from rushlight.narration.words import listed, the

CAMP_MINUTES = 8 * HOUR


def someone_with(scene: Scene, wanted: Iterable[str]) -> Sheet | None:
    """The first on their feet who has one of these professions, perks or items."""
    wanted = tuple(wanted)
    return next((sheet for sheet in scene.able if has_any(scene.game.knacks(sheet), wanted)), None)


def succeeds(
    scene: Scene, task: Task, *, tries: int | None = None, hard: bool = False
) -> Sheet | None:
    """Who manages it: an expert without a roll, or else the first to pass of so many who try."""
    if expert := someone_with(scene, EXPERTS[task]):
        return expert
    rolls = (
        s
        for s in scene.able[:tries]
        if scene.game.passes(scene.act, s, task, scene.procedures, hard=hard)
    )
    return next(rolls, None)


def go(scene: Scene, way_id: str, *, sneaking: bool = False, running: bool = False) -> None:
    act, passage = scene.act, scene.dungeon.ways[way_id]
    verb = (
        "flees by" if running else f"creeps {along(scene.dungeon, way_id)}" if sneaking else "takes"
    )
    familiar = passage.beyond(scene.delve.room or OUTSIDE) in (OUTSIDE, *scene.site.visited)
    text = "" if familiar else f" {passage.text}"
    act.tell(f"The party {verb} {exit_names(scene)[way_id]}.{text}".strip(), "detail")
    minutes = scene.procedures.sneak if sneaking else scene.procedures.move
    if not running:
        scene.spend(minutes * (2 if scene.fallen else 1))
    if passage.trapped:
        scene.set_site(braved=also(scene.site.braved, way_id))
    if passage.dangerous:
        _brave(scene, passage, running=running)
    if scene.delve.room == OUTSIDE:
        scene.set_site(gate=passage.beyond(OUTSIDE))
    scene.set(back=way_id, sneaking=sneaking)
    enter(scene, passage.beyond(scene.delve.room or OUTSIDE))


def _brave(scene: Scene, passage: Passage, *, running: bool) -> None:
    """The right gear or trade makes it safe, given time. Otherwise the leader passes or suffers."""
    guide = None if running else someone_with(scene, passage.needs)
    if guide := guide or succeeds(scene, "climb", tries=1, hard=running):
        scene.act.tell(f"{guide.name} gets everyone through unhurt.", "detail")
    elif scene.able:
        scene.act.tell(f"{scene.able[0].name} leads, and comes to grief.")
        scene.game.suffer(scene.act, scene.able[0], passage.danger or PLAIN_DANGER)


def enter(scene: Scene, place: str) -> None:
    scene.set(room=place, stance=None, undetected=0, marks={})
    residents.go_back_to_lairs(scene)
    if place == OUTSIDE:
        scene.act.tell("The party is in the open air.", "heading")
        find_the_left(scene)
        return
    room, first_time = scene.room, place not in scene.site.visited
    if first_time:
        scene.set_site(visited=(*scene.site.visited, place))
    if place in scene.site.seen:
        scene.note(place, None)
    scene.act.tell(room.title, "heading", topic="place")
    if first_time and room.description:
        scene.act.tell(room.description, topic="place")
    if first_time and room.secret:
        scene.act.confide(room.secret, kind="note")
    for mark, trap in scene.traps:
        scene.set_site(sprung=also(scene.site.sprung, mark))
        _meet_trap(scene, trap)
    find_the_left(scene)


def _meet_trap(scene: Scene, trap: Trap) -> None:
    """Only a thief, or a party that creeps, has a chance to see it first."""
    wary = scene.delve.sneaking or someone_with(scene, EXPERTS["spot"])
    if wary and (spotter := succeeds(scene, "spot", tries=1)):
        scene.act.tell(f"{spotter.name} sees a trap in time: {trap.name}.")
    elif scene.able:
        scene.act.tell(f"A trap: {trap.name}. {trap.text}".strip())
        scene.game.suffer(scene.act, scene.able[0], trap)


def listen(scene: Scene) -> None:
    """Noise, on either side, drowns out the rest. What is asleep cannot be heard."""
    scene.spend(scene.procedures.listen)
    deafened = scene.inside and scene.room.noisy
    listener, heard = succeeds(scene, "listen", hard=deafened), []
    for way, passage in scene.exits() if listener else ():
        beyond = passage.beyond(scene.delve.room or OUTSIDE)
        stirring = [d for d in scene.residents(beyond) if not scene.game.asleep(d.combatant)]
        if stirring and not scene.dungeon.by_id[beyond].noisy:
            talks = any(
                (f := scene.dungeon.faction(d.faction)) and not f.mindless for d in stirring
            )
            number = "one" if len(stirring) == 1 else "a few" if len(stirring) <= 3 else "many"
            words = f"{'voices' if talks else 'something that does not talk'} ({number})"
            scene.note(beyond, words)
            heard.append(f"{words} {along(scene.dungeon, way)} {exit_names(scene)[way]}")
    scene.act.tell(f"The party listens, and makes out {listed(heard) or 'nothing'}.")


def search(scene: Scene) -> None:
    """The same dice are rolled whether or not anything is hidden, so that they tell nothing.

    It is harder with no light. So is a second try, which means making a noise.
    """
    scene.spend(scene.procedures.search)
    here = scene.delve.room or OUTSIDE
    again = here in scene.site.searched
    scene.set_site(searched=also(scene.site.searched, here))
    dim = scene.inside and scene.room.light != "lit" and not someone_with(scene, LIGHTS)
    thorough = succeeds(scene, "search", hard=dim or again)
    finds = _turn_up(scene, here) if thorough else []
    how = "ransacks the place" if again else "searches"
    scene.act.tell(
        f"The party {how}{' by touch' if dim else ''}, and finds {listed(finds) or 'nothing'}."
    )
    if thorough:
        residents.learn(scene, here)
    if again and scene.inside:
        scene.make_a_noise()


def _hidden(scene: Scene, here: str) -> tuple[list[str], dict[str, Treasure], bool]:
    """The ways and treasure that are still to be found, and whether any ploy is."""
    exits, site = scene.dungeon.exits[here], scene.site
    ways = [way for way in exits if exits[way].hidden and way not in site.passages]
    things = scene.hoard if scene.inside else []
    hoards = {mark: t for mark, t in things if t.hidden and mark not in site.found}
    notes = any(mark not in site.learnt for mark, _ in scene.dungeon.ploys_from.get(here, ()))
    return ways, hoards, notes


def clue(scene: Scene) -> str:
    """A room's own, until it is explained.

    Alone, whatever is hidden gives one, but a way does so only at the end that it starts from.
    """
    here, own = scene.delve.room, scene.room.clue if scene.inside else ""
    if here is None or not (own or scene.act.campaign.solo):
        return ""
    ways, hoards, notes = _hidden(scene, here)
    ways = [way for way in ways if scene.dungeon.ways[way].from_ == here]
    if not (ways or hoards or notes):
        was_true = scene.inside and scene.dungeon.hides(scene.room)
        return "" if here in scene.site.searched or was_true else own
    if ways and here == OUTSIDE:
        return "Tracks lead off round the side, and do not come back."
    usual = "The air moves where it should not." if ways else "Something here has been disturbed."
    return own or usual


def _turn_up(scene: Scene, here: str) -> list[str]:
    ways, hoards, notes = _hidden(scene, here)
    scene.set_site(passages=also(scene.site.passages, *ways), found=also(scene.site.found, *hoards))
    found = ["a hidden way" if len(ways) == 1 else f"{len(ways)} hidden ways"] if ways else []
    return [*found, *map(treasure_words, hoards.values()), *(["some writing"] if notes else [])]


def treasure_words(treasure: Treasure) -> str:
    return the(treasure.name) if treasure.name else f"{treasure.value} in coin"


def take(scene: Scene, only: str | None = None) -> None:
    """All that is in sight, or `only` what has this mark."""
    for mark, treasure in (each for each in scene.treasure if only in (None, each[0])):
        scene.set_site(taken=also(scene.site.taken, mark))
        scene.set(haul=scene.delve.haul + (worth := worth_of(treasure.value)))
        scene.set_adventure(haul=scene.adventure.haul + worth)
        scene.act.tell(f"The party takes {treasure_words(treasure)}. {treasure.text}".strip())
        scene.game.pocket(scene.act, scene.able[0], treasure)


def use(scene: Scene, mark: str) -> None:
    """A thing that harms nobody shows what the room hides."""
    feature = dict(scene.features)[mark]
    scene.set_site(used=also(scene.site.used, mark))
    scene.spend(scene.procedures.listen)
    scene.act.tell(f"The party tries {the(feature.name)}. {feature.text}".strip())
    residents.reveal(scene, scene.room.id)


def camp(scene: Scene) -> None:
    """A dungeon is no calm place, so this heals little. It does let poison and rituals run."""
    start = scene.act.campaign.minute
    party.rest(scene.act, CAMP_MINUTES)
    # A party that lies low is found less often.
    scene.set(
        sneaking=True, unrolled=scene.delve.unrolled + (scene.act.campaign.minute - start) // 4
    )


def carry(scene: Scene) -> None:
    scene.set(carrying=True)
    scene.act.tell(
        f"The party carries {listed([s.name for s in scene.fallen])}, slowly and none too quietly."
    )


def leave(scene: Scene, sheets: Iterable[Sheet]) -> None:
    """They are absent until the party comes back for them, and dead if it goes home instead."""
    for sheet in sheets:
        losses.salvage(scene, sheet.id)
        scene.act.put(replace(scene.act.campaign.sheet(sheet.id), status="absent"))
        left = Left(sheet.id, scene.delve.room or OUTSIDE, scene.act.campaign.minute)
        scene.set_site(left=also(scene.site.left, left))
        scene.act.tell(f"{sheet.name} is left behind.")


def find_the_left(scene: Scene) -> None:
    act, here = scene.act, [left for left in scene.site.left if left.room == scene.delve.room]
    if here:
        scene.set_site(left=tuple(left for left in scene.site.left if left not in here))
    for left in (left for left in here if act.campaign.sheet(left.who).status == "absent"):
        act.put(sheet := replace(act.campaign.sheet(left.who), status="present"))
        scene.game.lay(act, sheet, act.campaign.minute - left.minute)
        alive = act.campaign.sheet(left.who).status == "present"
        act.tell(f"{sheet.name} lies here, {'still breathing' if alive else 'dead'}.")
        scene.set(carrying=False)
