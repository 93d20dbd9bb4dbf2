"""Adventures end: each kind of goal is won and lost, and the clock changes the dungeon."""

from dataclasses import replace
from functools import partial

import pytest
from campaign_play import Table
from delving import GOBLINS, Delvers, band, dungeon
from small_dungeons import dungeon_of

from rushlight.campaign import leads, pages, roster
from rushlight.core.errors import Refusal
from rushlight.core.time_units import DAY
from rushlight.delve import expedition, moves, party_view
from rushlight.delve.catching_up import catch_up
from rushlight.delve.running import risk_of
from rushlight.dungeon.checks import check
from rushlight.dungeon.model import (
    Figure,
    Goal,
    Hook,
    Passage,
    Ploy,
    Resident,
    Stage,
    Trap,
    Treasure,
)
from rushlight.dungeon.writing import dungeon_toml

GAMES = ["oldschool", "marpg"]
IDOL = {"treasure": (Treasure("jade idol", "5g"),)}
TERMS = {"patron": "Mirkka", "reward": (Treasure("lantern"), Treasure(value="20g")), "days": 3}


def quest(kind, target="", game="oldschool", room=None, stages=(), between=(), **rooms):
    goal = Goal(kind, target, room, between, won="Bells rang.", lost="None rang.", **TERMS)
    return replace(dungeon("outside-a a-b", game, **rooms), goal=goal, stages=stages)


def home(table, *rooms):
    return table.walk(*rooms, "outside").make("home").site.adventure


@pytest.mark.parametrize("game", GAMES)
def test_the_prize_is_noticed_when_it_comes_home(game):
    table = Delvers(quest("fetch", "the jade idol", game, a=IDOL))
    assert (table.outlook.task.words, table.outlook.task.left) == (
        "Bring home the jade idol.",
        "2 days and 23 hours",
    )
    table.walk("a").make("take")
    assert table.outlook.in_hand
    ending = home(table)
    assert (ending.outcome, ending.epilogue[0]) == ("won", "Bells rang.")
    assert "1 raid, and saw 1 room" in ending.epilogue[1]
    assert "lantern" in table.items()
    assert "jade idol" not in table.items()
    assert pages.page_called(table.campaign, "Mirkka").contact
    assert [m.kind for m in table.outlook.moves].count("lead") == 2


def test_coming_home_with_nothing_ends_nothing():
    assert home(Delvers(quest("fetch", "jade idol", a=IDOL)), "a").is_open


@pytest.mark.parametrize("game", GAMES)
def test_a_captive_is_freed_and_brought_home(game):
    table = Delvers(quest("rescue", "Pia", game, "b")).walk("a")
    assert "deed" not in table.kinds
    table.walk("b").make("deed")
    assert table.outlook.task.ward == "Pia"
    assert home(table, "a").outcome == "won"


def test_a_ward_is_escorted_there_and_the_party_reports():
    table = Delvers(quest("escort", "Pia", room="b"))
    assert table.outlook.task.ward == "Pia"
    table.walk("a", "b").make("deed")
    assert (table.site.adventure.ward, table.site.adventure.outcome) == (False, None)
    assert home(table, "a").outcome == "won"


def test_a_fight_can_cost_the_ward():
    outcomes = set()
    for seed in range(24):
        place = quest("escort", "Pia", room="b", a={"residents": band("Beasts", 1, hp=1, power=1)})
        table = Delvers(place, seed=seed).walk("a").make("fight on")
        outcomes.add(table.site.adventure.epilogue[:1])
    assert outcomes == {(), ("Pia was killed in the fighting. None rang.",)}


def test_a_broken_rite_has_no_deadline_left():
    table = Delvers(quest("rite", room="a")).walk("a").make("deed")
    table.take("clock-wait", span="9d")
    assert home(table).outcome == "won"


