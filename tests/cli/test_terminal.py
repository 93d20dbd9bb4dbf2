"""What the terminal shows of long work, and of long tables."""

import io
import sys
import threading

from rushlight.cli.terminal import Terminal


class Screen(io.StringIO):
    def __init__(self):
        super().__init__()
        self.told = threading.Event()

    def isatty(self):
        return True

    def write(self, text):
        if "Ctrl-C stops it." in text:
            self.told.set()
        return super().write(text)


def test_long_work_gets_a_bar_even_if_it_never_reports(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", screen := Screen())
    with Terminal().progress("Choosing tactics"):
        assert screen.told.wait(60)
    assert "Choosing tactics" in screen.getvalue()


def test_a_long_table_has_every_row_in_line(rushlight):
    rows = rushlight("chance", "3d1000", "--all").out.splitlines()[3:]
    assert [row.split()[0] for row in rows] == list(map(str, range(3, 3001)))
    assert len({(row.index("%"), row.rindex("%")) for row in rows}) == 1
