import io
import json
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from rushlight.cli import main

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)

    @property
    def refusal(self):
        assert (self.code, self.out) == (2, "")
        return self.err


@pytest.fixture
def rushlight(capsys, monkeypatch, tmp_path, tmp_path_factory):
    """Runs the command line in an empty folder. `typed` lines answer its prompts."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("RUSHLIGHT_CAMPAIGN", raising=False)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))

    def run(*arguments, typed=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Ran(stopped.value.code, *capsys.readouterr())

    return run


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    if missed := [report for report in skipped if "NO BROWSER" in str(report.longrepr)]:
        terminalreporter.section("THE BROWSER TESTS DID NOT RUN", "!", red=True, bold=True)
        terminalreporter.line(
            f"{len(missed)} tests need Chromium, and none could be had. Install it, and run again."
        )
