"""The party's chance to win under the even split, by icepool: a die whose faces are states."""

from collections.abc import Callable
from functools import cache

import icepool

from bench.peers.melee import Fighter, Team, teams
from rushlight.oldschool import Fight

Health = tuple[int, ...]
State = tuple[Health, Health]


def job(fight: Fight, split: str) -> Callable[[], float]:
    if split != "even":
        raise ValueError("The icepool model plays only the even split.")
    party, foes = teams(fight)
    return lambda: _chance(party, foes)


def _chance(party: Team, foes: Team) -> float:
    def after(margin: int, ours: Health, theirs: Health) -> State:
        if margin > 0:
            return ours, _in_order(foes, theirs, margin)
        if margin < 0:
            standing = sum(hp > 0 for hp in ours)
            return _all_take(party, ours, -(margin // standing)), theirs
        return _all_take(party, ours, 1), _all_take(foes, theirs, 1)

    # Recursion with a cache visits each state once; `map(repeat=...)` visits it every round.
    @cache
    def won(ours: Health, theirs: Health) -> icepool.Die:
        if not any(ours) or not any(theirs):
            return icepool.Die([any(ours)])
        margins = _margins(_dice(party, ours), _dice(foes, theirs))
        return margins.map(lambda margin: won(*after(margin, ours, theirs))).simplify()

    start = tuple(f.hp for f in party), tuple(f.hp for f in foes)
    return float(won(*start).probability(True))


def _dice(team: Team, health: Health) -> tuple[int, ...]:
    return tuple(sorted(fighter.die for fighter, hp in zip(team, health, strict=True) if hp))


@cache
def _margins(ours: tuple[int, ...], theirs: tuple[int, ...]) -> icepool.Die:
    return sum(map(icepool.d, ours)) - sum(map(icepool.d, theirs))


def _hurt(fighter: Fighter, hp: int, share: int) -> int:
    return max(0, hp - max(1, share - fighter.protection)) if share > 0 else hp


@cache
def _all_take(team: Team, health: Health, share: int) -> Health:
    return tuple(_hurt(fighter, hp, share) for fighter, hp in zip(team, health, strict=True))


@cache
def _in_order(team: Team, health: Health, damage: int) -> Health:
    left = []
    for fighter, hp in zip(team, health, strict=True):
        left.append(_hurt(fighter, hp, damage))
        damage -= hp if hp <= 1 else hp + fighter.protection
    return tuple(left)
