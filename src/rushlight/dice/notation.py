"""Reads dice notation and formulas into a syntax tree, whole or not at all."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge, plain
from rushlight.dice.tree import COMPARISONS, Expression, Name, Number, Operation, Pool, pools

if TYPE_CHECKING:
    from lark import Lark

POOL = re.compile(r"(?:([0-9]+)\s*)?d\s*([0-9]+|%)(?:\s*(kh|kl|k|dh|dl)([0-9]*))?", re.IGNORECASE)

_GRAMMAR = rf"""
    ?start: either
    ?either: both | either OR both -> operation
    ?both: test | both AND test -> operation
    ?test: sum | sum COMPARE sum -> operation | NOT test -> negation
    ?sum: product | sum (PLUS | MINUS) product -> operation
    ?product: signed | product TIMES signed -> operation
    ?signed: atom | MINUS signed -> negative | PLUS signed -> positive
    ?atom: POOL -> pool | NUMBER -> number | NAME -> name | "(" either ")"
        | NAME "(" either ("," either)* ")" -> call

    POOL.2: /{POOL.pattern}/i
    NOT.2: /not(?![a-z_])/i
    AND: /and(?![a-z_])/i
    OR: /or(?![a-z_])/i
    NAME: /[a-z_]+/i
    NUMBER: /[0-9]+(\.[0-9]{{1,9}}(?![0-9]|\s*d))?/
    PLUS: "+"
    MINUS: /[-−–]/
    TIMES: /[*x×·\/÷]/i
    COMPARE: /<=|>=|==|!=|[<>=≤≥≠]/
    %ignore /\s+/
"""

_SPELLINGS = {"−": "-", "–": "-", "x": "*", "×": "*", "·": "*", "÷": "/", "==": "="}
_SPELLINGS |= {"≤": "<=", "≥": ">=", "≠": "!="}
_DICE = "Dice look like 2d6+1, 3d6x10, 4d6dl1, 2d20kh1, d%, 2d10<=9 or max(d6, d8)."
_FORMULAS = "A formula has numbers, names, + - * /, comparisons and functions such as max(a, b)."
# How each function is written, which shows how many values it takes.
_FUNCTIONS = {
    "min": "min(a, b, ...)",
    "max": "max(a, b, ...)",
    "floor": "floor(a)",
    "ceil": "ceil(a)",
    "abs": "abs(a)",
    "if": "if(test, yes, no)",
    "count": "count(6d10 >= 8)",
}


class NotationError(Refusal):
    """Notation that cannot be read, with the column marked."""

    def __init__(self, text: str, index: int, cause: str) -> None:
        self.column = index + 1
        shown = "".join(char if char.isprintable() else " " for char in text)
        super().__init__(f"Column {self.column}: {cause}\n  {shown}\n  {' ' * index}^")


@lru_cache(maxsize=256)
def parse(text: str, names: tuple[str, ...] = (), *, dice: bool = True) -> Expression:
    """The syntax tree of some notation, which may use these `names`.

    >>> parse("4D6dl1")
    Pool(count=4, sides=6, keep=3, lowest=False)
    """
    from lark import UnexpectedCharacters, UnexpectedToken

    if len(text) > limits.NOTATION_LENGTH:
        what = "A formula" if names else "Dice notation"
        raise TooLarge(f"{what} can be {limits.NOTATION_LENGTH} characters long at most.")
    try:
        expression = _Builder(text, names, dice=dice).built(_parser().parse(text))
    except (UnexpectedCharacters, UnexpectedToken) as error:
        examples = _FORMULAS if names else _DICE
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise NotationError(text, len(text), f"something is missing. {examples}") from None
        index = error.pos_in_stream or 0
        raise NotationError(text, index, f"{text[index]!r} does not fit. {examples}") from None
    if sum(pool.count for pool in pools(expression)) > limits.DICE_IN_A_ROLL:
        raise TooLarge(f"One roll can have {limits.DICE_IN_A_ROLL:,} dice at most.")
    return expression


@cache
def _parser() -> "Lark":
    # Loaded late, since most fights never read any notation.
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr")


class _Builder:
    def __init__(self, text: str, names: Sequence[str], *, dice: bool) -> None:
        self._text, self._names, self._dice = text, names, dice

    def built(self, node: Any) -> Expression:
        match node.data, node.children:
            case "number", [digits]:
                return Number(Fraction(str(digits)) if "." in digits else int(digits))
            case "name", [token]:
                return self._name(token)
            case "pool", [token] if self._dice:
                return _pool(self._text, token.start_pos)
            case "pool", [token]:
                raise self._refusal(token, "dice cannot be rolled here.")
            case "positive", [_, operand]:
                return self.built(operand)
            case "negative", [_, operand]:
                return Operation("negative", (self.built(operand),))
            case "negation", [_, operand]:
                return Operation("not", (self.built(operand),))
            case "call", [token, *operands]:
                return self._call(token, tuple([self.built(each) for each in operands]))
        left, token, right = node.children
        symbol = _SPELLINGS.get(token.lower(), token.lower())
        return Operation(symbol, (self.built(left), self.built(right)))

    def _name(self, token: Any) -> Name:
        for name in self._names:
            if plain(name) == plain(token):
                return Name(name)
        if token.lower() in _FUNCTIONS:
            raise self._refusal(token, f"write that as {_FUNCTIONS[token.lower()]}.")
        allowed = f"The names here are {', '.join(self._names)}." if self._names else _DICE
        raise self._refusal(token, f"the name {str(token)!r} is unknown. {allowed}")

    def _call(self, token: Any, operands: tuple[Expression, ...]) -> Operation:
        if (function := token.lower()) not in _FUNCTIONS:
            known = ", ".join(_FUNCTIONS)
            raise self._refusal(token, f"there is no function {str(token)!r}. Use {known}.")
        match function, operands:
            case ("min" | "max", [_, _, *_]) | ("floor" | "ceil" | "abs", [_]) | ("if", [_, _, _]):
                return Operation(function, operands)
            case "count", [
                Operation(symbol, (Pool(count, sides, keep), Number() | Name() as mark))
            ]:
                if symbol in COMPARISONS and keep == count:
                    return Operation(
                        "count", (Operation(symbol, (Pool(1, sides, 1), mark)),) * count
                    )
        raise self._refusal(token, f"write that as {_FUNCTIONS[function]}.")

    def _refusal(self, token: Any, cause: str) -> NotationError:
        return NotationError(self._text, token.start_pos, cause)


def _pool(text: str, start: int) -> Pool:
    found = POOL.match(text, start)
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
