from dataclasses import replace

import numpy as np
from brute_force import legal_splits
from hypothesis import given, settings
from hypothesis import strategies as st
from small_fights import oldschool_fights
from support import fight_of

from rushlight.oldschool import Evenly, Sharing
from rushlight.oldschool.damage import hp_after
from rushlight.oldschool.play import shares_of
from rushlight.solver.oldschool.autopilot import careful_split
from rushlight.solver.oldschool.careful import armour_of, worth
from rushlight.solver.oldschool.members import Roster


@settings(max_examples=150)
@given(oldschool_fights(most=3), st.integers(1, 8), st.integers(0, 2), st.sampled_from([0, 6, 99]))
def test_careful_is_the_legal_split_worth_most(fight, damage, extra_hp, max_hp):
    """A small party's splits are looked up, and those of one with 99 hp a head are not."""
    changed = (
        replace(c, arrives_in=0, hp=c.hp + extra_hp, max_hp=max_hp) for c in fight.combatants
    )
    fight = fight.having(*changed)
    need = Sharing("party", damage, "party", by_agreement=True)
    roster = Roster(fight.standing("party"), fight.switches.overkill)
    table, armour = worth(roster), armour_of(roster, roster.start)

    def value(split):
        left = [hp_after(bearer, share) for bearer, share in shares_of(fight, need, split)]
        return table[np.arange(len(left)), armour, left].sum()

    assert value(careful_split(fight, need)) == max(map(value, legal_splits(fight, need)))


def test_a_blow_too_large_to_weigh_is_split_evenly():
    fight = fight_of(
        'party = [{name = "Titan", count = 200, hp = 1000, power = 1000}]\nfoes = [{kind = "orc"}]'
    )
    assert careful_split(fight, Sharing("party", 5000, "party", by_agreement=True)) == Evenly()
