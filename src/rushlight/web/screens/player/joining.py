"""The table's one code. Whoever scans it gives a name, and waits for the GM to let them in."""

import hashlib
import time

from fastapi import APIRouter, HTTPException, Request
from starlette.responses import Response

from rushlight.core import limits
from rushlight.files.fields import clean_name
from rushlight.web.actions import done
from rushlight.web.forms import TheForm
from rushlight.web.guard import YEAR, cookie_name
from rushlight.web.pages import render
from rushlight.web.server_state import ServerState, TheServer

router = APIRouter(prefix="/join")

_CLOSED = "This code lets nobody in just now. Ask the GM to open the door, and scan the new one."


def _is_open(server: ServerState, code: str) -> bool:
    return server.opened is not None and server.keys.opens(server.opened.id, code)


def _cookie(server: ServerState) -> str:
    return f"{cookie_name(server)}-seat"


@router.get("/{code}")
def page(code: str, request: Request, server: TheServer) -> Response:
    """A phone that has joined before is shown the way back, even if the door is closed."""
    secret = request.cookies.get(_cookie(server), "")
    seat = server.keys.seat(server.opened.id, secret) if server.opened else None
    if not (is_open := _is_open(server, code)) and not seat:
        raise HTTPException(403, _CLOSED)
    return render("player/join.html", seat=seat, code=code if is_open else None)


def _count_knock(server: ServerState, address: str) -> None:
    now = time.monotonic()
    server.knocks = [(when, whence) for when, whence in server.knocks if now - when < 60]
    if sum(whence == address for _, whence in server.knocks) >= limits.KNOCKS:
        raise HTTPException(429, "That is too many tries. Wait a minute.")
    server.knocks.append((now, address))


# It runs on the event loop, so that two changes to the seats never overlap.
@router.post("/{code}")
async def knock(code: str, request: Request, server: TheServer, form: TheForm) -> Response:
    _count_knock(server, request.client.host if request.client else "")
    if not _is_open(server, code):
        raise HTTPException(403, _CLOSED)
    name, stamp = form.labelled("name", lambda: clean_name(form.text("name"))), form.text("stamp")
    # The same press, sent again after a lost answer, finds the seat that it made.
    id = stamp and hashlib.sha256(f"{code} {stamp} {name}".encode()).hexdigest()[:16]
    seat = next((seat for seat in server.seats() if seat.id == id), None)
    seat = seat or server.keys.add_seat(server.book.id, name, (), "waiting", id)
    server.announce()
    answer = done(request, go=f"/seat/{seat.secret}")
    answer.set_cookie(_cookie(server), seat.secret, YEAR, path="/join", httponly=True)
    return answer
