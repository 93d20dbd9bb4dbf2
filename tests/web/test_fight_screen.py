"""The GM's Fight screen, through its forms."""

import html
import re
from itertools import count, product
from types import SimpleNamespace

import pytest
from web_table import table_of

from rushlight.campaign import encounter
from rushlight.campaign.fight_token import moment_of
from rushlight.campaign.oldschool import proposals
from rushlight.core.errors import Refusal
from rushlight.dice.throws import Faces
from rushlight.dice.totals import faces_totalling
from rushlight.oldschool import Evenly, Goal, Ground, Hold
from rushlight.web.demo import demo_book


class Screen:
    """Sends forms with the moment that the page shows, which also draws the page at each step."""

    def __init__(self, table):
        self.table = table

    @property
    def fight(self):
        return self.table.campaign.encounter.fight

    @property
    def page(self):
        return self.table.page("/fight")

    @property
    def moment(self):
        return re.search(r'name="moment" value="([^"]+)"', self.page)[1]

    def do(self, action, fields=(), **more):
        return self.table.do(f"fight-{action}", **{"moment": self.moment, **dict(fields), **more})

    def refused(self, action, fields=(), **more):
        before = self.table.state.stamp
        fields = {"moment": self.moment, **dict(fields), **more}
        answer = self.table.post(f"/do/fight-{action}", **fields)
        assert (answer.status_code, self.table.state.stamp) == (400, before)
        return answer.json()["error"]

    def total(self, label):
        return re.search(rf'{label}, in total[^<]*</span><input[^>]* name="([^"]+)"', self.page)[1]

    def clash(self, party, foes):
        self.do("next", real=1)
        self.do("dice", {self.total("All the party"): party, self.total("All the foes"): foes})

    def hp(self, side):
        return [c.hp for c in self.fight.side(side)]


@pytest.fixture
def old(tmp_path):
    with table_of(demo_book("oldschool"), tmp_path) as table:
        yield Screen(table)


@pytest.fixture
def duel(tmp_path):
    with table_of(demo_book("marpg"), tmp_path) as table:
        yield Screen(table)


def test_a_total_becomes_faces_exactly_when_the_dice_can_show_it():
    for dice in product((1, 2, 5), repeat=3):
        throws = set(product(*(range(1, sides + 1) for sides in dice)))
        for total in range(18):
            if total in map(sum, throws):
                faces = faces_totalling(total, dice, "They")
                assert (faces in throws, sum(faces)) == (True, total)
            else:
                with pytest.raises(Refusal):
                    faces_totalling(total, dice, "They")


def test_only_the_gm_sees_the_fight(old):
    assert "Goblin ×2" in old.table.page("/")
    for path in ("/", "/fight", "/fight/odds", "/fight/advice"):
        assert old.table.guest.get(path).status_code in (401, 403)


def test_a_stale_page_plays_no_second_round(old):
    seen = old.moment
    old.do("next")
    assert "moved on" in old.refused("next", moment=seen)


def test_declaring_and_rolling_leave_the_moment_as_it_is(old):
    seen = moment_of(old.table.campaign)
    old.do("declare", who=["Goblin 1", "Goblin 2"], kind="run")
    assert moment_of(old.table.campaign) == seen
    assert [c.doing.kind for c in old.fight.side("foes")] == ["run", "run", "fight"]
    old.do("next", real=1)
    rolling = moment_of(old.table.campaign)
    old.do("dice", {"die:Aino": 3}, wait=1)
    assert seen != rolling == moment_of(old.table.campaign)
    assert "rolled 3" in old.page


def test_the_players_moment_does_not_count_the_hidden(duel):
    def thiefs_turn():
        duel.do("pass", who=duel.fight.up_next.name)
        return moment_of(duel.table.campaign)

    alone = thiefs_turn()
    duel.table.post("/history/undo")
    duel.do("join", foes="name=Lurker, body=4", side="party", hidden=1)
    assert thiefs_turn() == alone


