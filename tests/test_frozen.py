import dataclasses
from dataclasses import dataclass
from functools import cached_property

import pytest

from rushlight.core.frozen import replace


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
