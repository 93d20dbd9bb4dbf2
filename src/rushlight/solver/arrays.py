"""Array plumbing that both games' solvers use."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]

_SLIGHTEST = 1e-100


def possible(chances: Floats) -> Floats:
    """Lifts tiny chances clear of underflow, so that a 0 always means impossible."""
    return np.asarray(np.maximum(chances, (chances > 0) * _SLIGHTEST))


def wavefronts(rows: Ints, columns: Ints, *, falling: bool) -> Iterator[tuple[Ints, Ints]]:
    """The cells of a grid, in batches of equal total health, skipping any with none.

    Health never rises, so no cell leads to another of its own batch.
    """
    row_ids, column_ids = np.flatnonzero(rows), np.flatnonzero(columns)
    health = np.add.outer(rows[row_ids], columns[column_ids]).ravel()
    if not health.size:
        return
    # Narrow keys get NumPy's linear-time radix sort.
    order = np.argsort(health.astype(np.min_scalar_type(health.max())), kind="stable")
    sizes = np.bincount(health)
    batches = np.split(order, np.cumsum(sizes[sizes > 0])[:-1])
    for batch in reversed(batches) if falling else batches:
        row, column = np.divmod(batch, len(column_ids))
        yield row_ids[row], column_ids[column]


class Numbering:
    """Gives each distinct row of whole numbers an id, in order of first sight."""

    def __init__(self, width: int, dtype: type[np.generic] = np.int16) -> None:
        self._width, self._dtype = width, np.dtype(dtype)
        self._ids: dict[bytes, int] = {}

    def __len__(self) -> int:
        return len(self._ids)

    def ids(self, rows: Ints | Bools) -> Ints:
        packed = np.ascontiguousarray(rows, self._dtype)
        keys = packed.view(f"V{self._width * self._dtype.itemsize}").ravel().tolist()
        ids = self._ids
        numbers = [ids.setdefault(key, len(ids)) for key in keys]
        return np.array(numbers, np.int64).reshape(rows.shape[:-1])

    @property
    def rows(self) -> Ints:
        packed = np.frombuffer(b"".join(self._ids), self._dtype)
        return packed.reshape(-1, self._width).astype(np.int64)
