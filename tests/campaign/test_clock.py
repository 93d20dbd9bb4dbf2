import pytest
from campaign_play import Table
from hypothesis import given, settings
from hypothesis import strategies as st

from rushlight.campaign import inventory, party, roster, rulings
from rushlight.campaign.oldschool import (
    clock,
    health,
    magic,
    towns,
)
from rushlight.campaign.oldschool.state import Item, Potion
from rushlight.core.time_units import DAY, HOUR


def test_poison_fells_then_the_clock_stops_twice_more():
    table = Table().add(hp=2)
    start = table.campaign.minute
    table.do(health.poison, "Aino", faces=[5])
    table.do(health.poison, "Aino", 1)
    stops = []
    for _ in range(3):
        assert not table.do(party.wait, DAY)
        stops.append((table.campaign.minute - start, table["Aino"].status))
    assert stops == [(120, "present"), (299, "present"), (300, "dead")]
    minutes = [entry.minute for entry in table.entries]
    assert minutes == sorted(minutes)


def test_a_healer_stabilises_and_speeds_rest_in_a_calm_place():
    table = Table().add().add("Bo", 4, 4, "healer")
    table.do(party.hurt, "Aino", 9)
    table.do(health.stabilise, "Aino")
    table.do(party.rest, 4 * DAY)
    assert table.hp() == 0
    table.do(party.rest, 3 * DAY)
    assert table.hp() == 1
    table.do(party.rest, 2 * DAY, party.Rest(calm=True))
    assert table.hp() == 3


def test_rest_is_not_saved_for_a_later_wound():
    table = Table().add()
    for _ in range(2):
        table.do(party.hurt, "Aino", 1)
        table.do(party.rest, 6 * DAY)
        assert table.hp() == 3
        table.do(party.heal, "Aino")


@pytest.mark.parametrize(("terrain", "left"), [("forest", 4), ("desert", 2)])
def test_foraging_and_the_absent(terrain, left):
    table = Table().add("Aino", 4, 4, "hunter").add("Bo").add("Cy")
    table.do(roster.set_status, "Cy", "absent")
    table.do(towns.leave, terrain)
    table.do(party.wait, 2 * DAY)
    assert sum(map(clock.food_of, table.campaign.party)) == left
    assert table.do(party.wait, 9 * DAY)
    assert "short" in table.notices
    assert (table.hp(), clock.food_of(table["Cy"])) == (4, 3)


def test_conditions():
    table = Table().add()
    table.do(health.set_condition, "Aino", "Unhealing")
    table.do(health.set_condition, "Aino", "fiery")
    table.do(party.wait, 2)
    table.do(health.set_condition, "Aino", "burning", lift=True)
    table.do(party.heal, "Aino")
    table.do(party.rest, 14 * DAY)
    assert table.hp() == 2


@pytest.mark.parametrize(("faces", "hp"), [([1, 1, 1, 1], 1), ([1, 2, 1, 1], 2), ([1, 4, 1, 1], 3)])
def test_healing_takes_hours_and_the_best_roll(faces, hp):
    table = Table().add("Aino", 5, 4, "spellcaster:Healing")
    table.do(party.hurt, "Aino", 4)
    assert table.do(magic.cast, "Aino", "healing", hours=2) == 120
    table.do(party.wait, 119, faces=[])
    table.do(party.wait, 1, faces=faces)
    assert table.hp() == hp


def test_harm_spoils_a_ritual_and_a_potion_ends_dying():
    table = Table().add("Aino", 5, 4, "spellcaster:Healing").add("Bo")
    table.do(magic.cast, "Aino", "healing")
    table.do(party.hurt, "Aino", 5)
    assert table["Aino"].ritual is None
    table.do(inventory.receive, "Bo", Item(name="tonic", potion=Potion(1, 6)))
    table.do(magic.drink, "Bo", on="Aino", faces=[6])
    assert (table.hp(), table["Aino"].health.dying) == (1, None)
    assert "tonic" not in table.items("Bo")


@settings(max_examples=20)
@given(st.integers(1, 600), st.integers(1, 600), st.integers(0, 6), st.integers(1, 4))
def test_time_passes_alike_in_any_steps(a, b, hours, wound):
    def after(*spans):
        table = Table().add().add("Bo", 4, 4, "healer", "spellcaster:Healing")
        table.do(party.set_clock, "day 1 22:20")
        table.do(party.hurt, "Aino", wound)
        table.do(rulings.overrule, "Aino", "rested", 6 * DAY + 20 * HOUR)
        table.do(health.poison, "Aino", hours)
        table.do(magic.cast, "Bo", "Healing", "Aino", 2)

        def rest(act):
            for span in spans:
                end = act.campaign.minute + span
                while act.campaign.minute < end:
                    party.rest(act, end - act.campaign.minute, party.Rest(calm=True))

        table.do(rest)
        return table.campaign

    assert after(a + b) == after(a, b) == after(*[1] * (a + b))