@pytest.mark.parametrize("kind", ["slay", "rite"])
def test_the_fall_of_the_target_achieves_it(kind):
    place = quest(kind, "Beast", room="a", a={"residents": band("Beasts", 1, hp=1, power=1)})
    ending = home(Delvers(place).walk("a").make("fight on"))
    assert ending.outcome == "won"
    assert "Nothing more is heard of the Beasts." in ending.epilogue[2]


def peace(**more):
    rooms = {"a": {"residents": band()}, "b": {"residents": band("Orcs")}}
    return Delvers(quest("peace", between=("Goblins", "Orcs"), **rooms), solo=False, **more)


def test_peace_needs_both_sides_and_ends_their_feud():
    table = peace().walk("a").decide("parley").make("peace", faces=[6, 6]).decide()
    table.walk("b").decide("parley").make("peace", faces=[1, 1]).decide()
    assert "peace" not in table.kinds  # once a raid
    table.rule(befriend=True).make("peace").decide()
    assert table.site.adventure.achieved
    table.walk("a").decide()
    assert home(table).outcome == "won"
    table.take("clock-wait", span="60d")
    table.make("set out")
    assert [d.combatant.hp for d in table.site.denizens] == [3] * 4


def test_there_is_no_peace_with_the_dead():
    table = peace().walk("a").decide("parley").rule(damage=9)
    assert table.site.adventure.epilogue[0].startswith("None of the Goblins are left")


@pytest.mark.parametrize("game", GAMES)
def test_the_deadline_stops_the_clock_and_ends_it(game):
    table = Delvers(quest("fetch", "jade idol", game, a=IDOL)).make("home")
    table.take("clock-wait", span="9d")
    assert table.campaign.minute == 3 * DAY + 8 * 60
    assert table.site.adventure.epilogue[0] == "The time has run out. None rang."
    table.make("set out").walk("a").make("take")
    assert home(table).outcome == "lost"
    assert "jade idol" in table.items()


def test_a_goal_that_no_move_can_win_says_so_and_waits_for_a_ruling():
    place = quest("slay", "Nobody")
    assert "goal-out-of-reach" in [finding.kind for finding in check(place).findings]
    table = Delvers(place, solo=False)
    assert home(table, "a").is_open
    table.take("adventure-rule", name=place.name, outcome="won", note="By a trick.")
    assert table.site.adventure.epilogue[0] == "By a trick. Bells rang."
    assert not any(lead.known for lead in leads.leads_of(table.campaign))
    table.take("adventure-rule", name=place.name, outcome="open")
    assert table.outlook.task.left == "3 days"


def test_stages_change_the_dungeon():
    stages = (
        Stage(1, "It floods.", "a", "It is wet.", danger=Trap("water"), traps=(Trap("net"),)),
        Stage(2, "They dig in.", "b", residents=band("Orcs"), bars=True),
    )
    place = quest("fetch", "jade idol", stages=stages, b=IDOL)
    assert dungeon_of(dungeon_toml(place)) == place
    table = Delvers(place, profession="thief")
    table.take("clock-wait", span="9d")
    assert (table.public.splitlines()[-1], table.outlook.exits[0].dangerous) == ("It floods.", True)
    assert not table.living("Orcs")
    table.take("clock-wait", span="9d")
    table.walk("a")
    assert (table.outlook.description, len(table.living("Orcs"))) == ("It is wet.", 2)
    assert "sees a trap in time: net" in table.public
    assert [way.locked for way in table.outlook.exits] == [False, True]
    assert table.campaign.dungeons[0] == place


def test_a_stage_must_say_where():
    with pytest.raises(Refusal, match="which room"):
        dungeon_of('[[rooms]]\nid = "a"\n[[stages]]\ndays = 1\nbars = true')


def offered(style):
    table = Table().add()
    place = replace(quest("fetch", "jade idol", a=IDOL), hook=Hook(style, "Come."))
    table.take("draft-add", name=place.name, text=dungeon_toml(place))
    table.take("delve-offer", source="draft", name=place.name)
    return table, place.name


