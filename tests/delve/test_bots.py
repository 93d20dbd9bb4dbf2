"""The bots choose from the players' view alone, and never dither."""

import ast
from dataclasses import fields, replace
from pathlib import Path

import pytest

from rushlight.campaign.tasks import Delver
from rushlight.delve import bots
from rushlight.delve.moves import Move
from rushlight.delve.party_view import Situation


def party(*hps):
    return [Delver(hp, 4) for hp in hps]


def sight(phase, *keys, here="hall", **rest):
    """A key such as `go yard` leads to the yard."""
    moves = [Move(key, key.split()[0], key, *key.split()[1:]) for key in keys]
    blank = {field.name: () for field in fields(Situation)} | {"seen": {}}
    return Situation(
        **blank | {"in_hand": False, "phase": phase, "here": here, "moves": tuple(moves)} | rest
    )


def choice(bot, outlook, hps=(4, 4)):
    return bots.BOTS[bot](0).choose(outlook, party(*hps)).key


def test_bots_import_nothing_that_holds_the_gms_secrets():
    tree = ast.parse(Path(bots.__file__).read_text(encoding="utf-8"))
    imported = {
        alias.name
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and node.module.startswith("rushlight")
        for alias in node.names
    }
    assert imported == {"Delver", "Move", "Situation", "OUTSIDE", "EXPERTS", "has_any"}


@pytest.mark.parametrize(
    ("stance", "prospect", "keys", "expected"),
    [
        ("unaware", "easy", ["steal", "sneak yard"], "attack"),
        ("unaware", "even", ["steal", "sneak yard"], "steal"),
        ("unaware", "even", ["steal", "spring"], "spring"),
        ("unaware", "hopeless", ["steal", "sneak yard"], "sneak yard"),
        ("unaware", "grim", ["lure yard", "sneak yard"], "lure yard"),
        ("wary", "even", ["toll", "go yard"], "toll"),
        ("wary", "even", ["toll", "favour"], "favour"),
        ("friendly", "even", ["news", "go yard"], "news"),
    ],
)
def test_the_cautious_avoid_the_fair_fights_that_the_bold_take(stance, prospect, keys, expected):
    met = sight("meeting", "attack", *keys, stance=stance, prospect=prospect, treasure=("3g",))
    assert (choice("cautious", met), choice("bold", met)) == (expected, "attack")


@pytest.mark.parametrize(
    ("prospect", "hps", "expected"),
    [("even", (4, 4), "round"), ("even", (4, 0), "run"), ("hopeless", (4, 4), "run")],
)
def test_the_cautious_run_when_it_goes_badly(prospect, hps, expected):
    assert choice("cautious", sight("fighting", "round", "run", prospect=prospect), hps) == expected


@pytest.mark.parametrize("bot", bots.BOTS)
def test_the_hurt_carry_the_fallen_home_by_the_way_they_know(bot):
    player = bots.BOTS[bot](0)
    door = sight("outside", "go hall", "home", here="outside")
    assert player.choose(door, party(4, 4)).key == "go hall"
    steps = (
        sight("exploring", "leave", "carry"),
        sight("exploring", "go yard", "go outside"),
        door,
    )
    assert [player.choose(step, party(4, 0)).key for step in steps] == [
        "carry",
        "go outside",
        "home",
    ]


def test_the_cautious_listen_and_then_sneak_into_the_unknown():
    player, room = bots.Cautious(0), sight("exploring", "go yard", "sneak yard", "listen", "search")
    rooms = [replace(room, clue="A draught."), room, room]
    assert [player.choose(each, party(4)).key for each in rooms] == [
        "search",
        "listen",
        "sneak yard",
    ]


def test_a_party_shut_between_two_wary_bands_soon_fights_its_way_out():
    player, here, there = bots.Cautious(0), "hall", "yard"
    keys = []
    for _ in range(8):
        met = sight("meeting", "attack", f"go {there}", here=here, stance="wary", prospect="even")
        keys.append(player.choose(met, party(4, 4)).key)
        here, there = there, here
    assert keys[0] == "go yard"
    assert "attack" in keys
