"""Shares many small jobs between this process and some workers."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import TypeVar

from rushlight.core.processes import Workers

T = TypeVar("T")


def shared(
    jobs: Sequence[Callable[[], T]], cores: int, progress: Callable[[float], None] | None = None
) -> list[T]:
    """The results of jobs that can be pickled, and that give the same wherever they are done.

    This process works from the first job and the workers from the last, until they meet. So it
    never waits for a worker to start, and a worker that dies loses nothing.
    """
    helpers = min(cores, len(jobs)) - 1
    pool = Workers(helpers) if helpers > 0 else None
    futures: dict[int, Future[T]] = {}
    results: dict[int, T] = {}
    try:
        with suppress(BrokenProcessPool):
            if pool:
                for n in reversed(range(len(jobs))):
                    futures[n] = pool.submit(jobs[n])
        for n, job in enumerate(jobs):
            if n not in results:
                results[n] = job()
                for done in [each for each, future in futures.items() if future.done()]:
                    if (future := futures.pop(done)).exception() is None:
                        results.setdefault(done, future.result())
                if progress:
                    progress(len(results) / len(jobs))
    finally:
        if pool:
            pool.stop()
    return [results[n] for n in range(len(jobs))]
