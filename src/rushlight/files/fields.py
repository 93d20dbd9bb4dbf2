"""The pieces that every file's schema is made of. They forgive what people do not mean."""

import datetime
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from rushlight.core import limits
from rushlight.core.errors import Refusal, pick, plain
from rushlight.dice.formulas import Quantity

# A table as TOML gives it, or as it was typed: nothing is known of its values.
Toml = dict[str, Any]

T = TypeVar("T")
U = TypeVar("U")

Place = tuple[str | int, ...]


class Misplaced(Refusal):
    """A refusal that knows its place, below the table that raised it."""

    def __init__(self, message: str, *place: str | int) -> None:
        super().__init__(message)
        self.place: Place = place


@contextmanager
def at(*place: str | int) -> Iterator[None]:
    """Puts whatever is refused inside at this place."""
    try:
        yield
    except Misplaced as fault:
        raise Misplaced(str(fault), *place, *fault.place) from None
    except Refusal as fault:
        raise Misplaced(str(fault), *place) from None


def each_of(key: str, values: Iterable[T], read: Callable[[T], U]) -> tuple[U, ...]:
    """Reads each of a key's values, at its place in the list."""
    done = []
    for n, value in enumerate(values):
        with at(key, n):
            done.append(read(value))
    return tuple(done)


@dataclass(frozen=True)
class Read:
    """In `Annotated`, names the function that turns what was written into the field's value."""

    by: Callable[[object], object]


def one_of(choices: Iterable[str], what: str) -> Read:
    """Reads one of these words, however it is spelt."""
    return Read(lambda value: pick(str(value), choices, what))


def whole_number(value: object, low: int, high: int) -> int:
    """
    >>> whole_number(" 3", 1, 9), whole_number(3.0, 1, 9)
    (3, 3)
    """
    mend = f"Write a whole number from {low:,} to {high:,}."
    text = str(value).strip().replace("−", "-").removesuffix(".0")
    try:
        number = int(text)
    except ValueError:
        raise Refusal(f"{shown(value)} is not a whole number. {mend}") from None
    if not low <= number <= high:
        raise Refusal(f"{shown(number)} is too {'small' if number < low else 'large'}. {mend}")
    return number


def between(low: int, high: int) -> Read:
    return Read(lambda value: whole_number(value, low, high))


def boolean(value: object) -> bool:
    """
    >>> boolean("Yes"), boolean("off"), boolean(1)
    (True, False, True)
    """
    if (word := str(value).lower()) in ("true", "t", "yes", "y", "on", "1", "1.0"):
        return True
    if word in ("false", "f", "no", "n", "off", "0", "0.0"):
        return False
    raise Refusal(f"{shown(value)} is not true or false. Write one of those.")


def shown(value: object) -> str:
    """A value as a message quotes it."""
    bare = isinstance(value, bool | datetime.date | datetime.time)
    text = str(value).lower() if bare else repr(value)
    return text if len(text) <= 40 else f"{text[:37]}..."


def clean_text(value: object, longest: int = limits.TEXT_LENGTH) -> str:
    if not isinstance(value, str):
        raise Refusal(f'{shown(value)} is not text. Put it in "quotes".')
    if len(value) > longest:
        raise Refusal(f"That is too long. Keep it to {longest:,} characters.")
    # A terminal would obey these rather than show them.
    if any(unicodedata.category(char) in ("Cc", "Cs") and not char.isspace() for char in value):
        raise Refusal(f"{shown(value)} holds a control character. Remove it.")
    return unicodedata.normalize("NFC", value).strip()


def clean_name(value: object) -> str:
    name = " ".join(clean_text(value, limits.NAME_LENGTH).split())
    if not plain(name):
        raise Refusal("A name cannot be empty. Write one.")
    return name


def formula_for(quantity: Quantity) -> Read:
    """Reads a formula, or a bare number, and keeps its text."""

    def read(value: object) -> str:
        if isinstance(value, list | dict):
            raise Refusal(f'{shown(value)} is not a formula. Write one in "quotes".')
        quantity.read(formula := " ".join(clean_text(str(value)).split()))
        return formula

    return Read(read)


def as_list(value: object) -> Sequence[object]:
    """One item will do for a list of one: `perks = "tough"`, or `[party]` for `[[party]]`."""
    return value if isinstance(value, list | tuple) else [value]


Name = Annotated[str, Read(clean_name)]
Text = Annotated[str, Read(clean_text)]
Count = Annotated[int, between(1, limits.SIDE)]

# A field with this mark is no key, and is filled in by whoever reads the file.
NO_KEY = "no key"
# A field of this type is no key either. It gets the names of the fields that were given.
Given = Annotated[frozenset[str], "given"]
