import pytest
from support import fight_of

from rushlight import Refusal
from rushlight.oldschool import InOrder, Sharing, Weapon
from rushlight.oldschool.play import shares_of


def test_rule_18_ammunition_lasts_three_fights_or_one_extended():
    bow = Weapon("bow", "ranged", ammunition=3)
    twice = bow.after_fight(extended=False).after_fight(extended=False)
    assert twice.usable
    assert not twice.after_fight(extended=False).usable
    assert not bow.after_fight(extended=True).usable


def test_rule_11_a_chosen_order_cannot_spare_an_ally():
    party = '[{name = "PC", hp = 5, power = 2}, {name = "Guide", hp = 5, power = 2, ally = true}]'
    fight = fight_of(f'party = {party}\nfoes = [{{kind = "orc"}}]')
    with pytest.raises(Refusal, match="Guide must take at least 2"):
        shares_of(fight, Sharing("party", 3, "party", by_agreement=True), InOrder(("PC",)))
