"""The matrix sweep of a plain melee against the general one, past the reach of brute force."""

import random

import pytest
from brute_force import flattened

from rushlight.oldschool import Combatant, Fight, Ground, Switches
from rushlight.solver.oldschool import melee
from rushlight.solver.solve import exact_odds


def brawl(seed):
    dice = random.Random(seed)
    everyone = tuple(
        Combatant(
            f"{side} {n}",
            side,
            hp=dice.randint(1, most),
            power=dice.randint(1, 9),
            armour=dice.choice(("none", "poor", 1, 2)),
            ally=side == "party" and n > 0 and dice.random() < 0.2,
            undetected=side == "party" and dice.random() < 0.2,
            arrives_in=int(n > 0 and dice.random() < 0.1),
        )
        for side, most in (("party", 7), ("foes", 12))
        for n in range(dice.randint(2, 5))
    )
    return Fight(
        everyone,
        Switches(overkill=dice.choice(("carries", "lost"))),
        Ground(dice.choice(("melee", "melee", "short"))),
        dice.choice(("even", "order", "careful")),
    )


@pytest.mark.parametrize("seed", range(25))
def test_both_sweeps_agree_even_on_tiny_chances(monkeypatch, seed):
    swept, flow = [], melee.flow
    monkeypatch.setattr(melee, "flow", lambda *given: swept.append(1) or flow(*given))
    monkeypatch.setattr(melee, "_PRODUCTS_PER_EDGE", float("inf"))
    by_matrices = flattened(exact_odds(brawl(seed)))
    assert swept
    monkeypatch.setattr(melee, "suits", lambda tables, scene: False)
    assert by_matrices == pytest.approx(flattened(exact_odds(brawl(seed))), rel=1e-10, abs=1e-90)