def test_dice_are_checked_and_a_phones_roll_stands(old):
    old.do("next", real=1)
    party = old.total("All the party")
    assert "cannot show 9" in old.refused("dice", {"die:Aino": 9})
    assert "not 99" in old.refused("dice", {party: 99})
    with old.table.state.book.act() as act:
        encounter.answer(act, Faces({"Aino": [1]}))
    assert "changed meanwhile" in old.refused("dice", {party: 6})
    assert old.do("dice", {"die:Aino": 4, "die:Edda": 2}, wait=1)["notices"]
    assert [c.faces for c in old.fight.side("party")] == [(1,), None, (2,)]


def test_the_split_is_previewed_checked_and_dealt(old):
    old.clash(3, 7)
    assert "The party takes 4 damage" in old.page
    shares = {"share:Aino": 1, "share:Brannock": 3, "share:Edda": 0}
    preview = old.table.post("/fight/split", moment=old.moment, **shares).text
    assert "must add up to 4" in old.refused("split", shares | {"share:Edda": 2})
    before = old.hp("party")
    old.do("split", shares)
    assert old.fight.round == 2
    assert f"Brannock</b> {before[1]} → <b>{old.hp('party')[1]}</b>" in preview
    assert old.hp("party")[2] == before[2]


def test_odds_are_told_and_advice_can_be_taken(old):
    assert re.search(r"Party wins <b>\d", old.table.page("/fight/odds"))
    assert "All run" in old.table.page("/fight/advice")
    old.clash(3, 7)
    for form in old.table.page("/fight/advice").split("<form")[1:]:
        fields = dict(re.findall(r'name="([^"]+)" value="([^"]*)"', html.unescape(form)))
        old.do("split", fields)
        assert old.fight.round == 2
        old.table.post("/history/undo")
    assert old.table.state.book.redoable == "The split in round 1."


def test_those_who_surprise_choose_the_order(old):
    old.do("end", result="unfinished")
    old.do("start", {"count:Orc": 1}, foes="2 goblins", surprise="party")
    old.clash(5, 4)
    before = old.hp("foes")
    old.do("split", first="Orc")
    assert old.hp("foes") == [before[0] - 1, *before[1:]]


def test_only_the_proposal_that_was_shown_is_confirmed(old):
    def propose(idea):
        with old.table.state.book.act() as act:
            proposals.propose(act, "Aino", idea)
        return proposals.pending(old.table.campaign)[0].key

    first, second = propose(Goal("open")), propose(Goal("block"))
    assert second in old.page
    assert "no longer" in old.refused("proposal", key=first)
    old.do("proposal", key=second)
    assert (old.fight.goal_of("party"), old.fight.stage) == (Goal("block"), "declare")
    old.clash(3, 6)
    old.do("proposal", key=propose(Evenly()))
    assert old.fight.round == 2


def test_spells_deeds_and_goals_are_declared(old):
    old.do("declare", who="Edda", kind="cast", spell="Strength", target="Aino")
    old.do("declare", who="Aino", kind="other", what="<b>kicks</b>", damage="1d4", target="Orc")
    old.do("goal", side="foes", effect="cap", cap=2)
    assert "casts Strength on Aino" in old.page
    assert "<b>kicks" not in old.page
    assert old.fight.goal_of("foes") == Goal("cap", cap=2)
    old.do("goal", side="foes", clear=1)
    assert not old.fight.goals


def test_anything_can_be_overruled_in_mid_fight(old):
    old.do("join", foes="orc hp=9, name=Chief; goblin", side="foes", hidden=1)
    old.do("hide", who="Chief", reveal=1)
    assert old.table.campaign.encounter.hidden_names == ("Goblin 3",)
    old.do("hurt", who=["Chief", "Aino"], amount=2)
    old.table.do("overrule", who="Chief", key="power", value=12)
    old.do("regroup", who="Chief")
    old.do("remove", who="Goblin 1")
    old.do("ground", range="short", holder="party", cap=1)
    old.do("arrange", flag="odds_shown", on=1)
    chief, campaign = old.fight.named("Chief"), old.table.campaign
    assert (chief.hp, chief.power, chief.side) == (7, 12, "party")
    assert campaign.sheet("Aino").health.hp == campaign.sheet("Aino").build.max_hp - 2
    assert old.fight.named("Goblin 1").fled
    assert old.fight.ground == Ground("short", Hold("party", 1))
    assert campaign.encounter.odds_shown


