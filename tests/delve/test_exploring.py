"""Moving, searching, the fallen, and the way home."""

from dataclasses import replace

import pytest
from delving import Delvers, band, dungeon

from rushlight.campaign import party, roster
from rushlight.campaign.book import Book
from rushlight.core.errors import Refusal
from rushlight.delve import moves, party_view
from rushlight.dungeon.model import Feature, Trap, Treasure

GAMES = pytest.mark.parametrize("game", ["oldschool", "marpg"])
HOARD = {"light": "lit", "treasure": (Treasure("idol", "5g", hidden=True),)}
PIT = {"traps": (Trap("a pit", damage="2"),)}


def test_a_search_takes_time_and_a_second_is_hard_and_noisy():
    table = Delvers(dungeon("outside-a a-b?", rules={"search": 7}, a=HOARD)).walk("a")
    start = table.campaign.minute
    table.make("search", faces=[3, 3])
    assert (table.campaign.minute - start, table.outlook.treasure) == (7, ())
    table.make("search", faces=[5, 5, 1])  # the last is for wanderers
    assert table.outlook.treasure == ()


@pytest.mark.parametrize(("game", "faces"), [("oldschool", [1, 4]), ("marpg", [1, 2])])
def test_one_success_finds_all_and_the_gm_can_take_it_back(game, faces):
    table = Delvers(dungeon("outside-a a-b?", game, a=HOARD)).walk("a").make("search", faces=faces)
    assert "finds a hidden way and the idol" in table.public
    assert len(table.outlook.exits) == 2
    table.rule(conceal=True)
    assert (table.outlook.treasure, len(table.outlook.exits)) == ((), 1)
    assert "idol" in table.rule(reveal=True).make("take").items()


def test_a_thing_in_the_room_works_once_and_only_for_the_right_trade():
    place = dungeon("outside-a", a={**HOARD, "features": (Feature("runes", needs=("scholar",)),)})
    assert "use" not in Delvers(place).walk("a").kinds
    table = Delvers(place, profession="scholar").walk("a").make("use")
    assert (table.outlook.treasure, "use" in table.kinds) == (("the idol",), False)


def test_a_trap_strikes_once_unless_it_is_seen_or_ruled_away():
    place = dungeon("outside-a a-b", b=PIT)
    table = Delvers(place).walk("a", "b", "a", "b")
    assert table.hp() == 3
    assert table.rule(hurt="Aino", heal=2).hp() == 5
    assert Delvers(place, profession="thief").walk("a", "b").hp() == 5
    assert Delvers(place).walk("a").rule(disarm="b").walk("b").hp() == 5


def test_gear_or_a_trade_makes_a_dangerous_way_safe():
    place = dungeon("outside-a!")
    assert Delvers(place).make("go", faces=[3, 2]).hp() == 3
    assert Delvers(place, profession="sailor").make("go", faces=[]).hp() == 5


def test_listening_hears_the_wakeful_only():
    rooms = {"b": {"residents": band()}, "c": {"residents": band(asleep=True)}}
    table = Delvers(dungeon("outside-a a-b a-c", **rooms), profession="scout").walk("a")
    assert table.make("listen").outlook.seen == {"b": "voices (a few)"}


@GAMES
def test_heading_back_shuns_danger_and_takes_the_time_of_each_step(game):
    table = Delvers(dungeon("outside-a a-b b-c c-outside!", game)).walk("a", "b", "c")
    start = table.campaign.minute
    assert table.make("head back").outlook.phase == "outside"
    assert table.campaign.minute - start == 15


def test_heading_back_stops_when_something_happens():
    place = dungeon("outside-a a-b b-c c-d", d={"residents": band()})
    table = Delvers(place, solo=False).walk("a", "b", "c", "d").decide("parley")
    table.rule(send="b").make("head back")
    assert (table.outlook.here, table.outlook.phase) == ("b", "waiting")


@GAMES
def test_a_party_with_no_known_way_out_can_give_up(game):
    table = Delvers(dungeon("outside-a a>b b-c", game)).walk("a", "b")
    assert "give up" not in table.kinds
    assert table.walk("c").make("give up").outlook.phase == "lost"


def test_the_fallen_must_be_carried_or_left_and_the_left_die():
    table = Delvers(dungeon("outside-a a-b")).walk("a").rule(hurt="Bo", damage=5)
    assert {"carry", "leave"} <= table.kinds
    assert "go" not in table.kinds
    table.make("leave").walk("b", "a")
    assert "Bo lies here, still breathing" in table.public
    assert table.make("leave").walk("outside").make("home")["Bo"].status == "dead"


