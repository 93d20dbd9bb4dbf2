"""Sneaking, reactions, deals, and what residents do by themselves."""

from dataclasses import replace

import pytest
from delving import GOBLINS, ORCS, Delvers, band, dungeon

from rushlight.campaign import encounter, party
from rushlight.core.time_units import DAY
from rushlight.dungeon.model import Feature, Treasure, Wanderers

CAMP = {"residents": band(), "cover": True}
COIN = (Treasure(value="3g"),)


def parley(place, **options):
    return Delvers(place, solo=False, **options).walk("a", "b").decide("parley")


def feud(**rooms):
    return dungeon("outside-a a-b b-c", b=CAMP, c={"residents": band("Orcs", 1)}, **rooms)


@pytest.mark.parametrize(
    ("room", "stance"), [({"cover": True}, "unaware"), ({"light": "lit"}, "wary")]
)
def test_old_school_sneaks_without_dice(room, stance):
    table = Delvers(dungeon("outside-a", a={"residents": band(), **room}))
    faces = [] if stance == "unaware" else [4, 4]
    assert table.make("sneak", faces=faces).outlook.stance == stance


def test_the_reaction_stands_for_the_raid_and_the_alert_cannot_be_crept_up_on():
    table = Delvers(dungeon("outside-a", a=CAMP)).make("go", faces=[4, 4]).walk("outside")
    assert table.make("sneak", faces=[]).outlook.stance == "wary"
    table.walk("outside").make("home").make("set out")
    assert table.outlook.seen == {"a": "Goblin ×2, on an earlier raid"}
    assert table.make("sneak", faces=[]).outlook.stance == "unaware"


def test_a_failed_marpg_sneak_cannot_be_tried_again():
    place = dungeon("outside-a", "marpg", a={"residents": band(game="marpg")})
    assert Delvers(place).make("sneak", faces=[1, 2]).outlook.stance == "unaware"
    table = Delvers(place).make("sneak", faces=[6, 6, 4, 4]).walk("outside")
    assert table.make("sneak", faces=[]).outlook.stance == "wary"


def test_a_toll_buys_passage_and_news_for_one_raid():
    table = parley(feud(a={"treasure": (Treasure("gem", hidden=True),)}))
    assert [m.leads_to for m in table.outlook.moves if m.kind == "go"] == ["a"]
    table.make("toll").decide().make("news")
    assert not {"toll", "news"} & table.kinds
    assert table.walk("a").outlook.treasure == ("the gem",)
    table.walk("outside").make("home").make("set out")
    assert table.site.regards["Goblins"].deal is None


def test_a_wanted_find_makes_friends_and_a_ration_only_buys_passage():
    place = feud(a={"treasure": (Treasure("idol"),)})
    assert parley(place).make("gift").decide().site.regards["Goblins"].deal == "toll"
    table = Delvers(place, solo=False).walk("a").make("take").walk("b").decide("parley")
    assert table.make("gift").decide().site.regards["Goblins"].deal == "friends"
    assert "idol" not in table.items()


def test_the_gm_can_rule_that_a_want_is_met():
    table = parley(feud()).rule(befriend=True)
    assert {"news", "help"} <= table.kinds


def test_an_escort_fights_and_a_favour_done_makes_friends():
    table = parley(feud(), power=30).make("favour").decide().make("help").decide()
    table.walk("c").decide("attack")
    assert len(table.fight.side("party")) == 4
    assert table.make("fight on").site.regards["Goblins"].deal == "friends"


def test_a_favour_is_done_when_the_last_rival_runs_off():
    table = parley(feud()).make("favour").decide().walk("c").decide("flee")
    assert (table.living("Orcs"), table.site.regards["Goblins"].deal) == ([], "friends")


def test_a_faction_that_was_let_down_takes_no_more_promises():
    table = parley(feud()).make("favour").decide().make("head back").make("home").make("set out")
    table.walk("a", "b").decide("parley").make("favour")
    assert table.campaign.delve.question.proposed == "refuse"


@pytest.mark.parametrize(("keeps_word", "phase"), [(True, "meeting"), (False, "fighting")])
def test_the_faithless_turn_on_a_weak_party(keeps_word, phase):
    factions = (replace(GOBLINS, keeps_word=keeps_word), ORCS)
    table = parley(dungeon("outside-a a-b", factions=factions, b={"residents": band(count=9)}))
    table.make("toll").decide().walk("a").make("go", "b", faces=[] if keeps_word else [1])
    assert table.decide().outlook.phase == phase


def test_crushing_friends_breaks_the_deal_even_if_none_is_left_here():
    room = {**CAMP, "features": (Feature("statue", damage="9"),)}
    table = parley(dungeon("outside-a a-b", b=room)).make("toll").decide().make("spring")
    regard = table.site.regards["Goblins"]
    assert (regard.deal, regard.let_down, table.outlook.seen) == (None, True, {})


def test_a_failed_theft_wakes_sleepers_for_good():
    place = dungeon("outside-a", a={"residents": band(asleep=True), "treasure": COIN})
    assert Delvers(place).walk("a").make("steal", faces=[4]).site.taken == ("a/0",)
    table = Delvers(place).walk("a").make("steal", faces=[1])
    table.do(encounter.end)
    assert {d.combatant.posture for d in table.make("carry on").site.denizens} == {"up"}
    assert "steal" not in table.kinds


def test_a_lured_beast_eats_its_neighbours_and_stays():
    beast = {"residents": band("Beasts", 1, hp=40, power=60), "cover": True}
    table = Delvers(dungeon("outside-a a-b", a=beast, b=CAMP), profession="hunter")
    table.make("sneak").make("lure", "b")
    assert [(d.faction, d.home) for d in table.site.denizens] == [("Beasts", "b")]


def test_wanderers_are_real_residents_and_the_gm_can_keep_them_secret():
    place = dungeon("outside-a a-b", rules={"wander_chance": 6, "wander_every": 5}, b=CAMP)
    place = replace(place, encounters=(Wanderers("Hungry.", "Goblins", 5),))
    table = Delvers(place, solo=False).walk("a").make("listen", faces=[1, 1, 1, 1])
    assert "Goblin" not in repr(table.outlook)
    assert "Goblin" not in table.decide("nobody comes").public
    assert table.make("listen").decide().outlook.company == "Goblin ×2"
    table.rule(damage=3).make("camp")
    assert (table.site.denizens, table.outlook.phase) == ((), "exploring")


def test_between_raids_the_hurt_heal_post_guards_and_spread():
    rooms = {"b": {"residents": band("Orcs", 1)}, "c": {"residents": band(count=5)}}
    table = parley(dungeon("outside-a a-b b-c", **rooms)).rule(damage=3).walk("c").decide("attack")
    table.do(encounter.end)
    table.make("carry on").rule(damage=2).rule(move="outside").make("home")
    table.do(party.wait, 2 * DAY)
    goblins = table.make("set out").living("Goblins")
    assert {d.combatant.hp for d in goblins} == {3}
    assert [d.room for d in goblins if d.guard] == ["a", "a"]
    assert table.site.held == {"b": "Goblins"}


def test_a_feud_goes_on_through_many_short_absences():
    table = Delvers(feud())
    for _ in range(8):
        table.make("home").do(party.wait, DAY)
        table.make("set out")
    assert len(table.site.denizens) < 3