def test_the_aftermath_asks_about_poison_the_dying_and_captives(old):
    old.table.do("overrule", who="Orc", key="poison", value="true")
    old.clash(3, 4)
    old.do("split", {"share:Aino": 1})
    old.do("hurt", who="Edda", amount=9)
    old.do("surrender", side="foes")
    for words in ("have surrendered", "Did the poison take?", "is dying, with"):
        assert words in old.page
    old.table.do("sheet-poison", who="Aino", hours=2)
    old.table.do("sheet-stabilise", who="Edda")
    old.do("keep", who="Orc")
    sheet = old.table.campaign.sheet
    assert (sheet("Aino").health.poison, sheet("Edda").health.dying) == (120, None)
    assert sheet("Orc").status == "absent"
    assert "no foes yet" in old.refused("start")


def test_a_hit_on_the_party_stops_for_the_defence(duel):
    hero = duel.fight.up_next.name
    duel.do("pass", who=duel.fight.up_next.name, text="Waits.")
    duel.do("attack", victim=hero, mod="flank +3", real=1)
    thief = duel.fight.up_next.name
    duel.do("strike-dice", {f"die:{thief}": 5})
    assert f"{hero} is hit" in duel.page
    assert "Their side wins" in duel.table.page("/fight/advice")
    duel.do("defend", defence="dodge", real=1)
    duel.do("strike-dice", {f"die:{hero}": "0 0"})
    told = " ".join(line.text for line in duel.table.state.book.journal())
    assert "flank +3" in told
    assert "rolled 20" in told
    assert (duel.fight.round, duel.fight.exchange) == (2, None)


def test_an_attack_plays_only_its_own_turn(duel):
    thief = duel.fight.side("foes")[0].name
    duel.do("attack", victim=thief, defence="take")
    assert (duel.fight.round, duel.fight.up_next.name) == (1, thief)
    assert "MARPG" in duel.refused("split")


def test_traps_flight_and_fast_forward(duel):
    hero = duel.fight.up_next.name
    duel.do("trap", name="Pit", victim=hero, target=15, dp=1)
    assert f"Pit springs on {hero}" in duel.page
    duel.do("forward", rounds=1)
    assert duel.fight.round == 2
    duel.do("forward", to_end=1)
    assert duel.fight.ending
    duel.table.post("/history/undo")
    duel.do("pass", who=duel.fight.up_next.name, flee=1)
    assert "The party has fled" in duel.page


def test_the_suggested_split_spares_a_caster_and_can_be_dealt(old):
    old.do("declare", who="Edda", kind="cast", spell="Strength")
    old.clash(3, 7)
    suggested = dict(re.findall(r'name="(share:[^"]+)" value="(\d+)"', old.page))
    assert suggested[f"share:{old.fight.named('Edda').id}"] == "0"
    old.do("split", suggested)
    assert old.fight.named("Edda").enchantments


def test_a_horde_is_one_group(old):
    old.do("end", result="party")
    old.do("start", {"count:Goblin": 2}, foes="12 goblins", range="long")
    assert "Goblin ×14</b>" in old.page
    assert old.fight.ground.range == "long"


def test_the_gm_picks_which_foe_takes_the_damage_before_the_roll(old):
    old.do("next", damage_to=old.fight.named("Orc").id, faces="3 2 2 1 1 1")
    assert [(c.name, c.hp) for c in old.fight.side("foes")] == [
        ("Orc", 1),
        ("Goblin 1", 3),
        ("Goblin 2", 3),
    ]


