"""Standing orders as they are written: a verb, what it takes, and perhaps `if` and a formula."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from rushlight.core import limits
from rushlight.core.errors import Refusal
from rushlight.core.frozen import replace
from rushlight.core.orders import Order
from rushlight.core.sides import Combatant
from rushlight.dice.formulas import Quantity
from rushlight.files.fields import as_list, clean_name, clean_text, each_of

CombatantT = TypeVar("CombatantT", bound=Combatant)


def orders_in(
    written: object, condition: Quantity, read: Callable[[str, str], Order]
) -> tuple[Order, ...]:
    """From a list, or from text with an order on each line or between semicolons.

    `read` makes the order of its first word and the rest.
    """

    def order_in(line: str) -> Order:
        deed, *formula = _parts(line, r"(?i)\s+if\b", most=1)
        verb, _, rest = deed.strip(" ,").partition(" ")
        if formula and not formula[0].strip():
            raise Refusal(f"Nothing follows `if`. Write a formula, as in {deed} if hp <= 2.")
        when = formula[0].strip() if formula else ""
        if when:
            condition.try_out(when)
        return replace(read(verb, rest), when=when)

    lines = (line for each in as_list(written) for line in _parts(clean_text(each), r"[;\n]"))
    if len(kept := [" ".join(line.split()) for line in lines if line.strip()]) > limits.ORDERS:
        raise Refusal(f"That is too many. A combatant can have {limits.ORDERS} orders.")
    return each_of("orders", kept, order_in)


def names_in(text: str) -> tuple[str, ...]:
    return tuple(clean_name(unquoted(name)) for name in _parts(text, r"(?i),\s*(and )?| and "))


def unquoted(name: str) -> str:
    return re.sub(r'^["“](.*)["”]$', r"\1", name.strip())


def _parts(text: str, divider: str, most: int | None = None) -> list[str]:
    """What stands in quotes is never divided.

    >>> _parts('Al, "Tom, the Red"', ", ")
    ['Al', '"Tom, the Red"']
    """
    masked = re.sub(r'["“][^"”]*["”]', lambda quote: "_" * len(quote[0]), text)
    cuts = [end for gap in list(re.finditer(divider, masked))[:most] for end in gap.span()]
    return [text[a:b] for a, b in zip([0, *cuts[1::2]], [*cuts[::2], None], strict=True)]


def require_nothing(verb: str, rest: str) -> None:
    if rest:
        raise Refusal(f"Only `if` and a formula can follow {verb!r}. Leave out {rest!r}.")


def usable_orders(
    bearer: CombatantT, read: Callable[[object, CombatantT], tuple[Order, ...]]
) -> list[str]:
    """Without any that could not be read back, such as for a spell that has been forgotten."""
    lines = []
    for line in map(str, bearer.orders):
        with suppress(Refusal):
            lines += [line] * len(read(line, bearer))
    return lines
