"""Tells open pages when to fetch themselves again, as server-sent events."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from starlette.responses import StreamingResponse

from rushlight.web.server_state import ServerState

_HEARTBEAT_SECONDS = 15


def stream(server: ServerState, stamp: Callable[[], str | None]) -> StreamingResponse:
    """Sends `stamp()` whenever it changes, and ends when it is None.

    A page whose own stamp differs is out of date, so one that slept catches up as it reconnects.
    """

    async def events() -> AsyncIterator[str]:
        yield "retry: 500\n\n"
        sent = None
        while not server.closing:
            news = server.news
            if (now := await asyncio.to_thread(stamp)) != sent or now is None:
                yield f"data: {now or 'gone'}\n\n"
            if (sent := now) is None:
                return
            while not news.is_set():
                with suppress(TimeoutError):
                    await asyncio.wait_for(news.wait(), _HEARTBEAT_SECONDS)
                    break
                yield ":\n\n"

    return StreamingResponse(events(), media_type="text/event-stream")
