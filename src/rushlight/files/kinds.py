"""Tells the kinds of TOML file apart, for when one is given in place of another."""

from rushlight.core.errors import Refusal
from rushlight.files.document import Document

_HEADINGS = {
    "fight": ("party", "foes"),
    "dungeon": ("rooms", "passages"),
    "character": ("characters",),
}
_OF_A_RULEBOOK = ("bestiary", "perks", "spells", "weapons", "armours", "items")
_USES = {
    "fight": "`rushlight fight` and `rushlight odds` read it",
    "dungeon": "`rushlight dungeon check` and `rushlight delve` read it",
    "character": "`rushlight character import` and `--party` read it",
    "rulebook": 'a fight or dungeon names it with rulebook = "FILE"',
}


def require_kind(document: Document, *wanted: str) -> None:
    """Refuses what is plainly another kind. A file of no clear kind is left to its own reader."""
    found = [
        kind
        for kind, headings in _HEADINGS.items()
        if any(document.get(heading) is not None for heading in headings)
    ]
    if not found and any(document.get(heading) for heading in _OF_A_RULEBOOK):
        found = ["rulebook"]
    if found and not set(found) & set(wanted):
        headings = " and ".join(f"[[{heading}]]" for heading in _HEADINGS.get(wanted[0], ()))
        headings = headings or "[rules], and entries such as [bestiary.Troll]"
        raise Refusal(
            f"{document.source}: This is a {found[0]} file, and {_USES[found[0]]}. "
            f"A {wanted[0]} file has {headings}."
        )
