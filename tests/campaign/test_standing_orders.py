"""Standing orders on sheets, at the table and in a solo delve."""

import shlex
from dataclasses import replace

import pytest
from campaign_play import Table
from delving import Delvers, band, dungeon
from support import fight_of

from rushlight import Refusal, advice, load_party, odds
from rushlight.campaign import encounter, renaming
from rushlight.campaign.act import Act
from rushlight.campaign.book import Book
from rushlight.campaign.character_files import characters_toml, import_characters, party_toml
from rushlight.campaign.fight_actions import SetUp
from rushlight.campaign.library import library_of
from rushlight.campaign.parameters import filled
from rushlight.campaign.player_view import fight_as_known, view_of
from rushlight.campaign.prepared import form_of
from rushlight.delve.battles import not_in_the_odds
from rushlight.delve.playtest import raid
from rushlight.dice.cups import SeededCup
from rushlight.files.document import Document
from rushlight.files.fight_writing import opening_toml
from rushlight.oldschool import need
from rushlight.render.fights import beside_the_odds
from rushlight.solver.oldschool.autopilot import careful_split
from rushlight.solver.oldschool.best import BestPlay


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


def casters():
    table = Table().add("Aino").add("Edda", 4, 4, "spellcaster")
    table.take("homebrew-spell", name="Vigour", effect="buff", power="1")
    table.take("homebrew-spell", name="Ember", damage="d6")
    table.take("sheet-learn", who="Edda", spell="Vigour")
    return table


@pytest.mark.parametrize("name", ["Tom, if on Fire", "Salt and Pepper", "A; B", "Me"])
def test_an_order_on_any_name_moves_with_the_party(name):
    table = casters()
    table.take("sheet-orders", who="Edda", orders=["cast Vigour on Aino and Edda if hp > 1"])
    table.take("sheet-rename", who="Aino", name=name)
    other = Table()
    other.do(import_characters, Document.parse(party_toml(table.campaign), "party.toml"))
    assert [(o.on, o.when) for o in other["Edda"].orders] == [((name, "Edda"), "hp > 1")]


def test_an_order_that_can_do_nothing_is_named_beside_the_odds():
    table = casters()
    table.take("sheet-orders", who="Edda", orders=["cast Vigour on Orc", "cast Vigour on me"])
    fight = table.meet("orc").fight
    assert beside_the_odds([fight], odds(fight))[-1] == (
        "Not counted: the order “cast Vigour on Orc”, which names nobody whom it could be aimed at."
    )


def test_running_is_weighed_against_a_foe_who_casts():
    table = casters()
    table.take("overrule", who="Aino", key="hp", value="4")
    fight = table.meet('2 goblins spells=Ember orders="cast Ember"').fight
    # Aino is listed first and has no armour, so she outlasts two d6 only if both show 1.
    assert advice(fight)[0].flights[0].gets_out == pytest.approx({"Aino": 1 / 36, "Edda": 1})


def test_the_players_odds_leave_out_the_foes_orders():
    table = casters().meet("2 orcs")
    before = odds(fight_as_known(table.campaign)).party
    table.take("sheet-orders", who="Orc 1", orders=["run"])
    assert odds(fight_as_known(table.campaign)).party == before != odds(table.fight).party


def test_a_foe_of_a_named_encounter_cannot_be_struck_out():
    table = casters()
    table.take("homebrew-foe", name="Hexer", more="hp=3 power=3")
    table.take("encounter-name", title="Coven", count={"Hexer": "2"})
    with pytest.raises(Refusal, match="Coven cannot do without Hexer"):
        table.take("homebrew-forget", kind="foe", name="Hexer")


def test_a_foes_orders_keep_their_mark_when_hidden_foes_are_renumbered():
    table = casters().meet("3 orcs", "goblin spells=Vigour")
    table.take("sheet-orders", who="Goblin", orders=["cast Vigour on Orc 2"])
    second, third = (table.fight.named(name).id for name in ("Orc 2", "Orc 3"))
    table.take("fight-hide", who=[second, third])
    table.take("fight-hide", who=[third], reveal=True)
    assert table.fight.named(second).name == "Orc 3"
    assert orders_of(table.fight.named("Goblin")) == ["cast Vigour on Orc 3"]


