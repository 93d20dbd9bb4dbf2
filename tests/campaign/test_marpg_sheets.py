import pytest
from campaign_play import Table

from rushlight.campaign import encounter, inventory, party
from rushlight.campaign.homebrew import define_weapon
from rushlight.campaign.marpg import characters, checks


@pytest.fixture
def table():
    table = Table("marpg")
    table.do(characters.create, characters.Recipe("Aino", body=5, mind=6, armour="leather"))
    return table


def aino(table):
    return table.campaign.character(table["Aino"])


def test_derived_values_follow_the_gear(table):
    assert (aino(table).max_hp, aino(table).pd) == (20, 4)
    table.do(inventory.unequip, "Aino", "leather")
    table.do(define_weapon, "maul", "brawling", 7, 9)
    table.do(inventory.receive, "Aino", characters.item_named(table.campaign, "Maul"))
    assert (aino(table).pd, aino(table).dp) == (3, 7)


def test_opposition_rolls_first_and_comes_off_the_target(table):
    table.do(characters.train, "Aino", "tracking", 4)
    made = table.do(checks.check, checks.Trial("Aino", "tracking", against=8), faces=[3, 3, 2, 3])
    assert (made.check.success, made.check.quality) == (True, 3)


def test_wounds_and_wear_outlast_the_fight(table):
    table.meet({"name": "Grub", "body": 9, "weapon": "long sword"}, surprise="foes")
    table.do(encounter.proceed, faces=[2, 2])
    table.do(encounter.end)
    assert (aino(table).hp, table["Aino"].item("leather").wear) == (18, 3)
    table.do(characters.repair, "Aino", 2)
    table.do(party.heal, "Aino")
    assert (aino(table).hp, table["Aino"].item("leather").wear) == (20, 1)
