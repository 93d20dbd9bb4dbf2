"""The journal falls into evenings, and each has a recap."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.parameters import Arg
from rushlight.core.errors import Refusal

if TYPE_CHECKING:
    from rushlight.campaign.book import Line

BREAK = 6 * 60 * 60  # real seconds with nothing told to the players, which end an evening


@dataclass(frozen=True)
class Evening:
    number: int
    lines: tuple["Line", ...]

    @property
    def recap(self) -> list["Line"]:
        """The GM's latest words on it, and then its news."""
        own = [line for line in self.lines if line.topic == "recap"]
        return [*own[-1:], *(line for line in self.lines if line.topic == "news")]


def evenings_of(lines: Iterable["Line"]) -> list[Evening]:
    """Of a whole journal, or of all its lines of note."""
    runs: list[list[Line]] = [[]]
    for line in lines:
        if line.topic == "evening":
            runs.append([])
        else:
            runs[-1].append(line)
    return [Evening(number, tuple(run)) for number, run in enumerate(runs, 1)]


def sifted(
    lines: Sequence["Line"], *, brief: bool = False, find: str = "", evening: int | None = None
) -> list["Line"]:
    if evening:
        lines = next((e.lines for e in evenings_of(lines) if e.number == evening), ())
    return [
        line
        for line in lines
        if not (brief and line.kind == "detail") and find.casefold() in line.text.casefold()
    ]


@action("evening-begin", "evening begin")
def begin(act: Act) -> None:
    """Begin a new evening in the journal. One begins by itself after six hours with no play."""
    act.tell("A new evening begins.", "heading", topic="evening")


@action("evening-recap", "evening recap", secret=True)
def recap(act: Act, text: Annotated[str, Arg("TEXT", "The story so far.", words=True)]) -> None:
    """Sum up this evening in your own words."""
    if not text:
        raise Refusal("The recap is empty. Write something.")
    act.tell(text, "note", topic="recap")
