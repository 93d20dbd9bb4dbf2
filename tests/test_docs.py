"""The manual's links lead somewhere, and the README lists every page."""

import re
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[1]
README = ROOT / "README.md"
PAGES = [README, ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def tokens_in(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def anchors_in(page):
    """As GitHub makes them, with a number on each repeat."""
    tokens, seen = tokens_in(page), []
    for token, title in pairwise(tokens):
        if token.type == "heading_open":
            words = "".join(child.content for child in title.children).lower()
            slug = re.sub(r"[^\w -]", "", words).replace(" ", "-")
            yield f"{slug}-{seen.count(slug)}" if slug in seen else slug
            seen.append(slug)


def links_in(page):
    for token in tokens_in(page):
        for child in token.children or ():
            link = child.attrs.get("href") or child.attrs.get("src")
            if link and not (url := urlsplit(link)).scheme:
                path = (page.parent / unquote(url.path)).resolve() if url.path else page
                yield path, unquote(url.fragment)


def broken_in(page):
    return [
        (path.name, anchor)
        for path, anchor in links_in(page)
        if not path.exists() or (anchor and anchor not in anchors_in(path))
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_anchor_leads_somewhere(page):
    assert broken_in(page) == []


def test_the_readme_links_every_page():
    assert set(PAGES) - {path for path, _ in links_in(README)} <= {README}


def test_every_image_is_shown():
    shown = {path for page in PAGES for path, _ in links_in(page)}
    assert set((ROOT / "docs" / "images").iterdir()) <= shown


def test_a_missing_file_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# Use `--set`\n\n[a](#use---set) [b](#gone) ![c](gone.png) `[d](code.md)`\n")
    assert broken_in(page) == [("page.md", "gone"), ("gone.png", "")]
