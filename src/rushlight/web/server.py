"""Runs the table under uvicorn."""

import asyncio
import errno
import socket
from collections.abc import Callable
from functools import partial
from types import FrameType

import uvicorn

from rushlight.core.errors import Refusal
from rushlight.web.app import create_app
from rushlight.web.live_odds import warm_up
from rushlight.web.server_state import ServerState

PORT = 8642
_PORTS_TRIED = 20
_LAST_WORDS_SECONDS = 1


def listen(port: int | None, *, lan: bool) -> socket.socket:
    """Loopback only, unless `lan`. With no port named, the first free one from the usual."""
    for number in range(PORT, PORT + _PORTS_TRIED) if port is None else [port]:
        try:
            listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", number))
        except OSError as error:
            cause = (
                "is in use"
                if error.errno == errno.EADDRINUSE
                else f"cannot be used ({error.strerror})"
            )
        else:
            # asyncio sets this only on its own sockets. Without it each answer waits 40 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise Refusal(f"Port {number} {cause}. Stop what is on it, or choose another with --port.")


def gm_link(server: ServerState) -> str:
    return f"http://127.0.0.1:{server.port}/?key={server.keys.gm}"


def serve(server: ServerState, listener: socket.socket, ready: Callable[[], None]) -> None:
    """Until Ctrl-C. `ready` is called once the table answers."""

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            ready()
            if server.opened:
                server.live_lane.start(partial(warm_up, server.opened.campaign.game))

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            asyncio.get_running_loop().call_later(_LAST_WORDS_SECONDS, self._hang_up)
            await super().shutdown(sockets)

        def _hang_up(self) -> None:
            """A phone that came back just as the table closed would otherwise be waited for."""
            for connection in list(self.server_state.connections):
                connection.transport.abort()

        def handle_exit(self, sig: int, frame: FrameType | None) -> None:
            # Phones hold their event streams open, and uvicorn would wait for them.
            server.wind_down()
            super().handle_exit(sig, frame)

    server.port = listener.getsockname()[1]
    # With no access log, no secret in a link is ever printed.
    config = uvicorn.Config(
        create_app(server),
        log_level="error",
        access_log=False,
        proxy_headers=False,
        timeout_graceful_shutdown=10,
    )
    Server(config).run([listener])
