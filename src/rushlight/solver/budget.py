"""Limits on the solver's work. Each piece is priced before it is started."""

from rushlight.errors import TooLarge


class Budget:
    """Work is counted in array elements touched; a hundred million take about a second."""

    def __init__(
        self, work: float, cause: str = "This fight is too large to solve exactly."
    ) -> None:
        self.left, self._cause = work, cause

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
