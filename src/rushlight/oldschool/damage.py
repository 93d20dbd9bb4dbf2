"""What a share of damage costs, and how a side shares damage out (rules 9–11)."""

from collections.abc import Callable, Iterable, Sequence

from rushlight.core.errors import Refusal
from rushlight.oldschool.combat import N
from rushlight.oldschool.combatant import Combatant
from rushlight.oldschool.switches import Overkill


class UnfitShare(Refusal):
    def __init__(self, bearer: Combatant, why: str) -> None:
        super().__init__(f"{bearer.name} {why}.")
        self.bearer = bearer


def protection(bearer: Combatant) -> int:
    guarded = sum(guard.amount for guard in bearer.guards) if bearer.guards else 0
    return armour_protection(bearer) + guarded


def armour_protection(bearer: Combatant) -> int:
    """What armour takes off the round's total share. Going without adds one, unless Tough."""
    if isinstance(bearer.armour, int):
        return bearer.armour
    return -1 if bearer.armour == "none" and "tough" not in bearer.all_perks else 0


def cost(bearer: Combatant, share: int) -> int:
    """Rule 9: the hit points that a round's total share costs."""
    return max(1, share - protection(bearer)) if share > 0 else 0


def hp_after(bearer: Combatant, share: int) -> int:
    """The hit points left after one more share, on top of any taken this round."""
    return max(bearer.hp - (cost(bearer, bearer.share + share) - cost(bearer, bearer.share)), 0)


def lethal_share(bearer: Combatant, hp: int) -> int:
    """Rule 10: the smallest share that costs the bearer `hp`."""
    return hp if hp <= 1 else max(hp + protection(bearer), 1)


def in_order(lethal: Iterable[N], damage: N, smaller: Callable[[N, N], N] = min) -> list[N]:
    """Rule 10: each in turn takes their lethal share, or what is left.

    >>> in_order([3, 3, 3], 4)
    [3, 1, 0]
    """
    shares = []
    for share in lethal:
        shares.append(smaller(share, damage))
        damage = damage - shares[-1]
    return shares


def even_share(damage: N, standing: N) -> N:
    """Rule 11: with no agreement, everyone takes the damage over their number, rounded up."""
    share: N = -(-damage // standing)
    return share


def ally_share(damage: N, standing: N, lethal: N, smaller: Callable[[N, N], N] = min) -> N:
    """Rule 11: the least that an ally will agree to take."""
    return smaller(even_share(damage, standing), lethal)


def check_least(bearers: Sequence[Combatant], shares: Sequence[int], damage: int) -> None:
    for bearer, share in zip(bearers, shares, strict=True):
        lethal = lethal_share(bearer, bearer.hp)
        least = ally_share(damage, len(bearers), lethal) if bearer.ally else 0
        if share < least:
            raise UnfitShare(bearer, f"must take at least {least}, not {share}")


def check_agreed(
    bearers: Sequence[Combatant], shares: Sequence[int], damage: int, overkill: Overkill
) -> None:
    """Refuses an agreed split that rule 11 does not allow."""
    check_least(bearers, shares, damage)
    lethal = [lethal_share(bearer, bearer.hp) for bearer in bearers]
    for bearer, share, most in zip(bearers, shares, lethal, strict=True):
        if overkill == "carries" and share > most:
            raise UnfitShare(bearer, f"falls at {most} and cannot take more than that")
    due = min(damage, sum(lethal)) if overkill == "carries" else damage
    if sum(shares) != due:
        raise Refusal(f"The shares add up to {sum(shares)}, and must add up to {due}.")
