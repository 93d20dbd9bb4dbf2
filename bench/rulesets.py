"""Judges a MARPG ruleset over a spread of characters, by exact odds alone."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from statistics import fmean

from rushlight import advice, odds
from rushlight.dice.throws import Faces
from rushlight.dice.totals import faces_totalling
from rushlight.marpg import ARMOURS, SKILLS, WEAPONS, Attack, Character, Fight, Switches, advance
from rushlight.marpg.checks import successes
from rushlight.marpg.combat import attack, attack_target

_ARMOURS = (None, ARMOURS["leather"], ARMOURS["chain mail"])


def _fencer(body: int, ranks: int, weapon: str, armour: int) -> Character:
    skills = tuple((SKILLS[name], ranks) for name in ("swords", "knives"))
    return Character("A", "party", body, 5, 5, skills, WEAPONS[weapon], _ARMOURS[armour])


# Body, ranks, weapon and armour: 108 characters around the post's two.
SPREAD = [_fencer(*each) for each in product((4, 5, 6, 7), (2, 4, 6), WEAPONS, range(3))]


def duel(one: Character, other: Character, switches: Switches, *, second: bool = False) -> Fight:
    foe = replace(other, name="B", side="foes")
    return Fight((one, foe), switches, first=("B",) if second else ())


def wins(one: Character, other: Character, switches: Switches) -> float:
    """Whoever strikes first."""
    return fmean(odds(duel(one, other, switches, second=each)).party for each in (False, True))


def pairs(count: int, seed: int) -> list[tuple[Character, Character]]:
    draw = random.Random(seed)
    return [(draw.choice(SPREAD), draw.choice(SPREAD)) for _ in range(count)]


def lengths(switches: Switches, duels: Sequence[tuple[Character, Character]]) -> list[float]:
    return [odds(duel(*pair, switches)).rounds or float("inf") for pair in duels]


def _more_ranks(one: Character) -> Character:
    return replace(one, skills=tuple((skill, ranks + 1) for skill, ranks in one.skills))


def _sharper(one: Character) -> Character:
    return replace(one, weapon=replace(one.wielded, dp=one.wielded.dp + 1))


def _better_armour(one: Character) -> Character | None:
    better = _ARMOURS[_ARMOURS.index(one.armour) + 1 :]
    return replace(one, armour=better[0]) if better else None


# Soul counts for nothing else, so `edges` lets it stand for a point of PD alone.
EDGES: dict[str, Callable[[Character], Character | None]] = {
    "One more rank": _more_ranks,
    "One more DP": _sharper,
    "The next armour": _better_armour,
    "One more PD": lambda one: replace(one, soul=one.soul + 1),
}


def edges(switches: Switches, people: Sequence[Character]) -> dict[str, list[float]]:
    """How often someone with one advantage beats their twin."""
    switches = replace(switches, passive_defense=f"{switches.passive_defense} + soul - 5")
    return {
        name: [wins(better, one, switches) for one in people if (better := improved(one))]
        for name, improved in EDGES.items()
    }


@dataclass(frozen=True)
class Parrying:
    """The chance to win by each habit, and how much of the first hits it is right to parry."""

    never: float
    always: float
    best: float
    first_hits: float


def parrying(switches: Switches, one: Character, other: Character) -> Parrying:
    never, always, best = (
        wins(replace(one, defence=habit), other, switches) for habit in ("never", "parry", "best")
    )
    fight = advance(duel(one, other, switches, second=True), Attack("A")).fight
    hits = successes(attack_target(attack(other, "A"), fight.named("A"), switches), switches)
    parried = 0.0
    for hit, chance in hits.items():
        faces = Faces({"B": faces_totalling(hit.roll, switches.dice, "B")})
        (advised,) = advice(advance(fight, faces).fight)
        parried += float(chance) * (next(iter(vars(advised)["wins"])) == "parry")
    return Parrying(never, always, best, parried / float(sum(hits.values())))
