"""The players' view holds what they may know, and no more."""

import pytest

from rushlight import marpg, oldschool
from rushlight.campaign import encounter, foes, rulings
from rushlight.campaign.actions import ACTIONS
from rushlight.campaign.form import Form
from rushlight.campaign.lining_up import lined_up
from rushlight.campaign.marpg import checks
from rushlight.campaign.oldschool import health, perks
from rushlight.campaign.player_view import view_of
from rushlight.campaign.state import Player
from rushlight.dice.throws import Faces
from rushlight.web.demo import demo_book


def view(book, *seat):
    return view_of(book, [book.campaign.sheet(name).id for name in seat])


@pytest.fixture
def book():
    with demo_book("oldschool") as book:
        yield book


@pytest.fixture
def duel():
    with demo_book("marpg") as book:
        yield book


def test_a_sheet_comes_without_the_gms_secrets(book):
    with book.act() as act:
        rulings.overrule(act, "Aino", "secrets", "A changeling.")
        health.poison(act, "Aino", 7)
    (sheet,) = view(book, "Aino").sheets
    assert list(sheet.troubles) == ["poisoned"]
    assert "changeling" not in repr(view(book, "Aino"))


def test_foes_have_numbers_only_when_they_are_shown(book):
    assert {(foe.hp, foe.gear) for foe in view(book).fight.foes} == {(None, "")}
    with book.act() as act:
        encounter.arrange(act, "numbers_shown", True)
        encounter.conceal(act, ["Goblin"])
    (orc,) = view(book).fight.foes
    assert (orc.name, orc.hp) == ("Orc", book.campaign.encounter.fight.named("Orc").hp)


def test_companions_come_with_their_leader(book):
    with book.act() as act:
        encounter.end(act)
        perks.take_perk(act, "Aino", "cohort:Wat", allow=True)
        encounter.start(act, lined_up(act.campaign, foes.muster(act.campaign, "orc")))
    assert [sheet.name for sheet in view(book, "Aino").sheets] == ["Aino", "Wat"]
    with book.act() as act:
        act.seat = Player("1", "Ann", (act.campaign.sheet("Aino").id,))
        ACTIONS["fight-declare"].perform(act, Form.of(who="Wat", kind="run"))
    assert {each.name: each.doing for each in view(book, "Edda").party}["Wat"] == "runs"


def test_a_hidden_target_or_friend_is_not_named(book):
    with book.act() as act:
        act.secret = True
        encounter.join(act, foes.muster(act.campaign, {"name": "Lurker", "hp": 3, "power": 4}))
        spy = {"name": "Spy", "hp": 3, "power": 4}
        encounter.join(act, foes.muster(act.campaign, spy, "party"))
        encounter.conceal(act, ["Lurker", "Spy"])
        rulings.overrule(act, "Spy", "undetected", True)
    with book.act() as act:
        encounter.answer(
            act, oldschool.Plans({"Aino": oldschool.Action("other", "oil", ("Lurker",))})
        )
    seen = view(book, "Aino")
    assert seen.party[0].doing == "acts: oil on something"
    assert seen.journal[-1].text == "Round 1, in melee"
    assert "Lurker" not in repr(seen)
    assert "Spy" not in repr(seen)


def test_a_hidden_attacker_is_only_something(duel):
    thief = duel.campaign.foes[0].name
    with duel.act() as act:
        encounter.conceal(act, [thief])
        encounter.answer(act, marpg.Pass())
        encounter.answer(act, marpg.Attack("Tracker"))
        encounter.answer(act, Faces({thief: [2, 3]}))
    (ask,) = (ask for ask in view(duel, "Tracker").asks if ask.moment)
    assert (ask.form, ask.attacker) == ("defend", "Something")


def test_a_foes_check_keeps_its_target(duel):
    with duel.act() as act:
        checks.check(act, checks.Trial(duel.campaign.foes[0].name, "body"))
    assert "target" in duel.journal()[-1].text
    assert view(duel).journal[-1].text.endswith(("and succeeds.", "and fails."))


def test_a_ruling_on_a_kept_foe_is_the_gms_alone(book):
    with book.act() as act:
        encounter.end(act)
    before = view(book, "Aino")
    with book.act() as act:
        encounter.keep(act, "Orc")
        rulings.overrule(act, "Orc", "power", 9)
    assert view(book, "Aino") == before