def test_the_gm_picks_which_foe_takes_the_damage_after_the_roll(old):
    old.do("next", damage_to="ask", faces="3 2 2 1 1 1")
    assert "The foes take 4 damage" in old.page
    old.do("split", first="Goblin 2")
    assert [c.hp for c in old.fight.side("foes")] == [2, 0, 5]
    assert 'value="ask" selected' in old.page


def test_a_number_under_cap_makes_the_goal_a_cap(old):
    assert "Close the range" not in old.page
    old.do("goal", side="party", effect="none", cap=2, text="we hold the door")
    assert old.fight.goal_of("party") == Goal("cap", "we hold the door", 2)
    assert "leave out '2'" in old.refused("goal", side="party", effect="pursue", cap=2)


def test_an_action_refuses_what_it_would_pass_over(old):
    assert "leave out '2d6'" in old.refused("declare", who="Aino", kind="fight", damage="2d6")
    assert "nobody is named" in old.refused("ground", range="melee", cap=2)


def test_a_foe_is_healed_no_further_than_whole(old):
    old.do("hurt", who="Orc", amount=2)
    old.do("hurt", who="Orc", amount=10, heal=1)
    assert old.fight.named("Orc").hp == 5


def test_a_name_that_is_also_a_kind_means_the_one(old):
    old.do("join", foes="orc", side="foes")
    old.do("hide", who="Orc")
    assert old.table.campaign.encounter.hidden_names == ("Orc",)


@pytest.mark.parametrize("game", ["oldschool", "marpg"])
@pytest.mark.parametrize(
    ("result", "words"),
    [
        ("unfinished", "The fight is unfinished"),
        ("party", "The party wins"),
        ("foes", "The foes win"),
        ("party fled", "The party has fled"),
        ("foes fled", "The foes have fled"),
    ],
)
def test_an_ending_is_told_as_it_was_ruled(tmp_path, game, result, words):
    with table_of(demo_book(game), tmp_path) as table:
        Screen(table).do("end", result=result)
        assert table.state.book.journal()[-1].text == f"{words} after 0 rounds."


def test_the_gm_is_asked_after_a_roll_of_real_dice_too(tmp_path):
    with table_of(demo_book("marpg"), tmp_path) as table:
        screen = Screen(table)
        screen.do("attack", victim="Thief", defence="ask", real=1)
        assert 'name="ask" value="1" checked' in screen.page
        screen.do("strike-dice", {"die:Tracker": "2 2"}, may_ask=1, ask=1)
        assert "Thief is hit" in screen.page


def test_a_page_means_whom_it_showed_though_numbers_have_moved(old):
    old.do("join", foes="2 hellhounds", hidden=1)
    first, second = (old.fight.named(f"Hellhound {n}") for n in (1, 2))
    ticked = re.search(r'value="([^"]+)"[^>]*><span>Hellhound 1<', old.page)[1]
    old.do("hide", who=second.id, reveal=1)
    old.do("hurt", who=ticked, amount=1)
    assert [old.fight.named(c.id).hp for c in (first, second)] == [first.hp - 1, second.hp]


def test_rough_odds_lead_on_to_the_full_ones(old):
    assert "data-finer" not in old.table.page("/fight/odds")
    old.do("join", foes="6 orcs hp=70 power=2")
    rough = old.table.page("/fight/odds?at=now")
    assert re.search(r"Party wins <b>\d+% ±\d</b>", rough)
    full = old.table.page(html.unescape(re.search(r'data-finer="([^"]+)"', rough)[1]))
    assert ("Party wins <b>" in full, "exact odds" in full, "data-finer" in full) == (
        True,
        True,
        False,
    )


def test_a_long_fast_forward_pauses_between_rounds(old, monkeypatch):
    old.do("join", foes="1 hellhound hp=900 power=1")
    monkeypatch.setattr(encounter, "time", SimpleNamespace(monotonic=count(step=1.5).__next__))
    told = old.do("forward", to_end=1)
    assert (old.fight.round, old.fight.stage, old.fight.ending) == (3, "declare", None)
    assert told["notices"] == [
        "The fight is long, so it has paused at round 3. Fast-forward again to go on."
    ]
