"""A delve as the players know it. Nothing else is shown to a solo player, a phone or a bot."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import floor
from typing import Literal

from rushlight.campaign import adventures
from rushlight.campaign.sites import Denizen, Outcome, Stance
from rushlight.campaign.state import Campaign
from rushlight.campaign.tasks import Delver
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.time_units import HOUR
from rushlight.delve import deeds
from rushlight.delve.exit_names import exit_names
from rushlight.delve.exploring import clue, treasure_words
from rushlight.delve.locks import as_left
from rushlight.delve.moves import Move, Offers, offers
from rushlight.delve.residents import band_words
from rushlight.delve.scene import Scene
from rushlight.dungeon.goals import task_words
from rushlight.dungeon.model import OUTSIDE, Dungeon, GoalKind, Room
from rushlight.dungeon.sight import as_players_see
from rushlight.narration.words import duration_words

Prospect = Literal["easy", "favourable", "even", "grim", "hopeless"]
Phase = Literal["home", "outside", "exploring", "meeting", "fighting", "waiting", "lost"]

# The least ratio of strength for each.
_PROSPECTS: dict[Prospect, float] = {
    "easy": 1.5,
    "favourable": 1.15,
    "even": 0.87,
    "grim": 0.67,
    "hopeless": 0,
}


@dataclass(frozen=True)
class Exit:
    id: str
    words: str
    text: str
    dangerous: bool
    locked: bool
    beyond: str | None  # who was last seen or heard there
    wanted_by: tuple[str, ...]


@dataclass(frozen=True)
class Situation:
    """The part of the outlook that a bot goes by."""

    phase: Phase
    here: str | None  # a room's id, `outside`, or None at home
    stance: Stance | None
    prospect: Prospect | None  # a rough sense of a fair fight with the residents who are here
    treasure: tuple[str, ...]
    seen: Mapping[str, str]  # by room
    moves: tuple[Move, ...]
    clue: str
    quest: GoalKind | None  # the kind of the goal, while it is still to be achieved
    at_the_goal: bool
    in_hand: bool  # nothing is left to do for the goal but go home


@dataclass(frozen=True)
class Brief:
    """A dungeon's goal, as the party has been told it."""

    words: str
    patron: str
    reward: str
    left: str  # the time, while there is a deadline to meet
    ward: str  # who is with the party
    agreed: tuple[str, ...]  # the factions that are willing to make peace
    in_hand: bool
    outcome: Outcome | None
    epilogue: tuple[str, ...]


@dataclass(frozen=True)
class Outlook(Situation):
    dungeon: str
    title: str
    description: str
    conditions: tuple[str, ...]  # what helps or hinders a sneak
    company: str  # the residents who are here
    escort: str
    features: tuple[str, ...]
    exits: tuple[Exit, ...]
    task: Brief | None


def prospect_of(ratio: float) -> Prospect:
    return next(words for words, least in _PROSPECTS.items() if ratio >= least)


def phase_of(scene: Scene) -> Phase:
    delve = scene.delve
    if delve.lost:
        return "lost"
    if scene.act.campaign.fighting:
        return "fighting"
    if delve.question:
        return "waiting"
    if not scene.inside:
        return "outside" if delve.room else "home"
    return "meeting" if delve.stance else "exploring"


def _exits(scene: Scene, here: str) -> Iterator[Exit]:
    called = exit_names(scene)
    for way_id, way in scene.exits():
        beyond = scene.noted(way.beyond(here))
        wanted_by = tuple(
            s.name for s in scene.act.campaign.party if scene.delve.marks.get(s.id) == way_id
        )
        yield Exit(
            way_id,
            called[way_id],
            way.text,
            scene.looks_dangerous(way_id),
            scene.is_locked(way_id),
            beyond,
            wanted_by,
        )


def _still_here(scene: Scene, denizens: list[Denizen]) -> list[Denizen]:
    """The dungeon learns of a fight's losses only as the party carries on."""
    battle, record = scene.delve.battle, scene.act.campaign.encounter
    if not battle or not record or scene.delve.fight_number not in (None, record.number):
        return denizens
    fought = (c for c in record.fight.combatants if c.id in battle)
    gone = {battle[c.id] for c in fought if not c.hp or c.fled or c.id in record.hidden}
    return [each for each in denizens if each.id not in gone]


