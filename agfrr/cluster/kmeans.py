"""k-means for spectral embeddings.

scikit-learn's takes several times longer to set up than these small problems take to solve, and
its starting points depend on row order.
"""

from __future__ import annotations

import numpy as np
from scipy import sparse

from agfrr.cluster.neighbors import spread_sample

_RESTARTS = 8
_MOST_SAMPLES = 2000
_MOST_ROUNDS = 50


def kmeans(points: np.ndarray, count: int, seed: int) -> np.ndarray:
    """The best of several runs on a sample of the rows, refined on all of them."""
    points = points.astype(np.float32)
    sample = points[spread_sample(points, max(_MOST_SAMPLES, 20 * count))]
    starts = _seed_centres(sample, count, np.random.default_rng(seed))
    best = max((_lloyd(sample, centres) for centres in starts), key=lambda run: run[2])
    return _lloyd(points, best[1])[0]


def _seed_centres(points: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """Greedy k-means++ for all restarts at once: (restarts, count, dimension)."""
    squares = np.einsum("ij,ij->i", points, points)
    runs, trials = np.arange(_RESTARTS), 2 + int(np.log(count))
    nearest = np.full((_RESTARTS, len(points)), 4 * squares.max(), dtype=np.float32)
    chosen = []
    for _ in range(count):
        totals = np.cumsum(nearest, axis=1)
        marks = random.random((_RESTARTS, trials), dtype=np.float32) * totals[:, -1:]
        picks = np.array([np.searchsorted(*pair) for pair in zip(totals, marks, strict=True)])
        distances = squares - 2 * (points[picks] @ points.T) + squares[picks][..., None]
        distances = np.minimum(np.maximum(distances, 0), nearest[:, None])
        best = distances.sum(axis=2).argmin(axis=1)
        nearest = distances[runs, best]
        chosen.append(picks[runs, best])
    return points[np.column_stack(chosen)]


def _lloyd(points: np.ndarray, centres: np.ndarray) -> tuple[np.ndarray, np.ndarray, float]:
    """Labels, centres and a score that is higher for tighter clusters."""
    n, count = len(points), len(centres)
    labels = np.full(n, -1)
    for _ in range(_MOST_ROUNDS):
        closeness = points @ centres.T - np.einsum("ij,ij->i", centres, centres) / 2
        previous, labels = labels, closeness.argmax(axis=1)
        if np.array_equal(labels, previous):
            break
        sizes = np.bincount(labels, minlength=count).astype(np.float32)[:, None]
        sums = membership(labels, count) @ points
        centres = np.where(sizes > 0, sums / np.maximum(sizes, 1), centres)
    return labels, centres, float(closeness[np.arange(n), labels].sum())


def membership(labels: np.ndarray, count: int) -> sparse.csc_array:
    """(count, n) with a one where a sample is in a cluster."""
    n = len(labels)
    return sparse.csc_array((np.ones(n, np.float32), labels, np.arange(n + 1)), (count, n))
