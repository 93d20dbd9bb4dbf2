import multiprocessing
import os
import time
from functools import partial

import pytest

from rushlight.core.sharing import shared


def after(path):
    """Holds up whoever does it until another job has made the file."""
    deadline = time.monotonic() + 60
    while not path.exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    return os.getpid()


def mark(path, *, fatally=False):
    path.touch()
    if fatally and multiprocessing.parent_process():
        os._exit(1)
    return os.getpid()


def test_a_worker_begins_with_the_last_job(tmp_path):
    begun, done = tmp_path / "begun", []
    jobs = [partial(after, begun), partial(mark, begun), *[partial(time.sleep, 0.2)] * 2, os.getpid]
    first, *_, last = shared(jobs, 2, done.append)
    assert first == os.getpid() != last
    assert done == sorted(done)
    assert done[-1] == 1


def test_the_job_of_a_worker_that_dies_is_done_here(tmp_path):
    jobs = [partial(after, tmp_path / "begun"), partial(mark, tmp_path / "begun", fatally=True)]
    assert shared(jobs, 2) == [os.getpid()] * 2


def test_an_error_is_raised_and_leaves_no_worker():
    before = set(multiprocessing.active_children())
    with pytest.raises(ValueError, match="many"):
        shared([int, partial(int, "many")], 2)
    assert set(multiprocessing.active_children()) <= before
