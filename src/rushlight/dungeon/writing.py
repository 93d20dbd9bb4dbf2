"""Writes a dungeon file, or changes one and keeps its comments."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, Table

from rushlight.core.errors import Refusal, plain
from rushlight.core.frozen import replace
from rushlight.core.pairing import paired_in_order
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
# One at the top, with the comments just above it.
_HEADING = re.compile(
    r"^(?:[ \t]*#.*\n)*[ \t]*\[\[?[ \t]*"
    r"(?!(?:rooms|passages|factions|figures|goal|stages)\.)([a-z]\w*)[ \t]*[].]",
    re.MULTILINE | re.IGNORECASE,
)


_NAME_LINE = re.compile(r"""(?im)^([ \t]*name[ \t]*=[ \t]*)("(?:[^"\\\n]|\\.)+"|'[^'\n]+')""")


def dungeon_toml(dungeon: Dungeon) -> str:
    return to_toml(written(dungeon))


def standing_alone(text: str, dungeon: Dungeon) -> str:
    """The dungeon's text with all that it has borrowed, and so with no need of a rulebook."""
    top = _top_of(text)
    text = re.sub(r"(?im)^(?=[ \t]*rulebook[ \t]*=)", "# ", top) + text[len(top) :]
    return with_tables(text, dict(dungeon.borrowed), "What this dungeon needs of its library.")


def _top_of(text: str) -> str:
    return re.split(r"(?m)^\s*\[", text, maxsplit=1)[0]


def written(dungeon: Dungeon) -> Toml:
    """As its file has it."""
    data: Toml = data_of(dungeon, defaults=False)
    data.pop("borrowed", None)
    data |= data.pop("tables", {})
    for home in (*data.get("rooms", ()), *data.get("stages", ())):
        for resident in home.get("residents", ()):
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


def rewritten(document: Document, dungeon: Dungeon, was: Dungeon | None = None) -> str:
    """The file's text, changed to hold this dungeon. A comment that loses its place goes last.

    `was` is the dungeon that it holds now, if the caller has read it already.
    """
    old, new = written(was or dungeon_in(document)), written(dungeon)
    if old == new:
        return document.text
    text = _by_parts(document.text.replace("\r\n", "\n"), old, new)
    if not _holds(text, document, new):
        text = to_toml(new)
    if lost := list((_comments(document.text) - _comments(text)).elements()):
        text += "\n".join(["", "# Comments from parts that were rewritten:", *lost, ""])
    return _line_ends_of(document, text)


@dataclass
class _Part:
    """A heading at the top, with the comments above it and all that belongs under it."""

    key: str
    text: str

    def change(self, old: Toml, new: Toml) -> None:
        node: Any = (parsed := tomlkit.parse(self.text))
        if self.key:
            (node,) = parsed.values()
            node = node[0] if isinstance(node, AoT) else node
        _merge(node, old, new)
        self.text = tomlkit.dumps(parsed)


def _parts(text: str) -> list[_Part]:
    """The first has no key, and is what stands above every heading."""
    masked = _STRING_OR_COMMENT.sub(lambda m: m[1] or "_" * len(m[0]), text)
    headings = list(_HEADING.finditer(masked))
    starts = [0, *(heading.start() for heading in headings)]
    keys = ["", *(heading[1] for heading in headings)]
    return list(map(_Part, keys, (text[a:b] for a, b in pairwise([*starts, len(text)]))))


def _by_parts(text: str, old: Toml, new: Toml) -> str:
    """Only the parts that change are parsed, which is quick and leaves the rest as it was typed."""
    parts = _parts(f"{text.rstrip()}\n")
    at_the_top = set(map(plain, toml_in(parts[0].text)))
    for key in (key for key in {**old, **new} if old.get(key) != new.get(key)):
        own = [part for part in parts if plain(part.key) == key]
        if key in at_the_top or not isinstance(new.get(key, old.get(key)), dict | list):
            parts[0].change(*({key: each[key]} if key in each else {} for each in (old, new)))
            continue
        listed = isinstance(new.get(key, old.get(key)), list)
        was, now = (each.get(key, []) if listed else [each.get(key, {})] for each in (old, new))
        pairs = paired_in_order(was[: len(own)], now)
        for n, part in enumerate(own):
            if n not in pairs:
                part.text = ""
            elif was[n] != now[pairs[n]]:
                part.change(was[n], now[pairs[n]])
        if added := [each for n, each in enumerate(now) if n not in pairs.values()]:
            last = own[-1] if own else parts[-1]
            gap = "" if last is parts[-1] else "\n"
            more = to_toml({last.key if own else key: added if listed else added[0]})
            last.text = f"{last.text.rstrip()}\n\n{more}{gap}"
    return "".join(part.text for part in parts)


def _holds(text: str, was: Document, data: Toml) -> bool:
    """TOML has layouts, such as dotted keys, that an edit in place can upset."""
    try:
        return written(dungeon_in(replace(was, data=toml_in(text), text=text))) == data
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
    if not (isinstance(node, AoT | Array) and old and new and len(node) == len(old)):
        return False
    write, pairs = table if isinstance(node, AoT) else inline, paired_in_order(old, new)
    if list(pairs.values()) != list(range(len(pairs))):
        return False
    for n in reversed(range(len(old))):
        if n not in pairs:
            del node[n]
        elif old[n] != new[pairs[n]] and not _merged(node[n], old[n], new[pairs[n]]):
            node[n] = write(new[pairs[n]])
    for more in new[len(pairs) :]:
        node.append(write(more))
    return True
