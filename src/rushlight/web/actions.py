"""The GM's actions. A form posts to `/do/NAME`, which is taken as one transaction."""

import asyncio
from collections.abc import Callable, Sequence

from fastapi import APIRouter, HTTPException, Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from rushlight.campaign.actions import ACTIONS, declare_all
from rushlight.campaign.book import AlreadyDone, Book
from rushlight.campaign.form import Form
from rushlight.campaign.state import Campaign
from rushlight.core.errors import Refusal
from rushlight.narration.dice import leftovers
from rushlight.web.forms import TheForm
from rushlight.web.server_state import TheServer

# The page that an action leads to, from the campaign and the action's result.
LeadsTo = Callable[[Campaign, object], str | None]
LEADS_TO: dict[str, LeadsTo] = {}
# In place of that, a look at things before the action. It may refuse a page that is out of date.
BEFORE: dict[str, Callable[[Campaign, Form], LeadsTo]] = {}

DONE_ALREADY = "That was done already, so it is not done again."

declare_all("rushlight.delve")

router = APIRouter()


def is_scripted(request: Request) -> bool:
    return "x-rushlight" in request.headers


def done(
    request: Request, said: Sequence[str] = (), notices: Sequence[str] = (), go: str | None = None
) -> Response:
    """The answer to a form. The script shows it; without one, the browser goes back to its page."""
    if is_scripted(request):
        return JSONResponse({"said": said, "notices": notices, "go": go})
    back = request.headers.get("referer", "")
    return RedirectResponse(go or (back if back.startswith(str(request.base_url)) else "/"), 303)


def _seen_revision(book: Book, form: Form) -> int:
    """The revision that the form's page showed."""
    campaign, revision, *_ = [*form.text("stamp").split("."), ""]
    if campaign != book.id or not revision.isdecimal():
        raise Refusal("That page was for another campaign. It is up to date now.")
    return int(revision)


@router.post("/do/{name}")
async def do(name: str, request: Request, server: TheServer, form: TheForm) -> Response:
    if name not in ACTIONS or "gm" not in ACTIONS[name].by:
        raise HTTPException(404, "There is no such action.")

    def perform(book: Book) -> Response:
        _seen_revision(book, form)
        # The same form from the same page is the same action, however often it is sent.
        once = f"{name}:{form.text('as_sent') or form.digest()}"
        with book.act(cup := form.cup(), secret=form.flag("secret"), once=once) as act:
            lead = BEFORE[name](act.campaign, form) if name in BEFORE else LEADS_TO.get(name)
            result = ACTIONS[name].perform(act, form, from_page=True)
        go = lead(act.campaign, result) if lead else None
        alone = act.campaign.solo
        told = (e.public if alone else e.text for e in act.entries if e.kind != "detail")
        said = [] if form.flag("quiet") else [text for text in told if text]
        unseen = alone and act.campaign.raiding
        notices = [each.text for each in act.notices if each.is_for_players_too or not unseen]
        return done(request, said, [*notices, *leftovers(cup), *server.keep()], go)

    try:
        return await asyncio.to_thread(perform, server.book)
    except AlreadyDone:
        return done(request, [DONE_ALREADY])
    finally:
        server.announce()


@router.post("/history/{way}")
async def turn(way: str, request: Request, server: TheServer, form: TheForm) -> Response:
    def perform(book: Book) -> Response:
        # What the button offered to undo may no longer be the last thing done.
        seen, move = _seen_revision(book, form), book.undo if way == "undo" else book.redo
        if form.text("stamp") != book.stamp:
            raise Refusal("Something has happened since. Look again at what comes next.")
        alone = book.campaign.solo
        label, word = move(revision=seen), "Undone" if way == "undo" else "Redone"
        said = f"{word}." if alone or book.campaign.solo else f"{word}: {label}"
        return done(request, [said], server.keep())

    if way not in ("undo", "redo"):
        raise HTTPException(404, "There is no such action.")
    try:
        return await asyncio.to_thread(perform, server.book)
    finally:
        server.announce()