@GAMES
def test_the_fallen_stay_in_bed_and_outlive_the_next_raid(game):
    table = Delvers(dungeon("outside-a", game)).walk("a").rule(hurt="Bo", damage=99)
    table.make("carry").walk("outside").make("home").make("set out").walk("a")
    assert table["Bo"].status == "absent"
    table.rule(hurt="Aino", damage=99)
    assert (table["Aino"].status, table["Bo"].status) == ("dead", "present")
    assert "rest" in table.kinds


def test_a_party_that_is_called_away_ends_the_raid_unharmed():
    table = Delvers(dungeon("outside-a")).walk("a")
    for name in ("Aino", "Bo"):
        table.do(roster.set_status, name, "absent")
    assert table.make("carry on").outlook.phase == "home"
    table.do(roster.set_status, "Bo", "present")
    assert "set out" in table.kinds


def test_a_fate_that_healing_has_overtaken_kills_nobody():
    table = Delvers(dungeon("outside-a"), solo=False).walk("a")
    table.rule(hurt="Aino", damage=5).rule(hurt="Bo", damage=5)
    table.do(party.heal, "Bo")
    assert len(table.decide("they die").campaign.party) == 2


def test_loot_is_sold_and_spent_for_experience():
    table = Delvers(dungeon("outside-a", a={"treasure": (Treasure("idol", "40g"),)}))
    table.walk("a").make("take").walk("outside").make("home").make("sell").make("spend")
    assert "advance power" in table.kinds


@pytest.mark.parametrize("effects", [{"minutes": -5}, {"damage": -1}, {"heal": 1}, {"move": "z"}])
def test_a_senseless_ruling_is_refused(effects):
    with pytest.raises(Refusal):
        Delvers(dungeon("outside-a")).walk("a").rule(**effects)


@GAMES
def test_a_waiting_question_survives_reopening_and_is_undone(game, tmp_path):
    table = Delvers(dungeon("outside-a", game, a={"residents": band(game=game)}), solo=False)
    with Book.create(tmp_path / "keep.rushlight", table.campaign) as book, book.act() as act:
        moves.make(act, "go")
    with Book.open(tmp_path / "keep.rushlight") as book:
        assert party_view.outlook(book.campaign).phase == "waiting"
        book.undo()
        assert book.campaign == table.campaign


@GAMES
@pytest.mark.parametrize("solo", [True, False])
def test_undiscovered_secrets_change_nothing_that_players_see(game, solo):
    plain = dungeon("outside-a a-b b-c", game)
    secret = dungeon(
        "outside-a a-b b-c a-c? outside-c?",
        game,
        a={"secret": "Ssh.", "treasure": HOARD["treasure"]},
        b={
            "name": "Lair",
            "description": "Bones.",
            "residents": band(game=game, asleep=True) if game == "oldschool" else (),
            **PIT,
        },
        c={"residents": band("Orcs", game=game), "important": True},
    )
    seen = []
    for place in (plain, replace(secret, problem="Orcs.")):
        table = Delvers(place, solo=solo).walk("a").make("listen")
        table.make("search", faces=[1, 1] if game == "oldschool" else [6, 6, 6, 6])
        outlook = table.outlook
        # Alone, a clue is all that shows.
        assert bool(outlook.clue) == (solo and place is not plain)
        seen.append((replace(outlook, clue=""), table.public, party_view.known_map(table.campaign)))
    assert seen[0] == seen[1]


def test_treasure_is_not_left_behind_with_its_bearer():
    table = (
        Delvers(dungeon("outside-a", a={"treasure": (Treasure("idol", "5g"),)}))
        .walk("a")
        .make("take")
    )
    table.rule(hurt="Aino", damage=5).make("leave")
    assert "idol" in [item.name for item in table.campaign.sheet("Bo").items]


@pytest.mark.parametrize(("power", "offered"), [(5, False), (6, True)])
def test_a_theft_that_no_roll_could_bring_off_is_not_offered(power, offered):
    place = dungeon("outside-a", a={"residents": band(), "treasure": (Treasure("idol", "5g"),)})
    table = Delvers(place, power=power).make("sneak", "a").rule(stance="friendly")
    assert ("steal" in table.kinds) == offered
