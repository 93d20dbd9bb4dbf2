"""Tells the kinds of TOML file apart, for when one is given in place of another."""

from rushlight.core.errors import Refusal
from rushlight.files.document import Document

_HEADINGS = {
    "fight": ("party", "foes"),
    "dungeon": ("rooms", "passages"),
    "character": ("characters",),
}
_USES = {
    "fight": "`rushlight fight` and `rushlight odds` read it",
    "dungeon": "`rushlight dungeon check` and `rushlight delve` read it",
    "character": "`rushlight character import` and `--party` read it",
}


def require_kind(document: Document, *wanted: str) -> None:
    """Refuses what is plainly another kind. A file of no clear kind is left to its own reader."""
    found = [
        kind
        for kind, headings in _HEADINGS.items()
        if any(document.get(heading) is not None for heading in headings)
    ]
    if found and not set(found) & set(wanted):
        headings = " and ".join(f"[[{heading}]]" for heading in _HEADINGS[wanted[0]])
        raise Refusal(
            f"{document.source}: This is a {found[0]} file, and {_USES[found[0]]}. "
            f"A {wanted[0]} file has {headings}."
        )
