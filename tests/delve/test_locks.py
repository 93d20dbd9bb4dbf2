"""Locked ways, and what the ways out of a room are called."""

from dataclasses import replace

import pytest
from delving import Delvers, band, dungeon

from bench.invariants import broken
from bench.soak import PLAYERS, generated, soak
from rushlight.core.errors import Refusal
from rushlight.delve import party_view, playtest, routes
from rushlight.delve.scene import Scene
from rushlight.dungeon.model import Passage, Treasure
from rushlight.render import delve as words

BOTH_GAMES = pytest.mark.parametrize("game", ["oldschool", "marpg"])
KEY = {"treasure": (Treasure("An Iron Key"),)}
HOPELESS = {"difficulty": 1000}


def changed(place, ends, **fields):
    passages = (replace(p, **fields) if f"{p.from_}-{p.to}" in ends else p for p in place.passages)
    return replace(place, passages=tuple(passages))


def locked(passages, *ends, key="the iron key", **more):
    return changed(dungeon(passages, **more), ends, locked=True, key=key)


def ways_to(table, room):
    return [move.kind for move in table.outlook.moves if move.leads_to == room]


def names(table):
    return [way.words for way in table.outlook.exits]


@BOTH_GAMES
def test_the_key_opens_a_lock_at_once_and_for_good(game):
    table = Delvers(locked("outside-a a-b", "a-b", game=game, a=KEY), power=8).walk("a")
    assert ways_to(table, "b") == ["pick", "force"]
    assert names(table) == ["the way out", "the locked door"]
    minute = table.make("take").campaign.minute
    assert ways_to(table, "b") == ["unlock"]
    assert table.make("unlock").campaign.minute == minute
    table.walk("b", "a", "outside").make("home").make("set out").walk("a", "b")
    assert table.site.unlocked == (list(table.campaign.dungeons[0].ways)[1],)


def test_another_item_is_no_key():
    place = locked("outside-a a-b", "a-b", a={"treasure": (Treasure("iron keystone"),)})
    assert "unlock" not in Delvers(place).walk("a").make("take").kinds


@BOTH_GAMES
def test_players_learn_nothing_of_the_key(game):
    def known(key, **rooms):
        table = Delvers(locked("outside-a a-b a-c", "a-b", key=key, game=game, **rooms)).walk("a")
        table.make("force")
        return table.outlook, table.public, party_view.known_map(table.campaign)

    assert known("the iron key", c=KEY) == known("")


def test_a_thief_picks_slowly_and_quietly():
    place = locked("outside-a a-b", "a-b", rules=HOPELESS, b={"residents": band()})
    table = Delvers(place, profession="burglar").make("sneak", "a")
    minute = table.campaign.minute
    assert table.make("pick").campaign.minute == minute + 20
    assert table.make("sneak", "b").outlook.stance == "unaware"


@BOTH_GAMES
def test_anyone_else_may_fail_to_pick_and_try_again(game):
    tries = set()
    for seed in range(12):
        table, count = Delvers(locked("outside-a", "outside-a", game=game), seed=seed, power=8), 0
        while not table.site.unlocked:
            table, count = table.make("pick"), count + 1
        tries.add(min(count, 2))
    assert tries == {1, 2}


@BOTH_GAMES
def test_forcing_is_quick_and_wakes_those_beyond(game):
    place = locked("outside-a a-b", "a-b", game=game, b={"residents": band(game=game)})
    table = Delvers(place).make("sneak", "a")
    minute = table.campaign.minute
    assert table.make("force").campaign.minute == minute + 5
    assert [each.alert for each in table.living("Goblins")] == [True, True]
    assert table.make("sneak", "b").outlook.stance != "unaware"


def test_forcing_gives_away_a_hidden_party():
    table = Delvers(locked("outside-a a-b", "a-b", a={"residents": band("Beasts")}))
    assert table.make("sneak", "a").outlook.stance == "unaware"
    assert table.make("force").campaign.fighting


def test_the_weakest_party_is_never_locked_in():
    table = Delvers(locked("outside>a a-b b>outside", "b-outside", rules=HOPELESS)).walk("a", "b")
    assert ways_to(table, "outside") == ["force"]
    assert not {"give up", "head back"} & table.walk("a").kinds
    assert "head back" in table.walk("b").make("force").walk("a").kinds


