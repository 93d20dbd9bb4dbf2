"""A campaign after years of play: opening it, acting in it, and the size of its file."""

import atexit
import shutil
import statistics
import tempfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from time import perf_counter
from typing import Any

from bench.report import Disagreement, Section, duration, verdict
from bench.timing import measure
from rushlight.campaign import encounter, foes, party, rulings
from rushlight.campaign.act import Act
from rushlight.campaign.book import Book
from rushlight.campaign.format import CAMPAIGNS
from rushlight.campaign.marpg import characters, checks
from rushlight.campaign.oldschool import creation, towns, trade
from rushlight.dice.cups import SeededCup
from rushlight.games import GAMES, GameName
from rushlight.oldschool.money import Coins

ACTIONS, TIMED = 10_000, 300
OPEN_SECONDS, ACTION_SECONDS, BYTES = 0.2, 0.02, 30e6
NAMES = ("Aino", "Bram", "Cato", "Dagny")
SWORDSMAN = {"weapon": "short sword", "armour": "leather", "skills": {"swords": 4}}
RIVALS: dict[GameName, Any] = {
    "oldschool": "4 orcs",
    "marpg": {"name": "Bandit", "count": 3, "body": 5, **SWORDSMAN},
}

Action = Callable[[Act[Any]], object]


def gather(act: Act[Any]) -> None:
    for name in NAMES:
        if act.campaign.game == "marpg":
            characters.create(act, {"name": name, "body": 6, "defence": "parry", **SWORDSMAN})
        else:
            creation.create(act, creation.Recipe(name, 5, 5, picks=("weapon", "armour")))
    if act.campaign.game == "oldschool":
        towns.found(act, "Ferrygate")


def mend(act: Act[Any]) -> None:
    act.tell("Bram sees to his armour.")
    characters.repair(act, "Bram")


def recover(act: Act[Any]) -> None:
    for name in NAMES:
        party.heal(act, name)
    act.tell("The party binds its wounds.")


def set_out(act: Act[Any]) -> None:
    rivals = foes.muster(act.campaign, RIVALS[act.campaign.game])
    encounter.start(act, encounter.lined_up(act.campaign, rivals))


def between_fights(game: GameName) -> list[Action]:
    own: list[Action] = [
        lambda act: trade.loot(act, None, Coins(8, 20, 40)),
        lambda act: trade.spend(act, "Aino", Coins(2), "carousing"),
    ]
    if game == "marpg":
        own = [
            lambda act: checks.check(act, "Aino", "mind"),
            mend,
        ]
    note = partial(rulings.note, text="The ferryman knows more of the keep than he lets on.")
    return [recover, *own, note, partial(party.rest, minutes=24 * 60), set_out]


def play(book: Book, actions: int) -> list[tuple[float, bool]]:
    """The time of each action, and whether it was a round of a fight."""
    cup, waiting, times = SeededCup(1), [], []
    for _ in range(actions):
        start = perf_counter()
        with book.act(cup) as act:
            if fighting := act.campaign.fighting:
                encounter.proceed(act)
            else:
                waiting = waiting or between_fights(act.campaign.game)
                waiting.pop(0)(act)
        times.append((perf_counter() - start, fighting))
    return times


@cache
def long_campaign(game: GameName) -> tuple[Path, int]:
    """Its file, and how many of its actions are rounds."""
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    with Book.in_memory(CAMPAIGNS[game](name="The long campaign")) as book:
        with book.act(SeededCup(1)) as act:
            gather(act)
        rounds = sum(fighting for _, fighting in play(book, ACTIONS - 1))
        if book.revision != ACTIONS:
            raise Disagreement(f"only {book.revision:,} actions were recorded")
        book.save_as(path := Path(folder, "long.rushlight"))
    return path, rounds


def opening(path: Path) -> Callable[[], None]:
    return lambda: Book.open(path).close()


def against(seconds: float, target: float | None) -> list[str]:
    return [duration(seconds), *([f"{target:g} s", verdict(seconds / target)] if target else [])]


def size(game: GameName) -> list[str]:
    path, rounds = long_campaign(game)
    found = path.stat().st_size
    return [f"{found / 1e6:.1f} MB, with {rounds:,} rounds", "30 MB", verdict(found / BYTES)]


def opened(game: GameName) -> list[str]:
    return against(measure(opening, long_campaign(game)[0]).seconds, OPEN_SECONDS)


def on_a_copy(game: GameName, work: Callable[[Book], list[str]]) -> list[str]:
    path, _ = long_campaign(game)
    with tempfile.TemporaryDirectory() as folder, Book.open(shutil.copy(path, folder)) as book:
        return work(book)


def acting(book: Book) -> list[str]:
    times = play(book, TIMED)
    median = statistics.median(seconds for seconds, fighting in times if fighting)
    figure, *target = against(median, ACTION_SECONDS)
    return [f"{figure} (the slowest action: {duration(max(times)[0])})", *target]


def median_of(work: Callable[[], object], target: float | None) -> list[str]:
    times = []
    for _ in range(TIMED):
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return against(statistics.median(times), target)


def undoing(book: Book) -> list[str]:
    return median_of(book.undo, ACTION_SECONDS)


def reading(book: Book) -> list[str]:
    return median_of(partial(book.journal, public=True, last=100), None)


def sections() -> list[Section]:
    measures = {
        "the file": size,
        "opening": opened,
        "a round, saved": partial(on_a_copy, work=acting),
        "undo": partial(on_a_copy, work=undoing),
        "the last 100 public lines": partial(on_a_copy, work=reading),
    }
    rows = {
        f"{GAMES[game].TITLE}, {what}": partial(row, game)
        for game in CAMPAIGNS
        for what, row in measures.items()
    }
    columns = ("campaign", "figure", "target", "result")
    return [Section(f"A campaign of {ACTIONS:,} actions", columns, rows)]
