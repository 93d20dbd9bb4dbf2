"""Refusals: the errors that a user can mend."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar

WordT = TypeVar("WordT", bound=str)

# "Orc 1 1" is not "Orc 11".
_BETWEEN_DIGITS = re.compile(r"(?<=\d)[\s_-]+(?=\d)")


class Refusal(ValueError):
    """Bad input. The message names the cause and, where there is one, the mend."""


class Allowable(Refusal):
    """It breaks the rules, but the GM may allow it."""

    def __init__(self, breach: str) -> None:
        super().__init__(f"{breach} The GM may allow it all the same.")


class TooLarge(Refusal):
    """Good input that asks for more work than a stated budget allows."""


@lru_cache(maxsize=4096)  # a delve asks after the same few words at every step
def plain(word: str) -> str:
    """A word without the differences that people do not mean.

    >>> plain("Long Sword") == plain("longsword"), plain("Armor") == plain("armour")
    (True, True)
    """
    word = _BETWEEN_DIGITS.sub("/", unicodedata.normalize("NFKC", word))
    letters = "".join(word.casefold().replace("-", " ").replace("_", " ").split())
    return letters.replace("armor", "armour").replace("defense", "defence")


def suggest(word: str, known: Iterable[str]) -> str:
    """The mend for an unknown word: the nearest known one, or else the list."""
    choices = {plain(choice): choice for choice in known}
    if near := get_close_matches(plain(word), choices, n=1):
        return f"Did you mean {choices[near[0]]!r}?"
    listed = list(choices.values())
    more = ", ..." if len(listed) > 24 else "."
    return f"Choose from: {', '.join(listed[:24])}{more}" if listed else "There are none."


def pick(word: str, known: Iterable[WordT], what: str) -> WordT:
    """The known word that `word` spells, however it was typed.

    >>> pick("CHAINMAIL", ["leather", "chain mail"], "armour")
    'chain mail'
    """
    choices = list(known)
    for choice in choices:
        if choice == word:
            return choice
    for choice in choices:
        if plain(choice) == plain(word):
            return choice
    raise Refusal(f"Unknown {what} {word!r}. {suggest(word, choices)}")


def completed(word: str, known: Iterable[WordT], what: str) -> WordT:
    """The known word that was typed, or the only one that starts that way."""
    choices = list(dict.fromkeys(known))
    exact = [choice for choice in choices if plain(choice) == plain(word)]
    begun = exact or [choice for choice in choices if plain(choice).startswith(plain(word))]
    if len(begun) == 1:
        return begun[0]
    if begun:
        raise Refusal(f"Which {what}? {', '.join(begun)}.")
    raise Refusal(f"Unknown {what} {word!r}. {suggest(word, choices)}")