def test_heading_back_goes_round_a_lock():
    table = Delvers(locked("outside-a a-b b-c c-a", "c-a")).walk("a", "b", "c")
    assert routes.way_out(Scene.of(table.campaign)) == tuple(table.campaign.dungeons[0].ways)[2::-1]
    assert table.make("head back").outlook.here == "outside"


def test_nobody_runs_or_lures_through_a_lock():
    place = locked("outside>a a-b", "a-b", a={"residents": band("Beasts")})
    assert {"run", "surrender"} & Delvers(place).walk("a").kinds == {"surrender"}
    place = locked("outside-a a-b a-c", "a-b", game="marpg")
    place = replace(
        place, rooms=dungeon("a-b a-c", a={"residents": band("Beasts", 1, "marpg")}).rooms
    )
    table = Delvers(place, solo=False).make("sneak", "a").decide("unaware")
    assert [move.leads_to for move in table.outlook.moves if move.kind == "lure"] == ["c"]


def test_residents_pass_their_own_doors():
    place = locked("outside-a a-b", "a-b", b={"residents": band()})
    table = Delvers(place, solo=False).walk("a")
    assert Scene.of(table.campaign).neighbours("b") == ["a"]
    while not table.campaign.delve.question:
        table.rule(wanderers=True)
    assert [each.room for each in table.decide().living("Goblins")] == ["a", "a"]
    assert table.site.unlocked == ()


def test_the_gm_knows_the_key_and_can_rule_a_lock_open():
    table = Delvers(locked("outside-a a-b a-c", "a-b"), solo=False).walk("a")
    assert "Its key: the iron key." in str(words.gm_facts(table.campaign)["secrets"])
    with pytest.raises(Refusal, match="No locked way leads from here to c"):
        table.rule(unlock="c")
    assert ways_to(table.rule(unlock="b"), "b") == ["go", "sneak"]


@pytest.mark.parametrize("bot", ["cautious", "bold"])
def test_bots_get_through_locks(bot):
    hoard = {"treasure": (Treasure(value="9g"),)}
    place = locked("outside-a a-b b-goal", "outside-a", "b-goal", rules=HOPELESS, goal=hoard)
    result = playtest.playtest(place, Delvers(place).campaign, runs=3, bot=bot)
    assert (result.prize, result.stopped) == (1, 0)


@pytest.mark.parametrize("seed", range(3))
def test_the_invariants_hold_among_many_locks(seed):
    start = generated(seed)
    place = start.dungeons[0]
    passages = (replace(p, locked=n % 2 == 0) for n, p in enumerate(place.passages))
    start = replace(start, dungeons=(replace(place, passages=tuple(passages)),))
    assert all(soak(start, player, seed) for player in PLAYERS)


def test_the_invariants_notice_a_lock_that_is_walked_through():
    before = Delvers(locked("outside-a", "outside-a")).campaign
    (way,) = before.dungeons[0].ways
    after = replace(before, delve=replace(before.delve, room="a", back=way))
    assert broken(before, after) == ["nobody passes a lock"]


def test_ways_are_called_by_their_doors():
    place = dungeon(
        "outside-a a-b a-c a-d a-e a-f",
        a={"x": 10, "y": 10},
        b={"x": 20, "y": 10},
        c={"x": 20, "y": 10, "level": 2},
        d={"x": 10, "y": 0},
        e={"x": 11, "y": -9},
        f={"x": 0, "y": 10, "level": 0},
    )
    place = changed(changed(place, ["a-b"], door="portcullis"), ["a-f"], door="arch")
    table = Delvers(place).walk("a")
    assert names(table) == [
        "the way out",
        "the portcullis to the east",
        "the stairs down",
        "the first door to the north",
        "the second door to the north",
        "the arch leading up",
    ]
    assert names(table.walk("c")) == ["the stairs up to a"]


def test_twin_ways_are_told_apart():
    place = dungeon("outside-a a-b")
    table = Delvers(replace(place, passages=(*place.passages, Passage("a", "b")))).walk("a")
    assert names(table)[1:] == ["the first door", "the second door"]
