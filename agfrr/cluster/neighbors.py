"""Nearest neighbours by cosine or distance: exact for small data, in overlapping cells for large.

Blocks of matrix products with NumPy's vectorised partition measured about twice as fast as
Faiss's exact and inverted-file searches, which keep a heap for each query and have no notion of
x and −x being alike.
"""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy import sparse

from agfrr.core.vectors import row_lengths, unit_rows

_LARGEST_EXACT = 4000
_CELL_SIZE = 100
_CELLS_PER_POINT = 8
_THREADS = 2
_TREE_DIMENSIONS = 6
_BLOCK = 2**18  # Cosines at a time: few enough to stay in the processor's cache.


def nearest_cosines(
    points: np.ndarray, count: int, *, signed: bool
) -> tuple[np.ndarray, np.ndarray]:
    """The cosines to each row's `count` nearest other rows, descending, and those rows' numbers.

    If `signed`, negative cosines become 0. If not, x and −x count as the same direction.
    """
    cosines, found = _without_self(*search_cosines(points, points, count + 1, signed=signed))
    return cosines.clip(0, 1), found


def nearest_squares(points: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The squared distances to each row's `count` nearest other rows, ascending, and those rows."""
    return _without_self(*search_squares(points, points, count + 1))


def _without_self(values: np.ndarray, found: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    n = len(found)
    is_self = found == np.arange(n)[:, None]
    # Among duplicates a point need not find itself: then its farthest find is the one dropped.
    keep = np.ones_like(is_self)
    keep[np.arange(n), np.where(is_self.any(axis=1), is_self.argmax(axis=1), -1)] = False
    return values[keep].reshape(n, -1).astype(float), found[keep].reshape(n, -1)


def search_cosines(
    queries: np.ndarray, points: np.ndarray, count: int, *, signed: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Like `nearest_cosines`, from each of `queries` to the rows of `points`."""
    pool = unit_rows(points).astype(np.float32)
    asked = pool if points is queries else unit_rows(queries).astype(np.float32)
    return _search(asked, pool, pool, min(count, len(pool)), signed)


def search_squares(
    queries: np.ndarray, points: np.ndarray, count: int
) -> tuple[np.ndarray, np.ndarray]:
    """Like `nearest_squares`, from each of `queries` to the rows of `points`."""
    count = min(count, len(points))
    if points.shape[1] <= _TREE_DIMENSIONS:
        from scipy.spatial import KDTree

        distances, found = KDTree(points).query(queries, np.arange(1, count + 1))
        return distances**2, found
    centre = points.mean(axis=0)

    def extended(rows: np.ndarray) -> np.ndarray:
        return np.column_stack([rows - centre, np.ones(len(rows))]).astype(np.float32)

    # The nearest p to q has the largest q·p − |p|²/2, which one more coordinate makes a product.
    own = extended(points)
    asked, pool = own if queries is points else extended(queries), own.copy()
    pool[:, -1] = -(row_lengths(own[:, :-1]) ** 2) / 2
    products, found = _search(asked, pool, own, count, signed=True)
    return np.maximum(row_lengths(asked[:, :-1])[:, None] ** 2 - 2 * products, 0), found


def spread_sample(points: np.ndarray, count: int) -> np.ndarray:
    """The numbers of up to `count` rows, picked by their values: the same in any row order."""
    order = np.argsort(points @ np.cos(np.arange(1, points.shape[1] + 1)), kind="stable")
    count = min(count, len(points))
    return order[(2 * np.arange(count) + 1) * len(points) // (2 * count)]


def rows_to_sparse(weights: np.ndarray, columns: np.ndarray) -> sparse.csr_array:
    """The square matrix with `weights[i]` at `columns[i]` in row i."""
    n, count = weights.shape
    starts = np.arange(n + 1, dtype=np.int32) * count
    return sparse.csr_array((weights.ravel(), columns.ravel().astype(np.int32), starts), (n, n))


def _search(
    queries: np.ndarray, pool: np.ndarray, own: np.ndarray, count: int, signed: bool
) -> tuple[np.ndarray, np.ndarray]:
    """The largest products of `queries` with `pool`, whose rows written as queries are `own`."""
    if len(pool) <= _LARGEST_EXACT:
        return _search_all(queries, pool, count, signed)
    return _search_cells(queries, pool, own, count, signed)


def _search_all(
    queries: np.ndarray, pool: np.ndarray, count: int, signed: bool
) -> tuple[np.ndarray, np.ndarray]:
    cosines = np.empty((len(queries), count), np.float32)
    found = np.empty(cosines.shape, np.intp)
    columns, step = np.ascontiguousarray(pool.T), max(_BLOCK // len(pool), 16)
    for start in range(0, len(queries), step):
        rows = slice(start, start + step)
        block = queries[rows] @ columns
        if not signed:
            np.abs(block, out=block)
        cosines[rows], found[rows] = _largest(block, count)
    return cosines, found


def _largest(block: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Each row's `count` largest entries, descending, and their columns.

    The best of a few columns at a time give a bar that little more than those entries pass, which
    is two to three times as fast as `argpartition`.
    """
    n, width = block.shape
    size = int(np.clip(width // (6 * count), 1, 8))
    bests = block[:, : width - width % size].reshape(n, size, -1).max(axis=1)
    bests.partition(-count, axis=1)
    passed = np.flatnonzero(block >= bests[:, -count, None])
    starts = np.searchsorted(passed, np.arange(n + 1) * width)
    places = starts[:-1, None] + np.arange(np.diff(starts).max())
    values = np.where(
        places < starts[1:, None], block.take(passed).take(places, mode="clip"), -np.inf
    )
    kept = passed[starts[:-1, None] + np.argsort(-values, axis=1)[:, :count]]
    return block.take(kept), kept % width


def _search_cells(
    queries: np.ndarray, pool: np.ndarray, own: np.ndarray, count: int, signed: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Each point joins its few nearest cells, and each query searches its nearest cell."""
    centres = pool[spread_sample(pool, len(pool) // _CELL_SIZE)]
    cosines = np.empty((len(queries), count), np.float32)
    found = np.empty(cosines.shape, np.intp)

    def nearest_cells(points: np.ndarray) -> np.ndarray:
        return _search_all(points, centres, _CELLS_PER_POINT, signed)[1]

    def search_cell(asking: np.ndarray, members: np.ndarray) -> None:
        if len(members) < count:
            members = np.arange(len(pool))
        elif len(members) > _LARGEST_EXACT + count:  # a heap of duplicates: any of them will do
            members = members[spread_sample(pool[members], _LARGEST_EXACT + count)]
        cosines[asking], nearest = _search_all(queries[asking], pool[members], count, signed)
        found[asking] = members[nearest]

    with ThreadPoolExecutor(_THREADS) as threads:
        joined = np.vstack(list(threads.map(nearest_cells, np.array_split(own, _THREADS))))
        homes = (joined if queries is own else nearest_cells(queries))[:, :1]
        cells = _rows_by_cell(homes, len(centres)), _rows_by_cell(joined, len(centres))
        list(threads.map(search_cell, *cells))
    return cosines, found


def _rows_by_cell(cells: np.ndarray, count: int) -> list[np.ndarray]:
    """For each cell number below `count`, the rows of `cells` that hold it."""
    rows = (
        np.argsort(cells.ravel().astype(np.min_scalar_type(count)), kind="stable") // cells.shape[1]
    )
    return np.split(rows, np.cumsum(np.bincount(cells.ravel(), minlength=count))[:-1])
