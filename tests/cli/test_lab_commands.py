import csv
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

AWKWARD = "=<b>$x^$ & 盗賊"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text, self.links = [], [], []
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.links += [value for key, value in attrs if key.endswith(("href", "src"))]

    def handle_data(self, data):
        self.text.append(data)


def test_lab_rows_have_their_settings_and_the_fields_of_odds(rushlight):
    rows = rushlight("lab", "duel", "--vary", "soak=armour,pd", "--jobs", 1, "--json").json["rows"]
    assert [(row["set"], round(row["rounds"])) for row in rows] == [
        ({"soak": "armour"}, 41),
        ({"soak": "pd"}, 201),
    ]
    alone = rushlight("odds", "duel", "--json").json
    for key in ("method", "party", "foes", "both", "stalemate", "rounds", "falls"):
        assert rows[0][key] == alone[key]


def test_lab_prints_a_table(rushlight):
    shown = rushlight("lab", "goblins", "--vary", "Goblin.count=3", "--split", "even").out
    assert re.search(r"3 +21\.0% .* exact", shown)


def test_csv_has_the_figures_and_no_formulas(rushlight):
    varied = f"Scout.name={AWKWARD},a;@b"
    rows = rushlight("lab", "goblins", "--vary", varied, "--jobs", 1, "-o", "out.csv", "--json")
    with Path("out.csv").open(encoding="utf-8", newline="") as file:
        first, second = csv.DictReader(file)
    assert (first["Scout.name"], second["Scout.name"]) == (f"'{AWKWARD}", "a;'@b")
    assert float(first["party"]) == rows.json["rows"][0]["party"]


def test_the_report_stands_alone_and_names_stay_text(rushlight):
    varied = ("--vary", "soak=armour,pd", "--vary", f"Thief.name={AWKWARD}")
    assert rushlight("lab", "duel", *varied, "--jobs", 1, "-o", "r.html").code == 0
    page = Page("r.html")
    assert page.tags.count("svg") == 4
    assert not {"b", "script", "link", "img"} & set(page.tags)
    assert all(link.startswith("#") for link in page.links)
    assert {f"{AWKWARD} attacks", f"Worn by {AWKWARD}", AWKWARD} <= set(page.text)


def test_a_report_on_the_best_split_says_what_was_simulated(rushlight):
    assert rushlight("lab", "goblins", "--split", "best", "-o", "r.html").code == 0
    page = Page("r.html")
    assert page.tags.count("svg") == 2
    assert "the careful one stands in" in "".join(page.text)


def test_a_report_on_a_fight_that_cannot_end(rushlight):
    harmless = ("--set", "Tracker.weapon=none", "--set", "Thief.weapon=none", "--set", "soak=pd")
    assert rushlight("lab", "duel", *harmless, "-o", "r.html").code == 0
    assert {"may never end", "none ended"} <= set(Page("r.html").text)


def test_the_lab_never_replaces_anything_but_a_report(rushlight):
    Path("party.toml").write_text("precious")
    assert ".html or .csv" in rushlight("lab", "duel", "-o", "party.toml").refusal
    assert Path("party.toml").read_text() == "precious"


def test_balance_marks_the_nearest_number(rushlight):
    facts = rushlight("balance", "goblins", "--chance", "20%", "--split", "even", "--json").json
    assert (facts["foe"], facts["chance"], facts["nearest"]) == ("Goblin", 0.2, 3)
    shown = rushlight("balance", "goblins", "--chance", "0.2", "--split", "even").out
    assert re.search(r"3 +21\.0% .*← nearest 20%", shown)


def test_balance_works_in_marpg(rushlight):
    rows = rushlight("balance", "duel", "--up-to", 2, "--json").json["rows"]
    assert [(row["count"], row["method"]) for row in rows] == [(1, "exact"), (2, "simulated")]
    assert rows[0]["party"] > rows[1]["party"]


def test_advise_covers_every_use_of_a_point(rushlight):
    facts = rushlight("advise", "goblins", "scout", "--foe", "orc", "--count", 2, "--json").json
    assert list(facts["now"]["falls"]) == ["Scout", "Veteran", "Orc 1", "Orc 2"]
    perks = {"backstabbing", "archer", "brawler", "tough", "fast draw", "cohort", "followers"}
    assert {row["buy"] for row in facts["rows"]} == {"hp", "power", *perks}
    assert "has no spare weapon" in rushlight("advise", "goblins").out


@pytest.mark.parametrize(
    ("arguments", "mend"),
    [
        ("lab duel --vary sok", "Did you mean 'soak'"),
        ("lab duel --vary soak=", "varies nothing"),
        ("lab duel --vary soak=pd,paper", "Unknown soak 'paper'"),
        ("lab duel --vary soak --vary SOAK=pd", "varied twice"),
        ("lab duel --vary soak --set soak=pd", "both set and varied"),
        ("lab duel --vary Thief.body", "Thief.body=4..7"),
        ("lab duel --vary Theif.body=4", "Did you mean 'Thief'"),
        ("lab duel --vary Thief.body=1..999999999", "the limit is 1,000"),
        ("lab duel --split even", "Only Old School"),
        ("lab duel -o nowhere/r.html", "no folder"),
        ("balance goblins --chance 140%", "not a chance"),
        ("balance goblins --foe ork", "Did you mean 'Orc'"),
        ("balance goblins --up-to 0", "from 1 to 200"),
        ("balance duel --foe orc", "Choose from: Thief"),
        ("advise goblins Scot", "Did you mean 'Scout'"),
        ("advise goblins --count 201", "from 1 to 200"),
    ],
)
def test_bad_input_is_refused_with_its_mend(rushlight, arguments, mend):
    assert mend in rushlight(*arguments.split()).refusal
