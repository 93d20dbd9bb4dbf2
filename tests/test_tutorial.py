"""Runs the tutorial's console blocks. A line of `...` stands for any lines that are left out."""

import re
import shlex
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[1] / "docs" / "tutorial.md").read_text(encoding="utf-8")
CHAPTERS = {text.partition("\n")[0]: text for text in PAGE.split("\n## ")[1:]}


def steps(chapter):
    for block in re.findall(r"^```console\n(.*?)^```", chapter, re.MULTILINE | re.DOTALL):
        for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, _, shown = step.partition("\n")
            yield shlex.split(command, comments=True), shown


def lines_of(text):
    return [" ".join(line.split()) + "\n" for line in text.splitlines() if line.strip()]


def agrees(shown, printed):
    parts = (r"(?:.*\n)*" if line == "...\n" else re.escape(line) for line in lines_of(shown))
    return re.fullmatch("".join(parts), "".join(lines_of(printed))) is not None


@pytest.mark.parametrize("title", CHAPTERS)
def test_a_chapter_runs_as_shown(title, rushlight, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    played = list(steps(CHAPTERS[title]))
    assert played
    for (program, *arguments), shown in played:
        if program == "export":
            monkeypatch.setenv(*arguments[0].split("="))
            continue
        assert program == "rushlight"
        ran = rushlight(*arguments)
        assert ran.code == 0, f"{arguments}: {ran.err}"
        assert agrees(shown, ran.out + ran.err), f"{arguments} printed:\n{ran.out}{ran.err}"


def test_only_an_ellipsis_excuses_a_difference():
    assert agrees("a\n...\nd\n", "a\nb\nc\nd\n")
    assert not agrees("a\nd\n", "a\nb\nd\n")
    assert not agrees("...\n3 hp\n", "13 hp\n")
