"""Characters and journals that leave a campaign arrive whole, and give nothing away."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import DATA

KEPT = DATA / "campaigns" / "format-1"


@pytest.fixture
def run(rushlight):
    def ran(campaign, *words):
        return rushlight(*words, "--campaign", campaign, "--json").json

    return ran


@pytest.mark.parametrize(
    ("name", "game"), [("keep-fight", "oldschool"), ("marches-fight", "marpg")]
)
def test_a_party_moves_whole_with_what_the_gm_made_for_it(rushlight, run, name, game):
    shutil.copy(KEPT / f"{name}.rushlight", "old")
    run("old", "item", "add", run("old", "status")["characters"][0]["name"], "idol", "--secret")
    run("old", "party", "export", "-o", "party.toml")
    rushlight("campaign", "new", "new", "--game", game)
    notices = run("new", "character", "import", "party.toml")["notices"]
    assert not [notice for notice in notices if "perk" in notice or "differs" in notice]
    assert run("new", "character", "list") == run("old", "character", "list")
    was, now = run("old", "define", "list"), run("new", "define", "list")
    unused = {"foes": [], "spells": [spell for spell in was["spells"] if spell["name"] != "Hex"]}
    assert now == was | unused
    with Path("party.toml").open("a", encoding="utf-8") as file:
        file.write(
            "[[foes]]\n" + ('kind = "orc"' if game == "oldschool" else 'name = "X"\nbody = 3')
        )
    assert rushlight("fight", "party.toml", "--json", "--seed", 1).json["result"] == "party"


def test_companions_whose_names_are_taken_get_a_numeral(rushlight, run):
    rushlight("campaign", "new", "new", "--game", "oldschool")
    run("new", "character", "import", KEPT / "aino.toml")
    again = rushlight("character", "import", KEPT / "aino.toml", "--campaign", "new")
    assert "The name Aino is taken" in again.refusal
    twins = run("new", "character", "import", KEPT / "aino.toml", "--as", "Twin")["names"]
    assert twins == ["Twin", "Bo II"]
    assert run("new", "character", "show", "Bo II")["leader"] == "Twin"


@pytest.mark.parametrize(
    "words", [("campaign", "export"), ("party", "export"), ("character", "export", "Łucja")]
)
def test_exports_are_utf8_whatever_the_console_uses(tmp_path, words):
    path = shutil.copy(KEPT / "keep-fight.rushlight", tmp_path)
    command = [sys.executable, "-m", "rushlight", *words, "--campaign", path]
    windows = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    assert "Łucja" in subprocess.run(command, env=windows, capture_output=True).stdout.decode()


def test_the_public_journal_has_no_gaps_to_count_secrets_by(rushlight, run):
    printed = []
    for name, secrets in (("plain", 0), ("sly", 3)):
        rushlight("campaign", "new", name, "--game", "marpg")
        for words in (["One"], *[["Hush", "--secret"]] * secrets, ["Two"]):
            run(name, "note", *words)
        public = [
            rushlight("journal", "--public", "--campaign", name, *f) for f in ([], ["--json"])
        ]
        printed.append([each.out for each in public])
    assert printed[0] == printed[1]
    run("sly", "journal", "hide", json.loads(printed[1][1])["entries"][1]["id"], "--public")
    assert [each["text"] for each in run("sly", "journal", "--public")["entries"]] == ["One"]
