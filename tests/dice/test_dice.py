from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from support import DATA, rows_of

from rushlight import TooLarge
from rushlight.dice.exact import distribution
from rushlight.dice.notation import NotationError, parse
from rushlight.dice.rolling import evaluate
from rushlight.dice.tree import Negative, Number, Operation, Pool, dice_in
from rushlight.narration.dice import notation, working

CASES = rows_of(DATA / "dice-cases.jsonl")


def cases_with(key):
    chosen = [case for case in CASES if key in case]
    return pytest.mark.parametrize("case", chosen, ids=[case["expr"] for case in chosen])


@cases_with("mean")
def test_reference_chances(case):
    exact = distribution(parse(case["expr"]))
    assert exact.mean == Fraction(case["mean"])
    assert exact.at_least(case["at_least"][0]) == Fraction(case["at_least"][1])


@cases_with("faces")
def test_reference_rolls(case):
    assert evaluate(parse(case["expr"]), case["faces"]).total == case["total"]


@cases_with("refused")
def test_reference_refusals(case):
    with pytest.raises(NotationError):
        parse(case["expr"])


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("2D6", "2d6"),
        ("3d6x10", "3d6*10"),
        ("3D6 X 10", "3d6*10"),
        ("d8–1", "d8-1"),
        ("2 d6", "2d6"),
        ("2d10≤9", "2d10<=9"),
        ("4d6DL", "4d6kh3"),
        ("3d6dh1", "3d6kl2"),
        ("+d4", "d4"),
    ],
)
def test_what_people_type(typed, clean):
    assert parse(typed) == parse(clean)


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("2d6 fire", 5),
        ("1d2 0", 5),
        ("2d6+", 5),
        ("", 1),
        ("d0", 2),
        ("d1001", 2),
        ("2d6kh3", 4),
        ("d6dl1", 3),
        ("1<d6<5", 5),
        ("(d6", 4),
        ("d6/2", 3),
        ("1.5d6", 2),
    ],
)
def test_a_refusal_marks_the_column(text, column):
    with pytest.raises(NotationError, match=f"Column {column}:") as refusal:
        parse(text)
    assert str(refusal.value).splitlines()[-1].index("^") == column + 1


def test_limits():
    assert len(dice_in(parse("1000d1000"))) == 1000
    assert distribution(parse("-" * 298 + "d2")).mean == Fraction(3, 2)
    for text in ("600d6+600d6", "1+" * 200 + "1"):
        with pytest.raises(TooLarge):
            parse(text)
    for text in ("1000d1000", "d1000*d1000*d1000", "500d100kh250"):
        with pytest.raises(TooLarge, match="budget"):
            distribution(parse(text))


def test_the_working_shows_dropped_faces():
    assert (
        working(evaluate(parse("(4d6dl1+1)x2"), [1, 5, 3, 6]))
        == "(4d6kh3 [(1), 5, 3, 6] + 1) × 2 = 30"
    )


@st.composite
def pools(draw):
    count = draw(st.integers(1, 4))
    keep = draw(st.integers(1, count))
    return Pool(count, draw(st.integers(1, 5)), keep, keep < count and draw(st.booleans()))


SUMS = st.recursive(
    pools() | st.builds(Number, st.integers(0, 9)),
    lambda inner: (
        st.builds(Negative, inner) | st.builds(Operation, inner, st.sampled_from("+-*"), inner)
    ),
    max_leaves=4,
)
EXPRESSIONS = SUMS | st.builds(
    Operation, SUMS, st.sampled_from(["<", "<=", "=", "!=", ">=", ">"]), SUMS
)


@given(EXPRESSIONS)
def test_chances_agree_with_every_roll(expression):
    dice = dice_in(expression)
    assume(prod(dice) <= 2000)
    rolls = product(*(range(1, sides + 1) for sides in dice))
    totals = Counter(evaluate(expression, faces).total for faces in rolls)
    assert distribution(expression).chances == {
        t: Fraction(n, prod(dice)) for t, n in totals.items()
    }


@given(EXPRESSIONS)
def test_written_notation_reads_back(expression):
    assert parse(notation(expression)) == expression
