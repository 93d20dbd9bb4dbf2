"""Standing orders as a fight file has them."""

import pytest
from support import fight_of

from rushlight import Refusal
from rushlight.core.orders import Order

FIGHTS = {}
FIGHTS["Witch"] = """
foes = [{ kind = "orc", count = 2 }]
[[party]]
name = "Witch"
hp = 4
power = 4
spares = ["axe"]
spells = ["strength", "healing", { name = "Rain on Fire", damage = "d6" }, { name = "Omen" }]
"""
FIGHTS["guard"] = """
game = "marpg"
party = [{ kind = "guard" }]
foes = [{ kind = "wolf" }, { kind = "bear" }]
"""


def orders_of(name, written):
    return fight_of(FIGHTS[name], **{f"{name}.orders": written}).side("party")[0].orders


@pytest.mark.parametrize(
    ("name", "written", "order"),
    [
        ("Witch", "run if hp <= 1", Order("run", when="hp <= 1")),
        ("Witch", "DRAW Axe IF not armed", Order("draw", "axe", when="not armed")),
        ("Witch", "cast strength on Witch", Order("cast", "Strength", ("Witch",))),
        ("Witch", "cast rain on fire", Order("cast", "Rain on Fire")),
        (
            "Witch",
            "cast Rain on Fire on Orc 2, Orc",
            Order("cast", "Rain on Fire", ("Orc 2", "Orc")),
        ),
        ("Witch", "wait if if(melee, 0, round)", Order("wait", when="if(melee, 0, round)")),
        ("guard", "attack Weakest", Order("attack", "weakest")),
        ("guard", "attack spread if friends", Order("attack", "spread", when="friends")),
        ("guard", "attack Bear, Wolf", Order("attack", on=("Bear", "Wolf"))),
        ("guard", "flee if ap = 0", Order("flee", when="ap = 0")),
    ],
)
def test_an_order_is_read_and_reads_back_as_it_is_printed(name, written, order):
    assert orders_of(name, [written]) == orders_of(name, [str(order)]) == (order,)


@pytest.mark.parametrize(
    ("name", "written", "cause"),
    [
        ("Witch", "dance", "order 'dance'"),
        ("Witch", "cast Frost", "Frost"),
        ("Witch", "cast Healing", "is a ritual"),
        ("Witch", "cast Omen", "only a note"),
        ("Witch", "cast Strength on Knight", "Knight"),
        ("Witch", "draw bow", "bow"),
        ("Witch", "run away", "Leave out 'away'"),
        ("Witch", "run if", "Nothing follows `if`"),
        ("Witch", "run if ap = 0", "'ap'"),
        ("Witch", "run if d6 > 3", "[Dd]ice"),
        ("Witch", "run if hp / friends", "divides by zero"),
        ("guard", "attack", "Attack whom"),
        ("guard", "attack Dragon", "Dragon"),
        ("guard", "cast Ember", "order 'cast'"),
        ("guard", "flee if armed", "'armed'"),
    ],
)
def test_a_faulty_order_is_refused_with_its_cause(name, written, cause):
    with pytest.raises(Refusal, match=cause):
        orders_of(name, [written])


def test_twenty_orders_are_kept_in_their_order_and_no_more():
    written = [f"wait if round = {n}" for n in range(1, 22)]
    assert list(map(str, orders_of("Witch", written[:20]))) == written[:20]
    with pytest.raises(Refusal, match="20 orders"):
        orders_of("Witch", written)
