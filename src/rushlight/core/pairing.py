"""Finds which things of an edited list are those of the list before."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

T = TypeVar("T")


def paired(
    old: Sequence[T], new: Sequence[T], *likenesses: Callable[[T], Hashable]
) -> dict[int, int]:
    """Old places to new ones, by the first likeness that two share. None is no likeness.

    >>> paired(["ax", "by", "c"], ["bz", "ax"], str, lambda word: word[0])
    {0: 1, 1: 0}
    """
    pairs: dict[int, int] = {}
    for likeness in likenesses:
        free, taken = defaultdict[Hashable, deque[int]](deque), set(pairs.values())
        for n in (n for n in range(len(new)) if n not in taken):
            free[likeness(new[n])].append(n)
        for n in (n for n in range(len(old)) if n not in pairs):
            if (mark := likeness(old[n])) is not None and free[mark]:
                pairs[n] = free[mark].popleft()
    return dict(sorted(pairs.items()))


def paired_in_order(old: Sequence[T], new: Sequence[T]) -> dict[int, int]:
    """Those that are the same, and then the rest in turn, as having been changed."""
    return paired(old, new, repr, lambda _: True)