def test_a_hook_can_be_refused_and_its_clock_stops():
    table, name = offered("given")
    assert "Mirkka asks: Bring home the jade idol." in table.public
    table.take("adventure-rule", name=name, outcome="refused")
    assert table.take("clock-wait", span="9d") is True


def test_the_players_own_hook_comes_back_in_the_epilogue():
    table, name = offered("players")
    table.take("adventure-reason", name=name, who="Aino", text="It was my mother's.")
    table.take("clock-wait", span="9d")
    assert "my mother's" in table.campaign.sites[0].adventure.epilogue[-1]


def test_an_unplaced_dungeon_lies_where_the_party_goes_next():
    table, _ = offered("unplaced")
    assert "Come." not in table.public
    table.take("page-new", kind="place", name="Mill")
    table.take("travel", to="Mill")
    assert (table.campaign.sites[0].where, "Come." in table.public) == ("Mill", True)


def test_a_dungeon_down_a_road_is_days_from_home():
    table = Delvers(place := quest("fetch", "jade idol", a=IDOL)).make("home")
    table.take("road-set", start="Hearthford", end=place.name, days=1)
    start = table.campaign.minute
    table.make("set out").make("home")
    assert (table.campaign.minute - start, table.campaign.place) == (2 * DAY, "Hearthford")


@pytest.mark.parametrize("game", GAMES)
def test_a_lead_is_the_adventure_that_it_tells_of(game):
    table = Delvers(quest("rite", game=game, room="a")).make("home").make("refuse")
    lead = leads.leads_of(table.campaign)[0]
    table.make("lead")
    assert table.campaign.delve.site == lead.name
    assert table.outlook.task.patron in lead.text
    assert lead.name in table.campaign.drafts
    assert pages.page_called(table.campaign, lead.name).kind == "place"


@pytest.mark.parametrize("game", GAMES)
def test_a_beaten_party_is_captured_and_the_next_frees_it(game):
    table = Delvers(dungeon("outside-a", game, a={"residents": band(game=game)}), solo=False)
    table.take("item-add", who="Aino", item="fine sword" if game == "oldschool" else "long sword")
    table.do(
        lambda act: act.put(
            replace(table["Aino"], items=(replace(table["Aino"].items[-1], origin="bought"),))
        )
    )
    table.walk("a").decide("parley")
    for name in ("Aino", "Bo"):
        table.take("sheet-hurt", who=name, amount=99)
    table.make("carry on").decide("they are captured")
    assert (table.campaign.party, table.outlook.phase) == ([], "lost")
    table.take("delve-start-over")
    table.make("set out").walk("a").decide("parley").rule(send="outside")
    assert any("sword" in words for words in table.outlook.treasure)
    table.make("deed")
    assert len(table.campaign.party) == 6
    assert min(each.hp for each in party_view.delvers(table.campaign)) == 1


def captured():
    table = Delvers(quest("fetch", "jade idol", a={"residents": band()}, b=IDOL), solo=False)
    table.walk("a").decide("parley")
    for name in ("Aino", "Bo"):
        table.take("sheet-hurt", who=name, amount=99)
    return table.make("carry on").decide("they are captured")


def test_the_epilogue_offers_no_rescue_of_a_captive_who_is_ruled_dead():
    table = captured()
    table.do(lambda act: roster.set_status(act, "Aino", "dead"))
    table.take("adventure-rule", name=table.site.name, outcome="lost")
    assert table.site.adventure.epilogue[-1].endswith("Bo can still be freed.")
    assert "Aino and Bo can" not in table.site.adventure.epilogue[-1]


