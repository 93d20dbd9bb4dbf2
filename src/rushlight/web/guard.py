"""Who may ask for what: the Host and Origin checks, the size limit, and the two kinds of secret."""

import ipaddress
import socket
from typing import Annotated, Literal
from urllib.parse import urlsplit

from fastapi import Depends, HTTPException, Request
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rushlight.campaign.state import Player
from rushlight.core import limits
from rushlight.web.keys import Seat
from rushlight.web.server_state import ServerState, TheServer

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
NO_SEAT = "This link is not for a seat at this table. Ask the GM, or scan the table's code again."
YEAR = 365 * 24 * 60 * 60


def cookie_name(server: ServerState) -> str:
    return f"rushlight-{server.port}"


class Guard:
    """Stands before every route."""

    def __init__(self, app: ASGIApp, server: ServerState) -> None:
        self._app, self._server = app, server

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if key := scope.get("state", {}).get("gm_key"):
                    cookie = (
                        f"{cookie_name(self._server)}={key}; Max-Age={YEAR}; "
                        "Path=/; HttpOnly; SameSite=Lax"
                    )
                    headers.append("Set-Cookie", cookie)
            await send(message)

        refusal = (
            self._refusal(scope["method"], Headers(scope=scope))
            if scope["type"] == "http"
            else None
        )
        await (refusal or self._app)(scope, receive, guarded)

    def _refusal(self, method: str, headers: Headers) -> PlainTextResponse | None:
        host = headers.get("host", "")
        if not self._is_ours(host):
            return PlainTextResponse("This table does not answer to that name.", 403)
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("Other sites cannot use this table.", 403)
        if method in ("GET", "HEAD"):
            return None
        if headers.get("sec-fetch-site", "same-origin") not in ("same-origin", "none"):
            return PlainTextResponse("Other sites cannot use this table.", 403)
        if "transfer-encoding" in headers:
            return PlainTextResponse("Send the length with the form.", 411)
        if int(headers.get("content-length", 0)) > limits.UPLOAD_BYTES:
            return PlainTextResponse(
                f"That is too large. The limit is {limits.UPLOAD_BYTES // 10**6} MB. "
                f"A picture can be {limits.PICTURE_BYTES // 10**6} MB. "
                "A larger export can be read in a terminal, by `rushlight campaign import`.",
                413,
            )
        return None

    def _is_ours(self, host: str) -> bool:
        """Another site can point a name of its own at this machine, but never a bare address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        try:
            return ipaddress.ip_address(name).is_loopback or self._server.lan
        except ValueError:
            own = socket.gethostname().lower()
            return name == "localhost" or (self._server.lan and name in (own, f"{own}.local"))


async def require_gm(request: Request, server: TheServer) -> None:
    """The GM's link carries the secret once. After that a cookie does."""
    if server.keys.is_gm(key := request.query_params.get("key", "")):
        request.state.gm_key = key
    elif not server.keys.is_gm(request.cookies.get(cookie_name(server), "")):
        raise HTTPException(
            401, "This is the GM's screen. Open the link that `rushlight serve` printed."
        )


class NotYet(Exception):  # noqa: N818 (a state, and no error)
    """A good link, whose campaign is not open or whose player is still to be let in."""

    def __init__(self, reason: Literal["away", "waiting"]) -> None:
        self.reason = reason


def require_seat(secret: str, server: TheServer) -> Seat:
    seat = server.keys.seat(server.opened.id, secret) if server.opened else None
    if seat and seat.came != "waiting":
        return seat
    if seat or server.keys.knows(secret):
        raise NotYet("waiting" if seat else "away")
    raise HTTPException(403, NO_SEAT)


TheSeat = Annotated[Seat, Depends(require_seat)]


def require_player(seat: TheSeat, server: TheServer) -> Player:
    if player := server.players().get(seat.id):
        return player
    raise HTTPException(403, NO_SEAT)


ThePlayer = Annotated[Player, Depends(require_player)]
