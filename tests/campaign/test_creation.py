import pytest
from campaign_play import Table, in_hand

from rushlight.campaign import roster, rulings
from rushlight.campaign.newcomers import create_at_random
from rushlight.campaign.oldschool import (
    clock,
    contests,
    creation,
    gear,
    magic,
    perks,
    trade,
)
from rushlight.core.errors import Refusal
from rushlight.core.money import Coins


def test_a_new_character_has_the_kit_held_points_and_open_picks():
    table = Table()
    table.do(creation.create, creation.Recipe("Aino", 4, 3, ["Tough"]), faces=[5])
    aino = table["AINO"]
    assert (aino.build.held, aino.picks, aino.purse.other) == (2, 2, Coins(copper=5))
    assert (clock.food_of(aino), in_hand(aino)) == (3, "knife")
    table.do(gear.take_pick, "Aino", "weapon:axe")
    table.do(gear.take_pick, "Aino", "armour")
    assert (in_hand(table["Aino"]), table["Aino"].equipped("body").name) == ("axe", "poor armour")
    with pytest.raises(Refusal, match="no starting pick"):
        table.do(gear.take_pick, "Aino", "horse")


@pytest.mark.parametrize(
    ("build", "why"), [((6, 5), "11 points"), ((4, 4, "tough", "tough"), "only once")]
)
def test_a_breach_is_explained_and_can_be_allowed(build, why):
    with pytest.raises(Refusal, match=why):
        Table().add("Aino", *build)
    assert why in Table().add("Aino", *build, allow=True).public


def test_allowing_a_breach_once_does_not_allow_the_next():
    table = Table().add("Aino", 2, 2, "spellcaster", school=creation.SchoolParts("Natural Ability"))
    assert "one spell" in table.notices
    table.do(perks.take_perk, "Aino", "spellcaster", allow=True)
    table.do(perks.take_perk, "Aino", "tough")
    with pytest.raises(Refusal, match="natural ability"):
        table.do(perks.take_perk, "Aino", "spellcaster")


def test_a_school_takes_one_roll_for_each_list():
    table = Table().add()
    table.do(perks.take_perk, "Aino", "spellcaster:Healing", faces=[1, 5, 2, 1])
    assert list(vars(table["Aino"].school).values()) == [
        "books",
        "death",
        "brewing potions",
        "live sacrifice",
    ]
    assert "Book magic" in table.notices
    with pytest.raises(Refusal, match="none to spare"):
        table.do(magic.learn, "Aino", "Strength")


@pytest.mark.parametrize("seed", range(60))
def test_random_characters_are_legal(seed):
    table = Table(seed=seed)
    for _ in range(2):
        sheet = table.do(lambda act: create_at_random(act))
        assert (sheet.build.points, sheet.picks) == (10, 0)


def test_points_come_at_11_23_36_and_50_and_companions_follow():
    table = Table().add("Aino", 4, 4, "cohort:Bo", "followers:X,Y,Z")
    assert [table[name].build.points for name in ("Bo", "X", "Y", "Z")] == [5, 3, 3, 3]
    table.do(trade.loot, "Aino", Coins(50))
    due = []
    for spent in range(1, 51):
        table.do(trade.spend, "Aino", Coins(1))
        if "Aino has a point" in table.notices:
            due.append(spent)
            table.do(creation.advance, "Aino", "hp")
    assert (due, table.hp(), table["Aino"].xp) == ([11, 23, 36, 50], 8, 0)
    for name in ("Bo", "Bo", "X"):
        table.do(creation.advance, name, "misc")
    for name in ("Bo", "X"):
        with pytest.raises(Refusal, match="grows only"):
            table.do(creation.advance, name, "power")
    with pytest.raises(Refusal, match="no companions"):
        table.do(perks.take_perk, "Bo", "cohort")


def test_the_dead_do_not_advance():
    table = Table().add()
    table.do(rulings.overrule, "Aino", "xp", 11)
    table.do(roster.set_status, "Aino", "dead")
    with pytest.raises(Refusal, match="dead"):
        table.do(creation.advance, "Aino", "hp")


def test_power_rolls():
    table = Table().add()
    assert table.do(contests.contest, "Aino", 3, faces=[3]) == "wins"
    assert table.do(contests.contest, "Aino", "orc", faces=[3, 4]) == "loses"
