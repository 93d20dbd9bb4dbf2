"""The bots on generated dungeons: their speed, whether caution pays, and the soak."""

from collections.abc import Callable
from functools import cache, partial
from statistics import fmean
from time import process_time

from bench.report import Disagreement, Section, paired
from bench.soak import PLAYERS, Fault, generated, soak
from rushlight.delve.bots import BOTS
from rushlight.delve.playtest import Raid, raid

COMPARED, SOAKED = 400, 250  # dungeons

FIGURES: dict[str, Callable[[Raid], float]] = {
    "anyone comes home, %": lambda each: 100 * each.survived,
    "gold brought home": lambda each: each.gold,
    "deaths": lambda each: len(each.deaths),
    "the prize is taken, %": lambda each: 100 * each.prize,
}

start = cache(generated)


@cache
def raids(bot: str) -> tuple[list[Raid], float]:
    """One on each dungeon, and the CPU time that they took."""
    starts = [start(seed) for seed in range(COMPARED)]
    began = process_time()
    return [raid(each, bot, seed) for seed, each in enumerate(starts)], process_time() - began


def speed(bot: str) -> list[str]:
    played, seconds = raids(bot)
    rate, steps = len(played) / seconds, fmean(each.steps for each in played)
    return [f"{steps:.0f}", f"{rate:.1f}"]


def compared(figure: Callable[[Raid], float]) -> list[str]:
    """Both bots have the same dungeons and parties, so the interval is of paired differences."""
    cautious, bold = ([figure(each) for each in raids(bot)[0]] for bot in ("cautious", "bold"))
    return paired(cautious, bold)


def soaked(player: str) -> list[str]:
    steps = 0
    for seed in range(SOAKED):
        try:
            steps += soak(start(seed), player, seed)
        except Fault as fault:
            raise Disagreement(f"seed {seed}: {fault}") from fault
    return [str(SOAKED), f"{steps:,}", "no fault"]


def sections() -> list[Section]:
    return [
        Section(
            "Delves",
            ("bot", "moves a delve", "delves a CPU second"),
            {f"{bot} bot, timed": partial(speed, bot) for bot in BOTS},
        ),
        Section(
            "Whether caution pays",
            ("mean of a raid", "cautious", "bold", "difference, 95%"),
            {f"raids: {name}": partial(compared, figure) for name, figure in FIGURES.items()},
        ),
        Section(
            "The soak",
            ("player", "delves", "steps checked", "result"),
            {f"soak: {player}": partial(soaked, player) for player in PLAYERS},
        ),
    ]
