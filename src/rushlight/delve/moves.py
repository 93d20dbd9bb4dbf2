"""What the party can do now. The list tells nothing that the party does not know."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from rushlight.campaign import adventures, encounter, leads, travel
from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.state import Campaign
from rushlight.campaign.tasks import Deed, Errand
from rushlight.core.errors import Refusal
from rushlight.core.frozen import remembered
from rushlight.delve import (
    bargains,
    battles,
    deeds,
    expedition,
    exploring,
    following,
    locks,
    meetings,
    ploys,
    residents,
    routes,
    turn_loop,
)
from rushlight.delve.exit_names import along, exit_names
from rushlight.delve.exploring import someone_with
from rushlight.delve.scene import Scene
from rushlight.dungeon.model import OUTSIDE, Dungeon, Feature
from rushlight.narration.words import duration_words, listed, the


class Move(NamedTuple):
    key: str  # such as `go 2`: its kind, and its number if there are several of that kind
    kind: str
    words: str
    leads_to: str | None = None  # a place, for those who keep a map
    way: str | None = None  # the passage that it goes by
    dangerous: bool = False
    who: str | None = None  # whose errand it is, by name
    text: str = ""  # what there is to know of it

    @property
    def label(self) -> str:
        return f"{self.who}: {self.words[:1].lower()}{self.words[1:]}" if self.who else self.words


class _Option(NamedTuple):
    kind: str
    label: str
    do: Callable[[Scene], object]
    leads_to: str | None = None
    way: str | None = None
    dangerous: bool = False
    who: str | None = None
    text: str = ""


class Offers(NamedTuple):
    moves: tuple[Move, ...]
    options: Sequence[_Option]  # what each of them does


def moves(campaign: Campaign) -> list[Move]:
    return list(offers(Scene.of(campaign)).moves)


def offers(scene: Scene, *, brief: bool = False) -> Offers:
    """The `brief` list has no errands in town, and no moves that take several passages."""
    options, keyed = list(_options(scene, brief)), []
    kinds = [option.kind for option in options]
    for n, (kind, label, _, leads_to, way, dangerous, who, text) in enumerate(options):
        key = f"{kind} {kinds[:n].count(kind) + 1}" if kinds.count(kind) > 1 else kind
        keyed.append(Move(key, kind, label, leads_to, way, dangerous, who, text))
    return Offers(tuple(keyed), options)


@action("delve-move")
def make(act: Act, move: str) -> None:
    """The party makes one of its `moves`, by key, and plays on to the next thing to decide."""
    offered = offers(Scene.of(act.campaign))
    if (chosen := next((each for each in offered.moves if each.key == move), None)) is None:
        waiting = Scene(act).delve.question
        raise Refusal("The GM must decide first." if waiting else "That cannot be done now.")
    take_up(act, offered, chosen)


def take_up(act: Act, offered: Offers, move: Move) -> None:
    """For one of the `offers` of the campaign just as it is."""
    scene = Scene(act)
    act.label = act.label or f"{move.label}."
    offered.options[offered.moves.index(move)].do(scene)
    turn_loop.carry_on(scene)


def _options(scene: Scene, brief: bool) -> Iterator[_Option]:
    delve = scene.delve
    if delve.lost or (delve.question and not scene.act.campaign.fighting):
        return
    if scene.act.campaign.fighting:
        yield from _fighting(scene)
    elif delve.room is None:
        yield from _at_home(scene, brief)
    elif (
        delve.battle is not None or not scene.able or bool(scene.residents()) != bool(delve.stance)
    ):
        # Something outside the delve has ended the fight, or changed who is here.
        yield _Option("carry on", "Carry on", turn_loop.carry_on)
    elif delve.stance:
        yield from _meeting(scene, brief)
    else:
        yield from _exploring(scene, brief)
    settled = delve.battle is None and not scene.act.campaign.fighting
    if settled and scene.inside and scene.able and routes.stranded(scene):
        yield _Option("give up", "Give up hope of a way out", turn_loop.give_up)


def _at_home(scene: Scene, brief: bool) -> Iterator[_Option]:
    campaign, now = scene.act.campaign, scene.adventure
    yield from _errands(scene.game.downtime.errands(campaign) if not brief else ())
    for lead in leads.leads_of(campaign) if not now.is_open and campaign.party else ():
        follow = partial(_run_errand, do=partial(following.follow, name=lead.name))
        yield _Option("lead", f"Follow the lead to {lead.name}", follow, text=lead.text)
    if journey := campaign.journey:
        yield _Option(
            "travel", f"Go on to {journey.bound_for}", partial(_run_errand, do=travel.travel)
        )
    if scene.able and (not journey or expedition.road_to(scene)):
        yield _Option("set out", _setting_out_words(scene), expedition.set_out)
    if campaign.solo and scene.site.raids and not (now.is_open or leads.leads_of(campaign)):
        yield _Option("work", "Ask around for work", partial(_run_errand, do=leads.find))
    if now.is_open and scene.dungeon.goal:
        yield _Option("refuse", "Give the task up" if scene.site.raids else "Turn it down", _refuse)


def _refuse(scene: Scene) -> None:
    if scene.site.raids:
        adventures.conclude(scene.act, scene.site.name, "lost", "The party has given it up.")
    else:
        adventures.conclude(scene.act, scene.site.name, "refused")


def _setting_out_words(scene: Scene) -> str:
    """Rule 30: a point is to be placed before a raid."""
    campaign = scene.act.campaign
    unplaced = ", with a point still to place" if rules_of(campaign).reminders(campaign) else ""
    end = expedition.road_to(scene)
    minutes = travel.routes(campaign)[end][0] if end else 0
    far = f", {duration_words(minutes)} away" if end else ""
    if (deadline := adventures.deadline_of(scene.dungeon, scene.site)) and end:
        far += ", and too late" if campaign.minute + minutes >= deadline else ""
    verb = "Go back to" if scene.adventure.outcome and scene.site.raids else "Set out for"
    return f"{verb} {scene.dungeon.name}{far}{unplaced}"


def _fighting(scene: Scene) -> Iterator[_Option]:
    orders = [o for c in scene.act.campaign.fight.standing("party") for o in c.follows]
    yield _Option(
        "round",
        "Fight one round, by orders or tactics" if orders else "Fight one round",
        battles.play_round,
    )
    yield _Option("fight on", "Fight on, until it is over or someone falls", battles.fight_on)
    if any(order.is_flight for order in orders):
        yield _Option("stand", "Fight one round in which nobody runs", battles.stand)
    way = routes.way_to_run(scene) if scene.inside else None
    if way is not None:
        risk = " (by a dangerous way)" if scene.looks_dangerous(way) else ""
        yield _Option("run", f"Run{risk}", battles.run)
    if scene.inside and not scene.faction.mindless:
        terms = "They will keep the party's finds, and put it out of doors."
        yield _Option("surrender", "Surrender", battles.surrender, text=terms)
    elif way is None:
        yield _Option("surrender", "Surrender", battles.surrender, text="They know no mercy.")
    record = scene.act.campaign.current_encounter
    for words, plans in scene.game.castings(record.fight, record.hidden):
        yield _Option("cast", f"Fight a round while {words}", partial(_cast, plans=plans))
    yield from _errands(scene.game.remedies(scene.act.campaign))


def _cast(scene: Scene, plans: object) -> None:
    encounter.answer(scene.act, plans)
    battles.play_round(scene)


def _errands(errands: Iterable[Errand]) -> Iterator[_Option]:
    for kind, label, do, who in errands:
        yield _Option(kind, label, partial(_run_errand, do=do), who=who)


def _run_errand(scene: Scene, do: Deed) -> None:
    start = scene.act.campaign.minute
    do(scene.act)
    if scene.inside:
        scene.set(unrolled=scene.delve.unrolled + scene.act.campaign.minute - start)


def _ways(
    scene: Scene, brief: bool, *, walking: bool = True, only: str | None = None
) -> Iterator[_Option]:
    """Nobody goes anywhere until the fallen are taken up or left."""
    if scene.fallen and (not scene.delve.carrying or len(scene.fallen) > len(scene.able)):
        names = [sheet.name for sheet in scene.fallen]
        if len(names) <= len(scene.able):
            yield _Option("carry", f"Carry {listed(names)}", exploring.carry)
        yield _Option(
            "leave", f"Leave {names[-1]} behind", partial(exploring.leave, sheets=scene.fallen[-1:])
        )
        return
    called = exit_names(scene)
    for way_id, passage in scene.exits():
        if only not in (None, way_id):
            continue
        way, dangerous = called[way_id], scene.looks_dangerous(way_id)
        way += " (dangerous)" if dangerous else ""
        way += " (one way)" if passage.one_way else ""
        beyond = passage.beyond(scene.delve.room or OUTSIDE)
        if scene.is_locked(way_id):
            yield from _openings(scene, way_id, way, beyond)
        else:
            yield from _gaits(scene.dungeon, way_id, way, beyond, dangerous, walking)
    if not brief:
        yield from _further(scene)


@remembered
def _gaits(
    dungeon: Dungeon, way_id: str, way: str, beyond: str, dangerous: bool, walking: bool
) -> tuple[_Option, ...]:
    walk, where = partial(exploring.go, way_id=way_id), (beyond, way_id, dangerous)
    go = _Option("go", f"Take {way}", walk, *where)
    words = f"Sneak {along(dungeon, way_id)} {way}"
    sneak = _Option("sneak", words, partial(walk, sneaking=True), *where)
    return (sneak,) if not walking else (go,) if beyond == OUTSIDE else (go, sneak)


def _further(scene: Scene) -> Iterator[_Option]:
    """Several passages at one go."""
    for room, route in routes.ways_onward(scene).items():
        words = f"Make for {scene.dungeon.title_of(room)}"
        yield _Option("make for", words, partial(turn_loop.follow, route=route))
    if scene.inside and len(route := routes.way_out(scene)) > 1:
        back = partial(turn_loop.follow, route=route)
        yield _Option("head back", "Head back to the way out", back)


def _openings(scene: Scene, way_id: str, way: str, beyond: str) -> Iterator[_Option]:
    """Until the party has the key, nothing tells whether there is one."""
    where = beyond, way_id, scene.looks_dangerous(way_id)
    if key := locks.key_to(scene, way_id):
        unlock = partial(locks.unlock, way_id=way_id, key=key)
        yield _Option("unlock", f"Unlock {way} with {the(key.name)}", unlock, *where)
        return
    if locks.picker(scene):
        pick = partial(locks.pick, way_id=way_id)
        yield _Option("pick", f"Pick {way}, slowly", pick, *where)
    force = partial(locks.force, way_id=way_id)
    yield _Option("force", f"Force {way}, noisily", force, *where)


def _deeds(scene: Scene) -> Iterator[_Option]:
    if scene.inside and (scene.quest or scene.site.captives):
        for deed in deeds.on_offer(scene):
            yield _Option(*deed)


def _exploring(scene: Scene, brief: bool) -> Iterator[_Option]:
    yield from _deeds(scene)
    if scene.inside and scene.treasure:
        yield _Option("take", f"Take {_treasure_words(scene)}", exploring.take)
    yield from _ways(scene, brief)
    yield _Option("listen", "Listen, and look for tracks", exploring.listen)
    again = scene.delve.room in scene.site.searched
    yield _Option("search", "Search again, noisily" if again else "Search", exploring.search)
    yield from _errands(scene.game.remedies(scene.act.campaign))
    if not scene.inside:
        yield _Option("home", "Go home", expedition.go_home)
        return
    for mark, feature in _usable(scene):
        if not feature.damage:
            yield _Option("use", f"Use {the(feature.name)}", partial(exploring.use, mark=mark))
    yield _Option("ambush", "Lie in ambush", meetings.lie_in_wait)
    yield _Option("camp", "Camp here for eight hours", exploring.camp)


def _usable(scene: Scene) -> list[tuple[str, Feature]]:
    return [(m, f) for m, f in scene.features if not f.needs or someone_with(scene, f.needs)]


def _treasure_words(scene: Scene) -> str:
    return listed([exploring.treasure_words(each) for _, each in scene.treasure])


def _meeting(scene: Scene, brief: bool) -> Iterator[_Option]:
    stance, faction = scene.delve.stance, scene.faction
    unseen = stance == "unaware" and scene.delve.undetected >= len(scene.able)
    yield from _deeds(scene)
    for mark, ploy in scene.ploys:
        yield _Option("ploy", ploy.name, partial(ploys.play, mark=mark), text=ploy.hint)
    if stance == "unaware" and not faction.mindless:
        yield _Option("hail", "Step out and talk", meetings.hail)
    elif not faction.mindless:
        yield from _talking(scene)
    passing = stance == "friendly" and all(d.room != d.home for d in scene.residents())
    if passing and scene.treasure:  # it was never theirs
        yield _Option("take", f"Take {_treasure_words(scene)}", exploring.take)
    elif stance != "wary" and scene.treasure and meetings.could_steal(scene):
        yield _Option("steal", f"Try to steal {_treasure_words(scene)}", meetings.steal)
    if stance == "unaware" and faction.mindless and scene.game.bait(scene.act.campaign.party):
        yield from _lures(scene)
    for mark, feature in _usable(scene):
        if feature.damage:
            spring = partial(meetings.spring, mark=mark)
            yield _Option("spring", f"Turn {the(feature.name)} on them, and attack", spring)
    attack = {"unaware": "Attack from surprise", "friendly": "Break the peace, and attack"}
    yield _Option("attack", attack.get(stance or "", "Attack"), meetings.attack)
    # Past residents who are wary, or whose guards would see, the only way is back.
    free = unseen or stance == "friendly"
    if free or (back := routes.way_to_run(scene)) is not None:
        yield from _ways(
            scene, brief or not free, walking=stance != "unaware", only=None if free else back
        )


def _lures(scene: Scene) -> Iterator[_Option]:
    here, called = scene.room.id, exit_names(scene)
    ways = {passage.beyond(here): way for way, passage in scene.open_exits()}
    near = {room: f"{along(scene.dungeon, way)} {called[way]}" for room, way in ways.items()}
    known = {
        room: f"to {scene.dungeon.title_of(room)}"
        for room in routes.known_routes(scene)
        if room in scene.site.visited and room in scene.site.seen
    }
    for room, words in (near | known).items():
        if room not in (here, OUTSIDE):
            who = f", onto {seen}" if (seen := scene.noted(room)) else ""
            lure = partial(meetings.lure, room=room)
            dangerous = room in ways and scene.looks_dangerous(ways[room])
            yield _Option("lure", f"Lure them {words}{who}", lure, room, ways.get(room), dangerous)


def _talking(scene: Scene) -> Iterator[_Option]:
    faction = scene.faction
    regard = scene.regard(faction.name)
    if regard.deal != "friends" and (given := bargains.gift(scene)):
        yield _Option("gift", f"Give them {the(given[1])}", bargains.offer_gift)
    if not regard.deal and bargains.toll_payments(scene):
        yield _Option("toll", f"Pay their toll of {faction.toll}", bargains.offer_toll)
    if regard.deal in (None, "toll") and (rivals := residents.rivals_of(scene, faction.name)):
        yield _Option(
            "favour", f"Offer to strike at their enemy: {rivals[0]}", bargains.offer_favour
        )
    if regard.deal in ("toll", "friends") and not regard.told:
        yield _Option("news", "Ask what they know", bargains.ask_news)
    allied = regard.deal in ("favour", "friends")
    if allied and not scene.delve.escort and bargains.volunteers(scene):
        yield _Option("help", "Ask some of them to fight beside the party", bargains.ask_help)
