"""The odds of fights: beside other tools, against the clock, at scale, and how well we split."""

import statistics
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

import rushlight
from bench.fights import bundled, crowded, every_duel, hardy, small_melees, tiny
from bench.report import Disagreement, Section, duration, megabytes
from bench.timing import Timing, measure, once
from rushlight.core.sides import Fight

PEER_SECONDS = 180
TOLERANCE = 1e-7
HALF_A_POINT = 0.005
MELEES, SEED = 40, 1


def solving(fights: list[Fight], split: str | None) -> Callable[[], Any]:
    rushlight.odds(tiny(fights[0]), split)
    return lambda: [rushlight.odds(fight, split) for fight in fights]


def peer_solving(peer: str, fight: Fight, split: str) -> Callable[[], float]:
    return import_module(f"bench.peers.{peer}").job(fight, split)


def exactly(fights: list[Fight], split: str | None) -> Timing:
    ours = measure(solving, fights, split)
    if any(odds.method != "exact" for odds in ours.answer):
        raise Disagreement("this should be solved exactly, and was simulated")
    return ours


def race(name: str, split: str, peers: tuple[str, ...]) -> list[str]:
    fight = bundled(name)
    ours = exactly([fight], split)
    chance = ours.answer[0].party
    cells = dict.fromkeys(("storm", "icepool"), "not run")
    for peer in peers:
        try:
            theirs = measure(peer_solving, peer, fight, split, limit=PEER_SECONDS)
        except TimeoutError as late:
            cells[peer] = str(late)
            continue
        if not abs(theirs.answer - chance) <= TOLERANCE:
            raise Disagreement(f"we say {chance:.9f} and {peer} says {theirs.answer:.9f}")
        ratio = theirs.seconds / ours.seconds
        cells[peer] = f"{duration(theirs.seconds)} ({ratio:,.0f}×)"
    return [f"{chance:.7f}", duration(ours.seconds), *cells.values()]


def timed(fights: list[Fight], split: str | None) -> list[str]:
    ours = exactly(fights, split)
    return [duration(ours.seconds), megabytes(ours.peak)]


def simulated(name: str) -> list[str]:
    ours = measure(solving, [bundled(name)], None)
    odds = ours.answer[0]
    if odds.method != "simulated":
        raise Disagreement("this should be simulated, and was solved exactly")
    error = max(high - low for low, high in odds.intervals.values()) / 2
    if error > HALF_A_POINT:
        raise Disagreement(f"the interval is ±{error * 100:.3f} points, wider than ±0.5")
    took = f"{duration(ours.seconds)} ({odds.fights:,} fights, ±{error * 100:.2f} points)"
    return [took, megabytes(ours.peak)]


def growth(fight: Fight, split: str | None) -> list[str]:
    ours = measure(solving, [fight], split)
    odds = ours.answer[0]
    method = odds.method
    if odds.intervals:
        low, high = odds.intervals["party"]
        method += f", {odds.fights:,} fights, ±{(high - low) * 50:.2f} points"
    return [duration(ours.seconds), megabytes(ours.peak), method]


def trailing(split: str) -> list[str]:
    fights = small_melees(MELEES, SEED)
    best, ours = (once(solving, fights, policy).answer for policy in ("best", split))
    if any(odds.method != "exact" for odds in best + ours):
        raise Disagreement("these should be solved exactly, and some were simulated")
    gaps = [b.party - o.party for b, o in zip(best, ours, strict=True)]
    if min(gaps) < -TOLERANCE:
        raise Disagreement(f"it beats the best split by {-min(gaps):.2g}")
    return [f"{of(gaps) * 100:.2f}" for of in (statistics.mean, statistics.median, max)]


def sections() -> list[Section]:
    storm, both = ("storm",), ("storm", "icepool")
    races = {
        "goblins, even split": partial(race, "goblins", "even", both),
        "four-orcs, even split": partial(race, "four-orcs", "even", both),
        "war-band, even split": partial(race, "war-band", "even", both),
        "goblins, best split": partial(race, "goblins", "best", storm),
        "four-orcs, best split": partial(race, "four-orcs", "best", storm),
    }
    band, orcs, duel = bundled("war-band"), bundled("four-orcs"), bundled("duel")
    alone = {
        "war-band, careful split": partial(timed, [band], "careful"),
        "horde, even split": partial(timed, [bundled("horde")], "even"),
        "duel, default rules": partial(timed, [duel], None),
        "duel, all 30 sets of rules": partial(timed, every_duel(), None),
        "war-band, best split": partial(timed, [band], "best"),
        "skirmish, MARPG four against four": partial(simulated, "skirmish"),
    }
    sizes = {"as it is": orcs, "10× combatants": crowded(orcs, 10), "10× hp": hardy(orcs, 10)}
    grown = {
        f"four-orcs {size}, {split} split": partial(growth, fight, split)
        for split in ("even", "careful")
        for size, fight in sizes.items()
    }
    grown["duel as it is"] = partial(growth, duel, None)
    grown["duel 10× combatants"] = partial(growth, crowded(duel, 10), None)
    return [
        Section(
            "Beside Storm and icepool",
            ("fight", "party wins", "Rushlight", "Storm", "icepool"),
            races,
        ),
        Section("Against the clock", ("fight", "time", "peak memory"), alone),
        Section("At ten times the size", ("fight", "time", "peak memory", "method"), grown),
        Section(
            f"Points behind the best split, over {MELEES} small melees",
            ("policy", "mean", "median", "worst"),
            {f"{split} policy": partial(trailing, split) for split in ("careful", "even")},
        ),
    ]
