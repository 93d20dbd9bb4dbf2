"""What a player can do from their phone, and what they cannot."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from seating import Phone, gm
from web_table import SCRIPTED, table_of

from rushlight import marpg, oldschool
from rushlight.campaign import encounter, party, rulings
from rushlight.campaign.fight_token import moment_of
from rushlight.campaign.marpg import characters
from rushlight.campaign.oldschool import proposals
from rushlight.core.errors import Refusal
from rushlight.dice.throws import Faces
from rushlight.web.actions import ACTIONS
from rushlight.web.demo import demo_book

OURS, THEIRS = ("Aino", "Brannock", "Edda"), ("Goblin 1", "Goblin 2", "Orc")


@pytest.fixture
def table(tmp_path):
    with table_of(demo_book("oldschool"), tmp_path) as table:
        yield table


@pytest.fixture
def duel(tmp_path):
    with table_of(demo_book("marpg"), tmp_path) as table:
        yield table


def fight(table):
    return table.campaign.encounter.fight


def clash(table, ours, theirs):
    gm(table, encounter.answer, oldschool.Plans())
    dice = {name: [ours] for name in OURS} | {name: [theirs] for name in THEIRS}
    gm(table, encounter.answer, Faces(dice))


@pytest.mark.parametrize(
    ("fields", "action"),
    [
        ({"kind": "run"}, oldschool.Action("run")),
        (
            {"kind": "cast", "spell": "strength", "target": "aino"},
            oldschool.Action("cast", "Strength", ("Aino",)),
        ),
        (
            {
                "kind": "other",
                "what": "oil",
                "target": ["Orc", "Goblin 1"],
                "damage": "d4",
                "concentrates": "1",
            },
            oldschool.Action("other", "oil", ("Orc", "Goblin 1"), "d4", concentrates=True),
        ),
    ],
)
def test_declaring_does_not_begin_the_round(table, fields, action):
    Phone(table, "Edda").do("declare", **fields)
    action = replace(action, targets=tuple(fight(table).named(name).id for name in action.targets))
    assert (fight(table).named("Edda").action, fight(table).stage) == (action, "declare")


def test_only_what_is_carried_can_be_given(table):
    phone = Phone(table, "Aino")
    phone.do("declare", kind="give", what="axe", target="Edda")
    assert phone.send("declare", kind="give", what="the moon", target="Edda").status_code == 400
    assert fight(table).named("Aino").action.what == "axe"


def test_players_who_declare_at_once_all_succeed(table):
    phones = [Phone(table, name) for name in OURS]
    for phone in phones:
        phone.look()
    with ThreadPoolExecutor(3) as pool:
        answers = list(pool.map(lambda phone: phone.send("declare", kind="watch"), phones))
    assert [answer.status_code for answer in answers] == [200] * 3
    assert [c.action.kind for c in fight(table).side("party")] == ["watch"] * 3


def test_dice_are_taken_once_and_never_for_a_later_round(table):
    phone = Phone(table, "Aino")
    gm(table, encounter.answer, oldschool.Plans())
    phone.look()
    assert "cannot show 99" in phone.send("roll", faces="99").text
    assert [phone.send("roll", faces=face).status_code for face in "34"] == [200, 400]
    assert fight(table).named("Aino").faces == (3,)
    gm(table, encounter.answer, Faces({name: [2] for name in (*OURS[1:], *THEIRS)}))
    gm(table, encounter.proceed)
    gm(table, encounter.answer, oldschool.Plans())
    assert "moved on" in phone.send("roll").text
    phone.do("roll")
    assert len(fight(table).named("Aino").faces) == 1


def rule_on_first(table, **how):
    gm(table, proposals.rule_on, proposals.pending(table.campaign)[0].key, **how)


def test_a_goal_waits_for_the_gm(table):
    phone = Phone(table, "Aino")
    phone.do("goal", effect="pursue")
    phone.do("goal", effect="cap", cap="2", text="the door")
    (proposal,) = proposals.pending(table.campaign)
    assert (proposal.who, fight(table).goals) == (fight(table).named("Aino").id, ())
    assert proposal.words in Phone(table, "Edda").look()
    rule_on_first(table)
    assert fight(table).goal_of("party") == oldschool.Goal("cap", "the door", 2)
    with pytest.raises(Refusal, match="no longer stands"):
        gm(table, proposals.rule_on, proposal.key)


def test_a_split_is_checked_and_then_waits_for_the_gm(table):
    aino, edda = Phone(table, "Aino"), Phone(table, "Edda")
    aino.do("goal", effect="pursue")
    clash(table, 1, 2)
    assert proposals.pending(table.campaign) == []
    edda.do("split", even=1)
    aino.look()
    assert "must add up to 3" in aino.send("split", **{"share:Aino": 1}).text
    aino.do("split", **{"share:Aino": 3})
    before = [c.hp for c in fight(table).side("party")]
    rule_on_first(table, dismiss=True)
    rule_on_first(table)
    assert [c.hp for c in fight(table).side("party")] == [before[0] - 3, *before[1:]]


def test_the_foes_split_is_the_partys_only_by_surprise(table):
    phone = Phone(table, "Aino")
    clash(table, 2, 1)
    phone.moment = moment_of(table.campaign)
    assert "not asked" in phone.send("split", first="Orc").text
    gm(table, rulings.overrule, "Aino", "undetected", True)
    assert "First to take it" in phone.look()
    phone.do("split", first="Orc")
    before = fight(table).named("Orc").hp
    rule_on_first(table)
    assert fight(table).named("Orc").hp < before


@pytest.mark.parametrize("faces", ["", "2, 3"])
def test_an_attack_brings_its_own_dice(duel, faces):
    phone, thief = Phone(duel, "Tracker"), fight(duel).side("foes")[0].name
    phone.look()
    for impossible in ("1", "21", "3 4 5"):
        assert phone.send("attack", victim=thief, faces=impossible).status_code == 400
    assert fight(duel).exchange is None
    (said, *_) = phone.do("attack", victim=thief, faces=faces)["said"]
    assert said.startswith("Tracker attacks")
    assert ("rolled 5" if faces else "rolled") in said
    assert marpg.need(fight(duel)).name == thief
    assert phone.send("attack", victim=thief).status_code == 400


@pytest.mark.parametrize(("defence", "faces"), [("take", ""), ("dodge", ""), ("parry", "1 1")])
def test_a_defence_settles_the_exchange(duel, defence, faces):
    phone, thief = Phone(duel, "Tracker"), fight(duel).side("foes")[0].name
    phone.do("pass", text="Looks about.")
    gm(duel, encounter.answer, marpg.Attack("Tracker"))
    gm(duel, encounter.answer, Faces({thief: [2, 3]}))
    assert f"{thief} hits Tracker" in phone.look()
    phone.do("defend", defence=defence, faces=faces)
    assert (fight(duel).exchange, fight(duel).round) == (None, 2)
    assert phone.send("defend", defence=defence).status_code == 400


def test_the_gms_notices_stay_with_the_gm(duel):
    gm(duel, lambda act: characters.create(act, characters.Recipe("Squire", body=3)))
    gm(duel, party.hurt, "Squire", 99)
    answer = Phone(duel, "Tracker").do("pass", flee=1)
    assert not duel.campaign.fighting
    assert answer["notices"] == []
    assert "GM's call" not in str(answer)


@pytest.mark.parametrize("action", ["declare", "goal", "split", "roll", "attack", "pass", "defend"])
def test_nobody_acts_for_another_or_in_the_other_game(table, duel, action):
    fields = {"kind": "run", "even": 1, "flee": 1, "defence": "take"}
    games = [(table, "Aino", "Edda", "Orc"), (duel, "Tracker", "Warden", "Thief")]
    ours, theirs = games[::-1] if action in ("attack", "pass", "defend") else games
    home, name, *others = ours
    own, screen, before = Phone(home, name), Phone(home), home.state.stamp
    own.look()
    screen.moment = own.moment
    for phone, who in (*((own, other) for other in (*others, "Nobody")), (screen, name)):
        assert "only for your own" in phone.send(action, who=who, **fields).text
    assert home.state.stamp == before
    stray = Phone(*theirs[:2])
    stray.look()
    assert ("not asked" if action == "roll" else "belongs to") in stray.send(action, **fields).text


def test_a_seat_opens_nothing_of_the_gms(table):
    phone, before = Phone(table, "Aino"), table.state.stamp
    table.guest.cookies.set("rushlight-8642", phone.seat.secret)
    key, data = {"key": phone.seat.secret}, {"stamp": before, "seat": phone.seat.secret}
    for path in ("/seats", "/journal", "/live", "/start"):
        assert table.guest.get(path, params=key).status_code == 401
    for path in (
        "/history/undo",
        "/seats/everyone",
        "/seats/renew",
        *(f"/do/{a}" for a in ACTIONS),
    ):
        assert table.guest.post(path, params=key, data=data, headers=SCRIPTED).status_code == 401
    assert [phone.send(name).status_code for name in ("undo", "note")] == [404, 404]
    assert table.state.stamp == before


def test_users_text_stays_text(table):
    markup = '"><img src=x onerror=alert(1)>'
    phone = Phone(table, "Aino")
    gm(table, rulings.note, markup)
    gm(table, rulings.overrule, "Aino", "notes", markup)
    phone.do("declare", kind="other", what=markup)
    phone.do("goal", text=markup)
    page = phone.look()
    assert "<img src=x" not in page
    assert page.count("&lt;img src=x") >= 4
