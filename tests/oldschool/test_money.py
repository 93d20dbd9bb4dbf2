from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rushlight.core.errors import Refusal
from rushlight.core.money import Coins, Rates
from rushlight.oldschool.money import Purse, divide, experience, pay

coins = st.builds(Coins, st.integers(0, 5), st.integers(0, 120), st.integers(0, 120))
rates = st.builds(Rates, st.integers(3, 18), st.integers(5, 100))


@given(coins, coins, coins, rates)
def test_paying_keeps_value_and_origin(adventure, other, price, rates):
    purse, value = Purse(adventure, other), rates.value
    if value(price) > value(purse.coins):
        with pytest.raises(Refusal, match="does not cover"):
            pay(purse, price, rates)
        return
    left, paid = pay(purse, price, rates)
    assert value(paid.coins) == value(price)
    assert value(paid.adventure) == min(value(price), value(adventure))
    assert value((left + paid).adventure) == value(adventure)
    assert value((left + paid).other) == value(other)
    assert all(type(n) is int and n >= 0 for n in (*left.adventure, *left.other, *paid.coins))
    assert experience(paid, rates) == Fraction(value(paid.adventure), rates.gold * rates.silver)


@given(coins, st.lists(st.sampled_from([Fraction(1), Fraction(1, 2)]), min_size=1), rates)
def test_dividing_loses_nothing(loot, weights, rates):
    shares = divide(loot, weights, rates)
    for share, weight in zip(shares, weights, strict=True):
        assert abs(rates.value(share) - rates.value(loot) * weight / sum(weights)) < 1
    assert sum(map(rates.value, shares)) == rates.value(loot)
    assert sum(divide(loot, weights, None), Coins()) == loot


def test_out_of_town_there_is_no_change_and_only_gold_counts():
    purse = Purse(Coins(2, 50, 0))
    assert experience(pay(purse, Coins(1, 50), None)[1], None) == 1
    with pytest.raises(Refusal, match="change"):
        pay(purse, Coins(copper=1), None)


@pytest.mark.parametrize("text", ["", "12", "1.5g", "-3g", "3 goats"])
def test_what_is_not_money(text):
    with pytest.raises(Refusal, match="not money"):
        Coins.parse(text)
