"""Tables of one character's attack and of another's health, built by calling the rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from rushlight.core.frozen import replace
from rushlight.core.sides import enemy_of
from rushlight.marpg import Character, Check, Switches
from rushlight.marpg.character import Defence
from rushlight.marpg.checks import successes
from rushlight.marpg.combat import (
    Blow,
    Strike,
    attack,
    attack_target,
    blows_of,
    chance_to_stop,
    defence_target,
    soak,
)
from rushlight.marpg.fight import Fight
from rushlight.solver.arrays import Floats, Ints
from rushlight.solver.result import Dealt


@dataclass(frozen=True)
class Hit:
    check: Check
    chance: float
    blows: Mapping[Blow, float]  # each with its chance, once the hit has landed


def hits_of(strike: Strike, target: int, switches: Switches) -> list[Hit]:
    """The rolls with which a strike hits. They are always the lowest ones, and come in order."""
    return [
        Hit(hit, float(chance), {b: float(p) for b, p in blows_of(strike, hit, switches).items()})
        for hit, chance in successes(target, switches).items()
    ]


def targets_on(victim: Character, strike: Strike, switches: Switches) -> tuple[int, int]:
    """A strike's target once the victim's armour is gone, and while it lasts."""
    bare = replace(victim, armour=None)
    return attack_target(strike, bare, switches), attack_target(strike, victim, switches)


def chances_to_stop(
    defender: Character, defence: Defence, target: int, switches: Switches
) -> Floats:
    """For each hit of an attack that has this target."""
    if defence == "take":
        return np.zeros(len(successes(target, switches)))
    return _chances_to_stop(defence_target(defender, defence), target, switches)


@lru_cache(maxsize=1024)
def _chances_to_stop(guard: int, target: int, switches: Switches) -> Floats:
    return np.array(
        [float(chance_to_stop(guard, h, switches)) for h in successes(target, switches)]
    )


@lru_cache(maxsize=16)  # advice asks again for all but the one who buys
def soak_table(victim: Character, blows: tuple[Blow, ...], switches: Switches) -> tuple[Ints, Ints]:
    """The hit points and armour points that each blow takes: (armour points left, blow)."""
    worn = (replace(victim, wear=victim.wear + victim.ap - ap) for ap in range(victim.ap + 1))
    soaked = [[soak(blow, state, switches) for blow in blows] for state in worn]
    return (
        np.array([[each.to_hp for each in row] for row in soaked], np.int64),
        np.array([[each.to_armour for each in row] for row in soaked], np.int64),
    )


class Health:
    """The states (hit points, armour points) that blows can bring a character to."""

    def __init__(self, victim: Character, blows: Sequence[Blow], switches: Switches) -> None:
        self.blows = list(dict.fromkeys(blows))
        to_hp, to_armour = (
            table.tolist() for table in soak_table(victim, tuple(self.blows), switches)
        )
        states = [(victim.hp, victim.ap)]
        ids = {states[0]: 0}
        moves = []
        for hp, ap in states:
            afters = [
                (hp - wound, ap - wear) if wound < hp else (0, 0)
                for wound, wear in zip(to_hp[ap], to_armour[ap], strict=True)
            ]
            for after in afters:
                if ids.setdefault(after, len(states)) == len(states):
                    states.append(after)
            moves.append([ids[after] for after in afters])
        self.after: Ints = np.array(moves)
        self.states = states
        self.ids: Ints = np.zeros((victim.hp + 1, victim.ap + 1), np.int64)
        self.ids[*np.array(states).T] = np.arange(len(states))
        self.clad: Ints = np.sign(np.array(states)[:, 1])
        self.level: Ints = np.array(states).sum(axis=1)

    def __len__(self) -> int:
        return len(self.level)


def dealt_by(strike: Strike, victim: Character, switches: Switches) -> Dealt:
    """If the victim takes it."""
    mean = np.zeros(3)
    for hit in hits_of(strike, attack_target(strike, victim, switches), switches):
        for blow, chance in hit.blows.items():
            soaked = soak(blow, victim, switches)
            mean += hit.chance * chance * np.array([soaked.to_hp, soaked.to_armour, soaked.by_pd])
    return Dealt(*mean.tolist())


def damage_per_attack(fight: Fight) -> dict[str, Dealt]:
    """Each attack on the first enemy, who is unhurt."""
    return {
        c.name: dealt_by(attack(c, ""), fight.side(enemy_of(c.side))[0], fight.switches)
        for c in fight.combatants
    }
