"""Whatever is answered, the fight refuses it or stays consistent."""

from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st
from table_play import foe, pc, plans, skirmish

from rushlight import oldschool as game
from rushlight.core.errors import Refusal
from rushlight.core.sides import SIDES, Surrender
from rushlight.dice.throws import Faces, Throws
from rushlight.oldschool import Action, Goal, Spell, Weapon
from rushlight.oldschool.combatant import ActionKind

NAMES = [*"ABXY", "nobody"]
WEAPONS = [Weapon("axe"), Weapon("bow", "ranged"), Weapon("log", ready=False)]
SPELLS = (game.STRENGTH, Spell("Bolt", "damage", damage="d4"), Spell("Gust", "open"))
GOALS = [None, Goal("cap", cap=1), *map(Goal, ["close", "open", "block", "pursue"])]


def anyone(rng, make, name):
    return make(
        name,
        rng.randint(1, 9),
        rng.randint(1, 6),
        weapon=rng.choice([None, *WEAPONS]),
        armour=rng.choice(["poor", "none", 2]),
        perks=tuple(rng.sample(["fast draw", "backstabbing", "tough"], 2)),
        spares=tuple(WEAPONS),
        spells=SPELLS,
        posture=rng.choice(["up", "up", "up", "down", "asleep"]),
        undetected=rng.random() < 0.3,
    )


def any_answer(rng):
    names = tuple(rng.sample(NAMES, rng.randint(0, 2)))
    action = Action(
        rng.choice(get_args(ActionKind)),
        rng.choice(["axe", "log", "Bolt", "Gust", "Strength", ""]),
        names,
        rng.choice(["", "", "", "", "d4-2", "3", "d", "d6<=3"]),
        fast_draw=rng.choice(["", "", "", "bow"]),
    )
    others = [
        game.Plans({rng.choice(NAMES): action}, begin=False),
        Faces({name: (rng.randint(0, 7),) for name in names}),
        game.Agreed({name: rng.randint(-1, 4) for name in names}),
        game.InOrder(names),
        game.Evenly(),
        game.Regroup(names),
        game.Arrival((foe(hp=1, arrives_in=rng.randint(0, 2)),)),
        Surrender(rng.choice(SIDES)),
    ]
    return rng.choices(others, [60, 6, 6, 6, 6, 4, 2, 0.3])[0]


def lawful_answer(rng, need):
    if isinstance(need, Throws):
        return Faces({t.who: [rng.randint(1, sides) for sides in t.dice] for t in need.throws})
    if isinstance(need, game.Sharing):
        return game.InOrder()
    return plans(rng.choice(GOALS), rng.choice(GOALS))


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.randoms(use_true_random=True))
def test_any_answer_is_refused_or_leaves_a_consistent_fight(rng):
    everyone = [anyone(rng, pc if name in "AB" else foe, name) for name in "ABXY"]
    fight = skirmish(*everyone, at=rng.choice(["melee", "short", "long"]))
    for _ in range(100):
        if (need := game.need(fight)) is None:
            break
        try:
            after = game.advance(fight, any_answer(rng)).fight
        except Refusal:
            after = game.advance(fight, lawful_answer(rng, need)).fight
        assert all(0 <= after.named(c.name).hp <= c.hp for c in fight.combatants)
        assert len({c.name for c in after.combatants}) == len(after.combatants)
        assert after.round - fight.round in (0, 1)
        assert game.need(after) != Throws(())
        if game.need(after) == game.Declarations():
            assert {c.side for c in after.combatants if c.hp and not c.fled} == set(SIDES)
        fight = after
