"""Standing orders on sheets, at the table and in a solo delve."""

import shlex

import pytest
from campaign_play import Table
from delving import Delvers, band, dungeon

from rushlight import load_party
from rushlight.campaign import encounter
from rushlight.campaign.character_files import import_characters, party_toml
from rushlight.files.document import Document


def orders_of(bearer):
    return [str(order) for order in bearer.orders]


def test_orders_are_given_dropped_and_undone_in_a_terminal(rushlight, monkeypatch, tmp_path):
    def after(line):
        ran = rushlight(*shlex.split(line))
        assert ran.code == 0, ran.err
        (tmp_path / "party.toml").write_text(rushlight("character", "export", "Aino").out, "utf-8")
        return orders_of(load_party("party.toml").named("Aino"))

    monkeypatch.setenv("RUSHLIGHT_CAMPAIGN", "keep.rushlight")
    rushlight("campaign", "new", "keep.rushlight", "--game", "oldschool")
    given = ["run if hp <= 1", "hurl"]
    assert after("character new Aino --hp 4 --power 5 --perk tough") == []
    assert after('character orders Aino "run if hp <= 1" hurl') == given
    assert "Frost" in rushlight("character", "orders", "Aino", "cast Frost").refusal
    assert after("character orders Aino") == []
    assert after("undo") == given


def test_orders_follow_a_change_of_name_and_move_with_the_party():
    table = Table().add("Aino").add("Edda", 4, 4, "spellcaster")
    table.take("homebrew-spell", name="Vigour", effect="buff", power="1")
    table.take("sheet-learn", who="Edda", spell="Vigour")
    table.take("sheet-orders", who="Edda", orders=["cast Vigour on aino if round = 1"])
    table.take("sheet-rename", who="Aino", name="Hild")
    other = Table()
    other.do(import_characters, Document.parse(party_toml(table.campaign), "party.toml"))
    for edda in (table["Edda"], table.meet("orc").fight.named("Edda"), other["Edda"]):
        assert orders_of(edda) == ["cast Vigour on Hild if round = 1"]


def test_fast_forward_follows_the_first_order_that_holds():
    table = Table().add("Aino").meet("orc")
    table.take("sheet-orders", who="Aino", orders=["run if round = 3", "wait"])
    table.take("sheet-orders", who="Orc", orders=["wait"])
    table.take("fight-forward", rounds=2)
    assert not table.fight.named("Aino").fled
    table.take("fight-forward")
    assert (table.fight.named("Aino").fled, table.hp("Aino")) == (True, 4)


@pytest.mark.parametrize(("order", "victim"), [("weakest", "Giant rat"), ("Wolf, Bear", "Wolf")])
def test_a_marpg_character_attacks_whom_their_orders_name(order, victim):
    table = Table("marpg")
    table.take("sheet-create-marpg", name="Aino", body=6)
    table.take("campaign-switches", settings={"attack": "20", "damage": "1", "soak.to_armour": "0"})
    table.take("sheet-orders", who="Aino", orders=[f"attack {order}"])
    table.meet("bear", "wolf", "giant rat").do(encounter.proceed, 1)
    assert [foe.name for foe in table.fight.side("foes") if foe.wounds] == [victim]


@pytest.mark.parametrize("game", ["oldschool", "marpg"])
def test_the_residents_of_a_solo_delve_follow_their_orders(game):
    """These are mindless, and so would never run unbidden."""
    sturdy = {"hp": 30} if game == "oldschool" else {"body": 9}
    camp = {"residents": band("Beasts", game=game, orders="flee", **sturdy)}
    table = Delvers(dungeon("outside-a", game, a=camp)).walk("a").make("fight on")
    assert [foe.fled for foe in table.fight.side("foes")] == [True, True]
    assert all(c.hp == c.max_hp for c in table.fight.side("party"))
