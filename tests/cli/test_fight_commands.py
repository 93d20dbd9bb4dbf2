from pathlib import Path

import pytest

from rushlight.files.examples import examples


def health(facts):
    return [(c["hp"], c["ap"]) if "ap" in c else c["hp"] for c in facts["combatants"]]


def test_real_dice_replay_the_old_school_example(rushlight):
    played = rushlight(
        "fight", "goblins", "--split", "even", "--faces", "1,4,3,2,2,1,6,1,2,1", "--json"
    ).json
    assert (played["result"], played["rounds"], health(played)) == (
        "unfinished",
        2,
        [2, 2, 0, 3, 3],
    )


def test_faces_that_do_not_make_a_whole_throw_are_reported(rushlight):
    played = rushlight("fight", "goblins", "--faces", "1,4,3,2,2,1,6", "--json").json
    assert (played["rounds"], played["unused_faces"]) == (1, [1, 6])


def test_an_impossible_face_is_refused(rushlight):
    assert (
        "Scout rolls a d2, which cannot show 3"
        in rushlight("fight", "goblins", "--faces", "3").refusal
    )


@pytest.mark.parametrize("name", examples())
def test_every_example_plays_itself_the_same_way_twice(rushlight, name):
    played = rushlight("fight", name, "--seed", 7, "--json").json
    assert played["result"] in ("party", "foes", "both")
    assert played == rushlight("fight", name, "--seed", 7, "--json").json


def test_the_working_is_shown(rushlight):
    out = rushlight("fight", "ambush", "--faces", "7,7,4,5,1,1,1").out
    assert "Poacher: 2d7 (power 5, Archer +2, Backstabbing) rolled 7 + 7" in out
    assert "Axe orc 1 takes 4 damage +1 unarmoured: 5 → 0 hp, and falls." in out


def test_the_marpg_example_replays_at_the_prompt(rushlight):
    typed = ["", "2 2", "take", "", "3 4", "take", "", "4 4", "parry", "1 2"]
    typed += ["attack thief dodge", "5 5", "3 3", "", "1 1", "take", "quit"]
    played = rushlight("fight", "duel", "--ask", "--json", typed=typed).json
    assert (played["rounds"], health(played)) == (3, [(19, 38), (18, 21)])


def test_a_slip_at_the_prompt_is_explained_and_asked_again(rushlight):
    typed = ["scout fihgt", "", "1 9", "1 4", "3 2 2", "scout 3", "scout 2", "quit"]
    ran = rushlight("fight", "goblins", "--ask", "--json", typed=typed)
    assert health(ran.json) == [1, 3, 3, 3, 3]
    for message in ("Did you mean 'fight'?", "cannot show 9", "must add up to 2"):
        assert message in ran.err


def test_orders_at_the_prompt(rushlight):
    typed = [
        "witch cast ember on goblin 3",
        "merc draw axe",
        "guide do drops a beam for 2d6 on goblin 1",
    ]
    typed += ["join foes 2 soldiers", "party goal open", "", "4 1 1", "1 2", "2", "foes surrender"]
    played = rushlight("fight", "guardroom", "--ask", "--json", typed=typed).json
    assert (played["result"], played["gave_way"]) == ("surrendered", "foes")
    assert health(played) == [5, 4, 4, 0, 3, 1, 5, 3, 5, 5]
    assert "The range is now long." in played["log"]


def test_running_away_at_the_prompt(rushlight):
    played = rushlight(
        "fight", "goblins", "--ask", "--json", typed=["party run", "", "1 1 1", "even"]
    ).json
    assert (played["result"], health(played)[:2]) == ("fled", [1, 1])


def test_odds_show_careful_and_even_side_by_side(rushlight):
    lines = [" ".join(line.split()) for line in rushlight("odds", "four-orcs").out.splitlines()]
    assert "careful split even split" in lines
    assert any(line.startswith("The party wins 5") and line.endswith("20.3%") for line in lines)
    assert "Both sides fall <0.1% <0.1%" in lines
    assert "This assumes:" in lines


def test_odds_take_switches(rushlight):
    facts = rushlight("odds", "duel", "--set", "damage=weapon", "--json").json
    assert (facts["method"], facts["party"]) == ("exact", pytest.approx(0.7925889881))
    assert "Only Old School" in rushlight("odds", "duel", "--split", "even").refusal


def test_names_are_never_markup(rushlight):
    Path("f.toml").write_text(
        'party = [{name = "[red]:smile:[/x]", hp = 1, power = 2}]\nfoes = [{kind = "orc"}]'
    )
    for command in ("fight", "odds"):
        assert "[red]:smile:[/x]" in rushlight(command, "f.toml").out


def test_a_missing_file_is_named(rushlight):
    assert "nowhere.toml: No such file" in rushlight("odds", "nowhere.toml").refusal


def test_examples_are_copied_out_but_never_over_a_file(rushlight):
    assert "goblins" in rushlight("examples").out
    assert rushlight("examples", "goblins").code == 0
    Path("goblins.toml").write_text("mine")
    assert "--force" in rushlight("examples", "--all").refusal
    assert [path.read_text() for path in Path().iterdir()] == ["mine"]


def test_the_bestiary_lists_senses(rushlight):
    assert rushlight("bestiary", "--json").json["bestiary"]["hellhound"]["senses"] == [
        "dark",
        "smoke",
        "scent",
    ]


def test_natural_phrasings_at_the_prompt(rushlight):
    typed = ["goblins flee", "scout, veteran waits", ""]
    assert rushlight("fight", "goblins", "--ask", "--json", typed=typed).json["gave_way"] == "foes"
    ran = rushlight("fight", "goblins", "--ask", typed=["scout do drop a rock for d6", "q"])
    assert "Name who takes the damage" in ran.out
    ran = rushlight("fight", "duel", "--ask", typed=["tracker attacks thief", "0 3", "q"])
    assert "rolled 13" in ran.out


def test_settings_reach_inside_a_combatant(rushlight):
    twin = ["--set", "Thief.skills.swords=4", "--set", "Thief.armour=chain mail", "--json"]
    first, second = (
        rushlight("odds", "duel", *twin, "--set", f"order={name}").json
        for name in ("Tracker", "Thief")
    )
    assert first["party"] == pytest.approx(second["foes"])
    assert "Did you mean 'range'?" in rushlight("odds", "goblins", "--set", "rnage=long").refusal


def test_several_on_a_side_are_simulated_and_say_so(rushlight):
    facts = rushlight("odds", "brawl", "--set", "Smith.count=2", "--json").json
    low, high = facts["intervals"]["party"]
    assert facts["method"] == "simulated"
    assert low < facts["party"] < high <= low + 0.01
    assert (
        "simulated odds, from 40,000 fights"
        in rushlight("odds", "brawl", "--set", "Smith.count=2").out
    )


def test_what_a_simulation_never_saw_is_not_called_impossible(rushlight):
    out = rushlight("odds", "brawl", "--set", "Smith.count=12").out
    assert ["The", "foes", "win", "<0.1%"] in [line.split() for line in out.splitlines()]


def test_advice_and_odds_at_the_prompt(rushlight):
    out = rushlight(
        "fight", "goblins", "--ask", typed=["advice", "odds", "", "1 4 3 2 2", "advice"]
    ).out
    for words in (
        "All run",
        "Veteran covers",
        "21.0%",
        "Ways to split it",
        "Scout 1, Veteran 1 (even)",
    ):
        assert words in out
    assert "Their side wins" in rushlight("fight", "duel", "--advice", typed=["", "2 2"]).out
