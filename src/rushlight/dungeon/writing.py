"""Writes a dungeon file, or changes one and keeps its comments."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, Table

from rushlight.core.errors import Refusal, plain
from rushlight.dungeon.model import Dungeon, Passage
from rushlight.dungeon.reading import dungeon_in
from rushlight.files.document import Document, toml_in
from rushlight.files.fields import Toml
from rushlight.files.records import data_of
from rushlight.files.writing import inline, table, to_toml, with_tables

# Strings are matched too, so that a # inside one starts no comment.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|(#[^\r\n]*)''', re.DOTALL
)
# With the comments just above it.
_HEADING = re.compile(r"(^(?:[ \t]*#.*\n)*[ \t]*\[\[?(\w+))", re.MULTILINE)


_NAME_LINE = re.compile(r"""(?im)^([ \t]*name[ \t]*=[ \t]*)("(?:[^"\\\n]|\\.)+"|'[^'\n]+')""")


def dungeon_toml(dungeon: Dungeon) -> str:
    return to_toml(_data(dungeon))


def standing_alone(text: str, dungeon: Dungeon) -> str:
    """The dungeon's text with all that it has borrowed, and so with no need of a rulebook."""
    top = _top_of(text)
    text = re.sub(r"(?im)^(?=[ \t]*rulebook[ \t]*=)", "# ", top) + text[len(top) :]
    return with_tables(text, dict(dungeon.borrowed), "What this dungeon needs of its library.")


def _top_of(text: str) -> str:
    return re.split(r"(?m)^\s*\[", text, maxsplit=1)[0]


def _data(dungeon: Dungeon) -> Toml:
    data: Toml = data_of(dungeon, defaults=False)
    data.pop("borrowed", None)
    data |= data.pop("tables", {})
    for room in data.get("rooms", ()):
        for resident in room.get("residents", ()):
            resident.update(resident.pop("entry"))
    return data | ({"passages": list(map(_entry, dungeon.passages))} if dungeon.passages else {})


def _entry(passage: Passage) -> Toml:
    return {key.rstrip("_"): value for key, value in data_of(passage, defaults=False).items()}


def _as_typed(key: str, keys: Iterable[str]) -> str:
    return next((typed for typed in keys if plain(typed) == plain(key)), key)


def _line_ends_of(document: Document, text: str) -> str:
    return re.sub(r"\r?\n", "\r\n", text) if "\r\n" in document.text else text


def with_name(text: str, name: str) -> str:
    """The file's text under another name, if it gives itself one. It need not be sound."""
    top = _top_of(text)
    typed = tomlkit.string(name).as_string()
    return _NAME_LINE.sub(lambda line: line[1] + typed, top, count=1) + text[len(top) :]


def with_passages(document: Document, added: Sequence[Passage]) -> str:
    """The file's text with more passages. Its comments and order stay as they are."""
    if not added:
        return document.text
    parsed = tomlkit.parse(document.text)
    key = _as_typed("passages", parsed)
    if isinstance(listed := parsed.get(key), Array):
        listed.extend(inline(_entry(passage)) for passage in added)
        return _line_ends_of(document, tomlkit.dumps(parsed))
    if listed is not None and not isinstance(listed, AoT):
        raise Refusal(
            f"{document.source}: Write [[{key}]], with two brackets, so that more can follow."
        )
    more = to_toml({key: list(map(_entry, added))})
    why = "# Added so that every room can be reached, and each important one in three ways."
    return _line_ends_of(document, f"{document.text.rstrip()}\n\n{why}\n{more}")


def rewritten(document: Document, dungeon: Dungeon) -> str:
    """The file's text, changed to hold this dungeon. A comment that loses its place goes last."""
    parsed, old, new = _editable(document), _data(dungeon_in(document)), _data(dungeon)
    fresh = {
        key: value
        for key, value in new.items()
        if isinstance(value, dict | list) and document.get(key) is None and value != old.get(key)
    }
    _merge(parsed, old, {key: value for key, value in new.items() if key not in fresh})
    text = f"{tomlkit.dumps(parsed).rstrip()}\n" + (f"\n{to_toml(fresh)}" if fresh else "")
    if not _holds(text, document, new):
        text = to_toml(new)
    if lost := list((_comments(document.text) - _comments(text)).elements()):
        text += "\n".join(["", "# Comments from parts that were rewritten:", *lost, ""])
    return _line_ends_of(document, text)


def _editable(document: Document) -> tomlkit.TOMLDocument:
    """tomlkit gathers rooms that alternate with passages, and would leave their comments behind."""
    parsed = tomlkit.parse(document.text)
    if tomlkit.dumps(parsed) == document.text:
        return parsed
    top, *parts = _HEADING.split(f"{document.text.rstrip()}\n")
    gathered: dict[str, str] = {}
    for heading, key, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        gathered[key] = gathered.get(key, "") + heading + body
    text = top + "".join(gathered.values())
    same = _holds(text, document, _data(dungeon_in(document)))
    return tomlkit.parse(text) if same else parsed


def _holds(text: str, was: Document, data: Toml) -> bool:
    """TOML has layouts, such as dotted keys, that an edit in place can upset."""
    try:
        return _data(dungeon_in(replace(was, data=toml_in(text), text=text))) == data
    except ValueError:
        return False


def _comments(text: str) -> Counter[str]:
    return Counter(found.rstrip() for found in _STRING_OR_COMMENT.findall(text) if found)


def _merge(node: Any, old: Mapping[str, object], new: Mapping[str, object]) -> None:
    # Comments that end a table are about the next one, so new keys go above them.
    body, after = node.value.body if isinstance(node, Table) else [], []
    while body and body[-1][0] is None:
        after.append(body.pop())
    for key in old.keys() - new.keys():
        node.pop(_as_typed(key, node), None)
    for key, value in new.items():
        typed = _as_typed(key, node)
        if value != old.get(key) and not _merged(node.get(typed), old.get(key), value):
            node[typed] = inline(value)
    body.extend(reversed(after))


def _merged(node: object, old: Any, new: Any) -> bool:
    """Changes a table or a list in place. False for what can only be replaced."""
    if isinstance(node, Mapping) and isinstance(new, Mapping):
        _merge(node, old or {}, new)
        return True
    if not (isinstance(node, AoT | Array) and old and len(node) == len(old) <= len(new)):
        return False
    written = table if isinstance(node, AoT) else inline
    for n, (was, now) in enumerate(zip(old, new, strict=False)):
        if was != now and not _merged(node[n], was, now):
            node[n] = written(now)
    for more in new[len(old) :]:
        node.append(written(more))
    return True
