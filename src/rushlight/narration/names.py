"""Names, as they turn up in what the GM has written."""

import re
from collections.abc import Iterable


def mentions(names: Iterable[str]) -> re.Pattern[str]:
    """Finds these names in a text, as whole words and the longest first.

    >>> mentions(["Ford", "Ford Mill"]).findall("Ford Mill, by the ford. Ford's Fordham.")
    ['Ford Mill', 'Ford']
    """
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?<!\w)(?:{either or '(?!)'})(?!\w)")


def reworded(text: str, old: str, new: str, others: Iterable[str] = ()) -> str:
    """With a new name for the old, but not within another name or before a capital.

    >>> reworded("The Mill, Old Mill and Mill Lane.", "Mill", "Quern", ["Old Mill"])
    'The Quern, Old Mill and Mill Lane.'
    """

    def called(found: re.Match[str]) -> str:
        runs_on = (
            text[found.end() : found.end() + 1] == " " and text[found.end() + 1 :][:1].isupper()
        )
        return new if found[0] == old and not runs_on else found[0]

    return mentions([old, *others]).sub(called, text) if old in text else text
