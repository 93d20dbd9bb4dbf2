"""The careful split: the legal one that leaves the party worth the most."""

from fractions import Fraction
from functools import lru_cache
from math import prod

import numpy as np
from numpy.typing import NDArray

from rushlight.dice.notation import parse
from rushlight.dice.tree import pools, value_of
from rushlight.oldschool import Combatant
from rushlight.oldschool.damage import ally_share
from rushlight.solver.arrays import Ints, distinct
from rushlight.solver.oldschool.members import Roster, stand_in

# Worth is a whole number, so that ties break alike on every machine.
_SCALE = 2**16
_ARMOUR = np.arange(-1, 4)  # past these, protection makes no more difference to it
# What a spell that lands is worth: for each point that it does to one target, and at most.
_PER_POINT, _MOST_FOR_A_SPELL = 0.5, 12

# Weighing one blow past this would stall the table, so such a blow is split evenly.
_MOST_WORK = 200e6
_MANY = 1_000
# A small party has all its splits weighed at once, for every fight that it gets into.
_FEW_STATES, _FEW_SHIELDS = 1_500, 2

_Build = tuple[int, int, int]  # the most hit points, power and protection


def worth(roster: Roster) -> Ints:
    """What each member is worth to the party: (member, armour, hit points).

    That is their mean roll while they stand, and a little for each hit point: more for the last
    few, and more under good armour. The constants were fitted to best play on small fights.
    """
    hp, armour = np.arange(roster.start.max() + 1), _ARMOUR[:, None]
    power = np.array([member.power for member in roster.members])[:, None, None]
    value = (power + 1) / 2 + 2 * np.sqrt(np.sqrt(hp)) * (1 + armour / 5)
    return np.asarray(np.rint(_SCALE * value) * (hp > 0), np.int64)


def spell_worth(actor: Combatant) -> int:
    """What the party gains by sparing the actor, whose spell any share would spoil."""
    if actor.doing.kind != "cast":
        return 0
    spell = actor.spell(actor.doing.what)
    points = usual_damage(spell.damage) if spell.damage else 2 * spell.power or 1
    return round(_SCALE * min(max(_PER_POINT * points * spell.targets, 0), _MOST_FOR_A_SPELL))


def usual_damage(damage: str) -> float:
    rolled = parse(damage)
    totals = (Fraction(pool.keep * (pool.sides + 1), 2) for pool in pools(rolled))
    return float(value_of(rolled, {}, totals) or 0)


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


def careful(roster: Roster, hp: Ints, damage: Ints, shielded: Ints) -> Ints:
    """A split like those of `Roster`. The even one is chosen only if it is strictly better.

    `shielded` is what each member is worth besides, if they take no share.
    """
    if not (builds := _builds_if_small(roster)):
        return _weighed(roster, hp, damage, shielded)
    firsts, alike = distinct(shielded) if shielded.any() else ([0], 0)
    if len(firsts) > _FEW_SHIELDS:
        return _weighed(roster, hp, damage, shielded)
    table = _every_split(builds, tuple(map(tuple, shielded[firsts].tolist())))
    _, *sizes, blows = table.shape
    states = np.ravel_multi_index((alike, *hp.T), sizes)[:, None]
    shares = table.reshape(len(roster), -1).take(states * blows + np.minimum(damage, blows - 1), 1)
    return np.asarray(shares, np.int64).transpose(1, 2, 0)


def _builds_if_small(roster: Roster) -> tuple[_Build, ...]:
    protections = roster.protected.table.ravel().tolist()
    if roster.overkill == "lost" or roster.allies.any() or len(protections) > len(roster):
        return ()
    builds = tuple((c.max_hp, c.power, n) for c, n in zip(roster.members, protections, strict=True))
    return builds if prod(hp + 1 for hp, _, _ in builds) <= _FEW_STATES else ()


@lru_cache(maxsize=32)
def _every_split(
    builds: tuple[_Build, ...], shields: tuple[tuple[int, ...], ...]
) -> NDArray[np.int16]:
    """(member, shield, each member's hit points..., damage). More damage drops everyone too."""
    roster = Roster([stand_in(*build) for build in builds], "carries")
    shape = (len(shields), *roster.start + 1)
    states = np.indices(shape).reshape(len(shape), -1).T
    damage = np.arange(len(roster) * roster.heaviest + 1)[None].repeat(len(states), 0)
    shares = _weighed(roster, states[:, 1:], damage, np.array(shields)[states[:, 0]])
    table = np.ascontiguousarray(shares.transpose(2, 0, 1), np.int16)
    return table.reshape(len(roster), *shape, -1)


