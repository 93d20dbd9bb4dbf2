"""Notation that other tools read otherwise: how it was read here, and how to write the rest."""

from collections.abc import Iterator

from rushlight.dice.notation import POOL, parse
from rushlight.dice.tree import COMPARISONS, Expression, Number, Operation, Pool, parts, pools
from rushlight.dice.writing import notation

_DIGIT_DICE = {66: "d6*10 + d6", 88: "d8*10 + d8", 666: "d6*100 + d6*10 + d6"}


def readings(text: str, names: tuple[str, ...] = ()) -> list[str]:
    """
    >>> readings("d66")
    ['d66 was read as a die with 66 sides. For one die to each digit, write d6*10 + d6.']
    """
    expression = parse(text, names)
    return list(dict.fromkeys([*_of_parts(expression), *_of_keeping(text, pools(expression))]))


def _of_parts(expression: Expression) -> Iterator[str]:
    for part in parts(expression):
        match part:
            case Pool(sides=sides) if sides in _DIGIT_DICE:
                yield (
                    f"d{sides} was read as a die with {sides} sides. "
                    f"For one die to each digit, write {_DIGIT_DICE[sides]}."
                )
            case Operation(symbol, (Pool() as pool, Number(mark))) if symbol in COMPARISONS:
                # Two dice at or under a number are a MARPG check, which nobody means otherwise.
                several = pool.keep == pool.count > (2 if "<" in symbol else 1)
                if several and mark <= pool.sides:
                    yield (
                        f"{notation(part)} was read as a test of the total. To count the dice "
                        f"that pass, write count({notation(pool)} {symbol} {mark})."
                    )


def _of_keeping(text: str, every: list[Pool]) -> Iterator[str]:
    """A `k1` that stands apart, or has nothing to choose among, may be meant for all the dice."""
    written = list(POOL.finditer(text))
    if len(written) < 2 or not (last := written[-1])[3]:
        return
    if every[-1].keep == every[-1].count or text[last.start(3) - 1].isspace():
        function = "min" if last[3].lower() in ("kl", "dh") else "max"
        one_each = (notation(Pool(p.count, p.sides, 1, function == "min")) for p in every)
        yield (
            f"{last[3]}{last[4]} was read as keeping among {last[1] or ''}d{last[2]} alone. "
            f"To keep one die out of them all, write {function}({', '.join(one_each)})."
        )
