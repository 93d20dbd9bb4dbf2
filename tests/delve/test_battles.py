"""Fights in a delve, however they begin and end."""

from dataclasses import replace
from itertools import combinations, product

import pytest
from delving import Delvers, band, dungeon

from rushlight.campaign import encounter, roster
from rushlight.core.errors import Refusal
from rushlight.delve import expedition
from rushlight.dungeon.model import Treasure
from rushlight.oldschool.magic import Spell
from rushlight.solver.solve import exact_odds

GAMES = pytest.mark.parametrize("game", ["oldschool", "marpg"])


def at_the_door(game="oldschool", passages="outside-a a-b b-c", **options):
    camp = {"residents": band(game=game)}
    place = dungeon(passages, game, a={"treasure": (Treasure("gem"),)}, b=camp, c=camp)
    return Delvers(place, solo=False, **options).walk("a").make("take").walk("b")


@GAMES
def test_runners_go_back_and_are_remembered(game):
    table = at_the_door(game, hp=30).decide("attack").make("run")
    assert (table.outlook.here, table.site.regards["Goblins"].mood) == ("a", -3)


def test_gear_is_no_help_on_a_dangerous_way_when_running():
    place = dungeon("outside-a!", a={"residents": band("Beasts", 1, power=1)})
    place = replace(place, passages=(replace(place.passages[0], needs=("baker",)),))
    table = Delvers(place).walk("a")
    assert "Run (by a dangerous way)" in [move.label for move in table.outlook.moves]
    assert "comes to grief" in table.make("run").public


@GAMES
def test_foes_who_lose_by_ruling_join_their_kin(game):
    table = at_the_door(game).decide("attack")
    table.do(encounter.end, "party")
    assert table.make("carry on").outlook.phase == "exploring"
    assert [(d.room, d.alert) for d in table.site.denizens] == [("c", True)] * 4


@GAMES
def test_foes_who_surrender_talk(game):
    table = at_the_door(game).decide("attack")
    table.do(encounter.surrender, "foes")
    assert "news" in table.make("carry on").kinds


@GAMES
def test_a_party_that_cannot_run_can_surrender_and_is_put_out(game):
    table = at_the_door(game, "outside-a a>b c>b").decide("attack").make("surrender")
    assert (table.outlook.phase, "gem" in table.items()) == ("outside", False)


def test_a_question_waits_for_a_fight_from_outside():
    table = at_the_door().meet("orc")
    assert (table.outlook.phase, "round" in table.kinds) == ("fighting", True)
    with pytest.raises(Refusal, match="fight is under way"):
        table.decide("attack")
    table.do(encounter.end)
    assert table.decide("parley").outlook.stance == "wary"


def test_no_other_fight_starts_until_the_delve_has_taken_in_its_own():
    table = at_the_door(power=99).decide("attack")
    table.do(encounter.proceed, 50)
    with pytest.raises(Refusal, match="Carry on with it first"):
        table.meet("2 goblins")
    assert len(table.make("carry on").meet("2 goblins").site.denizens) == 2


def test_the_slain_stay_dead_if_the_delve_is_ended_straight_after():
    table = at_the_door(power=99).decide("attack")
    table.do(encounter.proceed, 50)
    table.do(expedition.end)
    assert len(table.site.denizens) == 2


def test_alone_the_bloodied_and_outmatched_run():
    place = dungeon("outside-a", a={"residents": band(count=3), "cover": True})
    table = (
        Delvers(place, power=20).make("sneak").make("attack").make("round", faces=[3, 3, 1, 1, 1])
    )
    table.make("round", faces=[1, 1, 1])
    assert (table.fight.ending.gave_way, table.site.denizens) == ("foes", ())


def test_fighting_on_stops_at_a_stalemate():
    place = dungeon("outside-a", "marpg", a={"residents": band("Beasts", 1, "marpg")})
    table = Delvers(place).walk("a")
    table.do(lambda act: act.change(switches=replace(act.campaign.switches, soak="pd")))
    assert "Neither side can get the better" in table.make("fight on").public
    assert table.make("run").outlook.phase == "outside"


def test_a_spell_of_the_gms_own_can_be_cast():
    table = at_the_door(hp=30)
    bolt = Spell("Bolt", "damage", damage="9", targets=2)
    table.do(lambda act: act.put(replace(table["Bo"], spells=(bolt,))))
    labels = [move.label for move in table.decide("attack").outlook.moves]
    assert "Fight a round while Bo casts Bolt on Goblin 1 and Goblin 2" in labels
    table.make("cast", faces=[5, 2, 2, 1])
    assert len(table.site.denizens) == 2


@GAMES
def test_the_prospect_never_ranks_two_fights_far_from_the_exact_odds(game):
    words, ranked = ["hopeless", "grim", "even", "favourable", "easy"], []
    for count, size in product((1, 2, 3) if game == "oldschool" else (1,), range(2, 10)):
        numbers = {"hp": size, "power": size} if game == "oldschool" else {"body": size}
        place = dungeon("outside-a", game, a={"residents": band("Beasts", count, game, **numbers)})
        table = Delvers(place)
        if game == "marpg":  # whose odds are exact only for a duel
            table.do(roster.set_status, "Bo", "absent")
        table.walk("a")
        ranked.append((words.index(table.outlook.prospect), exact_odds(table.fight).party))
    assert len({rank for rank, _ in ranked}) >= 3
    for (low, worse), (high, better) in combinations(sorted(ranked), 2):
        assert low == high or worse <= better + 0.05
