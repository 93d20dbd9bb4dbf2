"""All that one running server holds."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from sqlite3 import ProgrammingError
from threading import Lock
from typing import Annotated

from fastapi import Depends, Request

from rushlight.campaign import state
from rushlight.campaign.book import Book
from rushlight.campaign.requests import waiting
from rushlight.campaign.state import Player
from rushlight.core.errors import Refusal
from rushlight.web.folders import free_path
from rushlight.web.keys import Keys, Seat
from rushlight.web.workers import Lane

# How often the file is looked at, for what the command line has done to it.
_WATCH_SECONDS = 0.2


class NoCampaign(Exception):  # noqa: N818 (a state, and no error)
    """No campaign is open yet."""


@dataclass
class ServerState:
    keys: Keys
    folder: Path  # where new campaigns are put
    port: int = 0
    lan: bool = False
    opened: Book | None = None
    lost: Path | None = None  # a campaign that was asked for, and could not be opened
    closing: bool = False
    # Held during a restore, or the recovery page would move on before it is told the outcome.
    restoring: Lock = field(default_factory=Lock)

    # The fight's odds, its advice and the dice box wait neither for the lab nor for each other.
    live_lane: Lane = field(default_factory=Lane)
    finer_lane: Lane = field(default_factory=Lane)
    advice_lane: Lane = field(default_factory=Lane)
    dice_lane: Lane = field(default_factory=Lane)
    slow_lane: Lane = field(default_factory=Lane)
    knocks: list[tuple[float, str]] = field(default_factory=list)  # when, and from what address
    streams: Counter[str] = field(default_factory=Counter)  # how many are open, by browser
    shown: dict[str, tuple[object, dict[str, object]]] = field(default_factory=dict)  # by seat
    _inbox: list[str] = field(default_factory=list)
    _keeping: Lock = field(default_factory=Lock)
    _news: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def book(self) -> Book:
        if self.opened is None:
            raise NoCampaign
        return self.opened

    def open(self, book: Book) -> None:
        if book.path:
            self.keys.remember(book.path, book.campaign.name)
        self.keys.upgrade_seats(book.id, {s.name: s.id for s in book.campaign.characters})
        old, self.opened, self.lost = self.opened, book, None
        if old:
            old.close()

    def keep(self) -> list[str]:
        """Gives a demo its file, once anything has been done in it. Says what came of that."""
        with self._keeping:
            if (book := self.book).path:
                return []
            try:
                book.move_to(path := free_path(self.folder, book.campaign.name))
            except Refusal as failure:
                return [f"This game is not saved. {failure}"]
            self.keys.remember(path, book.campaign.name)
            return [f"This game is saved as you play, in {path}."]

    @property
    def stamp(self) -> str:
        """Differs whenever the campaign does."""
        try:
            if self.opened:
                return self.opened.stamp
            return f"lost.{lost.stat().st_ctime_ns}" if (lost := self.lost) else ""
        except (Refusal, OSError):
            return "unreadable"

    @property
    def gm_stamp(self) -> str:
        """Differs too whenever someone asks to join."""
        stamp = self.stamp
        return ".".join([stamp, *(seat.id for seat in self.at_the_door())])

    def seats(self) -> list[Seat]:
        try:
            return self.keys.seats(self.opened.id) if self.opened else []
        except Refusal:  # the campaign cannot be read just now
            return []

    def at_the_door(self) -> list[Seat]:
        return [seat for seat in self.seats() if seat.came == "waiting"]

    def inbox(self) -> list[Seat | state.Request]:
        """Those at the door and the requests, as first seen, so that none jumps in under a key."""
        now: dict[str, Seat | state.Request] = {seat.id: seat for seat in self.at_the_door()}
        now |= {request.key: request for request in waiting(self.book.campaign)}
        self._inbox = [key for key in dict.fromkeys([*self._inbox, *now]) if key in now]
        return [now[key] for key in self._inbox]

    def players(self) -> dict[str, Player]:
        """By seat's id. Each has the characters that the GM gave them, and those that they took."""
        seats, claims = [s for s in self.seats() if s.came != "waiting"], self.book.campaign.claims
        ids = {seat.id for seat in seats}
        held = {
            seat.id: (
                *(who for who in seat.characters if claims.get(who) not in ids),
                *(who for who in claims if claims[who] == seat.id),
            )
            for seat in seats
        }
        return {
            seat.id: Player(
                seat.id,
                seat.name,
                held[seat.id],
                tuple(who for other in held if other != seat.id for who in held[other]),
            )
            for seat in seats
        }

    @property
    def news(self) -> asyncio.Event:
        """Is set at the next change. Take it before looking, so that none is missed."""
        return self._news

    def announce(self) -> None:
        told, self._news = self._news, asyncio.Event()
        told.set()

    def _look(self) -> str:
        with suppress(ProgrammingError):  # another campaign was opened just now
            if self.opened:
                self.opened.back_up_if_due()
            return self.stamp
        return ""

    async def watch(self) -> None:
        seen = None
        while not self.closing:
            if (stamp := await asyncio.to_thread(self._look)) != seen:
                seen = stamp
                self.announce()
            await asyncio.sleep(_WATCH_SECONDS)
        self.announce()

    @property
    def _lanes(self) -> tuple[Lane, ...]:
        return self.live_lane, self.finer_lane, self.advice_lane, self.dice_lane, self.slow_lane

    def wind_down(self) -> None:
        """Has every open request end soon: the event streams, and those that wait for a lane."""
        self.closing = True
        for lane in self._lanes:
            lane.closing = True

    def close(self) -> None:
        self.wind_down()
        for lane in self._lanes:
            lane.stop()
        with suppress(NoCampaign):
            self.book.close()


def server_of(request: Request) -> ServerState:
    server: ServerState = request.app.state.server
    return server


async def _without_a_thread(request: Request) -> ServerState:
    return server_of(request)


TheServer = Annotated[ServerState, Depends(_without_a_thread)]
