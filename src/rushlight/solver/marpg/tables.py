"""Tables of one character's attack and of another's health, built by calling the rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from rushlight.core.sides import enemy_of
from rushlight.marpg import Character, Check, Switches, check
from rushlight.marpg.character import Defence
from rushlight.marpg.checks import ROLLS
from rushlight.marpg.combat import Blow, Strike, attack, blow_of, defence_target, soak, stops
from rushlight.marpg.fight import Fight
from rushlight.solver.arrays import Floats, Ints
from rushlight.solver.result import Dealt


@dataclass(frozen=True)
class Hit:
    check: Check
    chance: float
    blow: Blow


def hits_of(strike: Strike, switches: Switches) -> list[Hit]:
    """The rolls with which a strike hits."""
    checks = (check(strike.target, roll, fumble=switches.fumble) for roll in ROLLS)
    return [
        Hit(hit, float(ROLLS[hit.roll]), blow_of(hit, strike.dp, switches))
        for hit in checks
        if hit.success
    ]


def chance_to_miss(hits: Sequence[Hit]) -> float:
    return float(1 - sum(ROLLS[hit.check.roll] for hit in hits))


def chances_to_stop(
    defender: Character, defence: Defence, hits: Sequence[Hit], switches: Switches
) -> Floats:
    if defence == "take":
        return np.zeros(len(hits))
    target = defence_target(defender, defence)
    guards = [check(target, roll, fumble=switches.fumble) for roll in ROLLS]
    stopping = ((ROLLS[guard.roll] for guard in guards if stops(guard, hit.check)) for hit in hits)
    return np.array([float(sum(chances)) for chances in stopping])


def soak_table(victim: Character, blows: Sequence[Blow], switches: Switches) -> tuple[Ints, Ints]:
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
        to_hp, to_armour = (table.tolist() for table in soak_table(victim, self.blows, switches))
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
        self.level: Ints = np.array(states).sum(axis=1)

    def __len__(self) -> int:
        return len(self.level)


def damage_per_attack(fight: Fight) -> dict[str, Dealt]:
    """Each attack on the first enemy, who is unhurt and takes it."""
    dealt = {}
    for attacker in fight.combatants:
        victim = fight.side(enemy_of(attacker.side))[0]
        mean = np.zeros(3)
        for hit in hits_of(attack(attacker, victim.name), fight.switches):
            soaked = soak(hit.blow, victim, fight.switches)
            mean += hit.chance * np.array([soaked.to_hp, soaked.to_armour, soaked.by_pd])
        dealt[attacker.name] = Dealt(*mean.tolist())
    return dealt
