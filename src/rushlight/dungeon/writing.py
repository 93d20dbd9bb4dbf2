"""Writes a dungeon file, or adds passages to one without touching what is there."""

from collections.abc import Sequence
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array

from rushlight.dungeon.model import Dungeon, Passage
from rushlight.errors import Refusal, plain
from rushlight.files.document import Document
from rushlight.files.records import data_of
from rushlight.files.writing import inline, to_toml


def dungeon_toml(dungeon: Dungeon) -> str:
    data = data_of(dungeon, defaults=False)
    for room in data.get("rooms", ()):
        for resident in room.get("residents", ()):
            resident.update(resident.pop("entry"))
    return to_toml(
        data | ({"passages": list(map(_entry, dungeon.passages))} if dungeon.passages else {})
    )


def _entry(passage: Passage) -> dict[str, Any]:
    return {key.rstrip("_"): value for key, value in data_of(passage, defaults=False).items()}


def with_passages(document: Document, added: Sequence[Passage]) -> str:
    """The file's text with more passages. Its comments and order stay as they are."""
    if not added:
        return document.text
    parsed = tomlkit.parse(document.text)
    key = next((key for key in parsed if plain(key) == "passages"), "passages")
    if isinstance(listed := parsed.get(key), Array):
        listed.extend(inline(_entry(passage)) for passage in added)
        return tomlkit.dumps(parsed)
    if listed is not None and not isinstance(listed, AoT):
        raise Refusal(
            f"{document.source}: Write [[{key}]], with two brackets, so that more can follow."
        )
    more = to_toml({key: list(map(_entry, added))})
    return (
        f"{document.text.rstrip()}\n\n# Added so that every "
        f"important room has three ways to it.\n{more}"
    )
