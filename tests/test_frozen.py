import dataclasses
import pickle
from dataclasses import dataclass
from functools import cached_property

import pytest

from rushlight.core.frozen import Remembers, derived, pickled, remembered, replace


@dataclass(frozen=True)
class Span:
    start: int
    end: int = 9

    def __post_init__(self):
        object.__setattr__(self, "end", max(self.start, self.end))

    @cached_property
    def length(self):
        return self.end - self.start


@pytest.mark.parametrize("changes", [{}, {"start": 2}, {"start": 12}, {"start": 1, "end": 3}])
@pytest.mark.parametrize("cached", [False, True])
def test_it_agrees_with_the_standard_library(changes, cached):
    old = Span(0)
    if cached:
        assert old.length == 9
    ours, theirs = replace(old, **changes), dataclasses.replace(old, **changes)
    assert (ours, hash(ours), ours.length) == (theirs, hash(theirs), theirs.length)
    assert old == Span(0)


def test_a_misspelt_field_is_an_error():
    with pytest.raises(TypeError):
        replace(Span(0), begin=1)


@dataclass(frozen=True)
class Purse(Remembers):
    coins: tuple[int, ...]

    @derived
    def richest(self):
        return sorted(self.coins, reverse=True)


@remembered
def above(purse, least):
    return [coin for coin in purse.coins if coin > least]


def test_what_is_worked_out_is_kept_and_makes_no_difference():
    purse = Purse((1, 5, 3))
    assert (purse.richest, above(purse, 1), above(purse, 3)) == ([5, 3, 1], [5, 3], [5])
    assert purse.richest is purse.richest
    assert above(purse, 1) is above(purse, 1)
    fresh = Purse((1, 5, 3))
    assert (purse, hash(purse), pickle.dumps(purse)) == (fresh, hash(fresh), pickle.dumps(fresh))


@pytest.mark.parametrize("changing", [replace, dataclasses.replace])
def test_a_changed_copy_works_everything_out_again(changing):
    purse = Purse((1, 5, 3))
    assert (purse.richest, above(purse, 1)) == ([5, 3, 1], [5, 3])
    changed = changing(purse, coins=(2,))
    assert (changed.richest, above(changed, 1)) == ([2], [2])


def test_a_pickled_record_comes_back_equal_and_works_everything_out_again():
    purse = Purse((1, 5, 3))
    assert purse.richest == [5, 3, 1]
    (loaded,) = pickle.loads(pickled([purse]))
    assert (loaded, vars(loaded)) == (purse, {"coins": (1, 5, 3)})
