"""Nearest neighbours by cosine: exact for small data, by an inverted-file index for large."""

from __future__ import annotations

import faiss
import numpy as np
from scipy import sparse

from agfrr.data.scaling import unit_rows

_LARGEST_EXACT = 4000
_CELL_SIZE = 100
_CELLS_SEARCHED = 6


def nearest_cosines(points: np.ndarray, count: int, *, signed: bool) -> sparse.csr_array:
    """(n, n) with row i holding the cosines to the `count` rows of `points` nearest to row i.

    If `signed`, negative cosines become 0. If not, x and −x count as the same direction.
    """
    n = len(points)
    count = min(count, n - 1)
    directions = np.ascontiguousarray(unit_rows(points), dtype=np.float32)
    pool = directions if signed else np.vstack([directions, -directions])
    cosines, found = _search(directions, pool, count + 1)
    cosines[found < 0] = 0
    found %= n
    # Among duplicates a point need not find itself: then its farthest find is the one dropped.
    keep = np.argsort(found == np.arange(n)[:, None], axis=1, kind="stable")[:, :count]
    weights = np.take_along_axis(cosines, keep, axis=1).clip(0, 1).astype(np.float64)
    columns = np.take_along_axis(found, keep, axis=1)
    weights[columns == np.arange(n)[:, None]] = 0
    return rows_to_sparse(weights, columns)


def rows_to_sparse(weights: np.ndarray, columns: np.ndarray) -> sparse.csr_array:
    """The square matrix with `weights[i]` at `columns[i]` in row i."""
    n, count = weights.shape
    starts = np.arange(n + 1, dtype=np.int32) * count
    return sparse.csr_array((weights.ravel(), columns.ravel().astype(np.int32), starts), (n, n))


def _search(queries: np.ndarray, pool: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    faiss.omp_set_num_threads(1)
    if len(queries) <= _LARGEST_EXACT:
        return faiss.knn(queries, pool, count, metric=faiss.METRIC_INNER_PRODUCT)
    dimension = pool.shape[1]
    cells = faiss.IndexFlatIP(dimension)
    # Centres spread along a fixed direction are picked by their values, not their row numbers.
    order = np.argsort(pool @ np.cos(np.arange(dimension, dtype=np.float32)))
    cells.add(pool[order[::_CELL_SIZE]])
    index = faiss.IndexIVFFlat(cells, dimension, cells.ntotal, faiss.METRIC_INNER_PRODUCT)
    index.add(pool)
    index.nprobe = _CELLS_SEARCHED
    return index.search(queries, count)
