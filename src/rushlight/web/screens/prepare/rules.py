"""The rules reference, which is the manual's own page for each game and for delving."""

import re
from functools import cache
from pathlib import Path

from fastapi import APIRouter, Request
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from starlette.responses import Response

from rushlight.core.errors import pick
from rushlight.core.games import GAMES
from rushlight.web.forms import TheForm
from rushlight.web.screens.prepare.tabs import tab
from rushlight.web.server_state import TheServer

router = APIRouter(prefix="/prepare/rules")

GRADES = {
    "T": ("Text", "The game’s post says so."),
    "I": ("Inferred", "It follows from what the post says."),
    "H": ("House", "Our own ruling."),
}
PAGES = {str(name): game.title for name, game in GAMES.items()} | {
    "delving-rules": "Delving",
    "house-rules": "House rules",
    "open-questions": "Open questions",
}
# The pages of the manual that have a screen. A link to any other becomes the name of its file.
_SCREENS = {
    "dungeons.md": "/prepare/dungeons",
    "fight-files.md": "/prepare",
    "lab.md": "/prepare/lab",
    **{f"{game}.md": f"/prepare/rules?game={game}" for game in PAGES},
}
_PACKAGE = Path(__file__).parents[3]


def _source(game: str) -> str:
    """The wheel has the pages inside the package, and a checkout has them in docs/."""
    shipped = _PACKAGE / "docs" / f"{game}.md"
    path = shipped if shipped.is_file() else _PACKAGE.parents[1] / "docs" / shipped.name
    return path.read_text(encoding="utf-8")


def _relink(words: list[Token]) -> None:
    unlinked = ""
    for word in words:
        if word.type == "link_open":
            page, mark, anchor = str(word.attrs["href"]).partition("#")
            unlinked = page if page and page not in _SCREENS else ""
            word.attrs["href"] = _SCREENS.get(page, "") + mark + anchor
        if unlinked and word.type in ("link_open", "link_close"):
            word.content = f" (docs/{unlinked} in the manual)" if word.type == "link_close" else ""
            word.type = "text"


@cache
def reference(game: str) -> tuple[dict[str, str], Markup]:
    """The headings by their ids, and the page."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    # The tab has its own title and legend, and the manual's pictures are not shipped.
    tokens = markdown.parse(re.sub(r"(?m)\A# .*|^Grades: .*|^!\[.*", "", _source(game)))
    headings: dict[str, str] = {}
    rules = set()
    for row, opening, token, after in zip(tokens, tokens[1:], tokens[2:], tokens[4:], strict=False):
        text = token.content
        if opening.type == "heading_open":
            opening.attrs["id"] = slug = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
            headings[slug] = text
        elif opening.type == "td_open" and after.type == "tr_close" and text in GRADES:
            badge = f'<span class="tag grade-{text}">{GRADES[text][0]}</span>'
            token.children = [Token("html_inline", "", 0, content=badge)]
        elif row.type == "tr_open" and text.isdecimal() and text not in rules:
            row.attrs["id"] = f"rule-{text}"
            rules.add(text)
    for token in tokens:
        _relink(token.children or [])
    html = markdown.renderer.render(tokens, markdown.options, {})
    html = html.replace("<table>", '<div class="wide" tabindex="0"><table>')
    return headings, Markup(html.replace("</table>", "</table></div>"))


@router.get("")
def page(request: Request, server: TheServer, form: TheForm) -> Response:
    game = pick(form.text("game", server.book.campaign.game), PAGES, "game")
    headings, body = reference(game)
    return tab(
        request, "rules", game=game, headings=headings, body=body, grades=GRADES, pages=PAGES
    )
