"""A campaign's journal as Markdown: the story of play, day by day."""

import re
from collections.abc import Iterable
from itertools import groupby

from rushlight.campaign.book import Line
from rushlight.campaign.state import Campaign
from rushlight.core.games import GAMES
from rushlight.narration.words import day_words, hour_words

# What starts markup anywhere in a line, bare links too; then what does so only at its start.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$@]|:(?=//)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")


def _text(words: str, joint: str = " ") -> str:
    lines = (line.strip() for line in words.splitlines())
    return joint.join(
        _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line)) for line in lines if line
    )


def _entry(line: Line) -> str:
    mark = "" if line.is_public else "*(GM only)* "
    match line.kind:
        case "heading":
            return f"#### {mark}{_text(line.text)}"
        case "detail":
            return f"- {mark}{_text(line.text)}"
        case "note":
            return f"> {mark}" + _text(line.text, "\\\n> ")
        case "ruling":
            mark += "**Ruling:** "
    return mark + _text(line.text, "\\\n")


def journal_markdown(campaign: Campaign, lines: Iterable[Line]) -> str:
    blocks = [f"# {_text(campaign.name)}", f"A campaign of {GAMES[campaign.game].title}."]
    today = ""
    for minute, moment in groupby(lines, lambda line: line.minute):
        day, hour = day_words(minute), hour_words(minute)
        blocks += [f"### {hour}"] if day == today else [f"## {day}", f"### {hour}"]
        today = day
        for is_list, run in groupby(moment, lambda line: line.kind == "detail"):
            blocks.append(("\n" if is_list else "\n\n").join(map(_entry, run)))
    return "\n\n".join(blocks) + "\n"
