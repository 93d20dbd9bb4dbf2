"""Reads the JSON that Watabou's One Page Dungeon and donjon's generator export."""

import json
from collections import Counter
from pathlib import Path

from pydantic import ValidationError

from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge
from rushlight.dungeon.importers import donjon, watabou
from rushlight.dungeon.model import Dungeon
from rushlight.dungeon.reading import dungeon_in
from rushlight.dungeon.writing import dungeon_toml
from rushlight.files.document import Document
from rushlight.files.fields import shown

IMPORT_BYTES = 5_000_000

_MEND = "Export the map as JSON from Watabou's One Page Dungeon or from donjon."


def import_map(text: str, source: str) -> Dungeon:
    """`source` is what messages call the file, and it names a map that has no title."""
    try:
        written = dungeon_toml(_dungeon(_json(text), Path(source).stem))
        if len(written) > limits.FILE_BYTES:
            raise TooLarge(f"This is too large for a dungeon file of {limits.FILE_BYTES:,} bytes.")
        # Read back, so that no import makes a file that the other commands refuse.
        return dungeon_in(Document("As a dungeon", Document.parse(written, source).data))
    except ValidationError as invalid:
        raise Refusal(f"{source}, {_fault(invalid)} {_MEND}") from None
    except TooLarge as fault:
        raise TooLarge(f"{source}: {fault}") from None
    except Refusal as fault:
        raise Refusal(f"{source}: {fault}") from None


def _json(text: str) -> object:
    if len(text) > IMPORT_BYTES:
        raise TooLarge(f"This is too large. The limit is {IMPORT_BYTES:,} characters.")
    if not (text := text.removeprefix("\ufeff")).strip():
        raise Refusal(f"This is empty. {_MEND}")
    try:
        return json.loads(text, object_pairs_hook=_object)
    except Refusal:
        raise
    except json.JSONDecodeError as error:
        if "[[rooms]]" in text:
            raise Refusal("This is TOML, not JSON. A dungeon file needs no importing.") from None
        raise Refusal(f"This is not valid JSON: {error}. {_MEND}") from None
    except (ValueError, RecursionError):
        raise Refusal(f"This has a number too long, or nesting too deep. {_MEND}") from None


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(found := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Refusal(f"The key {shown(key)} is given twice. Remove one.")
    return found


def _dungeon(data: object, untitled: str) -> Dungeon:
    if not isinstance(data, dict):
        raise Refusal(f"This JSON is not a map: it is {shown(data)}. {_MEND}")
    if "rects" in data:
        return watabou.read(data, untitled)
    if "cell_bit" in data or {"cells", "rooms", "settings"} <= data.keys():
        return donjon.read(data, untitled)
    keys = ", ".join(map(shown, list(data)[:6])) or "none"
    raise Refusal(
        "This JSON has neither Watabou's `rects` nor donjon's `cell_bit`, so another tool made it."
        f" Its first keys are: {keys}. {_MEND}"
    )


def _fault(invalid: ValidationError) -> str:
    fault = invalid.errors(include_url=False)[0]
    place = "".join(
        f".{step}" if str(step).isidentifier() else f"[{shown(step)}]" for step in fault["loc"]
    ).lstrip(".")
    if cause := fault.get("ctx", {}).get("error"):
        return f"{place}: {cause}"
    if fault["type"] == "missing":
        return f"{place}: This is missing."
    wanted = "Input should be an object" if fault["type"] == "model_type" else fault["msg"]
    return f"{place}: {shown(fault['input'])} will not do. {wanted}."
