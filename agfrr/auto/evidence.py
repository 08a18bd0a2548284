"""Whether data has clusters, and how many, from the eigenvalues of its affinity graph.

The graph comes from FRR's closed form (the leading whitened components) and not from a fit: a
strong graph term makes blocks even out of noise.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from agfrr.cluster.affinity import angle_affinity
from agfrr.cluster.eigenvectors import lowest_eigenpairs
from agfrr.cluster.neighbors import spread_sample

_FEWEST_SAMPLES = 6
_MOST_SAMPLES = 1500
_MOST_CLUSTERS = 50
_NEIGHBORS = 8
# Eigenvalues below this share of noise's lowest are "about zero": their ratios say nothing.
_FLOOR = 0.05
# Groups of clusters also leave a gap, so of two similar gaps the later one wins.
_FINER = 0.3
# Eigenvectors that reach less than this share of the samples only cut off splinters.
_SPLINTERS = 0.25
# Structure means eigenvalues below this share of those that noise of the same shape gives.
_NOISE_SHARE = 0.7


@dataclass(frozen=True, eq=False)
class Evidence:
    n_clusters: int
    """The count before the clearest gap; 1 if there is no structure."""
    eigenvalues: np.ndarray
    """The lowest of the normalised Laplacian, ascending, at the rank with the clearest gap."""
    noise_eigenvalues: np.ndarray
    """The same for structureless data of the same size and rank."""

    @property
    def has_structure(self) -> bool:
        return self.n_clusters > 1


def weigh_evidence(Q: np.ndarray, ranks: list[int], affinity: str) -> Evidence:
    """Try each rank on the whitened components `Q`, and keep the clearest gap."""
    Q = _sample(Q)
    if len(Q) < _FEWEST_SAMPLES or not Q.shape[1]:
        return Evidence(1, np.zeros(1), np.zeros(1))
    count = min(_MOST_CLUSTERS, max(len(Q) // 5, 3)) + 1
    trials = [_try_rank(Q[:, : rank - 1], affinity, count) for rank in ranks]
    structured = [trial for trial in trials if _beats(trial.values, trial.noise, len(Q))]
    best = max(structured or trials, key=lambda trial: trial.gaps.max())
    return Evidence(int(best.gaps.argmax()) + 2 if structured else 1, best.values, best.noise)


def clearest_width(Q: np.ndarray, widths: list[int], n_clusters: int) -> int:
    """How many components of subspaces through the origin show `n_clusters` most clearly."""
    Q = _sample(Q)

    def clarity(width: int) -> float:
        values = _eigenpairs(Q[:, :width], "directions", n_clusters + 1)[0]
        return float(values[-1] / (values[1:-1].mean() + 1e-3))

    return max(widths, key=clarity)


def _sample(Q: np.ndarray) -> np.ndarray:
    return Q[spread_sample(Q[:, :10], _MOST_SAMPLES)] * np.sqrt(len(Q))


class _Trial(NamedTuple):
    values: np.ndarray
    noise: np.ndarray
    gaps: np.ndarray
    """How clear the gap is after 2, 3, … clusters."""


def _try_rank(components: np.ndarray, affinity: str, count: int) -> _Trial:
    n, width = components.shape
    values, vectors = _eigenpairs(components, affinity, count)
    noise = _noise(n, width, affinity, count)
    levels = np.log(values[1:] + _FLOOR * noise[1] + 1e-5)
    weights = np.cumsum(vectors**2, axis=1)[:, 1:-1]
    reach = weights.sum(axis=0) ** 2 / (weights**2).sum(axis=0) / n
    worth = np.arange(2, len(values)) ** _FINER * np.minimum(reach / _SPLINTERS, 1)
    return _Trial(values, noise, np.diff(levels) * worth)


def _beats(values: np.ndarray, noise: np.ndarray, n: int) -> bool:
    # A few dozen samples of noise look lumpy by chance, so they must beat it by more.
    share = _NOISE_SHARE * n / (n + 12)
    return bool(np.any(np.cumsum(values[1:]) < share * np.cumsum(noise[1:])))


def _eigenpairs(components: np.ndarray, affinity: str, count: int) -> tuple[np.ndarray, np.ndarray]:
    n = len(components)
    codes = np.column_stack([np.ones(n), components])
    links = angle_affinity(codes, affinity, min(_NEIGHBORS, n // 6))
    return lowest_eigenpairs(links, count, codes, seed=0)


@lru_cache(maxsize=64)
def _noise(n: int, width: int, affinity: str, count: int) -> np.ndarray:
    """The lower of Gaussian and uniform noise's eigenvalues."""
    random = np.random.default_rng(0)
    draws = random.normal(size=(n, width)), random.uniform(size=(n, width))
    whitened = (np.linalg.qr(draw - draw.mean(axis=0))[0] * np.sqrt(n) for draw in draws)
    return np.minimum(*(_eigenpairs(components, affinity, count)[0] for components in whitened))
