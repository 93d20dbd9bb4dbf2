import pytest
from campaign_play import Table, in_hand

from rushlight.campaign import encounter, rulings
from rushlight.campaign.marpg import characters
from rushlight.campaign.oldschool import trade
from rushlight.core.errors import Refusal
from rushlight.core.money import Coins


@pytest.mark.parametrize("steps", range(4))
@pytest.mark.parametrize("game", ["oldschool", "marpg"])
def test_every_value_can_be_overruled_in_mid_round(game, steps):
    table = Table(game)
    if game == "oldschool":
        table.add("Aino", 30, 4, "spellcaster:Strength", picks=["ranged"], points=40)
        table.meet("orc name=Grub hp=30")
    else:
        table.do(characters.create, characters.Recipe("Aino", body=7, armour="leather"))
        table.meet({"name": "Grub", "body": 7, "weapon": "long sword"})
    for _ in range(steps):
        table.do(lambda act: encounter.answer(act, encounter.usual_answer(act)))
    before = table.campaign
    for whose, record in {
        "Aino": table["Aino"],
        "Grub": table.fight.named("Grub"),
        "fight": table.fight,
    }.items():
        for key, value in rulings.values_of(record).items():
            table.do(rulings.overrule, whose, key, value)
            assert table.campaign == before, key
    table.do(rulings.overrule, "Aino", "hp", "2", "a trap")
    assert (table.fight.named("Aino").hp, table.entries[-1].kind) == (2, "ruling")
    table.do(rulings.overrule, "Grub", "hp", 0)
    assert table.fight.ending.result == "party"


def test_overruled_words_take_effect_however_they_are_typed():
    table = Table().add(picks=["weapon"])
    table.do(rulings.overrule, "Aino", "perks", "Tough, Fast-Draw")
    assert table["Aino"].build.perks == ("tough", "fast draw")
    for typed, held in [("none", None), ("SWORD", "sword")]:
        table.do(rulings.overrule, "Aino", "in hand", typed)
        assert in_hand(table["Aino"]) == held


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("hp", 9),
        ("power", 0),
        ("xp", "1 000"),
        ("in_hand", "food"),
        ("luck", 1),
        ("ally", "perhaps"),
    ],
)
def test_impossible_values_are_refused(key, value):
    with pytest.raises(Refusal):
        Table().add().do(rulings.overrule, "Aino", key, value)


def test_a_companion_can_be_freed_and_bound():
    table = Table().add("Aino", 4, 4, "cohort:Bo")
    for typed, now in [("none", (None, None)), ("aino", (table["Aino"].id, "cohort"))]:
        table.do(rulings.overrule, "Bo", "leader", typed)
        assert (table["Bo"].leader, table["Bo"].role) == now


def test_whoever_got_the_odd_coin_can_be_overruled():
    table = Table().add("Aino").add("Bo")
    table.do(trade.loot, None, Coins(1))
    behind = [sheet.shortfall for sheet in table.campaign.characters]
    for name in ("Aino", "Bo"):
        table.do(rulings.overrule, name, "hp", 3)
    assert [(s.health.hp, s.shortfall) for s in table.campaign.characters] == [
        (3, b) for b in behind
    ]
