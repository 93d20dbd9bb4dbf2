"""What follows when an entry of the library is changed or struck out."""

import pytest
from campaign_play import Table

from rushlight import Refusal
from rushlight.campaign import rulebook
from rushlight.campaign.library import library_of
from rushlight.files.document import Document


def entries(table, heading):
    return library_of(table.campaign).tables()[heading]


@pytest.mark.parametrize(
    ("kind", "heading", "first", "change"),
    [
        ("perk", "perks", {"text": "Fierce.", "power": "hp"}, {"power": "friends"}),
        ("spell", "spells", {"damage": "d6", "targets": 2}, {"text": "It burns."}),
        ("weapon", "weapons", {"kind": "thrown", "bonus": 1, "text": "Keen."}, {"bonus": 2}),
        ("armour", "armours", {"rating": 2, "text": "Stiff."}, {"rating": 3}),
        ("item", "items", {"potion": "2:6", "price": "3g"}, {"text": "Bitter."}),
    ],
)
def test_changing_one_field_of_an_entry_keeps_the_rest(kind, heading, first, change):
    table = Table()
    table.take(f"homebrew-{kind}", name="Ember", **first)
    table.take(f"homebrew-{kind}", name="ember", **change)
    assert entries(table, heading)["Ember"].items() >= (first | change).items()


def test_a_spell_with_another_effect_keeps_nothing():
    table = Table()
    table.take("homebrew-spell", name="Ember", damage="d6", targets=2, text="It burns.")
    table.take("homebrew-spell", name="Ember", effect="buff", power=1)
    assert entries(table, "spells")["Ember"] == {"effect": "buff", "power": 1}


def test_a_rulebooks_foes_and_the_games_own_follow_the_campaigns_weapon():
    table = Table("marpg")
    table.take("sheet-create-marpg", name="Aino", body=6)
    book = 'game = "marpg"\n[bestiary.Reaver]\nbody = 6\nweapon = "long sword"'
    table.do(rulebook.import_rulebook, Document.parse(book, "house.toml"))
    table.take("campaign-switches", settings={"weapons.long sword.dp": "11"})
    assert [foe.dp for foe in table.meet("reaver", "guard").fight.side("foes")] == [11, 11]


def test_a_foe_under_another_name_follows_its_entry_and_keeps_what_was_its_own():
    table = Table().add()
    table.take("homebrew-foe", name="Troll", more="hp=9 power=7")
    table.meet("troll name=Grendel power=4", "orc")
    table.take("homebrew-foe", name="Troll", more="hp=12 power=8")
    foes = [(foe.name, foe.hp, foe.power) for foe in table.fight.side("foes")]
    assert foes == [("Grendel", 12, 4), ("Orc", 5, 6)]


def test_a_bonus_adds_to_the_entrys_own_and_follows_a_change():
    table = Table().add()
    table.take("homebrew-weapon", name="glaive", bonus=1)
    table.take("item-add", who="Aino", item="+2 glaive")
    assert table["Aino"].item("+2 glaive").weapon.bonus == 3
    table.take("homebrew-weapon", name="glaive", bonus=4)
    assert table["Aino"].item("+2 glaive").weapon.bonus == 6


def test_a_marpg_bonus_adds_to_dp_or_ar_and_follows_a_change():
    table = Table("marpg")
    table.take("sheet-create-marpg", name="Aino", body=6)
    for item in ("+2 long sword", "leather +1"):
        table.take("item-add", who="Aino", item=item)
    sword, leather = table.items()[-2:]
    assert (table["Aino"].item(sword).weapon.dp, table["Aino"].item(leather).armour.ar) == (10, 4)
    table.take(
        "campaign-switches", settings={"weapons.long sword.dp": "5", "armours.leather.ar": "1"}
    )
    assert (table["Aino"].item(sword).weapon.dp, table["Aino"].item(leather).armour.ar) == (7, 2)


def test_an_entry_that_a_draft_needs_is_kept_until_the_draft_is_gone():
    table = Table()
    table.take("homebrew-foe", name="Troll", more="hp=9 power=7")
    table.take("draft-add", name="Den", text='[[rooms]]\nid = "den"\nresidents = "troll"')
    table.take("draft-add", name="Scrawl", text="not = [toml")
    with pytest.raises(Refusal, match=r"^Den cannot do without Troll"):
        table.take("homebrew-forget", kind="foe", name="troll")
    table.take("draft-delete", name="Den")
    table.take("homebrew-forget", kind="foe", name="troll")
    assert "bestiary" not in library_of(table.campaign).tables()
