"""The fights that the benchmark solves, beyond the bundled examples as they stand."""

import random
from dataclasses import replace
from itertools import product
from typing import Any, get_args

from rushlight import load_fight, marpg, oldschool
from rushlight.core.sides import SIDES, Fight
from rushlight.files.examples import example
from rushlight.marpg.character import Character
from rushlight.marpg.switches import DAMAGES, SOAKS, Critical
from rushlight.oldschool.combatant import Combatant


def bundled(name: str, **settings: Any) -> Fight:
    return load_fight(example(name), settings)


def every_duel() -> list[Fight]:
    return [
        bundled("duel", soak=soak, critical=critical, damage=damage)
        for soak, critical, damage in product(SOAKS, get_args(Critical), DAMAGES)
    ]


def tiny(fight: Fight) -> Fight:
    """A small fight of the same kind, to load and compile what the real one will need."""
    if isinstance(fight, oldschool.Fight):
        few = (Combatant(f"{side} {n}", side, 2, 2) for side in SIDES for n in (1, 2))
        return oldschool.Fight(tuple(few))
    each = range(1 if len(fight.combatants) == 2 else 2)
    return marpg.Fight(tuple(Character(f"{s} {n}", s, body=7) for s in SIDES for n in each))


def crowded(fight: Fight, times: int) -> Fight:
    copies = (replace(c, name=f"{c.name} {n}") for c in fight.combatants for n in range(times))
    return replace(fight, combatants=tuple(copies))


def hardy(fight: Fight, times: int) -> Fight:
    """An Old School fight with everyone's hit points multiplied."""
    return replace(fight, combatants=tuple(replace(c, hp=c.hp * times) for c in fight.combatants))


def small_melees(count: int, seed: int) -> list[Fight]:
    """Two to four a side, with as many foes as party so that most fights are close."""
    rng = random.Random(seed)

    def melee() -> Fight:
        size = rng.randint(2, 4)
        combatants = (
            Combatant(
                f"{side} {n}",
                side,
                hp=rng.randint(2, 7),
                power=rng.randint(3, 8),
                armour=rng.choice(("poor", "poor", "none", 1)),
            )
            for side in SIDES
            for n in range(size)
        )
        return oldschool.Fight(tuple(combatants))

    return [melee() for _ in range(count)]
