"""Standing orders: what a combatant does when nobody is asked, in either game."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from rushlight.core.errors import plain
from rushlight.core.frozen import replace

# What those without orders do: use what they have, or just fight.
Tactics = Literal["sensible", "plain"]


def _quoted(name: str) -> str:
    """In quotes, if a part of it would be read as a part of the order."""
    return f'"{name}"' if re.search(r"(?i)[,;]|\b(if|and)\b|^me$", name) else name


@dataclass(frozen=True)
class Order:
    """
    >>> print(Order("cast", "Strength", ("Knight",), "round = 1"))
    cast Strength on Knight if round = 1
    """

    verb: str
    what: str = ""  # the spell or weapon, or how an attacker picks a victim
    on: tuple[str, ...] = ()  # combatants, or kinds of them, by name
    when: str = ""  # a formula; without one, the order always holds

    @property
    def is_flight(self) -> bool:
        return self.verb in ("run", "flee")

    def __str__(self) -> str:
        on = ("on " if self.what and self.on else "") + ", ".join(map(_quoted, self.on))
        return " ".join(
            filter(None, (self.verb, _quoted(self.what), on, self.when and f"if {self.when}"))
        )


def renamed(orders: Iterable[Order], names: Mapping[str, str]) -> tuple[Order, ...]:
    """The orders, following these changes of name."""
    new = {plain(old): name for old, name in names.items()}
    return tuple(replace(o, on=tuple(new.get(plain(n), n) for n in o.on)) for o in orders)


def resumed(orders: Iterable[Order], round: int) -> tuple[Order, ...]:
    """The orders for a fight that counts this round as its first.

    >>> print(*resumed([Order("run", when="round > 3")], 3))
    run if (round + 2) > 3
    """
    counted = f"(round + {round - 1})" if round > 1 else "round"
    return tuple(replace(o, when=re.sub(r"(?i)\bround\b", counted, o.when)) for o in orders)
