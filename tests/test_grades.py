"""The rule pages do not pass off our rulings as the authors'."""

import re
from pathlib import Path

import pytest

DOCS = Path(__file__).resolve().parents[1] / "docs"

# A rule's number, words that only one of its rulings has, and that ruling's grade.
GRADES = {
    "oldschool": [
        ("8", "fell both sides", "I"),
        ("10", "the GM picks that order", "T"),
        ("10", "before the roll or after", "H"),
        ("10", "as listed", "H"),
        ("11", "as they agree", "T"),
        ("11", "Companions", "I"),
        ("17", "serves for one round", "T"),
        ("17", "run out", "I"),
        ("19", "no roll", "I"),
        ("19", "watches a door", "T"),
        ("19", "forest at night", "T"),
        ("19", "open ground", "I"),
        ("19", "a way that they know of", "I"),
        ("19", "hidden passage", "H"),
        ("19", "the enemy's senses", "I"),
        ("19", "`hiding`", "H"),
        ("19", "scent", "H"),
        ("19", "in melee", "H"),
        ("19", "not rolling", "T"),
        ("19", "five people", "H"),
        ("22", "n² times", "T"),
        ("22", "old hit points plus n", "I"),
        ("25", "waits until", "H"),
        ("27", "learns no more", "T"),
        ("27", "only one spell", "H"),
        ("27", "soldier fights no better", "T"),
        ("27", "changes no roll", "I"),
        ("28", "half as many points", "T"),
        ("28", "pay that slows", "I"),
        ("28", "their due", "H"),
        ("28", "dead or retired", "H"),
        ("29", "earns 1 xp", "T"),
        ("29", "that they like", "I"),
        ("29", "frowned on", "T"),
        ("29", "warns", "H"),
        ("30", "goes at once", "T"),
        ("30", "before a raid", "H"),
        ("31", "change over time", "T"),
        ("31", "`rates_days`", "H"),
        ("kit", "bedroll", "I"),
        ("kit", "training for war", "T"),
        ("kit", "no use in a fight", "I"),
    ],
    "marpg": [
        ("2", "on an attack", "T"),
        ("2", "any other check", "I"),
        ("12", "whole quality", "T"),
        ("12", "never deals less", "H"),
        ("13", '`soak = "armour"`', "I"),
        ("13", '`"armour-all"`', "H"),
        ("13", "reduced by PD", "T"),
        ("13", "does not wear", "H"),
    ],
}


def page(game):
    return (DOCS / f"{game}.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("game", "rule", "words", "grade"),
    [(game, *ruling) for game, rulings in GRADES.items() for ruling in rulings],
)
def test_a_ruling_has_its_grade(game, rule, words, grade):
    rulings = re.findall(rf"(?m)^\| {rule} \| (.+) \| (\w+) \|$", page(game))
    assert [given for text, given in rulings if words in text] == [grade]


def test_the_marpg_page_says_when_pd_is_idle():
    assert "PD changes nothing under the default soak" in page("marpg")
