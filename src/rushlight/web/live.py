"""Tells open pages when to fetch themselves again, as server-sent events."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from starlette.responses import StreamingResponse

from rushlight.web.server_state import ServerState

_HEARTBEAT_SECONDS = 4
# A browser has six connections to a server, and needs some for pages.
_STREAMS_FOR_A_BROWSER = 3


def stream(
    server: ServerState, stamp: Callable[[], str | None], browser: str = ""
) -> StreamingResponse:
    """Sends `stamp()` whenever it changes and as a heartbeat, and ends when it is None.

    A page whose own stamp differs is out of date, so one that slept or lost a request catches up.
    A browser with many pages open is told once for each further page, which soon asks again.
    """

    async def events() -> AsyncIterator[str]:
        server.streams[browser] += 1
        crowded = bool(browser) and server.streams[browser] > _STREAMS_FOR_A_BROWSER
        try:
            yield "retry: 500\n\n"
            sent = None
            while not server.closing:
                news = server.news
                if (now := await asyncio.to_thread(stamp)) != sent or now is None:
                    yield f"data: {now or 'gone'}\n\n"
                if (sent := now) is None or crowded:
                    return
                while not news.is_set():
                    with suppress(TimeoutError):
                        await asyncio.wait_for(news.wait(), _HEARTBEAT_SECONDS)
                        break
                    yield f"data: {sent}\n\n"
        finally:
            server.streams -= Counter([browser])

    return StreamingResponse(events(), media_type="text/event-stream")
