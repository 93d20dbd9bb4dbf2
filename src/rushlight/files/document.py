"""A TOML file, and refusals that point into it."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge, plain
from rushlight.core.frozen import replace
from rushlight.files.fields import Misplaced, Place, Toml, shown
from rushlight.files.saving import SQLITE_HEADER

if TYPE_CHECKING:
    from rushlight.files.rulebooks import Rulebook


def read_text(path: str | PathLike[str], limit: int = limits.FILE_BYTES) -> str:
    try:
        with Path(path).open(encoding="utf-8-sig") as file:
            text = file.read(limit + 1)
    except UnicodeDecodeError as error:
        if error.object.startswith(SQLITE_HEADER):
            raise Refusal(
                f"{path}: This looks like a campaign file. Name one of those with --campaign."
            ) from None
        raise Refusal(f"{path}: This is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}. Check the name and the folder.") from None
    if len(text) > limit:
        raise TooLarge(f"{path}: This is too large. The limit is {limit:,} characters.")
    return text


def toml_in(text: str) -> Toml:
    """Raises `ValueError` for what is not TOML, and for what no message could quote."""
    try:
        data = tomllib.loads(text)
        repr(data)
    except tomllib.TOMLDecodeError:
        raise
    except (ValueError, RecursionError):
        raise Refusal("a number is too long, or the nesting is too deep") from None
    return data


@dataclass(frozen=True)
class Document:
    source: str  # what messages call it
    data: Toml
    text: str = ""
    of_characters: bool = False  # a party that was made from a character file
    whole_cast: bool = True  # whether its orders can name only those who are in it
    folder: Path | None = None  # of a file on disk, where its rulebook is looked for
    beneath: "Rulebook | None" = None  # of the campaign that it is read in

    @classmethod
    def read(cls, path: str | PathLike[str], source: str = "") -> "Document":
        return replace(cls.parse(read_text(path), source or str(path)), folder=Path(path).parent)

    @classmethod
    def parse(cls, text: str, source: str) -> "Document":
        try:
            return cls(source, toml_in(text), text)
        except ValueError as error:
            raise Refusal(f"{source}: {_not_toml(text, error)}") from None

    def get(self, key: str, default: object = None) -> Any:
        return _child(self.data, key, default)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Turns what is wrong with the data into one message: the file, the place, the mend."""
        try:
            yield
        except Misplaced as fault:
            raise self._refusal(fault.place, str(fault)) from None

    def _refusal(self, place: Place, message: str) -> Refusal:
        line = self._line(place)
        where = [self.source, *([f"line {line}"] if line else []), *self._words(place)]
        return Refusal(f"{', '.join(where)}: {message}")

    def _words(self, place: Place) -> list[str]:
        words: list[str] = []
        node: object = self.data
        for step in place:
            listed, node = isinstance(node, list), _child(node, step)
            if isinstance(step, str):
                words.append(step if step.isprintable() else repr(step))
            elif isinstance(node, dict) and listed:
                name = _child(node, "name") or _child(node, "id")
                words[-1] += f" {step + 1}" + (f" ({shown(name)})" if name else "")
        return words

    def _line(self, place: Place) -> int | None:
        """The line of the place, or of the nearest table around it. `tomllib` keeps no lines."""
        wanted = tuple(plain(step) if isinstance(step, str) else step for step in place)
        found, depth = None, 0
        for number, here in _places(self.text):
            if len(here) > depth and here == wanted[: len(here)]:
                found, depth = number, len(here)
        return found


def steps_in(key: str) -> list[str]:
    """
    >>> steps_in('weapons."St. Olaf".dp'), steps_in("weapons.long sword.dp")
    (['weapons', 'St. Olaf', 'dp'], ['weapons', 'long sword', 'dp'])
    """
    found = re.findall(r"""\s*(?:"([^"]*)"|'([^']*)'(?=\s*(?:\.|$))|([^.]+))\s*""", key)
    return ["".join(step).strip() for step in found] or [key]


def _not_toml(text: str, error: Exception) -> str:
    line = re.search(r"at line (\d+)", str(error))
    # Quoted as Python would, which makes a no-break space or a stray tab visible.
    quoted = f" The line is {shown(text.split(chr(10))[int(line[1]) - 1])}." if line else ""
    mend = 'Write one `key = value` to a line, with plain spaces, and text in "straight quotes".'
    return f"This is not valid TOML: {error}.{quoted} {mend}"


def _places(text: str) -> Iterator[tuple[int, Place]]:
    """The place that each heading and each key stands for, by line number."""
    table: Place = ()
    latest: dict[Place, int] = {}
    for number, line in enumerate(text.split("\n"), start=1):
        if heading := re.match(r"\s*(\[\[?)(\w[^][=,]*)\]", line):
            *parents, last = map(plain, steps_in(heading[2]))
            table = ()
            for parent in parents:
                table = (*table, parent)
                table = (*table, latest[table]) if table in latest else table
            table = (*table, last)
            if heading[1] == "[[":
                latest[table] = latest.get(table, -1) + 1
                table = (*table, latest[table])
            yield number, table
        elif key := re.match(r"""\s*["']?([\w-][\w -]*)["']?\s?=""", line):
            yield number, (*table, plain(key[1]))


def _child(node: object, step: str | int, default: object = None) -> Any:
    if isinstance(step, int):
        return node[step] if isinstance(node, list) and step < len(node) else node
    if not isinstance(node, dict):
        return default
    return next((value for key, value in node.items() if plain(key) == plain(step)), default)
