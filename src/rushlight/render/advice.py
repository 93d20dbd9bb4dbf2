"""Advice in words."""

from rushlight.narration.words import Grid, Line
from rushlight.solver.result import PlayAdvice


def advice_words(advice: PlayAdvice) -> list[Line | Grid]:
    return advice.words()
