"""File names made from what users call things."""

import re

_LONGEST = 50
# Windows takes these for devices, whatever ending follows.
_RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]")


def stem_for(name: str, otherwise: str) -> str:
    """A file stem that every system takes. `otherwise` is a plain word for the kind of file.

    >>> [stem_for(name, "campaign") for name in ("The Keep: Part 2", "???", "Con")]
    ['the-keep-part-2', 'campaign', 'con-campaign']
    """
    stem = re.sub(r"\W+", "-", name.casefold()).strip("-") or otherwise
    if _RESERVED.fullmatch(stem):
        stem = f"{stem}-{otherwise}"
    return stem[:_LONGEST].rstrip("-")
