"""Bots play whole campaigns: whether they end soundly, and whether caution pays over one."""

from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from statistics import fmean

from bench.careers import Career, career
from bench.prose import repeated
from bench.report import Disagreement, Section, paired
from bench.soak import Fault
from rushlight.core.processes import cores
from rushlight.core.sharing import shared
from rushlight.core.sides import GameName
from rushlight.delve.bots import BOTS
from rushlight.dungeon.generator.premise import KINDS

SEEDS: dict[GameName, int] = {"oldschool": 100, "marpg": 10}  # campaigns for each bot

FIGURES: dict[str, Callable[[Career], float]] = {
    "gold earned": lambda each: each.earned,
    "points gained by each who is left": lambda each: each.points,
    "characters lost": lambda each: each.lost,
    "adventures won": lambda each: sum(outcome == "won" for _, outcome in each.endings),
}


def played(game: GameName, bot: str, seed: int) -> tuple[Career, float]:
    try:
        result, campaign = career(game, bot, seed)
    except Fault as fault:
        raise Disagreement(f"{game}, the {bot} bot, seed {seed}: {fault}") from fault
    return result, repeated(campaign.dungeons, first=1)


@cache
def campaigns(game: GameName, bot: str) -> list[tuple[Career, float]]:
    return shared([partial(played, game, bot, seed) for seed in range(SEEDS[game])], cores())


def soundness(game: GameName) -> list[str]:
    results = [each for bot in BOTS for each in campaigns(game, bot)]
    steps, repeats = sum(each.steps for each, _ in results), fmean(share for _, share in results)
    return [str(len(results)), f"{steps:,}", "no fault", f"{repeats:.1%}"]


def endings(kind: str) -> list[str]:
    counts = [
        Counter(e for each, _ in campaigns("oldschool", bot) for e in each.endings) for bot in BOTS
    ]
    if not all(sum(counts, Counter())[kind, outcome] for outcome in ("won", "lost")):
        raise Disagreement("this kind of goal was not both won and lost")
    return [f"{own[kind, 'won']} won, {own[kind, 'lost']} lost" for own in counts]


def compared(figure: Callable[[Career], float]) -> list[str]:
    """Both bots begin with the same parties and leads, so the differences are paired."""
    cautious, bold = ([figure(each) for each, _ in campaigns("oldschool", bot)] for bot in BOTS)
    return paired(cautious, bold)


def sections() -> list[Section]:
    return [
        Section(
            "Campaigns of five adventures",
            ("game", "campaigns", "moves", "result", "sentences repeated"),
            {game: partial(soundness, game) for game in SEEDS},
        ),
        Section("Goals", ("kind", *BOTS), {kind: partial(endings, kind) for kind in KINDS}),
        Section(
            "Whether caution pays over a campaign",
            ("mean of a campaign", *BOTS, "difference, 95%"),
            {name: partial(compared, figure) for name, figure in FIGURES.items()},
        ),
    ]