def _company(scene: Scene) -> list[Denizen]:
    seen = scene.inside and scene.room.id in scene.site.seen
    return _still_here(scene, scene.residents()) if seen else []


def _odds_ratio(scene: Scene) -> float | None:
    campaign = scene.act.campaign
    if campaign.fighting:
        party, foes = (campaign.fight.standing(side) for side in ("party", "foes"))
        seen = [foe for foe in foes if foe.id not in campaign.current_encounter.hidden]
        return scene.strength(party) / scene.strength(seen)
    settled = scene.delve.battle is None
    return scene.odds_ratio if settled and _company(scene) and scene.able else None


def situation(scene: Scene, offered: Offers) -> Situation:
    """With the scene's `offers`, which a caller will want again to make the move."""
    ratio, treasure = _odds_ratio(scene), scene.treasure if scene.inside else ()
    return Situation(
        phase=phase_of(scene),
        here=scene.delve.room,
        stance=scene.delve.stance,
        prospect=None if ratio is None else prospect_of(ratio),
        treasure=tuple(treasure_words(each) for _, each in treasure),
        seen={room: scene.noted(room) or "" for room in scene.site.seen},
        moves=offered.moves,
        clue=clue(scene),
        quest=scene.quest,
        at_the_goal=deeds.is_at_hand(scene),
        in_hand=deeds.is_in_hand(scene),
    )


def _task(scene: Scene) -> Brief | None:
    goal, now = scene.dungeon.goal, scene.adventure
    if not (now.outcome or (goal and now.is_open)):
        return None
    deadline = adventures.deadline_of(scene.dungeon, scene.site)
    left = (deadline or 0) - scene.act.campaign.minute
    return Brief(
        words=task_words(scene.dungeon),
        patron=goal.patron,
        reward=adventures.reward_words(goal),
        left=duration_words(left - left % HOUR or left) if left > 0 else "",
        ward=goal.target if now.ward else "",
        agreed=tuple(name for name in goal.between if scene.regard(name).willing),
        in_hand=deeds.is_in_hand(scene),
        outcome=now.outcome,
        epilogue=now.epilogue[: 1 if scene.delve.room else None],  # the rest can wait for home
    )


def outlook(campaign: Campaign) -> Outlook:
    now = situation(scene := Scene.of(campaign), offers(scene))
    room = scene.room if scene.inside else None
    conditions = (
        {room.light: True, "cover": room.cover, "noisy": room.noisy, "draught": room.draught}
        if room
        else {}
    )
    elsewhere = "Outside" if now.here else scene.game.downtime.place_words(campaign)
    return Outlook(
        **vars(now),
        dungeon=scene.dungeon.name,
        title=room.title if room else elsewhere,
        description=room.description if room else "",
        conditions=tuple(word for word, holds in conditions.items() if holds),
        company=band_words(_company(scene)) if now.phase != "fighting" else "",
        escort=band_words(_still_here(scene, scene.denizens(scene.delve.escort))),
        features=tuple(each.name for _, each in scene.features) if room else (),
        exits=tuple(_exits(scene, now.here)) if now.here else (),
        task=_task(scene),
    )


def delvers(campaign: Campaign) -> list[Delver]:
    return [GAMES[campaign.game].delve_rules.delver(campaign, sheet) for sheet in campaign.party]


def known_map(campaign: Campaign) -> tuple[Dungeon, list[str]]:
    """What the party has found, and the rooms of it that are only the far end of a passage."""
    scene = Scene.of(campaign)
    visited = scene.site.visited
    ways = {way: passage for place in (OUTSIDE, *visited) for way, passage in scene.exits(place)}
    passages = [n for n, way in enumerate(scene.dungeon.ways) if way in ways]
    ends = (end for way in scene.dungeon.ways if way in ways for end in ways[way].directions[0])
    unexplored = [end for end in dict.fromkeys(ends) if end not in (OUTSIDE, *visited)]
    known = as_players_see(as_left(scene), [*visited, *unexplored], passages)
    rooms = tuple(room if room.id in visited else _unseen(room) for room in known.rooms)
    return replace(known, rooms=rooms), unexplored


def _unseen(room: Room) -> Room:
    """Only where it lies."""
    if not room.centre:
        return Room(room.id, "?", level=room.level)
    x, y = map(floor, room.centre)
    return Room(room.id, "?", x=x, y=y, w=1, h=1, level=room.level)
