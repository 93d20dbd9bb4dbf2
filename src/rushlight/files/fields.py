"""The pieces that every file's schema is made of. They forgive what people do not mean."""

import datetime
import unicodedata
from collections.abc import Iterable
from typing import Annotated, Any, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, model_validator

from rushlight.core import limits
from rushlight.core.errors import Refusal, pick, plain, suggest

Place = tuple[str | int, ...]


class Misplaced(Refusal):
    """A refusal that knows its place, below the table that raised it."""

    def __init__(self, message: str, *place: str | int) -> None:
        super().__init__(message)
        self.place: Place = place


class Table(BaseModel):
    """A TOML table, whose keys may be spelt in any case and with `armor` for `armour`."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        spellings = {plain(key): key for key in keys}
        known = {}
        for typed, value in data.items():
            if (key := spellings.get(plain(typed))) is None:
                raise Misplaced(f"Unknown key {typed!r}. {cls.mend_for(typed, keys)}", typed)
            if key in known:
                raise Misplaced(f"{key!r} is given twice. Remove one.", typed)
            known[key] = value
        return known

    @classmethod
    def mend_for(cls, typed: str, keys: list[str]) -> str:
        return suggest(typed, keys)


def one_of(choices: Any, what: str) -> BeforeValidator:
    """Reads a word from a `Literal` or a collection, however it is spelt."""
    known: Iterable[str] = get_args(choices) or choices
    return BeforeValidator(lambda value: pick(str(value), known, what))


def whole_number(value: Any, low: int, high: int) -> int:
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


def between(low: int, high: int) -> BeforeValidator:
    return BeforeValidator(lambda value: whole_number(value, low, high))


def shown(value: Any) -> str:
    """A value as a message quotes it."""
    bare = isinstance(value, bool | datetime.date | datetime.time)
    text = str(value).lower() if bare else repr(value)
    return text if len(text) <= 40 else f"{text[:37]}..."


def clean_text(value: Any, longest: int = limits.TEXT_LENGTH) -> str:
    if not isinstance(value, str):
        raise Refusal(f'{shown(value)} is not text. Put it in "quotes".')
    if len(value) > longest:
        raise Refusal(f"That is too long. Keep it to {longest:,} characters.")
    # A terminal would obey these rather than show them.
    if any(unicodedata.category(char) in ("Cc", "Cs") and not char.isspace() for char in value):
        raise Refusal(f"{shown(value)} holds a control character. Remove it.")
    return unicodedata.normalize("NFC", value).strip()


def clean_name(value: Any) -> str:
    name = " ".join(clean_text(value, limits.NAME_LENGTH).split())
    if not plain(name):
        raise Refusal("A name cannot be empty. Write one.")
    return name


def _listed(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


Name = Annotated[str, BeforeValidator(clean_name)]
Text = Annotated[str, BeforeValidator(clean_text)]
Count = Annotated[int, between(1, limits.SIDE)]

# One item will do for a list of one: `perks = "tough"`, or `[party]` for `[[party]]`.
LISTED = BeforeValidator(_listed)
