"""Small pieces of wording that every report shares."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeVar

from rushlight.core.sides import Ending, kind_of

NoteT = TypeVar("NoteT", bound=str)
Tone = Literal["plain", "heading", "total", "hurt", "aside"]


@dataclass(frozen=True)
class Line:
    """Plain text, never markup. Whoever shows it decides what the tone looks like."""

    text: str
    tone: Tone = "plain"


@dataclass(frozen=True)
class Grid:
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    title: str = ""


def percent(chance: float | Fraction) -> str:
    """Only the impossible is 0%, and only the certain 100%.

    >>> [percent(p) for p in (0, 1e-9, 0.2104, 1 - 1e-9, 1)]
    ['0%', '<0.1%', '21.0%', '>99.9%', '100%']
    """
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    if chance < 0.001:
        return "<0.1%"
    return ">99.9%" if chance > 0.999 else f"{float(chance):.1%}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], joint: str = "and") -> str:
    """
    >>> listed(["Aino", "Bo", "Cai"])
    'Aino, Bo and Cai'
    """
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def that_hold(notes: Mapping[NoteT, object]) -> list[NoteT]:
    """
    >>> that_hold({"hidden": True, "noisy": False})
    ['hidden']
    """
    return [note for note, holds in notes.items() if holds]


def verb(side: str, singular: str, plural: str) -> str:
    return f"The party {singular}" if side == "party" else f"The foes {plural}"


def ending_line(ending: Ending | None, rounds: int) -> Line:
    after = f"after {counted(rounds, 'round')}"
    match ending:
        case None | Ending("unfinished"):
            text = f"The fight is unfinished {after}."
        case Ending("stalemate"):
            text = f"Stalemate {after}: fought like this, the fight can never end."
        case Ending("both"):
            text = f"Both sides have fallen {after}."
        case Ending("fled", None):
            text = f"Both sides have fled {after}."
        case Ending("fled" | "surrendered" as how, side):
            text = f"{verb(str(side), 'has', 'have')} {how} {after}."
        case Ending("party" | "foes" as winner):
            text = f"{verb(winner, 'wins', 'win')} {after}."
    return Line(text, "heading")


def duration_words(minutes: int) -> str:
    """
    >>> duration_words(1501), duration_words(0)
    ('1 day, 1 hour and 1 minute', 'no time')
    """
    hours, minutes = divmod(minutes, 60)
    parts = zip((*divmod(hours, 24), minutes), ("day", "hour", "minute"), strict=True)
    return listed([counted(number, unit) for number, unit in parts if number]) or "no time"


def time_words(minute: int) -> str:
    """
    >>> time_words(480)
    'Day 1, 08:00'
    """
    return f"{day_words(minute)}, {hour_words(minute)}"


def day_words(minute: int) -> str:
    return f"Day {minute // (24 * 60) + 1}"


def hour_words(minute: int) -> str:
    return f"{minute // 60 % 24:02}:{minute % 60:02}"


def fraction_words(number: Fraction) -> str:
    """A decimal, rounded down so that no point looks due early, and never down to nothing.

    >>> [fraction_words(Fraction(n)) for n in ("29/5", "3", "10999/1000", "1/370", "0")]
    ['5.8', '3', '10.99', '0.0027', '0']
    """
    places = 2
    while 0 < number * 10**places < 10:
        places += 1
    whole, part = divmod(int(number * 10**places), 10**places)
    return f"{whole}.{part:0{places}}".rstrip("0").rstrip(".")


def aside(text: str) -> str:
    """
    >>> "Hurt" + aside("a fall"), "Hurt" + aside("")
    ('Hurt (a fall)', 'Hurt')
    """
    return f" ({text})" if text else ""


def crowd_words(names: Iterable[str]) -> str:
    kinds = Counter(map(kind_of, names))
    return listed([f"{kind} ×{n}" if n > 1 else kind for kind, n in kinds.items()])


def the(name: str) -> str:
    """
    >>> the("silver tongue"), the("A ring"), the("30 arrows")
    ('the silver tongue', 'a ring', '30 arrows')
    """
    first, space, rest = name.partition(" ")
    if first.lower() in ("a", "an", "the", "some") or first.isdecimal():
        return first.lower() + space + rest
    return f"the {name}"
