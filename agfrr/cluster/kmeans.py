"""scikit-learn's k-means, from starting points that follow the rows in any order."""

from __future__ import annotations

from typing import Any

import numpy as np

from agfrr.cluster.neighbors import spread_sample
from agfrr.core.threads import single_thread

_RESTARTS = 8
_MOST_SAMPLES = 2000
_MOST_CENTRES = 480  # over all restarts: with many clusters, one more start gains little


def fit_kmeans(points: np.ndarray, count: int, seed: int) -> Any:
    """The best of several runs on a sorted sample of the rows, refined on all of them."""
    from sklearn.cluster import KMeans

    sample = points[spread_sample(points, max(_MOST_SAMPLES, min(20 * count, 5000), count))]
    count = min(count, 1 + int(np.diff(sample, axis=0).any(axis=1).sum()))  # the distinct rows
    starts = list(_starting_rows(sample, count, seed))
    options = {"max_iter": 50, "tol": 0}
    with single_thread():
        runs = KMeans(
            count, init=lambda rows, *_, **__: rows[starts.pop(0)], n_init=len(starts), **options
        )
        return KMeans(count, init=runs.fit(sample).cluster_centers_, **options).fit(points)


def kmeans(points: np.ndarray, count: int, seed: int) -> np.ndarray:
    return fit_kmeans(points.astype(np.float32), count, seed).labels_


def _starting_rows(points: np.ndarray, count: int, seed: int) -> np.ndarray:
    """Greedy k-means++ for all restarts at once: (restarts, count).

    Stored links depend on these very draws. scikit-learn's own end in other local optima, which
    moved up to a sixth of the samples of real data.
    """
    random, squares = np.random.default_rng(seed), np.einsum("ij,ij->i", points, points)
    runs = np.arange(np.clip(_MOST_CENTRES // count, 1, _RESTARTS))
    nearest = np.full((len(runs), len(points)), 4 * squares.max(), dtype=points.dtype)
    chosen = []
    for _ in range(count):
        totals = np.cumsum(nearest, axis=1)
        marks = random.random((len(runs), 2 + int(np.log(count))), np.float32) * totals[:, -1:]
        picks = np.array([np.searchsorted(*pair) for pair in zip(totals, marks, strict=True)])
        distances = squares - 2 * (points[picks] @ points.T) + squares[picks][..., None]
        distances = np.minimum(np.maximum(distances, 0), nearest[:, None])
        best = distances.sum(axis=2).argmin(axis=1)
        nearest = distances[runs, best]
        chosen.append(picks[runs, best])
    return np.column_stack(chosen)
