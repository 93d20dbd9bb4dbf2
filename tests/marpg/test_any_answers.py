"""Whatever is answered, the fight refuses it or stays consistent."""

from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st
from table_play import play, swordsman

from rushlight import marpg as game
from rushlight.core.errors import Refusal
from rushlight.core.sides import SIDES, Surrender
from rushlight.dice.throws import Faces, Throws
from rushlight.marpg.switches import DAMAGES, Critical, DefenceCost, SoakName


def anyone(rng, name, side):
    gear = rng.choice([None, *game.WEAPONS]), rng.choice([None, *game.ARMOURS])
    scores = rng.randint(1, 4), rng.randint(4, 12)
    return swordsman(name, side, *scores, *gear, surprised=rng.random() < 0.3)


def any_answer(rng):
    name, defence = rng.choice([*"ABXY", "nobody"]), rng.choice(["take", "parry", "dodge"])
    answers = [
        game.Attack(name, defence=rng.choice([None, defence])),
        game.Defend(defence),
        Faces({name: [rng.randint(0, 11) for _ in range(rng.randint(1, 3))]}),
        game.Proceed(),
        game.Spring(game.trap("pit", name, target=12, dp=6, noticed=rng.random() < 0.5)),
        game.Arrival((anyone(rng, "X", rng.choice(SIDES)),)),
        game.Flee(),
        Surrender(rng.choice(SIDES)),
    ]
    return rng.choices(answers, [50, 25, 8, 4, 6, 2, 1, 0.3])[0]


def lawful_answer(rng, need):
    if isinstance(need, Throws) and (throw := need.throws[0]).purpose == "damage":
        return Faces({throw.who: (rng.randint(1, 4),)})
    if isinstance(need, Throws):
        return rng.randint(2, 20)
    if isinstance(need, game.Defending):
        return game.Defend(rng.choice(need.options))
    return game.Pass() if isinstance(need, game.Turn) else game.Proceed()


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.randoms(use_true_random=True))
def test_any_answer_is_refused_or_leaves_a_consistent_fight(rng):
    everyone = [anyone(rng, name, "party" if name in "AB" else "foes") for name in "ABXY"]
    switches = [rng.choice(get_args(kind)) for kind in (SoakName, Critical, DefenceCost)]
    switches.insert(2, rng.choice([*DAMAGES, "d4 + quality"]))
    fight = game.Fight(tuple(everyone), game.Switches(*switches))
    for _ in range(100):
        if (need := game.need(fight)) is None:
            break
        try:
            after = play(fight, any_answer(rng))
        except Refusal:
            after = play(fight, lawful_answer(rng, need))
        for before in fight.combatants:
            now = after.named(before.name)
            assert before.wounds <= now.wounds <= now.max_hp
            assert before.wear <= now.wear <= (now.armour.ap if now.armour else 0)
        assert after.ending or all(after.standing(side) for side in SIDES)
        if isinstance(need := game.need(after), game.Turn | game.Defending):
            assert after.named(need.name).standing
        fight = after
