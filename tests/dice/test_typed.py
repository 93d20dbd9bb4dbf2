"""Real dice are read alike wherever they are typed."""

from itertools import product

import pytest
from campaign_play import Table

from rushlight.campaign import encounter
from rushlight.campaign.actions import ACTIONS
from rushlight.campaign.form import Form
from rushlight.campaign.library import library_of
from rushlight.campaign.real_dice import Dice, take_dice
from rushlight.campaign.state import Player
from rushlight.cli.fight_prompt import answer_in
from rushlight.core.errors import Refusal
from rushlight.dice.cups import OutOfFaces, RealCup, roll_of, throw_all
from rushlight.dice.notation import parse
from rushlight.dice.rolling import evaluate
from rushlight.dice.throws import Throw, Throws
from rushlight.dice.tree import dice_in, goes_by_sum
from rushlight.dice.typed import faces_in


def rolled(notation, typed):
    return roll_of(RealCup(faces_in(typed)), "Aino", parse(notation), "luck").total


@pytest.mark.parametrize(
    ("notation", "typed", "total"),
    [
        ("d10", "0", 10),
        ("d%", "00", 100),
        ("d%", "05", 5),
        ("d6+d10", "2 0", 12),
        ("2d6+1", "7", 8),
        ("2d6", "t3", 3),
        ("d6", "t3", 3),
    ],
)
def test_a_list_takes_zeros_and_totals(notation, typed, total):
    assert rolled(notation, typed) == total


@pytest.mark.parametrize(
    ("notation", "typed", "why"),
    [
        ("d6", "0", "cannot show 0"),
        ("2d6", "3", "For a total, write t3"),
        ("2d6", "7 2", "cannot show 7"),
        ("2d6", "13", "from 2 to 12"),
        ("2d6", "3 t4", "one total for them all"),
        ("4d6dl1", "t14", "needs each face"),
    ],
)
def test_what_could_mean_something_else_is_refused(notation, typed, why):
    with pytest.raises(Refusal, match=why):
        rolled(notation, typed)


@pytest.mark.parametrize(
    "notation",
    ["3d4x10", "d4+1+d6-2", "2d4<=5", "3d4dl1", "d6-d4", "d4*2+d4", "count(3d4>=3)", "max(d4,d6)"],
)
def test_a_total_is_taken_only_where_it_settles_the_roll(notation):
    expression = parse(notation)
    every = list(product(*(range(1, sides + 1) for sides in dice_in(expression))))
    results = {(sum(faces), evaluate(expression, faces).total) for faces in every}
    assert goes_by_sum(expression) == (len(results) == len(set(map(sum, every))))


def test_a_total_goes_back_in_the_cup_as_a_total():
    cup, throws = RealCup(faces_in("t7 3")), (Throw(who, (6, 6), "", summed=True) for who in "AB")
    with pytest.raises(OutOfFaces):
        throw_all(cup, Throws(tuple(throws)))
    assert (list(map(str, cup.left)), cup.totals) == (["t7", "3"], [])


def roll_from_a_seat(act, typed):
    act.seat = Player("1", "Ann", (act.campaign.sheet("Aino").id,))
    ACTIONS["player-roll"].perform(act, Form.of(who="Aino", faces=typed))


def duel():
    table = Table("marpg")
    table.take("sheet-create-marpg", name="Aino", body=9, mind=9)
    return table.meet("bandit", surprise="party")


@pytest.mark.parametrize(("typed", "total"), [("0 3", 13), ("13", 13), ("7", 7), ("t7", 7)])
def test_a_phone_the_gms_box_and_the_prompt_agree(typed, total):
    phone, box = duel(), duel()
    for table in (phone, box):
        table.do(encounter.proceed, rolls=False)
    answer = answer_in(box.fight, typed, library_of(box.campaign))
    assert sum(answer.by_roller["Aino"]) == total
    phone.do(roll_from_a_seat, typed)
    box.do(take_dice, Dice({"Aino": typed}, {}))
    assert f"rolled {total}" in phone.public
    assert f"rolled {total}" in box.public


def test_the_command_says_that_it_took_a_total(rushlight):
    assert (
        "7 is taken as the sum of the dice alone" in rushlight("roll", "2d6+1", "--faces", "7").out
    )
    assert "rolled 5: success" in rushlight("check", "8", "--faces", "t5").out
