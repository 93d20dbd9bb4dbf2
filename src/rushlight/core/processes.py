"""The one way to start worker processes."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from multiprocessing.process import BaseProcess
from typing import TypeVar

from rushlight.core.tuning import tune

T = TypeVar("T")


class Workers:
    """Processes that leave Ctrl-C to their parent and do not outlive it."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._started: set[BaseProcess] = set()
        # Forking is unsafe beside a progress bar's thread, or a web server's.
        self._pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _serve_parent)

    def submit(self, job: Callable[..., T], *arguments: object) -> Future[T]:
        """Queues a call of `job`, which is a module's function."""
        if len(self._started) == self._count:
            return self._pool.submit(job, *arguments)
        # The pool starts its processes as jobs come, and does not say which are its own.
        others = set(multiprocessing.active_children())
        with _deaf_to_ctrl_c():
            future = self._pool.submit(job, *arguments)
            self._started |= set(multiprocessing.active_children()) - others
        return future

    def stop(self) -> None:
        """Ends the workers at once. Left to itself, the pool would finish its work first."""
        for worker in self._started:
            worker.kill()
        self._pool.shutdown(cancel_futures=True)


_ALLOWED = ContextVar("cores", default=61)  # the most that a pool can have on Windows


def cores() -> int:
    there = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(there or 1, _ALLOWED.get())


def keep_to(most: int) -> None:
    """From now on, work is shared among no more cores than this."""
    _ALLOWED.set(min(most, cores()))


def give_way() -> None:
    """Lowers the priority of this process, where the system has priorities."""
    if hasattr(os, "nice"):
        os.nice(10)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Workers begun in here ignore it even while they import."""
    in_main = threading.current_thread() is threading.main_thread()
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN) if in_main else None
    try:
        yield
    finally:
        if handler is not None:
            signal.signal(signal.SIGINT, handler)


def _serve_parent() -> None:
    """Leaves Ctrl-C to the parent, and ends this worker if the parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tune()

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow, daemon=True).start()
