"""The GM's own rules in a campaign: at the table, on sheets, in markets and in dungeons."""

import pytest
from campaign_play import Table, in_hand

from rushlight import Refusal, marpg, odds
from rushlight.campaign import encounter, rulebook
from rushlight.campaign.character_files import characters_toml, import_characters, party_toml
from rushlight.campaign.library import library_of
from rushlight.core.games import GAMES
from rushlight.delve import choosing, expedition, exploring, moves
from rushlight.delve.scene import Scene
from rushlight.dice.throws import Faces
from rushlight.files.document import Document

DEN = """
[[rooms]]
id = "hall"
treasure = [{treasure}]
[[rooms]]
id = "den"
residents = "troll"
[[passages]]
from = "outside"
to = "hall"
[[passages]]
from = "hall"
to = "den"
"""


def hild():
    table = Table()
    table.take("homebrew-perk", name="Berserk", power="if(hp < max_hp, 2, 0)")
    table.take("homebrew-perk", name="Thick hide", protection="1")
    table.take("homebrew-foe", name="Troll", more="hp=9 power=7", perks=["thick hide"])
    return table.add("Hild", 4, 5, "berserk", picks=("weapon", "armour"))


def fencers(**switches):
    table = Table("marpg")
    gear = {"weapon": "long sword", "armour": "leather", "skills": {"swords": "4"}}
    table.take("sheet-create-marpg", name="Aino", body=6, **gear)
    table.take("campaign-switches", settings=switches)
    return table


def in_the_den(table, treasure):
    table.take("draft-add", name="Den", text=DEN.format(treasure=treasure))
    table.do(choosing.begin, "draft", "Den")
    table.do(lambda act: expedition.set_out(Scene(act)))
    table.do(lambda act: exploring.enter(Scene(act), "hall"))
    table.do(moves.make, "take")
    return table


def die_of(table, name):
    return table.fight.dice_of(table.fight.named(name)).sides


def told(table):
    return "\n".join(entry.text for entry in table.entries)


def test_a_perk_counts_at_the_table_and_follows_a_change_in_mid_fight():
    table = hild().meet("troll")
    assert die_of(table, "Hild") == 5
    table.do(encounter.proceed, faces=[2, 3])
    assert (table.hp("Hild"), die_of(table, "Hild")) == (3, 7)
    before = odds(table.fight).party
    table.take("campaign-switches", settings={"perks.berserk.power": "4"})
    assert (die_of(table, "Hild"), odds(table.fight).party > before) == (9, True)
    table.do(encounter.proceed, faces=[6, 3])
    assert "Hild: d9 (power 5, Berserk +4) rolled 6" in told(table)
    assert "Troll takes 3 damage −1 Thick hide: 9 → 7 hp" in told(table)
    assert "Thick hide" not in table.public


def test_a_changed_foe_keeps_its_wounds():
    table = hild().meet("2 trolls")
    table.take("fight-hurt", who=["Troll 1"], amount=2)
    table.take(
        "campaign-switches", settings={"bestiary.Troll.hp": "12", "bestiary.Troll.power": "3"}
    )
    assert [(c.hp, c.max_hp, c.power) for c in table.fight.side("foes")] == [
        (10, 12, 3),
        (12, 12, 3),
    ]


def test_treasure_is_gear():
    table = hild()
    table.take("homebrew-item", name="troll heart", perks=["thick hide"])
    named = '{ name = "Sting", kind = "+3 axe", value = "9g" }'
    in_the_den(table, f'"2 healing potions", "a +2 sword", {named}, "Troll heart", "+1 spoon"')
    assert (in_hand(table["Hild"]), "+1 spoon is only a note" in table.notices) == ("Sting", True)
    table.take("sheet-hurt", who="Hild", amount=2)
    table.take("sheet-drink", who="Hild", faces=[1, 1, 1, 6])
    assert (table.hp("Hild"), table["Hild"].item("healing potion").count) == (4, 1)
    table.meet("orc")
    assert (die_of(table, "Hild"), table.fight.named("Hild").guards[0].amount) == (8, 1)


def test_found_gear_stays_in_the_dungeon_when_the_party_is_lost():
    table = in_the_den(hild(), '{ name = "Sting", kind = "+3 axe" }, "2 healing potions"')
    table.take("sheet-status", who="Hild", status="dead")
    table.take("delve-end")
    left = [(each.treasure.name, each.treasure.kind) for each in table.campaign.sites[0].dropped]
    assert left[:2] == [("sword", ""), ("poor armour", "")]
    assert left[2:] == [("Sting", "+3 axe"), ("healing potion ×2", "")]
    assert "knife" in table.items("Hild")


def test_a_dungeon_knows_the_campaigns_foes_and_follows_a_change():
    table = in_the_den(hild(), '"1g"')
    table.take("homebrew-foe", name="Troll", more="hp=14 power=7")
    (troll,) = table.campaign.sites[0].denizens
    assert (troll.combatant.hp, troll.max_hp, troll.combatant.perks) == (14, 14, ("Thick hide",))
    with pytest.raises(Refusal, match="Den cannot do without Troll"):
        table.take("homebrew-forget", kind="foe", name="troll")


