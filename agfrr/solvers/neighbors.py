"""Nearest neighbours by cosine: exact for small data, by an inverted-file index for large."""

from __future__ import annotations

import faiss
import numpy as np
from scipy import sparse

from agfrr.data.scaling import unit_rows

_LARGEST_EXACT = 4000
_CELL_SIZE = 100
_CELLS_SEARCHED = 6


def nearest_cosines(
    points: np.ndarray, count: int, *, signed: bool
) -> tuple[np.ndarray, np.ndarray]:
    """The cosines to each row's `count` nearest other rows, descending, and those rows' numbers.

    If `signed`, negative cosines become 0. If not, x and −x count as the same direction.
    """
    n = len(points)
    cosines, found = search_cosines(points, points, count + 1, signed=signed)
    is_self = found == np.arange(n)[:, None]
    cosines[is_self] = 0
    # Among duplicates a point need not find itself: then its farthest find is the one dropped.
    keep = np.ones_like(is_self)
    keep[np.arange(n), np.where(is_self.any(axis=1), is_self.argmax(axis=1), -1)] = False
    return cosines[keep].reshape(n, -1).clip(0, 1).astype(float), found[keep].reshape(n, -1)


def search_cosines(
    queries: np.ndarray, points: np.ndarray, count: int, *, signed: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Like `nearest_cosines`, from each of `queries` to the rows of `points`."""
    asked = _directions(queries)
    pool = asked if points is queries else _directions(points)
    pool = pool if signed else np.vstack([pool, -pool])
    cosines, found = _search(asked, pool, min(count, len(points)))
    cosines[found < 0] = 0
    return cosines, found % len(points)


def spread_sample(points: np.ndarray, count: int) -> np.ndarray:
    """The numbers of up to `count` rows, picked by their values and so the same in any row order."""
    order = np.argsort(points @ np.cos(np.arange(1, points.shape[1] + 1)), kind="stable")
    count = min(count, len(points))
    return order[(2 * np.arange(count) + 1) * len(points) // (2 * count)]


def rows_to_sparse(weights: np.ndarray, columns: np.ndarray) -> sparse.csr_array:
    """The square matrix with `weights[i]` at `columns[i]` in row i."""
    n, count = weights.shape
    starts = np.arange(n + 1, dtype=np.int32) * count
    return sparse.csr_array((weights.ravel(), columns.ravel().astype(np.int32), starts), (n, n))


def _directions(points: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(unit_rows(points), dtype=np.float32)


def _search(queries: np.ndarray, pool: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    faiss.omp_set_num_threads(1)
    if min(len(queries), len(pool)) <= _LARGEST_EXACT:
        return faiss.knn(queries, pool, count, metric=faiss.METRIC_INNER_PRODUCT)
    dimension = pool.shape[1]
    cells = faiss.IndexFlatIP(dimension)
    cells.add(pool[spread_sample(pool, len(pool) // _CELL_SIZE)])
    index = faiss.IndexIVFFlat(cells, dimension, cells.ntotal, faiss.METRIC_INNER_PRODUCT)
    index.add(pool)
    index.nprobe = _CELLS_SEARCHED
    return index.search(queries, count)
