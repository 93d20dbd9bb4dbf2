"""Slow sums run in a process of their own, so that they never hold up the table."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from fastapi import Request

from rushlight.core.errors import Refusal, TooLarge
from rushlight.core.processes import Workers, give_way

T = TypeVar("T")

MOST_SECONDS = 120
_REMEMBERED = 64
# Work that nobody waits for any more is stopped, once that is worth a new process.
_GRACE_SECONDS = 2
_GLANCE_SECONDS = 0.25
_CLOSING = "The table is closing."


class Lane:
    """Does one job at a time."""

    def __init__(self) -> None:
        self._started: tuple[Workers, Future[object]] | None = None
        self.closing = False
        self._turn = asyncio.Lock()
        self._answers: OrderedDict[Hashable, Any] = OrderedDict()

    def start(self, first: Callable[[], object] = give_way) -> tuple[Workers, Future[object]]:
        """The process, and the `first` job that it was given."""
        if self._started is None:
            self._started = (pool := Workers(1)), pool.submit(first)
        return self._started

    async def run(
        self, request: Request, job: Callable[..., T], *arguments: object, remember: bool = False
    ) -> T:
        """`job` is a module's function.

        To `remember` its answer, its arguments must be hashable.
        """
        key = (job, arguments) if remember else None
        if key not in self._answers:
            async with self._turn:
                if key not in self._answers:
                    answer = await self._work(request, job, arguments)
                    if key is None:
                        return answer
                    self._answers[key] = answer
                    if len(self._answers) > _REMEMBERED:
                        self._answers.popitem(last=False)
        remembered: T = self._answers[key]
        return remembered

    async def _work(
        self, request: Request, job: Callable[..., T], arguments: tuple[object, ...]
    ) -> T:
        if self.closing:
            raise Refusal(_CLOSING)
        if await request.is_disconnected():
            raise Refusal("The page has moved on.")
        try:
            pool, ready = self.start()
            await self._await(request, ready, False)
            return await self._await(request, pool.submit(job, *arguments), True)
        except BrokenProcessPool:
            self.stop()
            raise Refusal("The work was stopped. Try again.") from None

    async def _await(self, request: Request, work: Future[T], may_stop: bool) -> T:
        future, waited = asyncio.wrap_future(work), 0.0
        while not (await asyncio.wait([future], timeout=_GLANCE_SECONDS))[0]:
            waited += _GLANCE_SECONDS
            if self.closing:
                future.cancel()
                raise Refusal(_CLOSING)
            if may_stop and (
                waited > MOST_SECONDS
                or (waited > _GRACE_SECONDS and await request.is_disconnected())
            ):
                future.cancel()
                self.stop()
                raise TooLarge(
                    f"That takes over {MOST_SECONDS} seconds. Try it on the command line."
                )
        return future.result()

    def stop(self) -> None:
        started, self._started = self._started, None
        if started:
            started[0].stop()
