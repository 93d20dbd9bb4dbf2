import pytest
from support import FIGHTS, fight_of

from rushlight import Refusal, load_fight, odds
from rushlight.files.document import Document
from rushlight.solver.balance import balance, muster
from rushlight.solver.worth import advise

GOBLINS = FIGHTS / "goblins.toml"
HERO = '[[party]]\nname = "Hero"\nhp = 5\npower = 5\n'
ORC = '[[foes]]\nkind = "orc"\n'


def document(text):
    return Document.parse(text, "fight.toml")


def worths(fight, name):
    return {worth.name: worth for worth in advise(fight, [name]).worths[name]}


def test_balance_is_the_odds_at_each_count():
    found = balance(muster(Document.read(GOBLINS)))
    for count, row in found.rows.items():
        assert row == odds(load_fight(GOBLINS, {"Goblin.count": count}))
    *_, before, last = found.rows.values()
    assert last.party <= 0.05 < before.party


@pytest.mark.parametrize("chance", [0.9, 0.5, 0.2, 0.01])
def test_long_strides_find_the_same_number_as_trying_them_all(chance):
    rats = muster(
        document('[[party]]\nname="Ogre"\nhp=30\npower=30\n[[foes]]\nname="Rat"\nhp=2\npower=1')
    )
    every = balance(rats, chance, up_to=40)
    assert every.nearest > 12
    assert balance(rats, chance).nearest == every.nearest


def test_a_party_file_can_meet_the_bestiary_and_surprise_still_counts():
    text = f'surprise = "foes"\n{HERO}'
    assert muster(document(text), "ORC").of(2) == fight_of(f"{text}{ORC}count = 2")


def test_other_foes_leave_unless_they_are_kept():
    mixed = document(f'{HERO}[[foes]]\nkind = "goblin"\n{ORC}')
    names = [
        [foe.name for foe in muster(mixed, keep_others=keep).of(2).side("foes")]
        for keep in (False, True)
    ]
    assert names == [["Goblin 1", "Goblin 2"], ["Goblin 1", "Goblin 2", "Orc"]]


def test_one_of_two_namesakes_can_be_the_model():
    twins = document(f"{HERO}{ORC}{ORC}hp = 9")
    assert [foe.hp for foe in muster(twins, "orc 2").of(2).side("foes")] == [9, 9]


def test_copies_take_over_a_place_in_the_order_and_the_first_a_trap():
    trap = '[[traps]]\nname = "Pit"\nvictim = "Thief"\ntarget = 9\ndp = 4'
    text = f'order = ["Thief"]\n{(FIGHTS / "duel.toml").read_text()}\n{trap}'
    fight = muster(document(text)).of(2)
    assert [each.name for each in fight.order] == ["Thief 1", "Thief 2", "Tracker"]
    assert fight.traps[0].victim == "Thief 1"


def test_the_best_defence_cannot_face_a_crowd():
    duel = muster(Document.read(FIGHTS / "duel.toml"), settings={"Tracker.defence": "best"})
    with pytest.raises(Refusal, match="duels only"):
        duel.of(2)


def test_a_point_is_worth_what_editing_the_file_would_give():
    fight = load_fight(GOBLINS)
    found = worths(fight, "Scout")
    for name, change in (("hp", {"Scout.hp": 4}), ("power", {"Scout.power": 3})):
        expected = odds(load_fight(GOBLINS, change)).party - odds(fight).party
        assert found[name].gain == pytest.approx(expected)
    gains = [worth.gain for worth in found.values()]
    assert gains == sorted(gains, reverse=True)


@pytest.mark.parametrize(
    ("perk", "top", "gear"),
    [
        ("backstabbing", 'surprise = "party"\n', ""),
        ("archer", 'range = "long"\n', 'weapon = "ranged"\n'),
        ("brawler", "", 'weapon = "thrown"\n'),
        ("tough", "", 'armour = "none"\n'),
    ],
)
def test_a_perk_pays_only_where_it_applies_and_is_not_offered_twice(perk, top, gear):
    idle = worths(fight_of(HERO + ORC), "Hero")[perk]
    assert (idle.gain, idle.note[:8]) == (0, "Nothing:")
    assert worths(fight_of(top + HERO + gear + ORC), "Hero")[perk].gain > 0
    assert perk not in worths(fight_of(f'{HERO}perks = "{perk}"\n{ORC}'), "Hero")


@pytest.mark.parametrize(("perk", "count", "points"), [("cohort", 1, 5), ("followers", 3, 3)])
def test_companions_get_the_best_use_of_their_share_of_eleven_points(perk, count, points):
    foes = f"{ORC}count = 2"
    builds = (
        f'[[party]]\nname = "Friend"\ncount = {count}\nhp = {hp}\npower = {points - hp}\n'
        for hp in range(1, points)
    )
    best = max(odds(fight_of(HERO + build + foes)).party for build in builds)
    assert worths(fight_of(HERO + foes), "Hero")[perk].odds.party == pytest.approx(best)


def test_a_weak_character_cannot_have_followers():
    found = worths(fight_of(HERO.replace("5", "2") + ORC), "Hero")["followers"]
    assert found.odds is None
    assert "Too few points" in found.note


def test_power_is_worth_nothing_without_a_die_for_it():
    found = worths(fight_of(HERO + ORC, dice=[4, 8]), "Hero")["power"]
    assert (found.gain, found.note) == (0, "Nothing: the table has no d6.")


def test_marpg_weighs_body_against_a_rank():
    duel = FIGHTS / "duel.toml"
    found = worths(load_fight(duel), "Tracker")
    for name, change in (("body", {"body": 6}), ("rank in swords", {"skills.swords": 5})):
        edited = load_fight(duel, {f"Tracker.{key}": value for key, value in change.items()})
        assert found[name].odds.party == pytest.approx(odds(edited).party)
