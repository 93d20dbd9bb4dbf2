"""Standing orders: what a combatant does when nobody is asked, in either game."""

from dataclasses import dataclass
from typing import Literal

# What those without orders do: use what they have, or just fight.
Tactics = Literal["sensible", "plain"]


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

    def __str__(self) -> str:
        on = ("on " if self.what and self.on else "") + ", ".join(self.on)
        return " ".join(filter(None, (self.verb, self.what, on, self.when and f"if {self.when}")))
