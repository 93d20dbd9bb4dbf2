import pytest
from small_dungeons import MILL, dungeon_of
from support import FIGHTS, fight_of

from rushlight import Refusal, load_dungeon, load_party, odds
from rushlight.dungeon.appraisal import appraise

PARTY = '[[party]]\nname = "Aino"\nhp = 6\npower = 6\ncount = 2\n'
HOUND = '[[foes]]\nkind = "hellhound"\n'


def test_a_room_has_the_odds_of_a_fair_fight_whatever_the_party_file_sets_up():
    ambush = fight_of(f'surprise = "party"\nrange = "long"\n{PARTY}[[foes]]\nkind = "orc"')
    found = appraise(load_dungeon(MILL), ambush)
    assert set(found.fights) == {"floor", "race"}
    assert found.fights["race"].party == pytest.approx(odds(fight_of(PARTY + HOUND)).party)


def test_the_safest_route_weighs_a_trap_against_the_fights():
    mill = load_dungeon(MILL)
    weak = appraise(mill, fight_of(PARTY.replace("6", "2") + HOUND)).safest["store"]
    assert (weak.route.rooms, weak.wins) == (("outside", "loft", "store"), 1)
    strong = appraise(mill, fight_of(PARTY.replace("6", "20") + HOUND))
    assert strong.safest["store"].route.rooms == ("outside", "floor", "store")
    assert strong.safest["store"].wins == pytest.approx(strong.fights["floor"].party, abs=1e-15)


def test_treasure_is_worth_experience():
    found = appraise(load_dungeon(MILL), fight_of(PARTY + HOUND))
    assert (str(found.treasure), found.xp) == ("42g", 42)


def test_marpg_has_odds_and_no_experience():
    dungeon = dungeon_of(
        'game = "marpg"\n[[rooms]]\nid = "den"\nimportant = true\n'
        'residents = [{ name = "Bandit", body = 5, weapon = "knife" }]'
    )
    found = appraise(dungeon, load_party(FIGHTS / "duel.toml"))
    assert 0 < found.fights["den"].party < 1
    assert (found.xp, found.safest) == (None, {})


def test_a_party_of_the_other_game_is_refused():
    with pytest.raises(Refusal, match="for Old School, and that party plays MARPG"):
        appraise(load_dungeon(MILL), load_party(FIGHTS / "duel.toml"))
