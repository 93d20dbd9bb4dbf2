"""Ids, which stay when a name changes. They are never shown to people."""

import hashlib
import re
from collections.abc import Collection
from functools import lru_cache
from itertools import count


def fresh_id(name: str, taken: Collection[str]) -> str:
    """Made from the first name, so that play is repeatable, and yet whoever is made after an undo
    does not pass for the one who was undone.

    >>> fresh_id("Aino", ()), fresh_id("Aino", ["#406c7b4a"])
    ('#406c7b4a', '#406c7b4a-2')
    """
    if (stem := _stem(name)) not in taken:
        return stem
    return next(each for n in count(2) if (each := f"{stem}-{n}") not in taken)


@lru_cache(maxsize=1024)
def _stem(name: str) -> str:
    return f"#{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:8]}"


def is_id(text: str) -> bool:
    return re.fullmatch(r"#[0-9a-f]{8}(-[0-9]+)?", text) is not None
