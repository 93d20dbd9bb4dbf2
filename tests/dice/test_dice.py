from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import DATA, rows_of

from rushlight import Refusal, TooLarge
from rushlight.dice.exact import distribution
from rushlight.dice.notation import NotationError, parse
from rushlight.dice.readings import readings
from rushlight.dice.rolling import evaluate
from rushlight.dice.tree import Number, Operation, Pool, dice_in
from rushlight.dice.writing import notation
from rushlight.narration.dice import working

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
        ("d6 + dp", 6),
        ("1 + sqrt(d6)", 5),
        ("min(d6)", 1),
        ("if(d6, 1)", 1),
        ("count(d6)", 1),
        ("max", 1),
        ("__import__(1)", 1),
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


def operations(inner):
    def of(symbols, fewest, most):
        operands = st.lists(inner, min_size=fewest, max_size=most).map(tuple)
        return st.builds(Operation, st.sampled_from(symbols.split()), operands)

    return (
        of("negative not floor ceil abs", 1, 1)
        | of("+ - * / and or < <= = != >= >", 2, 2)
        | of("min max", 2, 3)
        | of("if", 3, 3)
    )


LEAVES = pools() | st.builds(Number, st.integers(0, 9))
LEAVES |= st.sampled_from(["1.5", "count(3d4 >= 3)", "count(d2 = 1)"]).map(parse)
EXPRESSIONS = st.recursive(LEAVES, operations, max_leaves=5)


@settings(max_examples=300)
@given(EXPRESSIONS)
def test_chances_agree_with_every_roll(expression):
    dice = dice_in(expression)
    assume(prod(dice) <= 500)
    rolls = product(*(range(1, sides + 1) for sides in dice))
    try:
        totals = Counter(evaluate(expression, faces).total for faces in rolls)
    except Refusal:
        with pytest.raises(Refusal, match="divides by zero"):
            distribution(expression)
        return
    assert distribution(expression).chances == {
        t: Fraction(n, prod(dice)) for t, n in totals.items()
    }


@settings(max_examples=300)
@given(EXPRESSIONS)
def test_written_notation_reads_back(expression):
    assert parse(notation(expression)) == expression


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("max(0, 9 - 2d10)", Fraction(84, 100)),
        ("1/2 + 1/2", 1),
        ("-1/2", -1),
        ("d6 / 2", Fraction(3, 2)),
        ("ceil(d6 / 2)", 2),
        ("7 * 1.5", 10),
        ("if(d2 = 1, 10, d4)", Fraction(25, 4)),
        ("if(0, 1/0, 3)", 3),
        ("0 and 1/0", 0),
        ("d2 = 1 or d2 = 1", Fraction(3, 4)),
        ("not d4 > 1", Fraction(1, 4)),
        ("count(6d10 >= 8)", Fraction(9, 5)),
        ("MAX(d4, D4)", Fraction(25, 8)),
    ],
)
def test_formulas_are_exact_and_rounded_down_once(text, mean):
    assert distribution(parse(text)).mean == mean


PIECES = [
    *[
        "0",
        "1",
        "7",
        "1.5",
        "d",
        "d6",
        "2d4",
        "d%",
        "k",
        "kh1",
        "dl",
        "x",
        "*",
        "/",
        "+",
        "-",
        "<",
        ">=",
        "=",
        "(",
        ")",
        "(",
        ")",
        ",",
        "dp",
        "é",
        "²",
        ".",
        "\\",
        "'",
        "{",
    ],
    " ",
]
PIECES += ["min(", "max(", "if(", "abs(", "floor(", "count(", " and ", " or ", "not ", "9" * 99]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(max_size=12))
def test_any_text_is_read_or_refused(text):
    try:
        expression = parse(text)
        assert all("was read as" in reading for reading in readings(text))
        assert sum(distribution(expression, budget=20_000).chances.values()) == 1
    except Refusal as refusal:
        assert str(refusal).rstrip(" \n^")  # noqa: PT017 (either outcome is right)


@pytest.mark.parametrize("text", ["(" * 149 + "1" + ")" * 149, "abs(" * 59 + "1" + ")" * 59])
def test_the_deepest_nesting_is_read(text):
    assert working(evaluate(parse(text), [])).endswith("1")


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("d66", "d6*10 + d6"),
        ("6d10>=8", "count(6d10 >= 8)"),
        ("1d8 + 1d10 k1", "max(d8, d10)"),
        ("d8+d10kl1", "min(d8, d10)"),
    ],
)
def test_what_other_tools_read_otherwise_is_said(text, other):
    (reading,) = readings(text)
    assert reading.endswith(f"write {other}.")
    assert not readings(other)


@pytest.mark.parametrize("text", ["2d10<=9", "3d6>=15", "d20>=8", "d4 + 4d6kh3", "4d6 k3"])
def test_usual_notation_gets_no_remark(text):
    assert readings(text) == []