def test_a_plan_keeps_its_mark_when_hidden_foes_are_renumbered():
    table = casters().add("Knight", 5, 5)
    table.take("homebrew-spell", name="Hex", effect="curse", power="9")
    table.take("sheet-learn", who="Edda", spell="Hex", allow=True)
    table.meet("goblin power=2", "goblin power=12 hp=9")
    before = odds(table.fight).party
    assert table.fight.orders["Edda"][0].startswith("cast Hex on Goblin 2")
    table.take("fight-hide", who=["Goblin 1", "Goblin 2"])
    for _ in range(2):  # the first to be seen becomes the first in number
        table.take("fight-hide", who=["Goblin 2"], reveal=True)
    assert table.fight.orders["Edda"][0].startswith("cast Hex on Goblin")
    assert odds(table.fight).party == pytest.approx(before)


def test_foes_orders_follow_a_characters_change_of_name():
    table, order = casters(), "cast Ember on Edda"
    table.take("homebrew-foe", name="Hexer", more=f'hp=3 power=3 spells=Ember orders="{order}"')
    table.take("encounter-name", title="Typed", foes=f'2 orcs spells=Ember orders="{order}"')
    table.take("encounter-name", title="Set", foes="orc spells=Ember", orders={"Orc": order})
    table.take("sheet-rename", who="Edda", name="Hild")
    for title in ("Typed", "Set"):
        foes = kept(table, title).side("foes")
        assert {tuple(orders_of(foe)) for foe in foes} == {("cast Ember on Hild",)}
    assert orders_of(table.meet("Hexer").fight.named("Hexer")) == ["cast Ember on Hild"]


def test_residents_follow_a_characters_change_of_name():
    hexers = band(spells=[{"name": "Hex", "damage": "d4"}], orders="cast Hex on Bo")
    table = Delvers(dungeon("outside-a", a={"residents": hexers}))
    table.take("sheet-rename", who="Bo", name="Hild")
    residents = [each.combatant for each in table.campaign.sites[0].denizens]
    assert list(map(orders_of, residents)) == [["cast Hex on Hild"]] * 2


def test_a_new_order_with_a_condition_goes_before_one_that_always_holds():
    table = Table().add("Aino")
    table.take(
        "orders-edit", who=["Aino"], keep=["wait if round = 1", "hurl"], add="run", when="hp <= 1"
    )
    assert orders_of(table["Aino"]) == ["wait if round = 1", "run if hp <= 1", "hurl"]
    with pytest.raises(Refusal, match="hp <= 1"):
        table.take("orders-edit", who=["Aino"], add="run", when="hp <= 1", formula="round > 2")


def test_the_odds_of_poison_count_the_wounds_that_are_taken_already():
    table = Table().add("Aino", 4, 5).meet("toadman hp=1 power=2")
    table.do(encounter.proceed, 1, faces=[1, 2])
    found = odds(table.fight)
    assert (table["Aino"].maybe_poisoned, table.hp() < 4) == (True, True)
    assert found.poisoned["Aino"] == pytest.approx(found.holds)
    assert not fight_as_known(table.campaign).named("Aino").maybe_poisoned
    table.take("sheet-poison", who="Aino", spared=True)
    assert odds(table.fight).poisoned["Aino"] < found.holds - 0.05


def test_a_fight_file_with_no_party_starts_in_a_campaign_with_its_surprise():
    table = casters()
    table.take("fight-start", file='surprise = "party"\nfoes = [{ kind = "orc", count = 2 }]')
    assert [c.undetected for c in table.fight.combatants] == [True, True, False, False]


def test_a_fight_with_the_best_split_starts_without_a_search_for_it(monkeypatch):
    table = casters()
    monkeypatch.delattr(BestPlay, "solve")
    fight = table.meet("3 goblins spells=Ember", split="best").fight
    assert (fight.split, fight.orders) == (
        "best",
        odds(replace(fight.unplanned(), split="careful")).orders,
    )


