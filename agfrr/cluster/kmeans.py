"""scikit-learn's k-means, made independent of the rows' order."""

from __future__ import annotations

from typing import Any

import numpy as np

from agfrr.cluster.neighbors import spread_sample
from agfrr.core.threads import single_thread

_RESTARTS = 8
_MOST_SAMPLES = 2000
_MOST_CENTRES = 400  # over all restarts: with many clusters, one more start gains little


def fit_kmeans(points: np.ndarray, count: int, seed: int) -> Any:
    """The best of several runs on a sorted sample of the rows, refined on all of them."""
    from sklearn.cluster import KMeans

    sample = points[spread_sample(points, max(_MOST_SAMPLES, 10 * count))]
    distinct = 1 + int(np.diff(sample, axis=0).any(axis=1).sum())
    count, restarts = min(count, distinct), int(np.clip(_MOST_CENTRES // count, 1, _RESTARTS))
    with single_thread():
        best = KMeans(count, n_init=restarts, random_state=seed).fit(sample)
        return KMeans(count, init=best.cluster_centers_).fit(points)


def kmeans(points: np.ndarray, count: int, seed: int) -> np.ndarray:
    return fit_kmeans(points.astype(np.float32), count, seed).labels_
