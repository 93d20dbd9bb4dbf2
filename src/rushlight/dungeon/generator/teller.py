"""Deals from the tables so that dungeons seldom repeat each other, and fills in their blanks."""

import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar

from rushlight.dungeon.generator.tables import TABLES

T = TypeVar("T")

_APART = 5  # so many seeds in a row are dealt different cards


class Teller:
    """`told` is text that the reader has seen already. Cards that are in it come last."""

    def __init__(self, rng: Random, seed: int | None = None, told: str = "") -> None:
        self.rng, self._told = rng, told
        self._seed = rng.getrandbits(32) if seed is None else seed
        self.names: dict[str, str] = {}
        self._decks: dict[Sequence[str], Iterator[str]] = {}

    def deck(self, cards: Sequence[T]) -> Iterator[T]:
        """Every card before any comes again: the seed's own hand, and then those after it."""
        hand = max(len(cards) // _APART, 1)
        start = self._seed * hand % max(len(cards), 1)
        cut, stale = [*cards[start:], *cards[:start]], []
        for card in (*self.rng.sample(cut[:hand], len(cut[:hand])), *cut[hand:]):
            if self._told and _longest_run(card) in self._told:
                stale.append(card)
            else:
                yield card
        yield from stale
        while cards:
            yield from self.rng.sample(cards, len(cards))

    def one_of(self, lines: Sequence[str], **names: str) -> str:
        return self.say(next(self._decks.setdefault(lines, self.deck(lines))), **names)

    def line(self, table: str, **names: str) -> str:
        return self.one_of(TABLES.lines[table], **names)

    def say(self, text: str, **names: str) -> str:
        """`{Name}` is `{name}` at the start of a sentence."""
        names = self.names | names
        return text.format_map(names | {capital(k): capital(v) for k, v in names.items()})


def _longest_run(card: object) -> str:
    """Of its words, between any blanks. A card is a text, or a record with some."""
    if isinstance(card, str):
        card = (card,)
    parts = card if isinstance(card, tuple) else vars(card).values()
    texts = (part for part in parts if isinstance(part, str))
    return max((run for text in texts for run in re.split(r"\{\w+\}", text)), key=len)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
