"""A bot raids a dungeon many times, in memory, to show how deadly and how rich it is."""

import math
import pickle
import random
import statistics
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain

from rushlight.campaign.act import Act
from rushlight.campaign.leads import OPEN_AT_A_TIME
from rushlight.campaign.state import Campaign
from rushlight.campaign.transaction import acting
from rushlight.campaign.world import Page
from rushlight.core.errors import Refusal, TooLarge, pick
from rushlight.core.frozen import pickled, replace
from rushlight.core.games import GAMES
from rushlight.core.money import USUAL_RATES, worth_of
from rushlight.core.sharing import shared
from rushlight.delve import expedition, moves, party_view
from rushlight.delve.bots import BOTS
from rushlight.delve.scene import Scene
from rushlight.dice.cups import SeededCup
from rushlight.dungeon.model import OUTSIDE, Dungeon, fits, mark_of
from rushlight.solver.result import interval

MOST_RUNS = 10_000
MOST_STEPS = 1_500  # moves in one raid

# A batch of raids shares the cost of sending the campaign to a worker. Each process reads that
# once, and so keeps what it has worked out about the dungeon.
_FEWEST_BATCHES, _LARGEST_BATCH = 40, 5
_unpickled: Callable[[bytes], Campaign] = lru_cache(maxsize=1)(pickle.loads)

Interval = tuple[float, float]


@dataclass(frozen=True)
class Raid:
    survived: bool
    gold: float
    deaths: tuple[str, ...]  # for each of the dead and the captured, the place where they last fell
    prize: bool
    won: bool
    reward: float  # in gold, less any prize that was handed over for it
    stopped: bool
    steps: int


@dataclass(frozen=True)
class Killer:
    room: str  # its id, or `outside`
    title: str
    deaths: int
    share: float  # of runs, in which someone died of a fall here
    interval: Interval


@dataclass(frozen=True)
class Playtest:
    dungeon: str
    bot: str
    seed: int
    runs: int  # of one raid each
    survived: float  # how often at least one delver got back
    gold: float  # the mean brought home
    deaths: float
    prize: float | None  # the share that took it, and that anyone came home from; None if none
    goal: float | None  # the share that won it, if there is one that moves can win
    stopped: int  # runs that met the step limit, which count as nobody home
    intervals: dict[str, Interval | None]  # 95%; one run gives none for a mean
    killers: tuple[Killer, ...]  # the deadliest first


def playtest(
    dungeon: Dungeon,
    campaign: Campaign,
    *,
    runs: int,
    bot: str = "cautious",
    seed: int = 0,
    progress: Callable[[float], None] | None = None,
) -> Playtest:
    """Each run is one raid on the untouched dungeon. `progress` is told the share done."""
    return playtests(dungeon, campaign, [bot], runs=runs, seed=seed, progress=progress)[0]


def playtests(
    dungeon: Dungeon,
    campaign: Campaign,
    bots: Sequence[str],
    *,
    runs: int,
    seed: int = 0,
    cores: int = 1,
    progress: Callable[[float], None] | None = None,
) -> list[Playtest]:
    """A playtest by each bot. Each raid has a seed of its own, so `cores` changes no figure."""
    bots = [pick(bot, BOTS, "bot") for bot in bots]
    if runs < 1:
        raise Refusal("A playtest needs at least one run.")
    if runs > MOST_RUNS:
        raise TooLarge(f"A playtest has {MOST_RUNS:,} runs at most, not {runs:,}.")
    start, rng = pickled(prepared(dungeon, campaign, seed)), random.Random(seed)
    seeds = [rng.getrandbits(64) for _ in range(runs)]
    size = min(math.ceil(runs / _FEWEST_BATCHES), _LARGEST_BATCH)
    batches = [seeds[n : n + size] for n in range(0, runs, size)]
    jobs = [partial(_raids, start, bot, batch) for bot in bots for batch in batches]
    raids = list(chain.from_iterable(shared(jobs, cores, progress)))
    return [
        _summary(dungeon, bot, seed, raids[n * runs : (n + 1) * runs]) for n, bot in enumerate(bots)
    ]


def _raids(start: bytes, bot: str, seeds: Sequence[int]) -> list[Raid]:
    return [raid(_unpickled(start), bot, seed) for seed in seeds]


def prepared(dungeon: Dungeon, campaign: Campaign, seed: int) -> Campaign:
    """A copy of the campaign with only this dungeon, as written, and the party about to set out."""
    if not any(each.hp for each in party_view.delvers(campaign)):
        raise Refusal("Nobody in the party is present and on their feet.")
    bare = replace(campaign, dungeons=(), sites=(), delve=None, encounter=None, drafts={})
    # With its fill of leads, the end of a raid spends no time on making up the next adventure.
    leads = tuple(Page(f"Lead {n}", "rumour", known=True, seed=n) for n in range(OPEN_AT_A_TIME))
    act = Act(replace(bare, pages=leads, roads=(), events=(), journey=None), SeededCup(seed))
    expedition.add(act, dungeon)
    expedition.begin(act, dungeon.name, solo=True)
    return act.campaign


