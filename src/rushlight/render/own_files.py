"""Tells the maps and reports that Rushlight wrote, which can be made again, from other files."""

import csv
import os.path
import re
from pathlib import Path

MARK = "Made by Rushlight, which may write over this file."

_OPENING_LENGTH = 100_000  # holds any header, and is under the csv module's limit for a field

# A mark counts only in its own place, as a user's notes may have a map pasted into them.
_MARKED = (
    f"<svg [^>]*><!-- {MARK} -->",
    f"<!doctype html>\n<!-- {MARK} -->\n",
    f"digraph dungeon {{\n  // {MARK}\n",
    f"flowchart TD\n  %% {MARK}\n",
)
# How the files of version 0.1.0 begin, which have no mark.
_UNMARKED = (
    r'<svg [^>]*><title>[^<]*</title><defs><pattern id="rl-floor" ',
    r'<!doctype html>\n<html lang="en">\n<head>\n(<meta .*\n){3}<title>[^<]* · Rushlight</title>\n'
    r"<style>[^<]*</style>\n</head>\n<body>\n<main>\n<header>\n"
    r'<p class="kicker">(Rushlight lab · |[\w ]+ · (For the GM only|The players&#39; map)<)',
    r"digraph dungeon \{\n  graph \[label=.*, labelloc=t\];\n  node \[shape=box\];\n"
    r'  outside \[label="Outside", shape=ellipse\];\n',
    r'flowchart TD\n  outside\(\["Outside"\]\)\n  r1\["\d+#46; ',
)
_FIGURES = "method,party,foes,both,stalemate,rounds,anyone_falls,party_low,party_high"
_LATER = ("fled", "falls: ", "to_hp: ", "to_armour: ", "by_pd: ")


def is_map_or_report(path: Path) -> bool:
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise)
        return False
    try:
        with path.open(encoding="utf-8", errors="replace") as file:
            opening = file.read(_OPENING_LENGTH)
    except OSError:
        return False
    marked = any(re.match(pattern, opening) for pattern in (*_MARKED, *_UNMARKED))
    return marked or _is_lab_header(opening.partition("\n")[0])


def _is_lab_header(line: str) -> bool:
    """The varied keys, the figures, then each combatant's. A column added after is a user's."""
    _, figures, rest = f",{line}".partition(f",{_FIGURES},")
    columns = next(csv.reader([rest]))
    return bool(figures) and all(column.startswith(_LATER) for column in columns)
