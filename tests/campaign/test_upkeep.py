import pytest
from campaign_play import Table

from rushlight.campaign import (
    encounter,
    foes,
    forgetting,
    goods,
    inventory,
    party,
    renaming,
    rulings,
)
from rushlight.campaign.homebrew import define_armour, define_weapon
from rushlight.campaign.marpg import characters
from rushlight.campaign.marpg.homebrew import define_skill
from rushlight.campaign.oldschool import contests, creation, magic, perks, towns, trade
from rushlight.campaign.oldschool.homebrew import define_perk, define_spell
from rushlight.campaign.oldschool.state import Item
from rushlight.core.errors import Refusal
from rushlight.core.money import Coins, Rates
from rushlight.oldschool.stealth import Hiding


@pytest.fixture
def town():
    table = Table().add(picks=["torches"])
    table.do(towns.found, "Ferrygate", 10, 20)
    table.do(trade.loot, "Aino", Coins(5))
    return table


@pytest.fixture
def marpg():
    table = Table("marpg")
    table.do(characters.create, characters.Recipe("Aino", body=5, armour="leather"))
    return table


def mage(*spells, **more):
    bought = [f"spellcaster:{spell}" for spell in spells]
    return Table().add("Aino", 4, 4, *bought, school=creation.SchoolParts("books"), **more)


@pytest.mark.parametrize(
    ("past", "hiding", "sneaks", "searching", "unseen"),
    [
        ("soldier", Hiding("dark"), 2, 0, 2),
        ("soldier", Hiding(), 2, 1, 1),
        ("soldier", Hiding(), 1, 1, 0),
        ("orc", Hiding("dark"), 2, 0, 0),
        ("hellhound", Hiding(), 1, 0, 0),
        ("hellhound", Hiding(scent_masked=True), 1, 0, 1),
    ],
)
def test_sneaking_is_a_secret_ruling_without_dice(past, hiding, sneaks, searching, unseen):
    table = Table()
    assert (
        table.do(
            contests.sneak,
            past,
            hiding.behind,
            sneaks,
            searching,
            downwind=hiding.scent_masked,
            faces=[],
        )[0]
        == unseen
    )
    assert [(entry.kind, entry.public) for entry in table.entries] == [("ruling", None)]


def test_a_new_price_keeps_what_the_ware_is_and_none_takes_it_off_sale(town):
    town.do(towns.set_price, "Fine Sword", Coins(1))
    town.do(trade.buy, "Aino", "fine sword")
    assert (town["Aino"].xp, town["Aino"].item("fine sword").weapon.bonus) == (1, 1)
    town.do(towns.set_price, "fine sword", remove=True)
    with pytest.raises(Refusal, match="Unknown ware"):
        town.do(trade.buy, "Aino", "fine sword")


def test_rerolling_changes_the_rates_and_not_the_prices(town):
    wares = town.campaign.town.wares
    town.do(towns.reroll, faces=[1, 2, 3, 4, 5, 6, 7, 8])
    assert (town.campaign.rates, town.campaign.town.wares) == (Rates(6, 30), wares)


def test_bought_goods_join_the_starting_ones_but_loot_stays_apart(town):
    before = town.items()
    town.do(trade.buy, "Aino", "food", 2)
    town.do(trade.buy, "Aino", "torches")
    assert (town.items(), town["Aino"].item("food").count) == (before, 5)
    town.do(inventory.receive, "Aino", Item(name="food", origin="loot"))
    assert [(i.count, i.origin) for i in town["Aino"].items if "food" in i.name] == [
        (5, "bought"),
        (1, "loot"),
    ]


def test_buying_out_of_town_brings_up_barter(town):
    town.do(trade.buy, "Aino", "goat", price=Coins(1))
    assert "favours" not in town.notices
    town.do(towns.leave)
    town.do(trade.buy, "Aino", "goat", price=Coins(1))
    assert "favours" in town.notices


def test_loot_that_does_not_go_round_says_so():
    table = Table().add().add("Fenn")
    table.do(trade.loot, None, Coins(1))
    assert table.entries[-1].text.endswith("1g of loot: Aino 1g. None is left for Fenn.")


def test_renaming_carries_to_companions_and_rituals():
    table = Table().add("Aino", 4, 4, "cohort:Bo", "spellcaster:Healing")
    table.do(magic.cast, "Aino", "Healing")
    table.do(renaming.rename, "aino", "Edda")
    assert (table["Bo"].leader, table["Edda"].ritual.target) == (table["Edda"].id,) * 2
    with pytest.raises(Refusal, match="name Bo is taken"):
        table.do(renaming.rename, "Edda", "bo")


def test_a_defined_foe_can_be_mustered_replaced_and_forgotten():
    table = Table().add()
    for hp in (7, 9):
        table.do(foes.define_foe, foes.muster(table.campaign, f"orc name=Chief hp={hp}")[0])
    assert [(c.hp, c.power) for c in foes.muster(table.campaign, "2 chiefs")] == [(9, 6)] * 2
    table.do(forgetting.forget, "foe", "chief")
    with pytest.raises(Refusal, match="Unknown kind of foe"):
        foes.muster(table.campaign, "chief")


