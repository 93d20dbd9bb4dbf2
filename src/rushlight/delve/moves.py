"""What the party can do now. The list tells nothing that the party does not know."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from rushlight.campaign import encounter
from rushlight.campaign.act import Act
from rushlight.campaign.game_rules import rules_of
from rushlight.core.errors import Refusal
from rushlight.delve import (
    bargains,
    battles,
    downtime,
    expedition,
    exploring,
    meetings,
    residents,
    routes,
    turn_loop,
)
from rushlight.delve.exploring import exit_words, someone_with, the
from rushlight.delve.scene import Scene
from rushlight.dice.cups import RealCup
from rushlight.dungeon.model import OUTSIDE
from rushlight.narration.words import listed


@dataclass(frozen=True)
class Move:
    key: str  # such as `go 2`: its kind, and its number if there are several of that kind
    kind: str
    words: str
    leads_to: str | None = None  # a place, for those who keep a map
    way: str | None = None  # the passage that it goes by
    dangerous: bool = False
    who: str | None = None  # whose errand it is, by name

    @property
    def label(self) -> str:
        return f"{self.who}: {self.words[:1].lower()}{self.words[1:]}" if self.who else self.words


class _Option(NamedTuple):
    kind: str
    label: str
    do: Callable[[], object]
    leads_to: str | None = None
    way: str | None = None
    who: str | None = None


def moves(campaign: Any) -> list[Move]:
    return [move for move, _ in _offered(Scene(Act(campaign, RealCup(()))))]


def make(act: Act[Any], key: str) -> None:
    """Makes one of `moves`, and plays on until there is something more to decide."""
    scene = Scene(act)
    chosen = [(move, do) for move, do in _offered(scene) if move.key == key]
    if not chosen:
        raise Refusal(
            "The GM must decide first." if scene.delve.question else "That cannot be done now."
        )
    act.label = act.label or f"{chosen[0][0].label}."
    chosen[0][1]()
    turn_loop.carry_on(scene)


def _offered(scene: Scene) -> list[tuple[Move, Callable[[], Any]]]:
    options = list(_options(scene))
    total, seen, offered = Counter(option.kind for option in options), Counter[str](), []
    for kind, label, do, leads_to, way, who in options:
        seen[kind] += 1
        key = f"{kind} {seen[kind]}" if total[kind] > 1 else kind
        dangerous = way is not None and scene.looks_dangerous(way)
        offered.append((Move(key, kind, label, leads_to, way, dangerous, who), do))
    return offered


def _options(scene: Scene) -> Iterator[_Option]:
    delve = scene.delve
    if delve.lost or (delve.question and not scene.act.campaign.fighting):
        return
    if scene.act.campaign.fighting:
        yield from _fighting(scene)
    elif delve.room is None:
        for kind, label, do, who in downtime.errands(scene.act.campaign):
            yield _Option(kind, label, partial(do, scene.act), who=who)
        if scene.able:
            yield _Option("set out", _setting_out_words(scene), partial(expedition.set_out, scene))
    elif (
        delve.battle is not None or not scene.able or bool(scene.residents()) != bool(delve.stance)
    ):
        # Something outside the delve has ended the fight, or changed who is here.
        yield _Option("carry on", "Carry on", partial(turn_loop.carry_on, scene))
    elif delve.stance:
        yield from _meeting(scene)
    else:
        yield from _exploring(scene)
    settled = delve.battle is None and not scene.act.campaign.fighting
    if settled and scene.inside and scene.able and routes.stranded(scene):
        yield _Option("give up", "Give up hope of a way out", partial(turn_loop.give_up, scene))


def _setting_out_words(scene: Scene) -> str:
    """Rule 30: a point is to be placed before a raid."""
    campaign = scene.act.campaign
    unplaced = ", with a point still to place" if rules_of(campaign).reminders(campaign) else ""
    return f"Set out for {scene.dungeon.name}{unplaced}"


def _fighting(scene: Scene) -> Iterator[_Option]:
    yield _Option("round", "Fight one round", partial(battles.play_round, scene))
    yield _Option(
        "fight on",
        "Fight on, until it is over or someone falls",
        partial(battles.fight_on, scene),
    )
    if scene.inside and (way := routes.way_to_run(scene)) is not None:
        risk = " (by a dangerous way)" * scene.looks_dangerous(way)
        yield _Option("run", f"Run{risk}", partial(battles.run, scene))
    else:
        yield _Option("surrender", "Surrender", partial(encounter.surrender, scene.act, "party"))
    record = scene.act.campaign.current_encounter
    for words, plans in scene.game.castings(record.fight, record.hidden):
        yield _Option("cast", f"Fight a round while {words}", partial(_cast, scene, plans))
    yield from _tending(scene)


def _cast(scene: Scene, plans: Any) -> None:
    encounter.answer(scene.act, plans)
    battles.play_round(scene)


def _tending(scene: Scene) -> Iterator[_Option]:
    for kind, label, do, _ in scene.game.remedies(scene.act.campaign):
        yield _Option(kind, label, partial(_tend, scene, do))


def _tend(scene: Scene, do: Callable[[Act[Any]], Any]) -> None:
    start = scene.act.campaign.minute
    do(scene.act)
    if scene.inside:
        scene.set(unrolled=scene.delve.unrolled + scene.act.campaign.minute - start)


def _ways(scene: Scene, *, walking: bool = True, only: str | None = None) -> Iterator[_Option]:
    """Nobody goes anywhere until the fallen are taken up or left."""
    if scene.fallen and (not scene.delve.carrying or len(scene.fallen) > len(scene.able)):
        names = [sheet.name for sheet in scene.fallen]
        if len(names) <= len(scene.able):
            yield _Option("carry", f"Carry {listed(names)}", partial(exploring.carry, scene))
        yield _Option(
            "leave",
            f"Leave {names[-1]} behind",
            partial(exploring.leave, scene, scene.fallen[-1:]),
        )
        return
    for way_id, passage in scene.exits():
        if only is None or way_id == only:
            way = exit_words(scene, passage) + " (dangerous)" * scene.looks_dangerous(way_id)
            way += " (one way)" * passage.one_way
            beyond = passage.beyond(scene.delve.room or OUTSIDE)
            if walking:
                yield _Option(
                    "go", f"Take {way}", partial(exploring.go, scene, way_id), beyond, way_id
                )
            if beyond != OUTSIDE or not walking:
                yield _Option(
                    "sneak",
                    f"Sneak along {way}",
                    partial(exploring.go, scene, way_id, sneaking=True),
                    beyond,
                    way_id,
                )
    if only is None and scene.inside and len(routes.way_out(scene)) > 1:
        yield _Option("head back", "Head back to the way out", partial(turn_loop.head_back, scene))


def _exploring(scene: Scene) -> Iterator[_Option]:
    if scene.inside and scene.treasure:
        yield _Option("take", f"Take {_treasure_words(scene)}", partial(exploring.take, scene))
    yield from _ways(scene)
    yield _Option("listen", "Listen, and look for tracks", partial(exploring.listen, scene))
    yield _Option(
        "search",
        "Search again, noisily" if scene.delve.room in scene.site.searched else "Search",
        partial(exploring.search, scene),
    )
    yield from _tending(scene)
    if not scene.inside:
        yield _Option("home", "Go home", partial(expedition.go_home, scene))
        return
    for mark, feature in _usable(scene):
        if not feature.damage:
            yield _Option("use", f"Use {the(feature.name)}", partial(exploring.use, scene, mark))
    yield _Option("ambush", "Lie in ambush", partial(meetings.lie_in_wait, scene))
    yield _Option("camp", "Camp here for eight hours", partial(exploring.camp, scene))


def _usable(scene: Scene) -> list[tuple[str, Any]]:
    return [
        (m, f)
        for m, f in scene.things("features", but="used")
        if not f.needs or someone_with(scene, f.needs)
    ]


def _treasure_words(scene: Scene) -> str:
    return listed([exploring.treasure_words(each) for _, each in scene.treasure])


def _meeting(scene: Scene) -> Iterator[_Option]:
    stance, faction = scene.delve.stance, scene.faction
    unseen = stance == "unaware" and scene.delve.undetected >= len(scene.able)
    if stance == "unaware" and not faction.mindless:
        yield _Option("hail", "Step out and talk", partial(meetings.hail, scene))
    elif not faction.mindless:
        yield from _talking(scene)
    if stance != "wary" and scene.treasure and meetings.could_steal(scene):
        yield _Option(
            "steal", f"Try to steal {_treasure_words(scene)}", partial(meetings.steal, scene)
        )
    if stance == "unaware" and faction.mindless and scene.game.bait(scene.act.campaign.party):
        yield from _lures(scene)
    for mark, feature in _usable(scene):
        if feature.damage:
            yield _Option(
                "spring",
                f"Turn {the(feature.name)} on them, and attack",
                partial(meetings.spring, scene, mark),
            )
    attack = {"unaware": "Attack from surprise", "friendly": "Break the peace, and attack"}
    yield _Option("attack", attack.get(stance or "", "Attack"), partial(meetings.attack, scene))
    # Past residents who are wary, or whose guards would see, the only way is back.
    free = unseen or stance == "friendly"
    if free or (back := routes.way_to_run(scene)) is not None:
        yield from _ways(scene, walking=stance != "unaware", only=None if free else back)


def _lures(scene: Scene) -> Iterator[_Option]:
    here = scene.room.id
    ways = {passage.beyond(here): way for way, passage in scene.exits()}
    near = {
        room: f"along {exit_words(scene, scene.dungeon.ways[way])}" for room, way in ways.items()
    }
    known = {
        room: f"to {scene.dungeon.title_of(room)}"
        for room in routes.known_routes(scene)
        if room in scene.site.visited and room in scene.site.seen
    }
    for room, words in (near | known).items():
        if room not in (here, OUTSIDE):
            who = f", onto {seen}" if (seen := scene.noted(room)) else ""
            yield _Option(
                "lure",
                f"Lure them {words}{who}",
                partial(meetings.lure, scene, room),
                room,
                ways.get(room),
            )


def _talking(scene: Scene) -> Iterator[_Option]:
    faction = scene.faction
    regard = scene.regard(faction.name)
    if regard.deal != "friends" and (given := bargains.gift(scene)):
        yield _Option("gift", f"Give them {the(given[1])}", partial(bargains.offer_gift, scene))
    if not regard.deal and bargains.toll_payers(scene):
        yield _Option(
            "toll", f"Pay their toll of {faction.toll}", partial(bargains.offer_toll, scene)
        )
    if regard.deal in (None, "toll") and (rivals := residents.rivals_of(scene, faction.name)):
        yield _Option(
            "favour",
            f"Offer to strike at their enemy: {rivals[0]}",
            partial(bargains.offer_favour, scene),
        )
    if regard.deal in ("toll", "friends") and not regard.told:
        yield _Option("news", "Ask what they know", partial(bargains.ask_news, scene))
    if (
        regard.deal in ("favour", "friends")
        and not scene.delve.escort
        and bargains.volunteers(scene)
    ):
        yield _Option(
            "help",
            "Ask some of them to fight beside the party",
            partial(bargains.ask_help, scene),
        )
