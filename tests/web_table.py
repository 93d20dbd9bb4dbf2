"""Runs the table for tests: in this process without a browser, or as a real server with one."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager

from starlette.testclient import TestClient

from rushlight.web.app import create_app
from rushlight.web.keys import Keys
from rushlight.web.server_state import ServerState

SCRIPTED = {"X-Rushlight": "1"}


class Table:
    """`gm` has followed the GM's link, and `guest` has not."""

    def __init__(self, state, gm):
        self.state, self.gm = state, gm
        self.guest = TestClient(gm.app, base_url=str(gm.base_url))

    @property
    def campaign(self):
        return self.state.book.campaign

    def post(self, path, /, **fields):
        return self.gm.post(path, data={"stamp": self.state.stamp, **fields}, headers=SCRIPTED)

    def do(self, action, **fields):
        """Takes one of the GM's actions, which must succeed."""
        answer = self.post(f"/do/{action}", **fields)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def create(self, **fields):
        """Sends the form for a new character, which must succeed."""
        answer = self.post("/party/new", **fields)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def page(self, path):
        answer = self.gm.get(path)
        assert answer.status_code == 200, answer.text
        return answer.text


@contextmanager
def table_of(book, folder, *, lan=False):
    state = ServerState(Keys(folder / "keys"), folder / "campaigns", port=8642, lan=lan)
    if book:
        state.open(book)
    with TestClient(create_app(state), base_url="http://127.0.0.1:8642") as gm:
        gm.get(f"/start?key={state.keys.gm}")
        yield Table(state, gm)


@contextmanager
def server(folder, *arguments, port=0, within=()):
    """`rushlight serve` with its user's files in `folder`, run by the command `within`.

    Gives the GM's link; ends with Ctrl-C.
    """
    home = {name: str(folder) for name in ("HOME", "XDG_STATE_HOME", "XDG_DOCUMENTS_DIR")}
    environment = {**os.environ, **home, "RUSHLIGHT_CAMPAIGN": ""}
    command = [sys.executable, "-m", "rushlight", "serve", "--no-browser", "--port", str(port)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [*within, *command, *map(str, arguments)]
    with subprocess.Popen(command, env=environment, **pipes) as process:
        try:
            link = next(
                (line.strip() for line in process.stdout if re.match("http://", line)), None
            )
            assert link, process.stderr.read()
            yield link
            process.send_signal(signal.SIGINT)
            complaints = process.communicate(timeout=20)[1]
            assert (complaints, process.returncode) == ("", 0), complaints
        finally:
            process.kill()
