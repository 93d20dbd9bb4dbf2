"""Times work in a new process, so that caches are cold and the peak of memory is its own."""

import gc
import multiprocessing
import resource
import signal
import sys
from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import Any

# A job imports, warms up and loads what it needs, then returns the work to be timed.
Job = Callable[..., Callable[[], Any]]

RUNS = 5
ENOUGH_SECONDS = 5  # no more runs are started once they add up to this


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak: int  # resident bytes of the whole process
    answer: Any


def measure(job: Job, *arguments: Any, limit: float = 600) -> Timing:
    """The median run. Raises TimeoutError if a process takes more than `limit` seconds."""
    runs: list[Timing] = []
    while len(runs) < RUNS and sum(run.seconds for run in runs) < ENOUGH_SECONDS:
        runs.append(once(job, *arguments, limit=limit))
    return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]


def once(job: Job, *arguments: Any, limit: float = 600) -> Timing:
    # Ctrl-C is left to the parent, which ends the child on leaving the pool.
    context = multiprocessing.get_context("spawn")
    with context.Pool(1, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        try:
            return pool.apply_async(_timed, (job, arguments)).get(limit)
        except multiprocessing.TimeoutError:
            raise TimeoutError(f"over {limit:g} s") from None


def _timed(job: Job, arguments: tuple[Any, ...]) -> Timing:
    work = job(*arguments)
    gc.freeze()  # or the collector may go through all that was imported, in the middle of the work
    start = perf_counter()
    answer = work()
    seconds = perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Timing(seconds, peak * (1 if sys.platform == "darwin" else 1024), answer)
