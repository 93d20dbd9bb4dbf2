"""Without --force, `-o` replaces only a map or report of ours. It never replaces its input."""

import shutil
from pathlib import Path

import pytest
from small_dungeons import MILL
from support import DATA, FIGHTS

from rushlight.render.own_files import is_map_or_report

MAP, LAB = ("dungeon", "map", MILL), ("lab", "duel", "--jobs", 1)
OUTPUTS = [
    *((MAP, f"out.{ending}") for ending in ("svg", "html", "dot", "mmd")),
    *((LAB, f"out.{ending}") for ending in ("html", "csv")),
]
THEIRS = {
    ".svg": '<svg xmlns="http://www.w3.org/2000/svg"><title>Made by Rushlight</title></svg>',
    ".html": "<!doctype html>\n<title>Notes · Rushlight</title>\n",
    ".dot": "digraph dungeon {\n  a -> b;\n}\n",
    ".mmd": 'flowchart TD\n  outside(["Outside"])\n  r1["Hall"]\n',
    ".csv": "method,party,cost\ncash,Aino,3\n",
}


@pytest.mark.parametrize(("command", "name"), OUTPUTS)
def test_another_file_takes_force_and_ours_does_not(rushlight, command, name):
    file = Path(name)
    file.write_text(THEIRS[file.suffix], encoding="utf-8")
    assert "--force" in rushlight(*command, "-o", name).refusal
    assert file.read_text(encoding="utf-8") == THEIRS[file.suffix]
    assert rushlight(*command, "-o", name, "--force").code == 0
    first = file.read_bytes()
    other = ["--players"] if command == MAP else ["--vary", "Thief.name=Łucja"]
    assert rushlight(*command, *other, "-o", name).code == 0
    assert file.read_bytes() != first
    assert rushlight(*command, "-o", name).code == 0
    assert file.read_bytes() == first


@pytest.mark.parametrize("file", sorted((DATA / "unmarked").iterdir()), ids=lambda file: file.name)
def test_the_first_releases_files_are_known_by_their_openings(file):
    """These are the first lines of real files."""
    assert is_map_or_report(file)


def test_a_map_whose_line_ends_were_changed_is_still_ours(rushlight):
    assert rushlight(*MAP, "-o", "m.dot").code == 0
    Path("m.dot").write_bytes(Path("m.dot").read_bytes().replace(b"\n", b"\r\n"))
    assert is_map_or_report(Path("m.dot"))


def test_notes_with_a_map_pasted_in_are_not_ours(rushlight):
    Path("notes.html").write_text(f"<h1>Notes</h1>{rushlight(*MAP).out}", encoding="utf-8")
    assert "--force" in rushlight(*MAP, "-o", "notes.html").refusal


def test_a_table_with_a_column_added_is_not_ours(rushlight):
    assert rushlight(*LAB, "-o", "r.csv").code == 0
    Path("r.csv").write_bytes(Path("r.csv").read_bytes().replace(b"\r\n", b",my notes\r\n"))
    assert "--force" in rushlight(*LAB, "-o", "r.csv").refusal


def test_a_character_sheet_is_not_a_report(rushlight, monkeypatch):
    monkeypatch.setenv("RUSHLIGHT_CAMPAIGN", "keep.rushlight")
    assert rushlight("campaign", "new", "keep.rushlight", "--game", "oldschool").code == 0
    assert rushlight("character", "new", "Aino", "--random").code == 0
    assert rushlight("character", "sheet", "Aino", "-o", "sheet.html").code == 0
    assert "--force" in rushlight(*MAP, "-o", "sheet.html").refusal


@pytest.mark.parametrize("content", [b"", b"\xff\xfe\x00", b'"' + b"x" * 200_000], ids=len)
def test_what_cannot_be_read_as_ours_is_kept(rushlight, content):
    Path("r.csv").write_bytes(content)
    assert "--force" in rushlight(*LAB, "-o", "r.csv").refusal
    assert Path("r.csv").read_bytes() == content


@pytest.mark.parametrize(
    ("source", "command"),
    [
        (FIGHTS / "duel.toml", ("lab",)),
        (MILL, ("dungeon", "map")),
        (FIGHTS / "goblins.toml", (*MAP, "--party")),
        (FIGHTS / "goblins.toml", ("dungeon", "new", "--party")),
        (FIGHTS / "goblins.toml", ("dungeon", "stock", MILL, "--party")),
    ],
)
def test_not_even_force_replaces_an_input(rushlight, source, command):
    file = Path(shutil.copy(source, "input.html"))
    ran = rushlight(*command, file, "-o", file.resolve(), "--force")
    assert "read by this command" in ran.refusal
    assert file.read_bytes() == Path(source).read_bytes()
