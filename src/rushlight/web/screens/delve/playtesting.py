"""Bots raid a draft many times, with the party as it is now."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from rushlight.campaign.state import Campaign
from rushlight.delve.bots import BOTS
from rushlight.delve.choosing import draft_of
from rushlight.delve.playtest import playtests
from rushlight.narration.words import Grid, Line
from rushlight.render.playtest import playtest_words
from rushlight.web.forms import TheForm
from rushlight.web.pages import gm_page, render
from rushlight.web.server_state import TheServer

router = APIRouter(prefix="/prepare/dungeons/playtest")

_RUNS, _MOST_RUNS = 20, 200


def played(name: str, campaign: Campaign, runs: int) -> list[Line | Grid]:
    dungeon = draft_of(campaign, name)
    return playtest_words(playtests(dungeon, campaign, list(BOTS), runs=runs))


@router.get("")
def page(request: Request, form: TheForm) -> Response:
    asked = {"name": form.text("name"), "runs": form.maybe_number("runs", 1, _MOST_RUNS) or _RUNS}
    return gm_page(request, "delve/playtest.html", asked=asked, most_runs=_MOST_RUNS)


@router.get("/results")
async def results(request: Request, server: TheServer, form: TheForm) -> Response:
    campaign, name = server.book.campaign, form.text("name")
    runs = form.number("runs", 1, _MOST_RUNS)
    words = await server.slow_lane.run(request, played, name, campaign, runs)
    return render("delve/results.html", words=words)
