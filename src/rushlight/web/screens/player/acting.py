"""A seat's actions. A form posts to `/seat/SECRET/do/NAME`."""

import asyncio

from fastapi import APIRouter, HTTPException, Request
from starlette.responses import Response

from rushlight.campaign.actions import ACTIONS
from rushlight.campaign.book import AlreadyDone, Book
from rushlight.campaign.requests import attempt
from rushlight.core.errors import Refusal
from rushlight.web.actions import DONE_ALREADY, done
from rushlight.web.forms import TheForm
from rushlight.web.guard import TheSeat, require_player
from rushlight.web.server_state import TheServer

router = APIRouter(prefix="/seat/{secret}")

_ASKED = "That needs the GM's word, so you have asked for it."


@router.post("/do/{name}")
async def do(
    name: str, request: Request, server: TheServer, seat: TheSeat, form: TheForm
) -> Response:
    if name not in ACTIONS or "seat" not in (wanted := ACTIONS[name]).by:
        raise HTTPException(404, "There is no such action.")
    if seat.watches:
        raise Refusal("This screen only watches. You can act only for your own characters.")
    go = f"/seat/{seat.secret}" if form.flag("then_home") else None

    def perform(book: Book) -> Response:
        # A phone stamps each press anew, unless the last one got no answer.
        with book.act(
            once=f"{seat.id}:{name}:{form.digest()}" if form.text("stamp") else None
        ) as act:
            act.seat = require_player(seat, server)
            if wanted.seat:
                notices = [each.text for each in attempt(act, wanted, form)]
                said = [_ASKED if act.needs_gm else "Done."]
            else:
                wanted.perform(act, form, from_page=True)
                notices, said = [], [n.text for n in act.notices if n.concern == "proposal"]
        server.keep()
        told = [e.public for e in act.entries if e.public and e.kind != "heading"]
        return done(request, told or said, notices, go)

    try:
        return await asyncio.to_thread(perform, server.book)
    except AlreadyDone:
        return done(request, [DONE_ALREADY], go=go)
    finally:
        server.announce()
