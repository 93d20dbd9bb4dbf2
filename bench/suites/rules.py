"""The evidence for MARPG's recommended rules, beside the post's. All of it is exact."""

from functools import cache, partial
from statistics import fmean, quantiles

from bench import rulesets
from bench.report import Section
from rushlight.marpg.switches import PRESETS

# The rules were tuned on 60 duels of seed 1, so these are others.
SEED, DUELS, PARRYING_DUELS = 2, 300, 60


def _lengths(preset: str) -> list[str]:
    rounds = rulesets.lengths(PRESETS[preset], rulesets.pairs(DUELS, SEED))
    low, *_, high = tenths = quantiles(rounds, n=10)
    within = fmean(6 <= each <= 12 for each in rounds)
    return [
        f"{tenths[4]:.1f}",
        f"{low:.1f} to {high:.1f}",
        f"{min(rounds):.1f} to {max(rounds):.1f}",
        f"{within:.0%}",
    ]


@cache
def _edges(preset: str) -> dict[str, list[float]]:
    return rulesets.edges(PRESETS[preset], rulesets.SPREAD)


def _edge(name: str) -> list[str]:
    return [f"{fmean(_edges(preset)[name]):.1%}" for preset in PRESETS]


def _parrying(preset: str) -> list[str]:
    found = [
        rulesets.parrying(PRESETS[preset], *pair) for pair in rulesets.pairs(PARRYING_DUELS, SEED)
    ]
    return [f"{fmean(vars(each)[key] for each in found):.1%}" for key in vars(found[0])]


def sections() -> list[Section]:
    return [
        Section(
            f"Mean rounds of {DUELS} duels",
            ("Rules", "Median", "Middle 80%", "All", "From 6 to 12"),
            {f"{preset}: length": partial(_lengths, preset) for preset in PRESETS},
        ),
        Section(
            "The chance to beat a twin",
            ("With", *PRESETS),
            {name: partial(_edge, name) for name in rulesets.EDGES},
        ),
        Section(
            f"The chance to win {PARRYING_DUELS} duels, by habit",
            ("Rules", "Never defends", "Always parries", "Chooses best", "First hits to parry"),
            {f"{preset}: parrying": partial(_parrying, preset) for preset in PRESETS},
        ),
    ]
