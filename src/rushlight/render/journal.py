"""A campaign's journal as Markdown: the story of play, day by day."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from rushlight.campaign.book import Line
from rushlight.campaign.evenings import evenings_of
from rushlight.campaign.state import Campaign
from rushlight.core.games import GAMES
from rushlight.narration.words import day_words, hour_words

# What starts markup anywhere in a line, bare links too; then what does so only at its start.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$@]|:(?=//)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")


def escaped(words: str, joint: str = " ") -> str:
    lines = (line.strip() for line in words.splitlines())
    return joint.join(
        _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line)) for line in lines if line
    )


def _mark(line: Line) -> str:
    return "" if line.is_public else "*(GM only)* "


def _entry(line: Line) -> str:
    mark = _mark(line)
    match line.kind:
        case "heading":
            return f"#### {mark}{escaped(line.text)}"
        case "detail":
            return f"- {mark}{escaped(line.text)}"
        case "note":
            return f"> {mark}" + escaped(line.text, "\\\n> ")
        case "ruling":
            mark += "**Ruling:** "
    return mark + escaped(line.text, "\\\n")


def journal_markdown(campaign: Campaign, lines: Iterable[Line]) -> str:
    blocks = [f"# {escaped(campaign.name)}", f"A campaign of {GAMES[campaign.game].title}."]
    evenings = evenings_of(lines)
    for evening in evenings:
        if evenings[1:]:
            recap = (f"- {_mark(line)}{escaped(line.text)}" for line in evening.recap)
            blocks += filter(None, [f"# Evening {evening.number}", "\n".join(recap)])
        blocks += _days(evening.lines)
    return "\n\n".join(blocks) + "\n"


def _days(lines: Iterable[Line]) -> Iterator[str]:
    today = ""
    for minute, moment in groupby(lines, lambda line: line.minute):
        day, hour = day_words(minute), hour_words(minute)
        yield from [f"### {hour}"] if day == today else [f"## {day}", f"### {hour}"]
        today = day
        for is_list, run in groupby(moment, lambda line: line.kind == "detail"):
            yield ("\n" if is_list else "\n\n").join(map(_entry, run))
