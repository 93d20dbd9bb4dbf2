"""What a control or a flag says is what it does."""

import pytest
from campaign_play import Table, in_hand

from rushlight.campaign import (
    drafts,
    encounter,
    foes,
    goods,
    inventory,
    party,
    roster,
    rulebook,
)
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.oldschool import creation, health, magic, towns, trade
from rushlight.core.errors import Refusal
from rushlight.core.money import Coins, Rates
from rushlight.core.time_units import DAY
from rushlight.delve import editing, expedition
from rushlight.dungeon.reading import dungeon_document, dungeon_in
from rushlight.web.screens.prepare.drafting import template


@pytest.fixture
def table():
    return Table().add()


def define(table, entry):
    table.do(foes.define_foe, foes.muster(table.campaign, entry)[0])


def test_own_foes_keep_their_whole_names_and_take_the_place_of_the_games(table):
    for entry in ("name=Guard hp=4 power=4", "name='Guard 2' hp=8 power=4", "orc hp=9"):
        define(table, entry)
    listed = [(f.name, f.hp) for f in rules_of(table.campaign).bestiary(table.campaign)]
    assert listed[:3] == [("Guard", 4), ("Guard 2", 8), ("Orc", 9)]
    assert ("Orc", 5) not in listed
    assert [foe.hp for foe in foes.muster(table.campaign, "Guard 2")] == [8]


@pytest.mark.parametrize(("wounds", "most", "left"), [(0, 6, 6), (3, 6, 1), (1, 2, 1), (4, 6, 0)])
def test_dividing_points_anew_heals_nobody(table, wounds, most, left):
    if wounds:
        table.do(party.hurt, "Aino", wounds)
    table.do(creation.rebuild, "Aino", most, 4)
    assert table.hp() == left


def test_dividing_points_anew_does_not_fell_anybody(table):
    table.do(party.hurt, "Aino", 3)
    with pytest.raises(Refusal, match="would fall"):
        table.do(creation.rebuild, "Aino", 1, 4)


@pytest.mark.parametrize(
    ("pick", "kind"),
    [
        ("weapon:bow", "ranged"),
        ("weapon:Light Crossbow", "ranged"),
        ("weapon:throwing axes", "thrown"),
        ("weapon:elbow spike", "melee"),
        ("melee:bow", "melee"),
    ],
)
def test_a_picked_weapon_is_what_its_name_says(pick, kind):
    assert Table().add(picks=[pick])["Aino"].equipped("hand").weapon.kind == kind


def test_a_ware_that_is_not_as_described_is_not_sold_in_its_place(table):
    table.do(towns.found, "Ferry")
    table.do(trade.loot, "Aino", Coins(gold=9))
    with pytest.raises(Refusal, match="not like that"):
        table.do(trade.buy, "Aino", "sword", gear=goods.Gear("melee", 2))
    table.do(trade.buy, "Aino", "Sword", gear=goods.Gear("melee"))
    assert "sword" in table.items()


@pytest.mark.parametrize("in_town", [False, True])
def test_odd_coins_go_round(table, in_town):
    table.add("Bo").add("Cai", 4, 4, "cohort:Dag")
    coin = Coins(copper=1) if in_town else Coins(gold=1)
    if in_town:
        table.do(towns.found, "Ferry")
    for _ in range(14):
        table.do(trade.loot, None, coin)
    assert [s.purse.adventure for s in table.campaign.party] == [coin * n for n in (4, 4, 4, 2)]


@pytest.mark.parametrize(("status", "gold"), [("retired", 0), ("dead", 0), ("absent", 2)])
def test_a_cohort_has_a_share_while_their_pc_is_in_play(table, status, gold):
    table.add("Cai", 4, 4, "cohort:Dag").do(roster.set_status, "Cai", status)
    table.do(trade.loot, None, Coins(gold=6))
    assert table["Dag"].purse.adventure == Coins(gold=gold)


