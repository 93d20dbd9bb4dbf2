"""The GM's random tables. A table is a page, with a row to each line."""

import re
from typing import NamedTuple

from rushlight.campaign.act import Act
from rushlight.campaign.actions import action
from rushlight.campaign.pages import PageName, page_named
from rushlight.campaign.world import Page
from rushlight.core import limits
from rushlight.core.errors import Refusal

_BULLET = re.compile(r"^[\s|]*(?:[-*+]\s+)?")
_ROLLS = re.compile(r"(\d{1,4})(?:\s*[-–]\s*(\d{1,4}))?(?:\s*[.:)|]\s*|\s+)(\S.*)")
_RULE = re.compile(r"[\s|:]*-[\s|:-]*")
_DICE = re.compile(r"\b\d{0,2}d[1-9]\d{0,2}(?:[+-]\d{1,3})?\b")


class Row(NamedTuple):
    weight: int
    text: str


def rows_of(text: str) -> list[Row]:
    r"""Numbers are rolls if every row has them, and they run on from 1. Headings are no rows.

    >>> [tuple(row) for row in rows_of("# Road\n1-3: Rain\n4. 2 wolves")]
    [(3, 'Rain'), (1, '2 wolves')]
    """
    lines = text.splitlines()
    # What stands over a rule is a heading too, as in a Markdown table.
    kept = (
        _BULLET.sub("", line).rstrip("| \t")
        for line, under in zip(lines, [*lines[1:], ""], strict=False)
        if not (line.startswith("#") or _RULE.fullmatch(line) or _RULE.fullmatch(under))
    )
    plain, numbered, rolled = [Row(1, line) for line in kept if line], [], 0
    for row in plain:
        found = _ROLLS.fullmatch(row.text)
        if not found or not rolled + 1 == int(found[1]) <= (last := int(found[2] or found[1])):
            return plain
        numbered.append(Row(last - rolled, found[3]))
        rolled = last
    return numbered


def drawn_from(act: Act, table: Page) -> str:
    """A row, with any dice in it rolled."""
    if not (rows := rows_of(table.text)):
        raise Refusal(f"{table.name} has no rows. Write one to each line of its text.")
    if (sides := sum(row.weight for row in rows)) > limits.DIE:
        raise Refusal(f"{table.name} would need a d{sides}. Keep it to {limits.DIE:,} rolls.")
    (roll,) = act.throw("The GM", [sides], table.name)
    row = next(row for row in rows if (roll := roll - row.weight) <= 0)
    return _DICE.sub(lambda dice: str(act.roll(dice[0], table.name).total), row.text)


@action("page-roll", "world roll", rolls=True, secret=True)
def roll(act: Act, name: PageName) -> None:
    """Roll on one of your tables."""
    table = page_named(act.campaign, name, "table")
    words = drawn_from(act, table)
    act.confide(f"{table.name}: {words}", words)
