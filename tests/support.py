"""Paths and small builders that many tests share."""

import json
from pathlib import Path

from rushlight.files.document import Document
from rushlight.files.fights import fight_in

DATA = Path(__file__).parent / "data"
FIGHTS = DATA / "fights"


def rows_of(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def fight_of(text, **settings):
    """The fight that this TOML describes."""
    return fight_in(Document.parse(text, "fight.toml"), settings)
