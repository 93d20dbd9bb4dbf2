"""A delve forgets no treasure, foe or question, and the party is in one place."""

from dataclasses import replace

import pytest
from delving import Delvers, band, dungeon

from rushlight.campaign import encounter, foes, party, roster
from rushlight.campaign.marpg import characters
from rushlight.campaign.oldschool import towns, trade
from rushlight.core.errors import Refusal
from rushlight.core.money import Coins
from rushlight.delve import expedition, turn_loop
from rushlight.delve.scene import Scene
from rushlight.dungeon.model import Passage, Treasure

HOARD = (Treasure("the crown", "30g"), Treasure(value="8g"))


def carry_on(act):
    turn_loop.carry_on(Scene(act))


@pytest.mark.parametrize("blow", [(party.hurt, 99), (roster.set_status, "dead")])
@pytest.mark.parametrize("game", ["oldschool", "marpg"])
def test_the_next_party_finds_what_the_last_one_carried(game, blow):
    table = Delvers(dungeon("outside-a a-b", game, b={"treasure": HOARD})).walk("a", "b")
    table.make("take").walk("a")
    for name in ("Aino", "Bo"):
        table.do(blow[0], name, blow[1])
    table.do(carry_on)
    assert (table.outlook.phase, "the crown" in table.items()) == ("lost", False)
    if game == "marpg":
        table.do(characters.create, characters.Recipe("Heir", body=5))
    else:
        assert table.campaign.whereabouts == "Hearthford"
        table.add("Heir")
    table.do(expedition.begin, table.site.name, solo=True)
    table.make("set out").walk("a").make("take")
    assert "the crown" in table.items("Heir")
    if game == "oldschool":
        heir = table["Heir"]
        assert (heir.item("the crown").worth, heir.purse.adventure) == (Coins(30), Coins(8))


def test_a_foe_who_was_added_stays_when_the_party_flees():
    table = Delvers(dungeon("outside-a", a={"residents": band("Beasts", 1)}), hp=90, solo=False)
    table.walk("a").decide("attack")
    table.do(encounter.join, foes.muster(table.campaign, "hellhound"))
    table.make("run")
    assert table.outlook.here == "outside"
    here = [(each.combatant.name, each.room, each.max_hp) for each in table.site.denizens]
    assert here == [("Beast", "a", 3), ("Hellhound", "a", 10)]


def test_a_ruling_leaves_a_question_waiting_unless_it_settles_it():
    table = Delvers(dungeon("outside-a a-b", b={"residents": band()}), solo=False).walk("a")
    while not table.campaign.delve.question:
        table.rule(wanderers=True)
    waiting = table.campaign.delve.question
    assert table.rule(minutes=1, reveal=True).campaign.delve.question == waiting
    assert table.decide().campaign.delve.question.kind == "reaction"
    assert table.rule(mood=1).campaign.delve.question.kind == "reaction"
    assert table.rule(stance="friendly").campaign.delve.question is None


def test_the_party_is_in_one_place():
    table = Delvers(dungeon("outside-a")).walk("a")
    assert table.campaign.whereabouts == table.site.name
    for travel, to in (
        (towns.go, "Hearthford"),
        (towns.found, "Elsewhere"),
        (towns.leave, "barren"),
    ):
        with pytest.raises(Refusal, match="Go home first"):
            table.do(travel, to)
    table.do(expedition.end)
    table.do(expedition.begin, table.site.name)
    assert (table.outlook.title, table.campaign.whereabouts) == ("Barren country", "barren")
    assert table.make("town").outlook.title == table.campaign.whereabouts == "Hearthford"


def test_rule_30_an_unplaced_point_is_asked_about_before_a_raid():
    table = Delvers(dungeon("outside-a")).make("home")
    table.do(trade.loot, "Aino", Coins(gold=13))
    table.do(trade.spend, "Aino", Coins(gold=13))
    table.do(towns.leave)
    assert table.outlook.moves[-2].label.endswith("with a point still to place")
    assert "still" not in table.make("advance hp").outlook.moves[-2].label


@pytest.mark.parametrize(("hidden", "stance"), [(False, "wary"), (True, "unaware")])
def test_rule_19_a_guard_sees_all_who_come_by_a_way_that_they_know(hidden, stance):
    place = dungeon(
        "outside-a", a={"residents": band(count=1), "cover": True}, rules={"hostile_at": 0}
    )
    table = Delvers(replace(place, passages=(Passage("outside", "a", hidden),)))
    table.do(lambda act: Scene(act).set_site(passages=tuple(Scene(act).dungeon.ways)))
    table.do(lambda act: Scene(act).put(replace(table.site.denizens[0], guard=True)))
    assert table.make("sneak").outlook.stance == stance


def test_a_trapped_way_looks_safe_until_the_party_has_been_through_it():
    place = dungeon("outside-a")
    trapped = Passage("outside", "a", dangerous=True, trapped=True)
    table = Delvers(replace(place, passages=(trapped,)), hp=20)
    assert table.outlook == Delvers(place, hp=20).outlook
    assert table.walk("a").outlook.exits[0].dangerous


def test_a_foe_who_was_never_seen_is_not_named_after_the_fight():
    table = Delvers(dungeon("outside-a", a={"residents": band("Beasts", 1)}), hp=90, solo=False)
    table.walk("a").decide("attack")
    table.do(encounter.join, foes.muster(table.campaign, "hellhound"), hidden=True)
    table.do(encounter.end)
    table.do(carry_on)
    assert "Hellhound" not in f"{table.outlook}{table.public}"
    assert "gone from the room: Hellhound" in "".join(e.text for e in table.entries)