def test_removing_the_last_foe_ends_the_fight_and_the_hidden_go_unannounced():
    table = Table().add().meet("orc", "goblin", hidden=["goblin"])
    assert table.entries[-1].text == "A fight begins. Foes: Orc and Goblin."
    assert table.entries[-1].public == "A fight begins. Foe: Orc."
    table.do(encounter.remove, ["goblin"])
    assert table.campaign.fighting
    table.do(encounter.remove, ["orc"])
    assert (table.fight.ending.result, "Goblin" in table.public) == ("fled", False)


@pytest.mark.parametrize(("minutes", "bonus"), [(4, [2]), (5, [])])
def test_strength_cast_before_a_fight_lingers_and_does_not_stack(minutes, bonus):
    table = mage("Strength")
    for _ in range(2):
        table.do(magic.cast, "Aino", "Strength")
    table.do(party.wait, minutes)
    assert [m.amount for m in table.meet("orc").fight.named("Aino").enchantments] == bonus
    table.do(encounter.end)
    assert table["Aino"].enchantments == ()


def test_a_damage_spell_outside_a_fight_ignores_armour():
    table = mage("").add("Bo", picks=["armour"])
    table.do(define_spell, "Spark", damage="d6")
    table.do(magic.learn, "Aino", "spark")
    assert table.do(magic.cast, "Aino", "spark", "Bo", faces=[3]) == 0
    assert table.hp("Bo") == 1


def test_natural_ability_for_a_mage_of_two_spells_takes_the_gms_leave():
    table, natural = mage("Strength", "Healing"), {"learning": "Natural Ability"}
    with pytest.raises(Refusal, match="GM may allow"):
        table.do(magic.set_school, "Aino", natural)
    table.do(magic.set_school, "Aino", natural, allow=True)
    table.do(magic.set_school, "Aino", {"source": "death"})
    assert table["Aino"].school.learning == "natural ability"
    assert table.public.count("The GM allows") == 1


def test_a_perk_bought_in_play_asks_for_a_reason():
    table = Table().add()
    table.do(perks.take_perk, "Aino", "tough")
    assert "between adventures" in table.notices


@pytest.mark.parametrize(("arms", "die"), [(True, 4), (False, 2)])
def test_the_gm_says_whether_a_sharpened_stick_arms(arms, die):
    table = Table().add()
    table.do(goods.add, "Aino", "stick", 1, "loot", "", goods.Gear("melee"))
    table.do(rulings.overrule, "Aino", "stick.arms", arms)
    table.meet("goblin").do(encounter.proceed, faces=[1, 1])
    assert f"Aino: d{die}" in table.public


def test_a_shield_and_a_profession_change_no_number():
    table = Table().add(picks=["weapon:axe and shield"], profession="soldier")
    table.meet("goblin").do(encounter.proceed, faces=[1, 2])
    assert ("Aino: d4" in table.public, table.hp()) == (True, 2)


def test_spells_and_perks_are_struck_out_but_stay_on_sheets():
    table = mage("")
    table.do(define_spell, "Spark", damage="d6")
    table.do(define_perk, "lucky", "Rolls again.")
    table.do(magic.learn, "Aino", "spark")
    table.do(perks.take_perk, "Aino", "lucky")
    sheet = table["Aino"]
    table.do(forgetting.forget, "spell", "spark")
    table.do(forgetting.forget, "perk", "Lucky")
    assert (table.campaign.spells, table.campaign.perks, table["Aino"]) == ((), (), sheet)
    with pytest.raises(Refusal, match="game's own"):
        table.do(forgetting.forget, "spell", "Strength")
    with pytest.raises(Refusal, match="Unknown kind"):
        table.do(forgetting.forget, "skill", "swords")


def test_a_skill_stays_while_a_weapon_or_a_foe_rests_on_it(marpg):
    marpg.do(define_skill, "staves", "soul")
    marpg.do(define_weapon, "staff", "staves", 2, 5)
    marpg.do(define_armour, "robe", 1, 6)
    (monk,) = foes.muster(marpg.campaign, "name=Monk body=4 weapon=staff armour=robe")
    marpg.do(foes.define_foe, monk)
    with pytest.raises(Refusal, match="staff cannot do without"):
        marpg.do(forgetting.forget, "skill", "staves")
    marpg.do(forgetting.forget, "weapon", "staff")
    marpg.do(forgetting.forget, "armor", "robe")
    assert foes.muster(marpg.campaign, "monk") == (monk,)
    marpg.do(forgetting.forget, "foe", "monk")
    marpg.do(forgetting.forget, "skill", "staves")
    assert marpg.campaign.skills == marpg.campaign.weapons == marpg.campaign.armours == ()


@pytest.mark.parametrize("mend", [party.heal, characters.repair])
def test_mending_what_is_whole_is_no_ruling(marpg, mend):
    before = (marpg.campaign, len(marpg.entries))
    marpg.do(mend, "Aino")
    assert (marpg.campaign, len(marpg.entries)) == before
    assert "nothing to" in marpg.notices
