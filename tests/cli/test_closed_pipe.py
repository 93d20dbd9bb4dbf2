import os
import subprocess
import sys

import pytest


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe differently")
@pytest.mark.parametrize("option", ["--all", "--json"])
def test_a_closed_pipe_ends_the_command_quietly(option):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "rushlight", "chance", "100d6", option]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
