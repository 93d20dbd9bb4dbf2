from fractions import Fraction

import pytest
from campaign_play import Table, in_hand

from rushlight.campaign import inventory, roster
from rushlight.campaign.oldschool import (
    towns,
    trade,
)
from rushlight.campaign.oldschool.state import Item
from rushlight.core.errors import Refusal
from rushlight.core.money import Coins


@pytest.fixture
def table():
    table = Table().add("Aino", 4, 4, "cohort:Bo", picks=["weapon"]).add("Cy")
    table.do(towns.found, "Ferrygate", 10, 20)
    return table


def test_a_cohort_takes_half_a_share_and_the_absent_none(table):
    table.do(roster.set_status, "Cy", "absent")
    table.do(trade.loot, None, Coins(30))
    assert [sheet.purse.adventure.gold for sheet in table.campaign.characters] == [20, 10, 0]


def test_buying_earns_fractions_and_only_loot_sells_for_adventure_money(table):
    table.do(trade.loot, "Aino", Coins(1))
    table.do(trade.buy, "Aino", "horse")
    assert (table["Aino"].xp, table["Aino"].purse.adventure) == (Fraction(3, 5), Coins(0, 8))
    table.do(trade.sell, "Aino", "horse")
    table.do(inventory.receive, "Aino", Item(name="idol", origin="loot"))
    table.do(trade.sell, "Aino", "idol", price=Coins(2))
    assert (table["Aino"].purse.adventure, table["Aino"].purse.other.silver) == (Coins(2, 8), 6)
    table.do(trade.sell, "Aino", "sword")
    assert "frowned on" in table.notices


@pytest.mark.parametrize("into", "gsc")
def test_gifts_and_changing_keep_origin_and_earn_nothing(table, into):
    table.do(trade.loot, "Aino", Coins(1, 33, 7))
    table.do(trade.give_money, "Aino", "Cy", Coins(2))
    table.do(trade.change, "Cy", Coins(0, 25), into)
    worths = [table.campaign.rates.value(table[n].purse.adventure) for n in ("Aino", "Cy")]
    assert (worths, table["Aino"].xp, table["Cy"].xp) == ([137, 400], 0, 0)


def test_experience_is_divided_as_the_spenders_like(table):
    table.do(trade.loot, "Aino", Coins(9))
    table.do(trade.spend, "Aino", Coins(4), share={"Aino": Fraction(1), "Cy": Fraction(2)})
    assert (table["Aino"].xp, table["Cy"].xp) == (Fraction(4, 3), Fraction(8, 3))
    with pytest.raises(Refusal, match="'-1' is not an amount"):
        table.take("money-spend", who="Aino", money="1g", share={"Aino": "2", "Cy": "-1"})


def test_gear_is_taken_from_the_dead_but_not_the_absent(table):
    table.do(roster.set_status, "Aino", "absent")
    with pytest.raises(Refusal, match="absent"):
        table.do(inventory.give, "Aino", "Cy", "sword")
    table.do(roster.set_status, "Aino", "dead")
    table.do(inventory.give, "Aino", "Cy", "sword")
    assert (in_hand(table["Aino"]), in_hand(table["Cy"])) == (None, "sword")
