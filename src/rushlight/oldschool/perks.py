"""The GM's own perks, and what they do in a round (rule 35)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rushlight.core import limits
from rushlight.core.frozen import replace
from rushlight.dice.formulas import BadFormula, Quantity
from rushlight.oldschool.combatant import Combatant, Modifier
from rushlight.oldschool.gear import Range

FLAGS = ("melee", "armed", "armoured", "undetected")
POWER = Quantity("power", ("hp", "max_hp", "friends", *FLAGS), low=-limits.DIE, high=limits.DIE)
PROTECTION = replace(POWER, key="protection")


@dataclass(frozen=True)
class Perk:
    """With neither formula, it is only a note for the GM."""

    name: str
    text: str = ""
    power: str = ""
    protection: str = ""

    @property
    def formulas(self) -> dict[Quantity, str]:
        both = {POWER: self.power, PROTECTION: self.protection}
        return {quantity: formula for quantity, formula in both.items() if formula}

    def uses(self, name: str) -> bool:
        return any(name in quantity.used_by(f) for quantity, f in self.formulas.items())

    def amount(self, quantity: Quantity, names: Mapping[str, int]) -> int:
        try:
            return quantity.of(self.formulas.get(quantity, "0"), names)
        except BadFormula as cause:
            raise BadFormula(f"{self.name}: {cause}") from None


def perks_of(bearer: Combatant, perks: Sequence[Perk]) -> list[Perk]:
    """Those with an effect, as often as each was taken."""
    return [
        perk for name in bearer.all_perks for perk in perks if perk.name == name and perk.formulas
    ]


def circumstances(bearer: Combatant, friends: int, band: Range) -> dict[str, int]:
    """What the names in a formula stand for."""
    return {
        "hp": bearer.hp,
        "max_hp": bearer.max_hp,
        "friends": friends,
        "melee": band == "melee",
        "armed": bearer.wielded is not None,
        "armoured": bearer.armour != "none",
        "undetected": bearer.undetected,
    }


def worked_out(bearer: Combatant, perks: Sequence[Perk], friends: int, band: Range) -> Combatant:
    """The bearer with what their perks give in a round that starts like this."""
    names = circumstances(bearer, friends, band)

    def given(quantity: Quantity) -> Iterator[Modifier]:
        for perk in perks_of(bearer, perks):
            if amount := perk.amount(quantity, names):
                yield Modifier(perk.name, amount)

    boosts, guards = tuple(given(POWER)), tuple(given(PROTECTION))
    if (boosts, guards) == (bearer.boosts, bearer.guards):
        return bearer
    return replace(bearer, boosts=boosts, guards=guards)