def test_the_careful_split_stands_in_for_a_best_one_that_is_overdue():
    table = Table().add("Aino").add("Edda").meet("orc", split="best")
    table.do(encounter.proceed, 1, faces=[1, 1, 5], asks=True)
    act = Act(table.campaign, SeededCup(0))
    assert encounter.usual_answer(act, deadline=0) == careful_split(table.fight, need(table.fight))
    assert "too long" in act.notices[0].text


def kept(table, title):
    set_up = filled(SetUp, Act(table.campaign, SeededCup(0)), form_of(table.campaign, title))
    return set_up.fight(table.campaign)


def test_a_named_encounters_file_follows_a_change_of_name():
    table = Table("marpg")
    for name in ("Ann", "Bo"):
        table.take("sheet-create-marpg", name=name, body=6)
    file = """game = "marpg"
    foes = [{ kind = "guard", orders = "attack Bo" }, { kind = "guard", orders = "attack ann" }]
    traps = [{ name = "Log", victim = "Ann", target = 12, dp = 10 }]"""
    table.take("encounter-name", title="Trap", file=file)
    table.take("sheet-rename", who="Ann", name="Anna")
    fight = kept(table, "Trap")
    assert list(map(orders_of, fight.side("foes"))) == [["attack Bo"], ["attack Anna"]]
    assert [trap.victim for trap in fight.traps] == ["Anna"]


def test_a_named_encounter_that_cannot_follow_a_name_is_left_and_told_of():
    table = casters()
    table.take("encounter-name", title="Set", foes='orc spells=Ember orders="cast Ember on Edda"')
    act = Act(table.campaign, SeededCup(0))
    renaming.rename(act, "Edda", "Salt and Pepper")
    assert act.campaign.prepared == table.campaign.prepared
    assert [notice.text for notice in act.notices] == [
        "Change Edda to Salt and Pepper in the named encounters too: Set."
    ]


def test_a_file_of_the_other_game_is_called_so_though_it_has_no_party():
    with pytest.raises(Refusal, match="is for Old School, and this campaign plays MARPG"):
        Table("marpg").take("fight-start", file='foes = [{ kind = "wolf" }]')


@pytest.mark.parametrize("game", ["oldschool", "marpg"])
def test_a_party_with_orders_to_run_can_stand_and_a_bot_comes_to(game):
    """The only way out is through the beasts."""
    beasts = band("Beasts", game=game)
    table = Delvers(dungeon("outside>b b-a a>outside", game, a={"residents": beasts}))
    for name in ("Aino", "Bo"):
        table.take("sheet-orders", who=name, orders=["flee"])
    assert not any(raid(table.campaign, bot, 1).stopped for bot in ("bold", "cautious"))
    table.walk("b").walk("a").make("stand")
    fight = table.campaign.encounter.fight
    assert (fight.rounds_played, any(c.fled for c in fight.combatants)) == (1, False)


def test_an_idle_order_is_named_though_a_foe_makes_use_of_the_same_one():
    table, order = casters(), "cast Vigour on Orc"
    table.take("sheet-orders", who="Edda", orders=[order])
    fight = table.meet(f'orc spells=Vigour orders="{order}"').fight
    assert f"“{order}”, which names nobody" in beside_the_odds([fight], odds(fight))[-1]


def fire_casters():
    table = casters()
    table.take("sheet-learn", who="Edda", spell="Ember", allow=True)
    return table


def axeless():
    table = Table().add("Aino")
    for weapon in ("spear", "axe"):
        table.take("item-add", who="Aino", item=weapon)
    table.take("sheet-orders", who="Aino", orders=["draw axe if not armed"])
    table.take("item-drop", who="Aino", item="axe")
    return table


def test_an_order_that_has_outlasted_its_weapon_stays_through_a_file_and_an_edit():
    table, other, order = axeless(), Table(), "draw axe if not armed"
    other.do(import_characters, Document.parse(characters_toml(table.campaign, "Aino"), "a.toml"))
    assert (orders_of(other["Aino"]), f"“{order}”" in other.notices) == ([order], True)
    (third := Table()).do(import_characters, Document.parse(party_toml(table.campaign), "p.toml"))
    assert third.notices == other.notices
    table.take("orders-edit", who="Aino", keep=[order], add="hurl")
    assert orders_of(table["Aino"]) == [order, "hurl"]
    with pytest.raises(Refusal, match="sword"):
        table.take("orders-edit", who="Aino", keep=[order], add="draw sword")


