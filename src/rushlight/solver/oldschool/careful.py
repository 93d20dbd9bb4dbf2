"""The careful split: the legal one that leaves the party worth the most."""

import numpy as np

from rushlight.oldschool.damage import ally_share
from rushlight.solver.arrays import Ints
from rushlight.solver.oldschool.members import Roster

# Worth is a whole number, so that ties break alike on every machine.
_SCALE = 2**16
_ARMOUR = np.arange(-1, 4)  # past these, protection makes no more difference to it
_ILLEGAL = -(2**42)
# A share rides in the low bits of its worth, so that the maximum carries its own choice.
_SHARE_BITS = 19

# Weighing one blow past this would stall the table, so such a blow is split evenly.
_MOST_WORK = 200e6


def worth(roster: Roster) -> Ints:
    """What each member is worth to the party: (member, armour, hit points).

    That is their mean roll while they stand, and a little for each hit point: more for the last
    few, and more under good armour. The constants were fitted to best play on small fights.
    """
    hp, armour = np.arange(roster.start.max() + 1), _ARMOUR[:, None]
    power = np.array([member.power for member in roster.members])[:, None, None]
    value = (power + 1) / 2 + 2 * np.sqrt(np.sqrt(hp)) * (1 + armour / 5)
    return np.asarray(np.rint(_SCALE * value) * (hp > 0), np.int64)


def armour_of(roster: Roster, hp: Ints) -> Ints:
    """Each member's place on that axis of `worth`, in these states."""
    return np.asarray(
        roster.protections[roster.kinds(hp)].clip(_ARMOUR[0], _ARMOUR[-1]) - _ARMOUR[0]
    )


def work(roster: Roster, damage: int) -> int:
    """The size of the knapsack for one state."""
    if roster.overkill == "lost":
        return len(roster) * damage * damage
    return len(roster) * min(damage, len(roster) * roster.heaviest) * min(damage, roster.heaviest)


def work_done(roster: Roster, damage: int) -> int:
    """The work that `careful` really does on one state."""
    return size if (size := work(roster, damage)) <= _MOST_WORK else 0


def careful(roster: Roster, hp: Ints, damage: Ints) -> Ints:
    """A split like those of `Roster`. The even one is chosen only if it is strictly better."""
    even = roster.evenly(hp, damage)
    if work(roster, int(damage.max())) > _MOST_WORK:
        return even
    if roster.allies.any() and damage.shape[1] > 1:
        # An ally's least share depends on the blow, so each blow needs its own knapsack.
        blows = careful(roster, np.repeat(hp, damage.shape[1], axis=0), damage.reshape(-1, 1))
        return blows.reshape(even.shape)
    table = worth(roster)
    agreed, agreed_worth = _knapsack(roster, table, hp, damage)
    armour, left = armour_of(roster, hp[:, None]), roster.after(hp[:, None], even)
    even_worth = table[np.arange(len(roster)), armour, left].sum(axis=-1)
    return np.where((even_worth > agreed_worth)[:, :, None], even, agreed)


def _knapsack(roster: Roster, table: Ints, hp: Ints, damage: Ints) -> tuple[Ints, Ints]:
    """The best agreed shares for each blow, and their worth: negative if there are none."""
    lethal, standing = roster.lethal(hp), hp > 0
    number = np.maximum(standing.sum(axis=1, keepdims=True), 1)
    least = ally_share(damage[:, :1], number, lethal, np.minimum) * roster.allies
    if roster.overkill == "carries":
        most, due = lethal, np.minimum(damage, lethal.sum(axis=1, keepdims=True))
    else:
        most, due = standing * damage.max(), damage * standing.any(axis=1, keepdims=True)
    width, states = int(due.max()) + 1, np.arange(len(hp))[:, None]

    # best[d, state] is the most that the members so far can be worth after taking d among them.
    best = np.full((width, len(hp)), _ILLEGAL)
    best[0] = 0
    kinds, armour, choices = roster.kinds(hp), armour_of(roster, hp), []
    for member in range(len(roster)):
        shares = np.arange(min(most[:, member].max() + 1, width))[:, None]
        legal = (least[:, member] <= shares) & (shares <= most[:, member])
        after = roster.after(hp[:, member], shares, kinds[..., member])
        left = np.where(legal, table[member, armour[..., member], after], _ILLEGAL)
        options, before = (left << _SHARE_BITS) + shares, best << _SHARE_BITS
        keys = before + options[0]
        for share in range(1, len(shares)):
            np.maximum(keys[share:], before[:-share] + options[share], out=keys[share:])
        best = np.maximum(keys >> _SHARE_BITS, _ILLEGAL)
        choices.append((keys & (2**_SHARE_BITS - 1)).astype(np.int32))

    taken, rest = [], due
    for choice in reversed(choices):
        taken.append(choice[rest, states])
        rest = rest - taken[-1]
    return np.stack(taken[::-1], axis=-1), best[due, states]
