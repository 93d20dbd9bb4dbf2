"""The table in a long campaign: how soon a round reaches the GM, and every phone."""

import asyncio
import html
import re
import shutil
import statistics
import tempfile
from contextlib import AsyncExitStack
from functools import cache, partial
from pathlib import Path
from time import perf_counter

from httpx2 import AsyncClient

from bench.report import Disagreement, Section, duration
from bench.suites.campaign import ACTIONS, NAMES, long_campaign, recover, set_out
from rushlight.campaign.book import Book
from rushlight.core.games import GAMES
from rushlight.core.sides import GameName
from rushlight.dice.cups import SeededCup
from tests.web_table import SCRIPTED, server

PHONES, ROUNDS, WARM_UP = 8, 40, 3
WAITS = ("the GM has the round", f"{PHONES} phones have the round")
PATIENCE_SECONDS = 30


def found(pattern: str, page: str) -> str:
    if not (match := re.search(pattern, page)):
        raise Disagreement(f"the page has no {pattern}")
    return html.unescape(match[1])


class Phone:
    """Does as the page's script does: fetches itself again when it hears of a new stamp."""

    def __init__(self, client: AsyncClient, link: str) -> None:
        self._client, self._link = client, link
        self.pages: asyncio.Queue[tuple[float, str]] = asyncio.Queue()

    async def listen(self) -> None:
        stamp = ""
        async with self._client.stream("GET", f"{self._link}/live") as events:
            async for line in events.aiter_lines():
                if line.startswith("data:") and line != f"data: {stamp}":
                    page = (await self._client.get(self._link)).raise_for_status().text
                    stamp = found('data-stamp="(.*?)"', page)
                    self.pages.put_nowait((perf_counter(), stamp))


async def arrivals(phones: list[Phone]) -> list[tuple[float, str]]:
    return await asyncio.wait_for(
        asyncio.gather(*(phone.pages.get() for phone in phones)), PATIENCE_SECONDS
    )


def fields_of(page: str) -> dict[str, str]:
    return {name: found(f'name="{name}" value="(.*?)"', page) for name in ("stamp", "moment")}


async def play(link: str) -> list[tuple[float, float]]:
    """Each round is undone after it is timed, so that the fight never runs out."""
    client = partial(AsyncClient, timeout=PATIENCE_SECONDS, trust_env=False)
    async with AsyncExitStack() as stack:
        gm = await stack.enter_async_context(client(base_url=link.partition("/?")[0]))

        async def post(path: str, **fields: str) -> str:
            (await gm.post(path, data=fields, headers=SCRIPTED)).raise_for_status()
            return (await gm.get("/fight")).raise_for_status().text

        await gm.get(link)
        for n in range(PHONES):
            page = await post("/seats/add", name=f"Phone {n}", character=NAMES[n % len(NAMES)])
        seats = re.findall(r'href="(http[^"]+/seat/[^"]+)"', (await gm.get("/seats")).text)
        if len(seats) != PHONES:
            raise Disagreement(f"{len(seats)} phones have a seat")
        phones = [Phone(await stack.enter_async_context(client()), seat) for seat in seats]
        for phone in phones:
            stack.callback(asyncio.create_task(phone.listen()).cancel)
        times = []
        for _ in range(WARM_UP + ROUNDS):
            before, start = await arrivals(phones), perf_counter()
            page = await post("/do/fight-next", quiet="1", **fields_of(page))
            answered, after = perf_counter(), await arrivals(phones)
            if any(old[1] == new[1] for old, new in zip(before, after, strict=True)):
                raise Disagreement("a phone was sent the page that it had")
            times.append((answered - start, max(after)[0] - start))
            page = await post("/history/undo", stamp=fields_of(page)["stamp"])
        return times[WARM_UP:]


@cache
def timings(game: GameName) -> list[tuple[float, float]]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(shutil.copy(long_campaign(game)[0], folder))
        with Book.open(path) as book:
            if not book.campaign.fighting:
                with book.act(SeededCup(1)) as act:
                    recover(act)
                    set_out(act)
        with server(Path(folder), path) as link:
            return asyncio.run(play(link))


def row(game: GameName, column: int) -> list[str]:
    times = [each[column] for each in timings(game)]
    median = statistics.median(times)
    return [duration(median), duration(max(times))]


def sections() -> list[Section]:
    rows = {
        f"{GAMES[game].title}, {what}": partial(row, game, column)
        for game in GAMES
        for column, what in enumerate(WAITS)
    }
    columns = ("until", "median", "slowest")
    return [Section(f"The table, in a campaign of {ACTIONS:,} actions", columns, rows)]
