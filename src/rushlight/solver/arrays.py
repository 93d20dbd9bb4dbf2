"""Array plumbing that both games' solvers use."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count, pairwise

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]

SLIGHTEST = 1e-100
_FEW = 200


def possible(chances: Floats) -> Floats:
    """Lifts tiny chances clear of underflow, so that a 0 always means impossible."""
    least: Floats = np.multiply(chances > 0, SLIGHTEST)
    return np.maximum(chances, least, out=least)


def by_health(rows: Ints, columns: Ints, *, falling: bool) -> tuple[Ints, Ints, Ints]:
    """The cells of a grid in order of total health, and where each run of equal health ends.

    Cells with no health on a side are skipped. Health never rises, so no cell leads to another
    of its own run.
    """
    row_ids, column_ids = np.flatnonzero(rows), np.flatnonzero(columns)
    row_ids = row_ids[np.argsort(rows[row_ids], kind="stable")]
    health = np.add.outer(rows[row_ids], columns[column_ids]).ravel()
    health = health.max(initial=0) - health if falling else health
    # Narrow keys get NumPy's linear-time radix sort.
    order = np.argsort(health.astype(np.min_scalar_type(health.max(initial=0))), kind="stable")
    row, column = np.divmod(order, max(len(column_ids), 1))
    sizes = np.bincount(health)
    return row_ids[row], column_ids[column], np.cumsum(sizes[sizes > 0])


def wavefronts(rows: Ints, columns: Ints, *, falling: bool) -> Iterator[tuple[Ints, Ints]]:
    row, column, ends = by_health(rows, columns, falling=falling)
    for start, end in pairwise([0, *ends.tolist()]):
        yield row[start:end], column[start:end]


def clipped(numbers: Ints, most: int) -> Ints:
    """As `clip(0, most)`, whose checks cost more than a small array's work."""
    return np.asarray(np.minimum(np.maximum(numbers, 0), most))


def first(standing: Bools, most: int) -> Bools:
    """Only the first so many that are true, along the last axis."""
    return standing & (standing.cumsum(axis=-1) <= most)


def distinct(rows: Ints) -> tuple[Ints, Ints]:
    """The place of one of each distinct row, and which of those each row is."""
    _, firsts, alike = np.unique(_packed(rows, np.int32), return_index=True, return_inverse=True)
    return firsts, alike


def _packed(rows: Ints | Bools, dtype: type[np.generic]) -> NDArray[np.void]:
    """Each row as one value."""
    narrow = np.ascontiguousarray(rows, dtype)
    return narrow.view(f"V{narrow.itemsize * narrow.shape[-1]}").ravel()


def one_of_each(ids: Ints) -> dict[int, int]:
    """A place where each id is."""
    return dict(zip(ids.tolist(), range(len(ids)), strict=True))


class Numbering:
    """Gives each distinct row of whole numbers an id, in order of first sight."""

    def __init__(self, width: int, dtype: type[np.generic] = np.int16) -> None:
        self._width, self._dtype = width, dtype
        self._ids: dict[bytes, int] = defaultdict(count().__next__)

    def __len__(self) -> int:
        return len(self._ids)

    def ids(self, rows: Ints | Bools) -> Ints:
        if not self._width:
            return np.zeros(rows.shape[:-1], np.int64) + self._ids[b""]
        keys = _packed(rows, self._dtype)
        if len(keys) < _FEW:
            return self._looked_up(keys).reshape(rows.shape[:-1])
        # Blows in a row often lead to the same state, which is looked up once.
        differs = np.ones(len(keys), bool)
        differs[1:] = keys[1:] != keys[:-1]
        places: Ints = differs.cumsum() - 1
        return self._looked_up(keys[differs])[places].reshape(rows.shape[:-1])

    def _looked_up(self, keys: NDArray[np.void]) -> Ints:
        return np.fromiter(map(self._ids.__getitem__, keys.tolist()), np.int64, len(keys))

    @property
    def rows(self) -> Ints:
        packed = np.frombuffer(b"".join(self._ids), self._dtype)
        return packed.reshape(len(self), self._width).astype(np.int64)
