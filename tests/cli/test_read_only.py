"""The libraries that keep caches still work where none can be written."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import rushlight as package


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not find its caches by HOME")
def test_the_best_split_and_the_charts_need_no_cache(rushlight, tmp_path):
    # A file where a folder should be stops root too, as permissions would not.
    install = tmp_path / "install" / "rushlight"
    shutil.copytree(
        Path(package.__file__).parent, install, ignore=shutil.ignore_patterns("__pycache__")
    )
    (install / "solver" / "oldschool" / "__pycache__").touch()
    (home := tmp_path / "home").touch()
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("XDG", "NUMBA", "MPL"))}
    environment |= {"HOME": str(home), "PYTHONPATH": str(install.parent)}
    arguments = ["lab", "goblins", "--split", "best", "--json"]
    command = [sys.executable, "-m", "rushlight", *arguments, "-o", "report.html"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == rushlight(*arguments).json
    assert "<svg" in Path("report.html").read_text(encoding="utf-8")