@pytest.mark.parametrize(
    ("switch", "days", "changes"), [(90, 89, False), (90, 90, True), (0, 900, False)]
)
def test_rule_31_rates_are_rolled_again_after_long_enough(table, switch, days, changes):
    table.do(rulebook.set_switches, {"rates_days": switch})
    table.do(towns.found, "Ferry", 100, 1_000)
    table.do(party.wait, days * DAY)
    table.do(towns.go, "Ferry")
    assert table.campaign.rates == Rates(100, 1_000)
    table.do(towns.leave)
    table.do(towns.go, "Ferry")
    assert (table.campaign.rates != Rates(100, 1_000)) == changes


def test_the_question_of_poison_outlasts_the_next_fight_and_spares_no_older_dose(table):
    table.do(health.poison, "Aino", 2)
    table.meet("orc poison=true").do(encounter.proceed, faces=[1, 2])
    table.do(encounter.end)
    table.meet("goblin").do(encounter.end)
    assert "Poisoners wounded Aino" in table.notices
    table.do(health.spare, "Aino")
    assert (table["Aino"].maybe_poisoned, table["Aino"].health.poison) == (False, 120)


def secretly(action):
    def do(act, *arguments, **options):
        with act.secretly(True):
            action(act, *arguments, **options)

    return do


def test_a_secret_item_is_of_no_use_until_it_is_shown(table):
    table.do(secretly(goods.add), "Aino", "Doomblade", 1, "loot", "", goods.Gear("melee"))
    assert in_hand(table["Aino"]) == "knife"
    with pytest.raises(Refusal, match="Show it to the players first"):
        table.do(inventory.equip, "Aino", "doomblade")
    assert "Doomblade" not in table.public
    table.do(inventory.show, "Aino", "doomblade")
    assert (in_hand(table["Aino"]), "Doomblade" in table.public) == ("Doomblade", True)


def test_secret_ailments_work_without_being_named(table):
    table.do(secretly(health.poison), "Aino", 2)
    table.do(secretly(health.set_condition), "Aino", "unhealing")
    table.do(party.wait, 120)
    table.do(party.heal, "Aino")
    table.do(secretly(health.set_condition), "Aino", "burning")
    table.do(party.wait, 1)
    assert table.hp() == 1
    assert not [word for word in ("poison", "close", "flames", "burning") if word in table.public]
    table.do(health.show_ailment, "Aino", "unhealing")
    assert table.public.endswith("Aino is unhealing.")


def test_a_secret_spell_is_not_named_in_the_working_of_a_roll():
    table = Table().add("Aino", 4, 4, "spellcaster:strength")
    table.do(secretly(magic.cast), "Aino", "Strength")
    table.meet("goblin").do(encounter.arrange, "numbers_shown", True)
    table.do(encounter.proceed, faces=[3, 3])
    assert "Aino: d4 rolled 3" in table.public
    assert "casts" not in table.public
    assert "Strength +2" not in table.public


def test_a_spoiled_secret_ritual_stays_secret():
    table = Table().add("Aino", 4, 4, "spellcaster:healing")
    table.do(secretly(magic.cast), "Aino", "Healing")
    table.do(party.hurt, "Aino", 1)
    assert (table["Aino"].ritual, "ritual" in table.public) == (None, False)


def title_of(table, draft):
    return dungeon_in(dungeon_document(table.campaign.drafts[draft], f"{draft}.toml")).name


def test_a_renamed_or_copied_dungeon_bears_its_new_name(table):
    text = f"name = 'Pit'  # for now\n{template('oldschool')}"
    table.do(drafts.add, "Pit", text)
    table.do(expedition.add, dungeon_in(dungeon_document(text, "Pit.toml")))
    table.do(expedition.begin, "Pit")
    copy = table.do(drafts.add, "Pit", text)
    table.do(editing.rename, "Pit", 'The "Deep" \\1')
    assert [title_of(table, name) for name in table.campaign.drafts] == ['The "Deep" \\1', copy]
    assert table.campaign.delve.site == table.campaign.dungeons[0].name == 'The "Deep" \\1'
    assert "# for now" in table.campaign.drafts['The "Deep" \\1']
