"""The lab: one fight, solved under every combination of some switches or numbers."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

from rushlight.core.errors import Refusal, TooLarge, pick, plain
from rushlight.core.frozen import replace
from rushlight.core.games import GAMES
from rushlight.core.sides import Fight
from rushlight.files.document import Document
from rushlight.files.fights import fight_in
from rushlight.files.rulebooks import game_of
from rushlight.files.settings import setting_value
from rushlight.solver.arrays import Ints
from rushlight.solver.budget import Progress
from rushlight.solver.many import each_of
from rushlight.solver.result import Dealt, Odds
from rushlight.solver.solve import odds, simulate, splits_best, with_split

COMBINATIONS = 1_000
CHARTED = 60  # more rows than this make a chart that nobody can read
SAMPLE = 10_000


@dataclass(frozen=True)
class Course:
    """How a sample of fights went."""

    fights: int
    lengths: Ints  # of those that ended
    armour_gone: Mapping[str, Ints]  # the round, in those fights where it did give out


@dataclass(frozen=True)
class Trial:
    """One combination. It has odds, unless it was too large, and then `refused` says so."""

    set: Mapping[str, object]
    fight: Fight
    odds: Odds | None = None
    refused: str = ""
    course: Course | None = None


def variations(document: Document, texts: Iterable[str]) -> dict[str, list[object]]:
    """Reads each `KEY`, `KEY=A,B` or `KEY=4..7` into the values that it stands for."""
    varied: dict[str, list[object]] = {}
    for text in texts:
        typed, equals, listed = (part.strip() for part in text.partition("="))
        if not typed or (equals and not listed):
            raise Refusal(f"{text!r} varies nothing. Write KEY, KEY=A,B or KEY=4..7.")
        key, every = _known(document, typed)
        if plain(key) in map(plain, varied):
            raise Refusal(f"{key} is varied twice. List its values once, such as {key}=A,B.")
        if not equals and not every:
            raise Refusal(f"{key} has no fixed list of values. Write {key}=A,B or {key}=4..7.")
        varied[key] = values_in(listed) if equals else every
    return varied


def values_in(text: str) -> list[object]:
    """
    >>> values_in("2..4, 8, 3"), values_in("any,[4, 6]")
    ([2, 3, 4, 8], ['any', [4, 6]])
    >>> values_in("dp, min(quality, dp)")
    ['dp', 'min(quality, dp)']
    """
    values: list[object] = []
    for item in _items(text):
        if span := re.fullmatch(r"(-?\d{1,9})\s*\.\.\s*(-?\d{1,9})", item):
            first, last = int(span[1]), int(span[2])
            _afford(abs(last - first) + 1)
            values += range(first, last + 1) if first <= last else range(first, last - 1, -1)
        else:
            values.append(setting_value(item))
    return list({repr(value): value for value in values}.values())


def _items(text: str) -> Iterator[str]:
    """The text between those commas that are in no brackets, parentheses or quotes."""
    depth = start = 0
    for mark in re.finditer(r'"[^"]*"|[][{}(),]', text):
        depth += (mark[0] in "[{(") - (mark[0] in "]})")
        if mark[0] == "," and not depth:
            yield text[start : mark.start()].strip()
            start = mark.end()
    yield text[start:].strip()


def _known(document: Document, typed: str) -> tuple[str, list[object]]:
    """A key as the game spells it, and all its values if they can be listed."""
    who, _, field = typed.rpartition(".")
    schema = GAMES[game_of(document)].schema
    if who and plain(who) != "rules":
        return typed, list(schema.HABITS.get(plain(field), ()))
    choices = schema.SWITCHES | schema.SETTINGS | {"rulebook": list[object]()}
    key = pick(field, choices, "setting")
    return key, list(choices[key])


def _afford(combinations: int) -> None:
    if combinations > COMBINATIONS:
        raise TooLarge(
            f"That makes {combinations:,} combinations, and the limit is {COMBINATIONS:,}. "
            "Vary fewer keys or values."
        )


def sweep(
    document: Document,
    varied: Mapping[str, Sequence[object]],
    settings: Mapping[str, object] | None = None,
    *,
    courses: bool = False,
    seed: int = 0,
    workers: int = 1,
    progress: Progress | None = None,
) -> list[Trial]:
    """Every combination, the last key changing fastest. One worker means this process.

    With `courses`, the first `CHARTED` trials are also sampled, for the charts.
    """
    _afford(math.prod(map(len, varied.values())))
    fixed = dict(settings or {})
    for key in varied:
        if plain(key) in (plain(other).removeprefix("rules.") for other in fixed):
            raise Refusal(f"{key} is both set and varied. Do one or the other.")
    sets = [dict(zip(varied, values, strict=True)) for values in product(*varied.values())]
    # Every fight is built first, so that a bad value is refused before any long work.
    trials = [Trial(each, fight_in(document, fixed | each)) for each in sets]
    jobs = [partial(_tried, trial, courses and n < CHARTED, seed) for n, trial in enumerate(trials)]
    trials = each_of(jobs, [trial.fight for trial in trials], workers, progress)
    if trials and not any(trial.odds for trial in trials):
        raise TooLarge(trials[0].refused)
    return trials


def _tried(trial: Trial, sampled: bool, seed: int, progress: Progress | None = None) -> Trial:
    try:
        trial = replace(trial, odds=odds(trial.fight, seed=seed, progress=progress))
        return replace(trial, course=_course(trial.fight, seed)) if sampled else trial
    except TooLarge as cause:
        return trial if trial.odds else replace(trial, refused=str(cause))


def _course(fight: Fight, seed: int) -> Course:
    played = with_split(fight, "careful" if splits_best(fight) else None)
    sample = simulate(played, seed=seed, fights=SAMPLE)
    gone = {name: rounds[rounds > 0] for name, rounds in sample.armour_gone.items()}
    return Course(len(sample.rounds), sample.rounds[sample.ended], gone)


def damage_per_attack(fight: Fight) -> dict[str, Dealt]:
    """Each attack on the first enemy, in a game that has attacks."""
    return GAMES[fight.game].solver.damage_per_attack(fight)