def _weighed(roster: Roster, hp: Ints, damage: Ints, shielded: Ints) -> Ints:
    shape, blows = (*damage.shape, len(roster)), damage.shape[1]
    if work(roster, int(damage.max())) > _MOST_WORK:
        return roster.evenly(hp, damage)
    if blows == 1 and len(hp) > _MANY and (light := 2 * damage[:, 0] < damage.max()).any():
        # A knapsack is as wide as its heaviest blow, so the light ones have one of their own.
        shares = np.empty(shape, np.int64)
        for rows in (light, ~light):
            shares[rows] = _weighed(roster, hp[rows], damage[rows], shielded[rows])
        return shares
    table = worth(roster)
    agreed, agreed_worth = _agreed(roster, table, hp, damage, shielded)
    better = _worth_of_even(roster, table, hp, damage) > agreed_worth
    states, places = np.nonzero(better)
    agreed[better] = roster.evenly(hp[states], damage[states, places, None])[:, 0]
    return agreed


def _worth_of_even(roster: Roster, table: Ints, hp: Ints, damage: Ints) -> Ints:
    """(state, blow). Many blows come to the same even share, and each share is weighed once."""
    share = np.minimum(roster.even_share(hp, damage), roster.heaviest)
    many = damage.shape[1] > roster.heaviest
    shares = np.arange(roster.heaviest + 1)[None] if many else share
    left = roster.after(hp[:, None], shares[:, :, None])
    worths = table[np.arange(len(roster)), armour_of(roster, hp[:, None]), left].sum(axis=-1)
    return np.asarray(np.take_along_axis(worths, share, axis=1) if many else worths)


def _agreed(
    roster: Roster, table: Ints, hp: Ints, damage: Ints, shielded: Ints
) -> tuple[Ints, Ints]:
    """The best agreed shares for each blow, and their worth: negative if there are none."""
    if not roster.allies.any():
        return _knapsack(roster, table, hp, damage, shielded, 0)
    # An ally's least share goes by the even one, so each of those needs a knapsack of its own.
    most = (roster.lethal(hp) * roster.allies).max(axis=1, keepdims=True)
    evens = np.minimum(roster.even_share(hp, damage), most)
    span = int(most.max()) + 1
    sacks, sack = np.unique(np.arange(len(hp))[:, None] * span + evens, return_inverse=True)
    state, even = np.divmod(sacks, span)
    shares, worths = _knapsack(
        roster, table, hp[state], damage[state], shielded[state], even[:, None]
    )
    each = sack.reshape(damage.shape), np.arange(damage.shape[1])
    return shares[each], worths[each]


def _knapsack(
    roster: Roster, table: Ints, hp: Ints, damage: Ints, shielded: Ints, even: Ints | int
) -> tuple[Ints, Ints]:
    """For blows whose `even` share is this, as far as any ally can tell."""
    lethal, standing = roster.lethal(hp), hp > 0
    least = ally_share(np.asarray(even), np.array(1), lethal, np.minimum) * roster.allies
    if roster.overkill == "carries":
        most, due = lethal, np.minimum(damage, lethal.sum(axis=1, keepdims=True))
    else:
        most, due = standing * damage.max(), damage * standing.any(axis=1, keepdims=True)
    width, states = int(due.max()) + 1, np.arange(len(hp))[:, None]

    # A share rides in the low bits of its worth, so that the maximum carries its own choice.
    # Narrow numbers are several times quicker to compare.
    bits = int(min(most.max(), width)).bit_length()
    illegal = -(int(table.max(axis=(1, 2)).sum() + shielded.sum(axis=1).max()) + 1) << bits
    number_type = np.min_scalar_type(2 * illegal)

    # best[d, state] is the most that the members so far can be worth after taking d among them.
    best, mask = np.full((width, len(hp)), illegal, number_type), 2**bits - 1
    best[0], reach = 0, 1
    kinds, armour, choices = roster.kinds(hp), armour_of(roster, hp), []
    for member in range(len(roster)):
        shares = np.arange(min(most[:, member].max() + 1, width))[:, None]
        legal = (least[:, member] <= shares) & (shares <= most[:, member])
        left = table[
            member, armour[..., member], roster.after(hp[:, member], shares, kinds[..., member])
        ]
        left[0] += shielded[:, member]
        options = np.where(legal, (left << bits) + shares, illegal).astype(number_type)
        keys = np.full_like(best, illegal)
        for share, option in enumerate(options):
            some = keys[share : share + reach]
            np.maximum(some, best[: len(some)] + option, out=some)
        best, reach = keys & ~mask, reach + len(shares) - 1
        choices.append(keys)

    taken, rest = np.empty((len(roster), *due.shape), np.int64), due.copy()
    for member, keys in reversed(list(enumerate(choices))):
        np.minimum(keys.take(rest * len(hp) + states) & mask, rest, out=taken[member])
        rest -= taken[member]
    return np.moveaxis(taken, 0, -1), best[due, states] >> bits