def test_an_heirloom_works_once_the_library_says_what_it_is():
    table = hild().add("Bo", 4, 5, "heirloom:Dawnblade")
    assert "Dawnblade is only a note" in table.notices
    table.take("town-found", name="Ashby")
    table.take("homebrew-weapon", name="Dawnblade", bonus="2", perks=["berserk"], price="3g")
    table.take("item-equip", who="Bo", item="dawnblade")
    table.take("money-loot", who="Hild", money="3g")
    table.take("money-buy", who="Hild", item="dawnblade")
    assert table["Hild"].item("Dawnblade").weapon == table["Bo"].item("Dawnblade").weapon
    table.take("sheet-hurt", who="Bo", amount=1)
    assert die_of(table.meet("orc"), "Bo") == 9


@pytest.mark.parametrize("export", [party_toml, lambda campaign: characters_toml(campaign, "Hild")])
def test_a_character_carries_the_entries_that_they_need(export):
    text, other = export(hild().campaign), Table()
    other.do(import_characters, Document.parse(text, "hild.toml"))
    assert [(p.name, p.power) for p in other.campaign.perks] == [
        ("Berserk", "if(hp < max_hp, 2, 0)")
    ]
    assert ("Troll" in text, other.notices) == (False, "")


@pytest.mark.parametrize("made", [hild, lambda: fencers(preset="brisk", check_dice="3d6")])
def test_a_rulebook_moves_whole(made):
    table = made()
    table.take(
        "homebrew-armour",
        name="hide",
        text="It smells.",
        **{"oldschool": {}, "marpg": {"ar": 1, "ap": 4}}[table.campaign.game],
    )
    other = Table(table.campaign.game)
    other.do(rulebook.import_rulebook, Document.parse(rulebook.rulebook_toml(table.campaign), "r"))
    assert other.campaign.switches == table.campaign.switches
    assert library_of(other.campaign) == library_of(table.campaign)


def test_working_shows_the_formulas_numbers_but_not_a_foes():
    rules = {"attack": "target + 2 - pd", "damage": "d4 + dp / 2", "check_dice": "3d6"}
    table = fencers(**rules, **{"soak.to_armour": "ar - 1"}).meet("bandit")
    table.do(encounter.answer, marpg.Attack("Bandit"))
    table.do(encounter.answer, Faces({"Aino": (1, 2, 3)}))
    table.do(encounter.answer, marpg.Defend("take"))
    table.do(encounter.answer, Faces({"Aino": (3,)}))
    assert "target 8 (target [10] + 2 − pd [4]), rolled 6: hit, quality 2." in told(table)
    assert "takes 7 damage (d4 [3] + dp [8] / 2 = 7): 2 to armour (ar [3] − 1; 24 → 22" in told(
        table
    )
    assert ("target 8, rolled 6" in table.public, "pd [" in table.public) == (True, False)


def test_a_formula_can_lose_its_dice_while_they_are_awaited():
    table = fencers(damage="d6").meet("giant rat")
    table.do(encounter.answer, marpg.Attack("Giant rat", defence="take"))
    table.do(encounter.answer, Faces({"Aino": (2, 2)}))
    table.take("campaign-switches", settings={"damage": "3"})
    assert (table.fight.named("Giant rat").hp, table.fight.exchange) == (5, None)


def test_sheets_follow_the_formulas_and_nobody_falls_or_rises_by_them():
    table = fencers().meet("2 bandits")
    table.take("sheet-hurt", who="Aino", amount=20)
    table.take("fight-hurt", who=["Bandit 1"], amount=20)
    table.take(
        "campaign-switches", settings={"hit_points": "2 * body", "weapons.longsword.dp": "3"}
    )
    assert [c.hp for c in table.fight.combatants] == [1, 0, 10]
    table.take("campaign-switches", settings={"hit_points": "10 * body"})
    assert [c.hp for c in table.fight.combatants] == [49, 0, 50]
    card = GAMES["marpg"].sheet_renderer.card(table.campaign, table["Aino"])
    figures = {each.label: (each.value, each.aside) for each in card.figures}
    assert (figures["HP"], figures["DP"][0]) == (("49/60", "10 × body [6]"), "3")
    table.take("homebrew-forget", kind="weapon", name="long sword")
    assert table.fight.named("Aino").dp == 8


@pytest.mark.parametrize(
    "settings",
    [
        {"hit_points": "60 / (body - 6)"},
        {"passive_defense": "body / ar"},
        {"attack": "target / ar"},
        {"damage": "dp / quality"},
        {"soak.to_hp": "damage / (ap - 7)"},
    ],
)
def test_a_formula_that_would_fail_for_the_party_is_refused_at_once(settings):
    with pytest.raises(Refusal, match="divides by zero"):
        fencers().take("campaign-switches", settings=settings)


def test_a_formula_that_fails_later_refuses_only_that_step():
    table = fencers(hit_points="60 / (body - 2)")
    with pytest.raises(Refusal, match="hit_points"):
        table.take("overrule", who="Aino", key="body", value="2")
    with pytest.raises(Refusal, match="hit_points"):
        table.meet("giant rat")
    kinds = [foe.name for foe in GAMES["marpg"].campaign_rules.bestiary(table.campaign)]
    assert ("Giant rat" in kinds, "Wolf" in kinds) == (False, True)
    assert table.meet("wolf").fight.named("Wolf").hp == 30
