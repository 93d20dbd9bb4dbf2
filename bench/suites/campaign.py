"""A campaign after years of play: opening it, acting in it, and the size of its file."""

import atexit
import shutil
import statistics
import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from time import perf_counter, process_time
from typing import Any

from bench.report import Disagreement, Section, duration
from bench.timing import measure
from rushlight.campaign import drafts, encounter, foes, party, rulings
from rushlight.campaign.act import Act
from rushlight.campaign.book import Book
from rushlight.campaign.lining_up import lined_up
from rushlight.campaign.marpg import characters, checks
from rushlight.campaign.oldschool import creation, towns, trade
from rushlight.core.games import GAMES
from rushlight.core.money import Coins
from rushlight.core.sides import GameName
from rushlight.delve import editing, expedition, moves, party_view
from rushlight.delve.bots import BOTS
from rushlight.dice.cups import SeededCup
from rushlight.dungeon.generator import generate
from rushlight.dungeon.writing import dungeon_toml, with_name

ACTIONS, TIMED = 10_000, 300
DUNGEONS, ROOMS, REPEATS = 50, 300, 40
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
            characters.create(act, characters.Recipe(name, body=6, defence="parry", **SWORDSMAN))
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
    encounter.start(act, lined_up(act.campaign, rivals))


def between_fights(game: GameName) -> list[Action]:
    own: list[Action] = [
        lambda act: trade.loot(act, None, Coins(8, 20, 40)),
        lambda act: trade.spend(act, "Aino", Coins(2), "carousing"),
    ]
    if game == "marpg":
        own = [
            lambda act: checks.check(act, checks.Trial("Aino", "mind")),
            mend,
        ]
    note = partial(rulings.note, text="The ferryman knows more of the keep than he lets on.")
    return [recover, *own, note, partial(party.rest, span=24 * 60), set_out]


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
    with Book.in_memory(GAMES[game].campaign_rules.Campaign(name="The long campaign")) as book:
        with book.act(SeededCup(1)) as act:
            gather(act)
        rounds = sum(fighting for _, fighting in play(book, ACTIONS - 1))
        if book.revision != ACTIONS:
            raise Disagreement(f"only {book.revision:,} actions were recorded")
        book.save_as(path := Path(folder, "long.rushlight"))
    return path, rounds


def opening(path: Path) -> Callable[[], None]:
    return lambda: Book.open(path).close()


def size(game: GameName) -> list[str]:
    path, rounds = long_campaign(game)
    found = path.stat().st_size
    return [f"{found / 1e6:.1f} MB, with {rounds:,} rounds"]


def opened(game: GameName) -> list[str]:
    return [duration(measure(opening, long_campaign(game)[0]).seconds)]


def on_a_copy(game: GameName, work: Callable[[Book], list[str]]) -> list[str]:
    path, _ = long_campaign(game)
    with tempfile.TemporaryDirectory() as folder, Book.open(shutil.copy(path, folder)) as book:
        return work(book)


def acting(book: Book) -> list[str]:
    times = play(book, TIMED)
    median = statistics.median(seconds for seconds, fighting in times if fighting)
    return [f"{duration(median)} (the slowest action: {duration(max(times)[0])})"]


def median_of(work: Callable[[], object]) -> list[str]:
    times = []
    for _ in range(TIMED):
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return [duration(statistics.median(times))]


def undoing(book: Book) -> list[str]:
    return median_of(book.undo)


def reading(book: Book) -> list[str]:
    return median_of(partial(book.journal, public=True, last=100))


large_dungeon = cache(partial(generate, ROOMS, seed=1))


@cache
def crowded_campaign(dungeons: int) -> Path:
    """It has each large dungeon with its text, and the party has set out for the first."""
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    act = Act(GAMES["oldschool"].campaign_rules.Campaign(name="The crowded campaign"), SeededCup(1))
    gather(act)
    text = dungeon_toml(large_dungeon())
    for number in range(dungeons):
        name = f"Cave {number}"
        expedition.add(
            act, replace(large_dungeon(), name=name), drafts.add(act, name, with_name(text, name))
        )
    expedition.begin(act, "Cave 0", solo=True)
    Book.create(path := Path(folder, "crowded.rushlight"), act.campaign).close()
    return path


