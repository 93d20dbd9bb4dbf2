"""Starting a campaign, or opening one."""

import re
from pathlib import Path

from fastapi import APIRouter, Request
from starlette.responses import Response

from rushlight.campaign.book import Book
from rushlight.campaign.format import CAMPAIGNS
from rushlight.errors import Refusal, pick
from rushlight.files.fields import clean_name
from rushlight.games import GAMES, GameName
from rushlight.web.actions import done
from rushlight.web.demo import demo_book
from rushlight.web.forms import Form, TheForm
from rushlight.web.house import House, TheHouse
from rushlight.web.pages import render

router = APIRouter()


@router.get("/start")
def start(house: TheHouse) -> Response:
    now = house.opened
    return render(
        "start.html",
        recent=house.keys.recent(),
        folder=house.folder,
        campaign=now.campaign if now else None,
        unsaved=bool(now and now.path is None),
    )


def _game(form: Form) -> GameName:
    return next(game for game in GAMES if game == pick(form.text("game"), GAMES, "game"))


def free_path(house: House, name: str) -> Path:
    """A new file in the campaigns' folder, named after the campaign."""
    try:
        house.folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"{house.folder} cannot be used: {error.strerror}.") from None
    stem = re.sub(r"\W+", "-", name.casefold()).strip("-")[:50] or "campaign"
    paths = (house.folder / f"{stem}{f'-{n}' * (n > 1)}.rushlight" for n in range(1, 10_000))
    return next(path for path in paths if not path.exists())


@router.post("/start/new")
def new(request: Request, house: TheHouse, form: TheForm) -> Response:
    name = clean_name(form.text("name"))
    house.open(Book.create(free_path(house, name), CAMPAIGNS[_game(form)](name=name)))
    return done(request, go="/party")


@router.post("/start/open")
def reopen(request: Request, house: TheHouse, form: TheForm) -> Response:
    house.open(Book.open(Path(form.text("path").strip('"')).expanduser()))
    return done(request, go="/")


@router.post("/start/demo")
def demo(request: Request, house: TheHouse, form: TheForm) -> Response:
    house.open(demo_book(_game(form)))
    return done(request, go="/")


@router.post("/start/keep")
def keep(request: Request, house: TheHouse) -> Response:
    """Gives a throwaway campaign a file."""
    if house.book.path is None:
        house.book.save_as(path := free_path(house, house.book.campaign.name))
        house.open(Book.open(path))
    return done(request, [f"This campaign is kept in {house.book.path}."])
