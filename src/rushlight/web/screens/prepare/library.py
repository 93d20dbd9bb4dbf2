"""The library: every entry, a form for each kind, and the rulebook file."""

from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Request
from starlette.responses import Response

from rushlight.campaign.library import library_of
from rushlight.campaign.rulebook import rulebook_toml
from rushlight.campaign.state import Campaign
from rushlight.core import limits
from rushlight.core.errors import pick
from rushlight.core.games import GAMES
from rushlight.files.fields import Toml
from rushlight.files.library import Kind, Library
from rushlight.files.writing import one_line
from rushlight.web.downloads import download
from rushlight.web.forms import TheForm
from rushlight.web.screens.prepare.tabs import tab
from rushlight.web.server_state import TheServer

router = APIRouter(prefix="/prepare/library")


@dataclass(frozen=True)
class Row:
    name: str
    words: str
    own: bool
    replaces: bool  # one of the game's


class Draft:
    """An entry for a form. Whatever no field takes is left for the form's line of other keys."""

    def __init__(self, written: object) -> None:
        self._left: Toml = dict(written) if isinstance(written, dict) else {"value": written}

    def take(self, key: str, default: object = "") -> object:
        return default if isinstance(self._left.get(key), dict) else self._left.pop(key, default)

    def take_all(self, key: str) -> Any:
        """A list of names, or a table of them."""
        whole = any(isinstance(each, dict) for each in self._left.get(key, ()))
        return () if whole else self._left.pop(key, ())

    @property
    def rest(self) -> str:
        return " ".join(f"{key}={one_line(value)}" for key, value in self._left.items())


def _rows(campaign: Campaign, library: Library, kind: Kind[Any]) -> list[Row]:
    words, own, bare = GAMES[campaign.game].homebrew.words, library.own(kind), Library(library.game)
    return [
        Row(name, words(campaign, entry), n < len(own), bare.find(kind, name) is not None)
        for n, (name, entry) in enumerate(library.known(kind).items())
    ]


@router.get("")
def page(request: Request, server: TheServer, form: TheForm) -> Response:
    with server.book.reading():
        library = library_of(campaign := server.book.campaign)
        kind = library.kinds[pick(form.text("kind", "foe"), library.kinds, "kind")]
        edited = library.find(kind, form.text("name"))
        return tab(
            request,
            "library",
            kinds={word: len(library.own(each)) for word, each in library.kinds.items()},
            kind=kind.word,
            rows=_rows(campaign, library, kind),
            known={word: list(library.known(each)) for word, each in library.kinds.items()},
            name=edited.name if edited else "",
            draft=Draft(kind.write(edited, library) if edited else {}),
            limits=limits,
        )


@router.get("/rulebook.toml")
def file(server: TheServer) -> Response:
    campaign = server.book.campaign
    return download(rulebook_toml(campaign), f"{campaign.name} rulebook", "toml")
