"""Solves many fights, on several cores where that helps."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from rushlight.core.games import GAMES
from rushlight.core.sharing import shared
from rushlight.core.sides import Fight
from rushlight.solver.budget import Progress, part

T = TypeVar("T", covariant=True)


class Job(Protocol[T]):
    def __call__(self, *, progress: Progress | None = None) -> T: ...


def each_of(
    jobs: Sequence[Job[T]], fights: Sequence[Fight], cores: int, progress: Progress | None
) -> list[T]:
    """The results of jobs on these fights. With one core, no other process is started."""
    if cores > 1 and not all(GAMES[each.game].solver.fills_the_cores(each) for each in fights):
        return shared(jobs, cores, progress)
    return [job(progress=part(progress, n, len(jobs))) for n, job in enumerate(jobs)]
