"""Arguments arrive as they were typed, and hints can be typed as they are shown."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from rushlight.cli import main
from rushlight.cli.shell import quoted, set_variable


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr("rushlight.cli.shell.sys", SimpleNamespace(platform="win32"))


@pytest.mark.parametrize("word", ["~", "*.toml", "$LOOT"])
def test_windows_arguments_are_not_expanded(monkeypatch, tmp_path, capsys, word):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "other.toml").touch()
    monkeypatch.setenv("LOOT", "gold")
    monkeypatch.setattr("typer.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr("sys.argv", ["rushlight", "odds", word])
    with pytest.raises(SystemExit):
        main()
    assert capsys.readouterr().err.startswith(f"rushlight: {word}: ")


@pytest.mark.parametrize(
    ("word", "written"),
    [
        (r"C:\games\Łucja.rushlight", r"C:\games\Łucja.rushlight"),
        ("--vary", "--vary"),
        ("", '""'),
        ("Old Tom's", '"Old Tom\'s"'),
        ("soak=pd,armour", '"soak=pd,armour"'),
        ("D&D", '"D&D"'),
        ("2d10<=9", '"2d10<=9"'),
        ('the "Rat"', '"the ""Rat"""'),
        ("My Games\\", '"My Games\\\\"'),
        ("Tom's $5", "'Tom''s $5'"),
    ],
)
def test_a_word_is_quoted_for_windows(windows, word, written):
    assert quoted("rushlight", word) == f"rushlight {written}"


def test_windows_is_told_how_both_its_shells_set_a_variable(windows):
    assert set_variable("KEEP", "Tom's keep") == (
        "$env:KEEP = 'Tom''s keep' (in cmd: set \"KEEP=Tom's keep\")"
    )


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no sh")
def test_sh_reads_hints_back():
    word = 'Tom\'s "$5" * ~'
    script = f"{set_variable('KEEP', word)}; printenv KEEP; {quoted('echo', word)}"
    assert subprocess.check_output(["sh", "-c", script], text=True) == f"{word}\n{word}\n"


def test_the_labs_report_quotes_its_command_for_windows(windows, rushlight, tmp_path):
    assert rushlight("lab", "goblins", "-o", "my report.html").code == 0
    page = (tmp_path / "my report.html").read_text(encoding="utf-8")
    assert "rushlight lab goblins -o &#34;my report.html&#34;" in page
