"""The GM's Markdown as HTML. It can hold no markup of its own, and fetches no picture."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from urllib.parse import urlencode

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from rushlight.narration.names import mentions

_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table").disable("image")
)


def page_url(name: str) -> str:
    return f"/world/page?{urlencode({'name': name})}"


def _linked(tokens: list[Token], names: Collection[str]) -> Iterator[Token]:
    sought, within = mentions(names), 0
    for token in tokens:
        within += {"link_open": 1, "link_close": -1}.get(token.type, 0)
        if token.type != "text" or within:
            yield token
            continue
        end = 0
        for found in sought.finditer(token.content):
            yield Token("text", "", 0, content=token.content[end : found.start()])
            yield Token("link_open", "a", 1, {"href": page_url(found[0])})
            yield Token("text", "", 0, content=found[0])
            yield Token("link_close", "a", -1)
            end = found.end()
        yield Token("text", "", 0, content=token.content[end:])


@lru_cache(maxsize=4096)
def prose(text: str, names: tuple[str, ...] = ()) -> Markup:
    """Each of the `names` in it is a link to its page."""
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        if token.children and names:
            token.children = list(_linked(token.children, names))
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h3"  # below the page's own
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def with_links(text: str, names: tuple[str, ...]) -> Markup:
    """For plain text."""
    tokens = list(_linked([Token("text", "", 0, content=text)], names))
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
