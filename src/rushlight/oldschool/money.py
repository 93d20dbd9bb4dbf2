"""Purses, paying, and the experience that it earns (rules 28, 29 and 31)."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from rushlight.core.errors import Refusal
from rushlight.core.money import Coins, Rates

SILVER_DICE = "3d6"  # copper to the silver piece
GOLD_DICE = "5d20"  # silver to the gold piece
STARTING_COPPER_DIE = 6

# The parts of a gold, a silver and a copper piece that someone is behind in divided loot.
Shortfall = tuple[Fraction, Fraction, Fraction]
NO_SHORTFALL: Shortfall = (Fraction(0), Fraction(0), Fraction(0))


@dataclass(frozen=True)
class Purse:
    adventure: Coins = field(default_factory=Coins)  # only this gives experience
    other: Coins = field(default_factory=Coins)

    @property
    def coins(self) -> Coins:
        return self.adventure + self.other

    def __add__(self, more: "Purse") -> "Purse":
        return Purse(self.adventure + more.adventure, self.other + more.other)


def pay(purse: Purse, price: Coins, rates: Rates | None) -> tuple[Purse, Purse]:
    """What is left, and what was paid, adventure money first. Change keeps its coin's origin.

    Away from any town there are no rates, so only the very coins will do.
    """
    if rates is None:
        first = purse.adventure.shared_with(price)
        if purse.coins.shared_with(price) != price:
            raise Refusal(
                f"{purse.coins} does not cover {price}, and out of town nobody makes change."
            )
        return Purse(purse.adventure - first, purse.other - (price - first)), Purse(
            first, price - first
        )
    due = rates.value(price)
    if due > rates.value(purse.coins):
        raise Refusal(f"{purse.coins} does not cover {price}.")
    first_due = min(due, rates.value(purse.adventure))
    adventure, paid_first = _pay_from(purse.adventure, first_due, price, rates)
    other, paid_rest = _pay_from(purse.other, due - first_due, price, rates)
    return Purse(adventure, other), Purse(paid_first, paid_rest)


def _pay_from(pile: Coins, due: int, asked: Coins, rates: Rates) -> tuple[Coins, Coins]:
    """Pays in the coins asked for, then from the smallest up, breaking one if need be."""
    left, paid = list(pile), [0, 0, 0]
    for coins, order in ((list(asked), (0, 1, 2)), (list(pile), (2, 1, 0))):
        for n in order:
            count = min(coins[n], left[n], due // rates.worths[n])
            left[n], paid[n], due = left[n] - count, paid[n] + count, due - count * rates.worths[n]
    if not due:
        return Coins(*left), Coins(*paid)
    broken = next(n for n in (2, 1, 0) if left[n])
    left[broken] -= 1
    return Coins(*left) + rates.change(rates.worths[broken] - due), Coins(*paid) + rates.change(due)


def experience(paid: Purse, rates: Rates | None) -> Fraction:
    """Rule 29: a point for each gold piece of adventure money. Out of town only gold counts."""
    if rates is None:
        return Fraction(paid.adventure.gold)
    return Fraction(rates.value(paid.adventure), rates.worths[0])


def divide(
    loot: Coins, weights: Sequence[Fraction], rates: Rates | None, behind: Sequence[Shortfall] = ()
) -> list[Coins]:
    """Shares of loot. In a town, coins that do not divide are broken into smaller ones.

    Odd coins go to those who are furthest `behind`.

    >>> [str(share) for share in divide(Coins(gold=3), [Fraction(1)] * 2, Rates(10, 50))]
    ['1g 25s', '1g 25s']
    """
    whole_weight = sum(weights)
    parts = [weight / whole_weight for weight in weights]
    claims = list(zip(*(behind or [NO_SHORTFALL] * len(parts)), strict=True))
    if rates is None:
        columns = [
            _rounded([count * part for part in parts], claim) if count else [0] * len(parts)
            for count, claim in zip(loot, claims, strict=True)
        ]
    else:
        # Whoever gets less than their part of one coin is owed more of the next.
        owed, columns, broken = [rates.value(loot) * part for part in parts], [], 0
        for count, worth in zip((loot.gold, loot.silver), rates.worths, strict=False):
            coins, total = count + broken // worth, sum(owed)
            whole = [int(coins * due / total) if total else 0 for due in owed]
            owed = [due - n * worth for due, n in zip(owed, whole, strict=True)]
            broken = (coins - sum(whole)) * worth
            columns.append(whole)
        columns.append(_rounded(owed, claims[-1]))
    return [Coins(*share) for share in zip(*columns, strict=True)]


def shortfall_after(
    before: Shortfall, loot: Coins, part: Fraction, share: Coins, rates: Rates | None
) -> Shortfall:
    """For someone who was due a `part` of the loot, and was given `share`."""
    gold, silver, copper = before
    if rates:
        return gold, silver, copper + rates.value(loot) * part - rates.value(share)
    gold, silver, copper = (
        behind + (count * part - given) if count else behind
        for behind, count, given in zip(before, loot, share, strict=True)
    )
    return gold, silver, copper


def _rounded(exact: Sequence[Fraction], claims: Sequence[Fraction]) -> list[int]:
    """Whole numbers with the same sum. The largest remainders, with old claims, are rounded up."""
    whole = [int(share) for share in exact]
    odd = int(sum(exact)) - sum(whole)
    for place in sorted(range(len(exact)), key=lambda p: whole[p] - exact[p] - claims[p])[:odd]:
        whole[place] += 1
    return whole
