"""Whether data has clusters, and how many, from the eigenvalues of its affinity graph.

The graph comes from FRR's closed form (the leading whitened components) and not from a fit: a
strong graph term makes blocks even out of noise.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from agfrr.clustering.affinity import angle_affinity
from agfrr.clustering.eigenvectors import lowest_eigenpairs
from agfrr.solvers.neighbors import spread_sample

_MOST_SAMPLES = 1500
_MOST_CLUSTERS = 50
_NEIGHBORS = 8
# Eigenvalues below this are all "about zero": the ratio of two of them says nothing.
_FLOOR = 0.02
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


def weigh_evidence(Q: np.ndarray, ranks: Iterable[int], affinity: str) -> Evidence:
    """Try each rank on the whitened components `Q`, and keep the clearest gap."""
    Q = Q[spread_sample(Q[:, :10], _MOST_SAMPLES)] * np.sqrt(len(Q))
    if len(Q) < 6 or not Q.shape[1]:
        return Evidence(1, np.zeros(1), np.zeros(1))
    trials = [
        (_eigenvalues(Q[:, : rank - 1], affinity), _noise_eigenvalues(len(Q), rank, affinity))
        for rank in ranks
    ]
    structured = [(values, noise) for values, noise in trials if _beats(values, noise)]
    values, noise = max(structured or trials, key=lambda trial: _gaps(trial[0]).max())
    return Evidence(int(_gaps(values).argmax()) + 2 if structured else 1, values, noise)


def _gaps(values: np.ndarray) -> np.ndarray:
    """How clear the gap is after 2, 3, … clusters."""
    return (values[2:] + _FLOOR) / (values[1:-1] + _FLOOR)


def _beats(values: np.ndarray, noise: np.ndarray) -> bool:
    # A few dozen samples of noise look lumpy by chance, so they must beat it by more.
    return bool(np.any(np.cumsum(values[1:]) < _NOISE_SHARE * np.cumsum(noise[1:])))


def _eigenvalues(components: np.ndarray, affinity: str) -> np.ndarray:
    n = len(components)
    codes = np.column_stack([np.ones(n), components])
    links = angle_affinity(codes, affinity, min(_NEIGHBORS, n // 6))
    return lowest_eigenpairs(links, min(_MOST_CLUSTERS, max(n // 5, 3)) + 1, codes, seed=0)[0]


@lru_cache(maxsize=64)
def _noise_eigenvalues(n: int, rank: int, affinity: str) -> np.ndarray:
    """The lower of Gaussian and uniform noise's eigenvalues."""
    random = np.random.default_rng(0)
    draws = random.normal(size=(n, rank - 1)), random.uniform(size=(n, rank - 1))
    whitened = (np.linalg.qr(draw - draw.mean(axis=0))[0] * np.sqrt(n) for draw in draws)
    return np.minimum(*(_eigenvalues(components, affinity) for components in whitened))