def test_a_prison_can_be_deleted_once_rulings_have_emptied_it():
    table = captured()
    was = table.campaign.dungeons[0]
    smaller = replace(was, rooms=was.rooms[1:], passages=(Passage("outside", "b"),))
    with pytest.raises(Refusal, match="cannot go while"):
        table.do(lambda act: catch_up(act, was.name, smaller))
    for name in ("Aino", "Bo"):
        table.do(partial(roster.set_status, who=name, status="present"))
    table.do(lambda act: catch_up(act, was.name, smaller))
    assert table.site.captives == ()


def test_a_clue_leads_to_a_ploy_that_works_once():
    ploy = Ploy("Say turnip", "pass", "The word is turnip.", "They nod.", source="a")
    rooms = {"a": {"clue": "A stone is loose."}, "b": {"residents": band(), "ploys": (ploy,)}}
    table = Delvers(dungeon("outside-a a-b", **rooms), solo=False, profession="thief")
    table.walk("a", "b").decide("parley")
    assert "ploy" not in table.kinds
    assert table.walk("a").outlook.clue == "A stone is loose."
    assert table.make("search").outlook.clue == ""
    assert "The word is turnip." in table.public
    table.walk("b").decide("parley").make("ploy")
    assert (table.outlook.stance, "ploy" in table.kinds) == ("friendly", False)


def test_a_false_clue_is_spent_by_one_search():
    table = Delvers(dungeon("outside-a", a={"clue": "A stone is loose."})).walk("a")
    assert (table.outlook.clue, table.make("search").outlook.clue) == ("A stone is loose.", "")


def test_the_party_makes_for_the_nearest_room_with_a_new_way():
    table = Delvers(dungeon("outside-a a-b b-c a-d")).walk("a", "b", "c").make("make for")
    assert table.outlook.here == "a"


def test_alone_an_idea_is_put_to_the_oracle():
    def tried(faces, **fields):
        place = dungeon("outside-a", factions=(GOBLINS,), a={"residents": band(asleep=True)})
        table = Delvers(place).walk("a")
        table.take("delve-try", text="We howl.", aim="scatter", faces=faces, **fields)
        return table.outlook.company

    assert tried([5, 3], odds="even") == tried([]) == ""
    assert tried([6, 6], odds="even") == "Goblin ×2"
    with pytest.raises(Refusal, match="nothing here"):
        Delvers(dungeon("outside-a")).take("delve-try", text="We howl.", aim="scatter")


def test_the_risk_of_running_is_told_exactly():
    ogre = (Resident({"name": "Ogre", "hp": 9, "power": 4}, "Beasts"),)
    table = Table().add("Aino", 2, 4, allow=True)
    table.take("item-add", who="Aino", item="poor armour")
    table.take("item-equip", who="Aino", item="poor armour")
    table.do(expedition.add, place := dungeon("outside-a", a={"residents": ogre}))
    table.do(expedition.begin, place.name, solo=True)
    for key in ("set out", "go"):
        table.do(moves.make, key)
    # Three faces of the ogre's d4 fell her.
    assert risk_of(table.campaign, moves.moves(table.campaign)).count("75.0%") == 2


def test_residents_who_see_the_party_coming_hold_their_door():
    room = {"residents": band("Beasts"), "hold": 1, "range": "short"}
    ground = Delvers(dungeon("outside-a", a=room)).walk("a").fight.ground
    assert (ground.range, ground.cap_on("party")) == ("short", 1)
    with pytest.raises(Refusal, match="no holds"):
        dungeon_of('game = "marpg"\n[[rooms]]\nid = "a"\nhold = 1')


def staged():
    table = Delvers(
        place := quest("rite", room="a", stages=(Stage(1, "One."), Stage(2, "Two."))), solo=False
    )
    table.take("clock-wait", span="9d")
    return table, table.take("draft-open", site=place.name)


def test_taking_out_a_stage_that_has_come_skips_no_other():
    table, draft = staged()
    table.take("build-remove", name=draft, path="stages/0")
    table.take("clock-wait", span="9d")
    assert table.public.endswith("Two.")


