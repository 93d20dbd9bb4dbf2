"""The GM opens the door and lets players in, or gives out seats, and takes them back."""

from functools import lru_cache

import segno
from fastapi import APIRouter, HTTPException, Request
from markupsafe import Markup
from starlette.responses import Response

from rushlight.campaign.form import Form
from rushlight.campaign.known import homebrew_for_players
from rushlight.campaign.newcomers import unclaimed
from rushlight.campaign.state import Player
from rushlight.core import limits
from rushlight.core.errors import Refusal
from rushlight.files.fields import clean_name
from rushlight.web.actions import done
from rushlight.web.addresses import lan_addresses
from rushlight.web.forms import TheForm
from rushlight.web.keys import Seat
from rushlight.web.pages import gm_page
from rushlight.web.server_state import ServerState, TheServer

router = APIRouter(prefix="/seats")


@lru_cache(2 * limits.SEATS)
def _qr_code(link: str) -> Markup:
    """It is all paths: the link's text is nowhere in it."""
    return Markup(segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff"))


def _unseated(server: ServerState) -> list[str]:
    held = tuple(who for player in server.players().values() for who in player.characters)
    return [sheet.name for sheet in unclaimed(server.book.campaign, Player("", "", (), held))]


@router.get("")
def page(request: Request, server: TheServer, form: TheForm) -> Response:
    addresses = lan_addresses() if server.lan else {}
    chosen = form.text("address")
    address = chosen if chosen in addresses else next(iter(addresses), "127.0.0.1")
    seats = [seat for seat in server.seats() if seat.came != "waiting"]
    links = {seat.secret: f"http://{address}:{server.port}/seat/{seat.secret}" for seat in seats}
    if door := server.keys.door(server.book.id):
        links["door"] = f"http://{address}:{server.port}/join/{door}"
    codes = {secret: _qr_code(link) for secret, link in links.items() if addresses}
    with server.book.reading():
        return gm_page(
            request,
            "seats/page.html",
            seats=seats,
            links=links,
            codes=codes,
            unseated=_unseated(server),
            players=server.players(),
            homebrew=[entry.name for entry in homebrew_for_players(server.book.campaign)],
            lan=server.lan,
            addresses=addresses,
            address=address,
            gm_key=server.keys.gm,
            port=server.port,
        )


def _characters(server: ServerState, form: Form) -> list[str]:
    campaign = server.book.campaign
    return list(dict.fromkeys(campaign.sheet(name).id for name in form.texts("character")))


def _seat(server: ServerState, form: Form) -> Seat:
    if seat := server.keys.seat(server.book.id, form.text("seat")):
        return seat
    raise Refusal("That seat is gone already.")


def _at_the_door(server: ServerState, form: Form) -> Seat:
    for seat in server.at_the_door():
        if seat.id == form.text("knock"):
            return seat
    raise Refusal("They are no longer at the door.")


def _settle(server: ServerState, seat: Seat, held: list[str]) -> list[str]:
    """Brings the campaign into line with the seat's holding just these, and drops its requests.

    Gives those of them that its player did not make or take.
    """
    with server.book.act() as act:
        claims = {
            who: by for who, by in act.campaign.claims.items() if (by == seat.id) == (who in held)
        }
        requests = tuple(each for each in act.campaign.requests if each.player.id != seat.id)
        act.change(claims=claims, requests=requests)
        act.label = f"The seat of {seat.name} is changed."
    return [who for who in held if who not in claims]


def _change(server: ServerState, name: str, form: Form) -> str:
    keys, campaign = server.keys, server.book.id
    seats = keys.seats(campaign)
    match name:
        case "everyone":
            for each in _unseated(server):
                keys.add_seat(campaign, each, [server.book.campaign.sheet(each).id])
            return "Everyone has a seat."
        case "add":
            title, characters = clean_name(form.text("name")), _characters(server, form)
            # The same seat asked for twice is a double tap.
            if all((seat.name, list(seat.characters)) != (title, characters) for seat in seats):
                _settle(server, keys.add_seat(campaign, title, characters), characters)
            return f"{title} has a seat."
        case "reseat":
            seat = _seat(server, form)
            keys.reseat(seat.secret, _settle(server, seat, _characters(server, form)))
            return f"The seat of {seat.name} is changed."
        case "revoke":
            keys.revoke((seat := _seat(server, form)).secret)
            _settle(server, seat, [])
            return f"The link of {seat.name} no longer works."
    return _mind_the_door(server, name, form)


def _mind_the_door(server: ServerState, name: str, form: Form) -> str:
    keys, campaign = server.keys, server.book.id
    match name:
        case "open":
            keys.open_door(campaign)
            return "The door is open."
        case "close":
            keys.close_door(campaign)
            return "The door is closed, and its code no longer works."
        case "admit":
            keys.let_in((seat := _at_the_door(server, form)).secret)
            return f"{seat.name} is in."
        case "turn-away":
            keys.revoke((seat := _at_the_door(server, form)).secret)
            return f"{seat.name} is turned away."
        case "hand-over":
            keys.hand_over(old := _seat(server, form), _at_the_door(server, form))
            return f"{old.name} has their seat again, and its old link no longer works."
    raise HTTPException(404, "There is no such action.")


@router.post("/renew")
def renew(request: Request, server: TheServer) -> Response:
    server.keys.renew_gm()
    request.state.gm_key = server.keys.gm
    return done(request, ["Your old link no longer works. This browser stays signed in."])


# It runs on the event loop, so that two changes never overlap.
@router.post("/{name}")
async def change(name: str, request: Request, server: TheServer, form: TheForm) -> Response:
    said = _change(server, name, form)
    server.announce()
    return done(request, [said], server.keep())
