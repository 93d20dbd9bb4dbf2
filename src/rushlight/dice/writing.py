"""Writes a syntax tree as notation."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from rushlight.core.errors import Refusal
from rushlight.dice.tree import COMPARISONS, Expression, Name, Number, Operation, Pool

_SYMBOLS = {"-": "−", "*": "×", "<=": "≤", ">=": "≥", "!=": "≠", "negative": "−", "not": "not "}
_BINDING = {"or": 1, "and": 2, "not": 3, **dict.fromkeys(COMPARISONS, 4)}
_BINDING |= {"+": 5, "-": 5, "*": 6, "/": 6, "negative": 7}


class DividesByZero(Refusal):
    def __init__(self, expression: Expression) -> None:
        super().__init__(f"{notation(expression)} divides by zero.")


def notation(expression: Expression, faces: Sequence[str] = ()) -> str:
    """What is known stands in brackets: each name's value, and the `faces` of each pool."""
    return _written(expression, iter(faces), 0)


def _written(expression: Expression, faces: Iterator[str], binding: int) -> str:
    match expression:
        case Number(value):
            return str(
                value if isinstance(value, int) else Decimal(value.numerator) / value.denominator
            )
        case Name(name, known):
            return name if known is None else f"{name} [{known}]"
        case Pool():
            return _pool(expression, next(faces, ""))
        case Operation("count", (Operation(symbol, (Pool(sides=sides), mark)), *others)):
            count = len(others) + 1
            shown = ", ".join(filter(None, (next(faces, "") for _ in range(count))))
            dice = _pool(Pool(count, sides, count), shown)
            return f"count({dice} {_SYMBOLS.get(symbol, symbol)} {_written(mark, faces, 5)})"
    symbol, operands = expression.symbol, expression.operands
    if (own := _BINDING.get(symbol)) is None:
        return f"{symbol}({', '.join([_written(each, faces, 0) for each in operands])})"
    if len(operands) == 1:
        text = _SYMBOLS[symbol] + _written(operands[0], faces, own)
    else:
        left = _written(operands[0], faces, own + 1 if symbol in COMPARISONS else own)
        text = f"{left} {_SYMBOLS.get(symbol, symbol)} {_written(operands[1], faces, own + 1)}"
    return f"({text})" if own < binding else text


def _pool(pool: Pool, faces: str) -> str:
    kept = f"k{'l' if pool.lowest else 'h'}{pool.keep}" if pool.keep < pool.count else ""
    name = f"{pool.count if pool.count > 1 else ''}d{pool.sides}{kept}"
    return f"{name} [{faces}]" if faces else name
