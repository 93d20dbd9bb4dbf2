"""Numbers that a house rule gives by a formula. A formula is data, and is never run as Python."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product

from rushlight.core import limits
from rushlight.core.errors import Refusal
from rushlight.dice.exact import distribution
from rushlight.dice.notation import parse
from rushlight.dice.rolling import Roll, evaluate
from rushlight.dice.tree import Expression, Name, Operation, decided, labelled, parts, value_of
from rushlight.dice.writing import DividesByZero, notation

# Numbers that any combatant may well come to have. Other names are flags.
_USUAL = dict.fromkeys(("hp", "max_hp", "round"), range(1, 13)) | {"friends": range(9)}


class BadFormula(Refusal):
    """A formula that cannot be read, or that fails on these numbers. The message names it."""


@dataclass(frozen=True, eq=False)
class Quantity:
    """One such number: its key in a file, what its formula may use, and what it may come to.

    >>> Quantity("reach", ("body",)).of("body / 2 + 1", {"body": 5})
    3
    """

    key: str
    names: tuple[str, ...]
    dice: bool = False
    low: int = -limits.RESULT
    high: int = limits.RESULT

    def read(self, formula: str) -> Expression:
        return parse(formula, self.names, dice=self.dice)

    @lru_cache(maxsize=256)  # noqa: B019 (quantities are constants)
    def used_by(self, formula: str) -> tuple[str, ...]:
        """The names that the formula uses."""
        with self._blamed(formula):
            found = parts(self.read(formula))
        return tuple(dict.fromkeys(part.name for part in found if isinstance(part, Name)))

    def of(self, formula: str, names: Mapping[str, int]) -> int:
        """The value of a formula that has no dice."""
        return self._of(formula, tuple([names[name] for name in self.used_by(formula)]))

    @lru_cache(maxsize=2**14)  # noqa: B019 (tables ask again and again)
    def _of(self, formula: str, values: tuple[int, ...]) -> int:
        names = dict(zip(self.used_by(formula), values, strict=True))
        exact = value_of(self.read(formula), names, iter(()))
        if exact is not None and self.low <= math.floor(exact) <= self.high:
            return math.floor(exact)
        return self.rolled(formula, names, ()).total  # which refuses, with the working

    def try_out(self, formula: str) -> None:
        """Refuses now a formula about a combatant that would fail in some ordinary round."""
        used = self.used_by(formula)
        spans = [_USUAL.get(name, range(2)) for name in used]
        divides = any(
            isinstance(p, Operation) and p.symbol == "/" for p in parts(self.read(formula))
        )
        for values in product(*(span if divides else (span[0], span[-1]) for span in spans)):
            names = dict(zip(used, values, strict=True))
            if names.get("hp", 0) <= names.get("max_hp", limits.HP):
                self.of(formula, names)

    def given(self, formula: str, names: Mapping[str, int]) -> Expression:
        """The formula with its numbers filled in, and only the dice that are still wanted."""
        with self._blamed(formula):
            return decided(labelled(self.read(formula), names))

    def rolled(self, formula: str, names: Mapping[str, int], faces: Sequence[int]) -> Roll:
        expression = self.given(formula, names)
        with self._blamed(formula):
            roll = evaluate(expression, faces)
            self._hold(expression, roll.total)
        return roll

    def chances(self, formula: str, names: Mapping[str, int]) -> Mapping[int, Fraction]:
        return self._chances(formula, tuple([names[name] for name in self.used_by(formula)]))

    @lru_cache(maxsize=2**12)  # noqa: B019
    def _chances(self, formula: str, values: tuple[int, ...]) -> Mapping[int, Fraction]:
        expression = self.given(formula, dict(zip(self.used_by(formula), values, strict=True)))
        with self._blamed(formula):
            chances = distribution(expression, limits.FORMULA_WORK).chances
            self._hold(expression, min(chances), max(chances))
        return chances

    def _hold(self, expression: Expression, *totals: int) -> None:
        for total in totals:
            if not self.low <= total <= self.high:
                raise Refusal(
                    f"{notation(expression)} comes to {total:,}, "
                    f"and the limits are {self.low:,} and {self.high:,}."
                )

    @contextmanager
    def _blamed(self, formula: str) -> Iterator[None]:
        try:
            yield
        except Refusal as cause:
            mend = " Guard it, as in a / max(b, 1)." if isinstance(cause, DividesByZero) else ""
            raise BadFormula(f'{self.key} = "{formula}" will not do: {cause}{mend}') from None