def test_a_new_stage_goes_last_and_never_before_one_that_has_come():
    table, draft = staged()
    table.take("clock-wait", span="9d")
    table.take("build-add", name=draft, path="stages")
    assert [stage.days for stage in table.campaign.dungeons[0].stages] == [1, 2, 5]
    with pytest.raises(Refusal, match="has come already"):
        table.take("build-set", name=draft, path="stages/2/days", value="1")


def test_what_is_home_already_wins_an_adventure_that_is_opened_again():
    table = Delvers(place := quest("fetch", "jade idol", a=IDOL), solo=False).walk("a").make("take")
    table.take("clock-wait", span="9d")
    assert (table.outlook.task.outcome, home(table).outcome) == ("lost", "lost")
    table.take("adventure-rule", name=place.name, outcome="open")
    assert table.site.adventure.outcome == "won"


def test_surrender_spares_the_ward_and_gives_a_captive_back():
    for kind, kept in (("escort", True), ("rescue", False)):
        place = quest(kind, "Pia", room="a" if kind == "rescue" else "b", b={"residents": band()})
        table = Delvers(place, solo=False).walk("a")
        table = table.make("deed") if kind == "rescue" else table
        table.walk("b").decide("attack").make("surrender", faces=[])
        assert (table.site.adventure.is_open, table.site.adventure.ward) == (True, kept)


def test_a_new_name_for_the_ward_reaches_the_epilogue_and_their_page():
    place = quest("escort", "Pia", room="a")
    goal, figures = replace(place.goal, lost="Pia wept."), (Figure("Pia"),)
    table = Delvers(replace(place, goal=goal, figures=figures), solo=False)
    draft = table.take("draft-open", site=place.name)
    table.take("build-set", name=draft, path="goal/target", value="Rose")
    table.take("clock-wait", span="9d")
    assert table.site.adventure.epilogue[0].endswith("Rose wept.")
    assert {"Rose", "Pia"} & set(pages.pages_of(table.campaign)) == {"Rose"}


def test_the_first_town_is_founded_where_the_party_is_and_no_delve_starts_from_a_road():
    table = Table().add()
    table.take("road-set", start="Home", end="Mill", days=3)
    table.take("travel", to="Home")
    table.do(expedition.add, place := dungeon("outside-a"))
    table.do(expedition.begin, place.name)
    assert table.campaign.place == "Home"
    table.take("event-add", when="1d", text="Rain.")
    table.take("travel", to="Mill")
    kinds = [move.kind for move in moves.moves(table.campaign)]
    assert ("travel" in kinds, "set out" in kinds) == (True, False)
    with pytest.raises(Refusal, match="on the road to Mill"):
        table.do(expedition.begin, place.name)


def test_a_goal_and_a_stage_are_written_by_forms_and_taken_out_again():
    table, text = Table(), '# Mine.\nname = "Pit"\n\n[[rooms]]\nid = "a" # deep\n'
    table.take("draft-add", name="Pit", text=text)
    for path in ("stages", "goal/reward"):
        table.take("build-add", name="Pit", path=path)
    typed = {"goal/kind": "rite", "goal/room": "a", "goal/days": "5", "stages/0/room": "a"}
    typed |= {"stages/0/bars": "true", "stages/0/danger/name": "smoke"}
    for path, value in typed.items():
        table.take("build-set", name="Pit", path=path, value=value)
    made = dungeon_of(table.campaign.drafts["Pit"])
    assert made.goal == Goal("rite", room="a", days=5, reward=(Treasure(value="10g"),))
    assert made.stages == (Stage(3, room="a", bars=True, danger=Trap("smoke")),)
    for path in reversed(typed):
        table.take("build-set", name="Pit", path=path, value="")
    for path in ("stages/0", "goal/reward/0"):
        table.take("build-remove", name="Pit", path=path)
    assert dungeon_of(table.campaign.drafts["Pit"]) == dungeon_of(text)
    assert table.campaign.drafts["Pit"].startswith(text)