def raid(
    start: Campaign, bot: str, seed: int, watch: Callable[[Campaign, Campaign], None] | None = None
) -> Raid:
    """From town and back. `watch` is shown the campaign before and after each move."""
    return raided(start, bot, seed, watch)[0]


def raided(
    start: Campaign, bot: str, seed: int, watch: Callable[[Campaign, Campaign], None] | None = None
) -> tuple[Raid, Campaign]:
    """With the campaign as the raid leaves it."""
    player, cup, campaign = BOTS[bot](seed), SeededCup(seed), start
    rules = GAMES[start.game].delve_rules
    fell: dict[str, str] = {}
    scene, steps, over = Scene.of(start), 0, False
    while not over and steps < MOST_STEPS:
        offers = moves.offers(scene, brief=True)
        outlook = party_view.situation(scene, offers)
        before, move = campaign, player.choose(outlook, party_view.delvers(campaign))
        with acting(campaign, cup) as act:
            act.narrates = watch is not None
            moves.take_up(act, offers, move)
        campaign, steps = act.campaign, steps + 1
        if watch:
            watch(before, campaign)
        place = (move.leads_to if move.kind in ("go", "sneak") else outlook.here) or OUTSIDE
        for was in before.party if campaign.characters is not before.characters else ():
            now = campaign.sheet(was.id)
            if rules.hp(before, was) and (not rules.hp(campaign, now) or now.status != "present"):
                fell[was.id] = place
        over = party_view.phase_of(scene := Scene.of(campaign)) in ("home", "lost")
    names = [sheet.id for sheet in start.party]
    home = [sheet.id for sheet in campaign.party] if party_view.phase_of(scene) == "home" else []
    # Counted at the dungeon's door, before any healer in town is paid.
    stayed = [n for n in home if n in names]
    had, has = (sum(rules.delver(c, c.sheet(n)).wealth for n in stayed) for c in (start, before))
    gain = has - had if rules.KEEPS_MONEY else scene.delve.haul if home else 0
    won, goal = scene.adventure.outcome == "won", scene.dungeon.goal
    # A prize that is handed over was counted at the door.
    things = (t for room in scene.dungeon.rooms for t in room.treasure if goal.kind == "fetch")
    given = sum(worth_of(t.value) for t in things if goal.patron and fits(t.name, goal.target))
    reward = sum(worth_of(each.value) for each in goal.reward) - given
    gone = (n for n in names if campaign.sheet(n).status != "present")
    result = Raid(
        survived=bool(home),
        gold=max(gain, 0) / USUAL_RATES.worths[0],
        deaths=tuple(fell.get(n, OUTSIDE) for n in gone) if over else (),
        prize=bool(home) and not _prizes(scene.dungeon).isdisjoint(scene.site.taken),
        won=won,
        reward=reward / USUAL_RATES.worths[0] if won else 0,
        stopped=not over,
        steps=steps,
    )
    return result, campaign


def _prizes(dungeon: Dungeon) -> set[str]:
    """The marks of the most valuable treasure in the important rooms."""
    rooms = (room for room in dungeon.rooms if room.important)
    worths = {mark_of(r.id, n): worth_of(t.value) for r in rooms for n, t in enumerate(r.treasure)}
    return {mark for mark, worth in worths.items() if worth == max(worths.values())}


def mean_interval(values: Sequence[float]) -> Interval | None:
    """The normal 95% interval for the mean of amounts that are never negative.

    >>> [round(end, 2) for end in mean_interval([0, 2] * 8 + [1])]
    [0.52, 1.48]
    """
    if len(values) < 2:
        return None
    mean, spread = statistics.fmean(values), 1.96 * statistics.stdev(values)
    spread /= math.sqrt(len(values))
    return max(mean - spread, 0.0), mean + spread


def _summary(dungeon: Dungeon, bot: str, seed: int, raids: Sequence[Raid]) -> Playtest:
    runs = len(raids)
    survived = sum(each.survived for each in raids) / runs
    prize = sum(each.prize for each in raids) / runs if _prizes(dungeon) else None
    goal = sum(each.won for each in raids) / runs if dungeon.goal.kind else None
    gold, deaths = [each.gold for each in raids], [len(each.deaths) for each in raids]
    killers = []
    for room, dead in Counter(room for each in raids for room in each.deaths).most_common():
        share = sum(room in each.deaths for each in raids) / runs
        title = "Outside" if room == OUTSIDE else dungeon.by_id[room].title
        killers.append(Killer(room, title, dead, share, interval(share, runs)))
    return Playtest(
        dungeon=dungeon.name,
        bot=bot,
        seed=seed,
        runs=runs,
        survived=survived,
        gold=statistics.fmean(gold),
        deaths=statistics.fmean(deaths),
        prize=prize,
        goal=goal,
        stopped=sum(each.stopped for each in raids),
        intervals={
            "survived": interval(survived, runs),
            "gold": mean_interval(gold),
            "deaths": mean_interval(deaths),
            "prize": None if prize is None else interval(prize, runs),
            "goal": None if goal is None else interval(goal, runs),
        },
        killers=tuple(killers),
    )
