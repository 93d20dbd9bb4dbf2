"""Files and JSON pass through pipes as UTF-8, whatever the console's encoding is."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from small_dungeons import MILL

from rushlight.cli import main
from rushlight.cli.terminal import Terminal

NAME = "Łucja → 盗賊"


def piped(encoding, *arguments):
    command = [sys.executable, "-m", "rushlight", *map(str, arguments)]
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    return subprocess.run(command, env=environment, capture_output=True, check=True).stdout


def test_a_printed_file_keeps_its_place_its_letters_and_its_line_ends(monkeypatch):
    windows_pipe = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", newline="\r\n")
    monkeypatch.setattr("sys.stdout", windows_pipe)
    print("first")
    Terminal().print_file(f"{NAME}\none\r\n")
    assert windows_pipe.buffer.getvalue() == f"first\r\n{NAME}\none\r\n".encode()


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_dungeon_and_its_json_are_printed_as_utf_8(tmp_path, encoding):
    text = f"# {NAME}\n{Path(MILL).read_text(encoding='utf-8')}"
    (file := tmp_path / "mill.toml").write_bytes(text.encode())
    assert piped(encoding, "dungeon", "fix", file) == text.encode()
    assert json.loads(piped(encoding, "dungeon", "fix", file, "--json").decode())["text"] == text


@pytest.mark.parametrize(
    ("typed", "is_terminal", "read"),
    [
        (NAME.encode(), False, NAME),
        (NAME.encode("utf-8-sig"), False, NAME),
        (b"caf\xe9 noir", False, "caf\N{REPLACEMENT CHARACTER} noir"),
        (b"caf\xe9 noir", True, "café noir"),
    ],
)
def test_piped_answers_are_utf_8_and_a_terminal_keeps_its_own(
    monkeypatch, typed, is_terminal, read
):
    stdin = io.TextIOWrapper(io.BytesIO(typed + b"\n"), encoding="cp1252")
    monkeypatch.setattr(stdin, "isatty", lambda: is_terminal)
    monkeypatch.setattr("sys.stdin", stdin)
    with pytest.raises(SystemExit):
        main(["--version"])
    assert Terminal().ask("Name") == read
