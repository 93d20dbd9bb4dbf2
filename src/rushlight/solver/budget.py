"""Limits on the solver's work. Each piece is priced before it is started."""

from collections.abc import Callable

from rushlight.core.errors import TooLarge

# Told the fraction of the work that is done.
Progress = Callable[[float], None]


def unwatched(done: float) -> None:
    """Progress that nobody is shown."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    return lambda done: progress(start + done * (end - start))


def part(progress: Progress | None, done: int, parts: int) -> Progress | None:
    """The progress of one of several equal parts of the work."""
    if progress is None:
        return None
    progress(done / parts)
    return part_of(progress, done / parts, (done + 1) / parts)


class Budget:
    """Work is counted in array elements touched; a hundred million take about a second."""

    def __init__(
        self, work: float, cause: str = "This fight is too large to solve exactly."
    ) -> None:
        self.left, self._whole, self._cause = work, work, cause

    @property
    def spent(self) -> float:
        return self._whole - self.left

    def afford(self, work: float) -> None:
        """Refuses now if this much, which is still to come, would not fit."""
        if work > self.left:
            raise TooLarge(self._cause)

    def spend(self, work: float) -> None:
        self.afford(work)
        self.left -= work


# Tables come first and show how large the sweep will be, so they must fail fast.
TABLES = 80e6
SWEEP = 600e6
BYTES = 1.5e9
SIMULATION = 600e6

# Best play is compiled, and priced at its upper bound, so its unit is far cheaper.
BEST = 150e9
ADVICE = 1e9

# The shares of those that a quick answer may take: about a tenth of a second, either way.
QUICK_EXACT, QUICK_SIMULATION = 0.08, 0.02

# Simulated fights: enough for ±0.5 points at worst, and the most for a quick answer.
FIGHTS, QUICK_FIGHTS = 40_000, 10_000