@cache
def raid() -> list[str]:
    """A bot's moves, chosen beforehand so that its thinking is not timed."""
    bot, keys = BOTS["cautious"](1), []
    with Book.open(crowded_campaign(1)) as start, Book.in_memory(start.campaign) as book:
        for _ in range(REPEATS):
            keys.append(
                bot.choose(party_view.outlook(book.campaign), party_view.delvers(book.campaign)).key
            )
            with book.act(SeededCup(book.revision)) as act:
                moves.make(act, keys[-1])
    return keys


def move(book: Book) -> None:
    with book.act(SeededCup(book.revision)) as act:
        moves.make(act, raid()[book.revision])


def jot(book: Book) -> None:
    with book.act() as act:
        rulings.note(act, "The ferryman is a spy.")


def save_a_line(book: Book) -> None:
    with book.act() as act:
        old = act.campaign.drafts["Cave 0"]
        at = old.index("\n", book.revision * 3001 % (len(old) - 100))
        # The two campaigns' texts differ, or the second would find its dungeon read already.
        new = f"{old[:at]}\n# Note {book.revision} of {len(act.campaign.drafts)}{old[at:]}"
        editing.save(act, "Cave 0", new, version=drafts.version_of(old))


def among_many(work: Callable[[Book], object], *first: Callable[[Book], object]) -> list[str]:
    """Median CPU time. The two campaigns take turns, so that the machine's load falls on both."""
    raid()
    with (
        tempfile.TemporaryDirectory() as folder,
        Book.open(shutil.copy(crowded_campaign(1), Path(folder, "one"))) as small,
        Book.open(shutil.copy(crowded_campaign(DUNGEONS), Path(folder, "many"))) as large,
    ):
        for step in first:
            for book in [small, large] * REPEATS:
                step(book)
        spent: dict[Book, list[float]] = {small: [], large: []}
        for book in [small, large] * REPEATS:
            start = process_time()
            work(book)
            spent[book].append(process_time() - start)
    one, many = map(statistics.median, spent.values())
    figure = f"{duration(many)}, {many / one:.2f}× the {duration(one)} with one"
    return [figure]


def growth() -> list[str]:
    path = crowded_campaign(1)
    with tempfile.TemporaryDirectory() as folder, Book.open(shutil.copy(path, folder)) as book:
        for _ in range(REPEATS):
            save_a_line(book)
        added = Path(folder, path.name).stat().st_size - path.stat().st_size
        length = len(book.campaign.drafts["Cave 0"])
    figure = f"{added / 1e3:,.0f} kB added, for a draft of {length / 1e3:.0f} kB"
    return [figure]


def sections() -> list[Section]:
    measures = {
        "the file": size,
        "opening": opened,
        "a round, saved": partial(on_a_copy, work=acting),
        "undo": partial(on_a_copy, work=undoing),
        "the last 100 public lines": partial(on_a_copy, work=reading),
    }
    rows = {
        f"{GAMES[game].title}, {what}": partial(row, game)
        for game in GAMES
        for what, row in measures.items()
    }
    columns = ("campaign", "figure")
    crowded = {
        "large, a delve's move": partial(among_many, move),
        "large, undoing a move": partial(among_many, Book.undo, move),
        "large, redoing a move": partial(among_many, Book.redo, move, Book.undo),
        "large, a note": partial(among_many, jot),
        "large, saving a draft": partial(among_many, save_a_line),
        f"large, {REPEATS} one-line saves": growth,
    }
    return [
        Section(f"A campaign of {ACTIONS:,} actions", columns, rows),
        Section(f"A campaign with {DUNGEONS} dungeons of {ROOMS} rooms", columns, crowded),
    ]
