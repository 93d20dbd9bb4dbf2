"""What someone has filled in, on a page or at the command line, as text that is still unread."""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeVar

from rushlight.core import limits
from rushlight.core.errors import Refusal
from rushlight.dice.cups import Cup, RealCup, SeededCup
from rushlight.dice.typed import faces_in
from rushlight.files.fields import clean_text, whole_number

T = TypeVar("T")

Typed = str | int | list[str] | tuple[str, ...] | Mapping[str, str | None] | None


class Upload(NamedTuple):
    name: str
    text: str


class Form:
    def __init__(
        self, pairs: Iterable[tuple[str, str]], uploads: dict[str, tuple[str, bytes]] | None = None
    ) -> None:
        self.pairs, self._uploads = list(pairs), uploads or {}

    @classmethod
    def of(cls, **fields: "Typed") -> "Form":
        """What a browser would have sent for these values."""
        pairs: list[tuple[str, str]] = []
        for name, value in fields.items():
            if isinstance(value, Mapping):
                pairs += [(f"{name}:{key}", each) for key, each in value.items() if each]
            elif isinstance(value, list | tuple):
                pairs += [(name, each) for each in value]
            elif value is not None and value is not False:
                pairs.append((name, str(value)))
        return cls(pairs)

    def texts(self, name: str) -> list[str]:
        """Every value of a field that is not blank."""
        values = (value for key, value in self.pairs if key == name)
        return [
            text for value in values if (text := self.labelled(name, lambda v=value: clean_text(v)))
        ]

    def text(self, name: str, default: str = "") -> str:
        """The last value, so that a button's overrides a hidden field's."""
        return next(reversed(self.texts(name)), default)

    def long_text(self, name: str) -> str:
        """A whole file's worth, as typed."""
        text = dict(self.pairs).get(name, "").replace("\r\n", "\n")
        if len(text) > limits.FILE_BYTES:
            raise Refusal(f"That is too long. The limit is {limits.FILE_BYTES:,} characters.")
        return text

    def flag(self, name: str) -> bool:
        return self.text(name) not in ("", "0", "no")

    def number(self, name: str, low: int = 0, high: int = limits.HP) -> int:
        return self.labelled(name, lambda: whole_number(self.text(name), low, high))

    def maybe_number(self, name: str, low: int = 0, high: int = limits.HP) -> int | None:
        return self.number(name, low, high) if self.text(name) else None

    def each(self, prefix: str) -> dict[str, str]:
        """The fields named `prefix:KEY` that are not blank, by key."""
        names = dict.fromkeys(key for key, _ in self.pairs if key.startswith(f"{prefix}:"))
        return {name.partition(":")[2]: text for name in names if (text := self.text(name))}

    def upload_bytes(self, name: str) -> bytes:
        filename, content = self._uploads.get(name, ("", b""))
        if not filename:
            raise Refusal("Choose a file first.")
        return content

    def upload(self, name: str) -> Upload:
        content, filename = self.upload_bytes(name), self._uploads[name][0]
        try:
            return Upload(
                clean_text(filename, 255), content.decode("utf-8-sig").replace("\r\n", "\n")
            )
        except UnicodeDecodeError:
            raise Refusal(f"{filename}: This is not UTF-8 text. Save it as UTF-8.") from None

    def cup(self, seed: int | None = None) -> Cup:
        """Real dice, if any were typed into `faces`."""
        return RealCup(faces_in(self.text("faces"))) if self.text("faces") else SeededCup(seed)

    def digest(self) -> str:
        sent = [self.pairs, [(name, content.hex()) for name, content in self._uploads.values()]]
        return hashlib.sha256(json.dumps(sent).encode()).hexdigest()[:24]

    def labelled(self, name: str, read: Callable[..., T]) -> T:
        """A refusal from `read` is made to name the field."""
        try:
            return read()
        except Refusal as fault:
            raise Refusal(
                f"{name.rpartition(':')[2].replace('_', ' ').capitalize()}: {fault}"
            ) from None
