"""A template that both games share does not ask which it is."""

import re
from importlib.resources import files
from pathlib import Path

from rushlight.core.games import GAMES


def test_no_shared_template_compares_the_game():
    folder = Path(str(files("rushlight.web"))) / "templates"
    shared = [path for path in folder.rglob("*.html") if not path.stem.endswith(tuple(GAMES))]
    asks = re.compile(rf"(==|!=|\bin)\s*\(?['\"]({'|'.join(GAMES)})")
    assert len(shared) > 30
    assert [path.name for path in shared if asks.search(path.read_text("utf-8"))] == []


def test_no_file_picker_filters_by_a_type_that_ios_may_not_know():
    folder = Path(str(files("rushlight.web"))) / "templates"
    pages = "".join(path.read_text("utf-8") for path in folder.rglob("*.html"))
    pickers = re.findall(r'<input type="file"[^>]*>', pages)
    assert pickers
    assert [each for each in pickers if "accept=" in each] == []
