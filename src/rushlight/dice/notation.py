"""Reads dice notation into a syntax tree, whole or not at all."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge
from rushlight.dice.tree import Expression, Negative, Number, Operation, Pool, pools

if TYPE_CHECKING:
    from lark import Lark

_POOL = r"([0-9]*)\s*d\s*([0-9]+|%)(?:\s*(kh|kl|k|dh|dl)([0-9]*))?"

_GRAMMAR = rf"""
    ?start: sum | sum COMPARE sum -> operation
    ?sum: product | sum (PLUS | MINUS) product -> operation
    ?product: signed | product TIMES signed -> operation
    ?signed: atom | MINUS signed -> negative | PLUS signed -> positive
    ?atom: POOL -> pool | NUMBER -> number | "(" sum ")"

    POOL.2: /{_POOL}/i
    NUMBER: /[0-9]+/
    PLUS: "+"
    MINUS: /[-−–]/
    TIMES: /[*x×·]/i
    COMPARE: /<=|>=|==|!=|[<>=≤≥≠]/
    %ignore /\s+/
"""

_SPELLINGS = {"−": "-", "–": "-", "x": "*", "×": "*", "·": "*", "==": "="}
_SPELLINGS |= {"≤": "<=", "≥": ">=", "≠": "!="}
_EXAMPLES = "Dice look like 2d6+1, 3d6x10, 4d6dl1, 2d20kh1, d% or 2d10<=9."


class NotationError(Refusal):
    """Notation that cannot be read, with the column marked."""

    def __init__(self, text: str, index: int, cause: str) -> None:
        self.column = index + 1
        shown = "".join(char if char.isprintable() else " " for char in text)
        super().__init__(f"Column {self.column}: {cause}\n  {shown}\n  {' ' * index}^")


@lru_cache(maxsize=256)
def parse(text: str) -> Expression:
    """The syntax tree of some notation.

    >>> parse("4D6dl1")
    Pool(count=4, sides=6, keep=3, lowest=False)
    """
    from lark import UnexpectedCharacters, UnexpectedToken

    if len(text) > limits.NOTATION_LENGTH:
        raise TooLarge(f"Dice notation can be {limits.NOTATION_LENGTH} characters long at most.")
    try:
        expression = _build(_parser().parse(text), text)
    except (UnexpectedCharacters, UnexpectedToken) as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise NotationError(text, len(text), f"something is missing. {_EXAMPLES}") from None
        index = error.pos_in_stream or 0
        raise NotationError(text, index, f"{text[index]!r} does not fit. {_EXAMPLES}") from None
    if sum(pool.count for pool in pools(expression)) > limits.DICE_IN_A_ROLL:
        raise TooLarge(f"One roll can have {limits.DICE_IN_A_ROLL:,} dice at most.")
    return expression


@cache
def _parser() -> "Lark":
    # Loaded late, since most fights never read any notation.
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr")


def _build(node: Any, text: str) -> Expression:
    match node.data, node.children:
        case "number", [digits]:
            return Number(int(digits))
        case "pool", [token]:
            return _pool(text, token.start_pos)
        case "positive", [_, operand]:
            return _build(operand, text)
        case "negative", [_, operand]:
            return Negative(_build(operand, text))
    left, token, right = node.children
    symbol = _SPELLINGS.get(token.lower(), str(token))
    return Operation(_build(left, text), symbol, _build(right, text))


def _pool(text: str, start: int) -> Pool:
    found = re.compile(_POOL, re.IGNORECASE).match(text, start)
    assert found, "the lexer has matched this already"
    count = int(found[1] or 1)
    sides = 100 if found[2] == "%" else int(found[2])
    if not 1 <= count <= limits.DICE_IN_A_ROLL:
        raise NotationError(text, start, f"a roll has 1 to {limits.DICE_IN_A_ROLL:,} dice.")
    if not 1 <= sides <= limits.DIE:
        raise NotationError(text, found.start(2), f"a die has 1 to {limits.DIE:,} sides.")
    if not found[3]:
        return Pool(count, sides, count)
    how, number = found[3].lower(), int(found[4] or 1)
    keep = number if how.startswith("k") else count - number
    if not 1 <= keep <= count:
        raise NotationError(text, found.start(3), f"keep at least 1 die, and {count} at most.")
    return Pool(count, sides, keep, lowest=how in ("kl", "dh"))