def test_a_party_file_agrees_with_itself_when_one_who_is_named_comes_in_under_another_name():
    table, other = casters(), Table()
    table.take("sheet-orders", who="Edda", orders=["cast Vigour on Aino"])
    other.do(import_characters, Document.parse(party_toml(table.campaign), "party.toml"), "Hild")
    assert (orders_of(other["Edda"]), other.notices) == (["cast Vigour on Hild"], "")


@pytest.mark.parametrize("order", ["cast Ember if round = 1", "cast Ember on Goblin"])
def test_a_fight_under_way_has_the_same_odds_as_its_file(order):
    table = fire_casters()
    table.take("sheet-orders", who="Edda", orders=[order])
    table.meet("orc hp=9 power=4").do(encounter.proceed, 1, faces=[2, 1, 1])
    written = fight_of(opening_toml(table.fight, library_of(table.campaign)))
    assert odds(written).party == pytest.approx(odds(table.fight).party)


def test_the_partys_tactics_know_nothing_of_a_hidden_foe():
    seen, wight = "goblin hp=20 power=2", "orc name=Wight hp=3 power=3"
    plain = fire_casters().meet(seen).fight.named("Edda").plan
    table = fire_casters().meet(seen, wight, hidden=["Wight"])
    assert table.fight.named("Edda").plan == plain
    table.take("fight-hide", who="Wight", reveal=True)
    assert "Wight" in table.fight.named("Edda").plan[0].on


@pytest.mark.parametrize(("orders", "runs"), [([], True), (["fight"], False)])
def test_residents_morale_gives_way_to_their_orders(orders, runs):
    goblins = band(count=1, hp=1, power=1) + band(count=1, hp=50, power=1, orders=orders)
    table = Delvers(dungeon("outside-a", a={"residents": goblins}), power=12).walk("a")
    while not table.campaign.fighting:
        table.make("attack")
    assert any("morale" in each for each in not_in_the_odds(table.campaign, table.fight)) == runs
    table.make("round").make("round")
    assert table.fight.combatants[-1].fled == runs


def test_a_trap_for_someone_who_is_not_here_is_told_of(rushlight, monkeypatch, tmp_path):
    (tmp_path / "log.toml").write_text(
        """game = "marpg"
        party = [{ name = "Ann", body = 5 }]
        foes = [{ kind = "guard" }]
        traps = [{ name = "Log", victim = "Ann", target = 12, dp = 10 }]""",
        "utf-8",
    )
    monkeypatch.setenv("RUSHLIGHT_CAMPAIGN", "keep.rushlight")
    rushlight("campaign", "new", "keep.rushlight", "--game", "marpg")
    rushlight("character", "import", "log.toml", "--as", "Bo")
    ran = rushlight("encounter", "start", "--file", "log.toml")
    assert "Nobody here is called Ann" in ran.out + ran.err


def test_a_fight_that_was_stored_without_tactics_has_them_in_its_next_round():
    table = fire_casters().meet("goblin hp=20 power=2", "orc name=Wight hp=3 power=3")
    stored = replace(table.campaign.encounter, fight=table.fight.unplanned())
    with Book.in_memory(replace(table.campaign, encounter=stored)) as book, book.act() as act:
        assert act.campaign.fight.orders == table.fight.orders != {}


def test_a_phone_offers_first_the_victim_of_the_characters_orders():
    table = Table("marpg")
    table.take("sheet-create-marpg", name="Ann", body=6)
    table.take("sheet-orders", who="Ann", orders=["attack Guard 2"])
    with Book.in_memory(table.meet("2 guards", surprise="party").campaign) as book:
        (ask,) = view_of(book, [table["Ann"].id]).asks
    assert ask.victims == ("Guard 2", "Guard 1")
