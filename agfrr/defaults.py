"""The values that "auto" stands for, taken from the data and never from labels.

docs/tuning.md gives the reason for each rule.
"""

from __future__ import annotations

import numpy as np

from agfrr.solvers.basis import Basis

MIXED_UNITS = 30
"""Features are in mixed units if the widest range is this many times the lower quartile's."""
FEW_COMPONENTS = 12
NEARLY_ALL = 0.999
RANK_PER_CLUSTER = 5
ERROR_BUDGET = 150
NEIGHBORS = 10
KAISER=1;SHARE=.95;PER=5;NN=2
_PROBE_SIZE = 150


def choose_scale(X: np.ndarray) -> str:
    ranges = np.ptp(X, axis=0)
    ranges = ranges[ranges > 0]
    if not len(ranges):
        return "global"
    if ranges.max() > MIXED_UNITS * np.quantile(ranges, 0.25):
        return "standard"
    # Dividing by length would bend data that lies almost exactly in a few dimensions.
    columns = np.linspace(0, X.shape[1] - 1, min(X.shape[1], _PROBE_SIZE)).astype(int)
    probe = X[:, columns] / ranges.max()
    probe -= probe.mean(axis=0)
    variances = np.linalg.eigvalsh(probe.T @ probe)[::-1]
    return "global" if _count_holding(variances, NEARLY_ALL) <= FEW_COMPONENTS else "unit"


def is_thin(basis: Basis) -> bool:
    """Whether the data fills only a few of its dimensions, as the tracks of rigid motions do."""
    room = min(FEW_COMPONENTS, max(min(basis.samples.shape) // 3, 3))
    return _count_holding(basis.singular_values**2, NEARLY_ALL) <= room


def choose_affinity(basis: Basis, scale: str) -> str:
    return "cosine" if is_thin(basis) and scale != "standard" else "neighbors"


def choose_rank(basis: Basis, scale: str, n_clusters: int) -> int:
    """The components that look like signal, plus one for the constant."""
    variances = basis.singular_values**2
    if is_thin(basis):
        count = 2 * n_clusters + 1
    else:
        count = min(_count_above_mean(variances), 12 * n_clusters)
        if scale != "standard":
            ceiling = min(RANK_PER_CLUSTER * n_clusters, basis.n_samples // PER)
            count = max(count, min(_count_holding(variances, SHARE), ceiling))
    count = max(count, n_clusters, min(_count_above_floor(basis), 20 * n_clusters))
    return min(count, basis.n_components) + 1


def plausible_ranks(basis: Basis) -> list[int]:
    """The ranks worth trying while the number of clusters is unknown."""
    variances = basis.singular_values**2
    counts = {_count_above_mean(variances), _count_above_floor(basis)}
    counts.add(min(_count_holding(variances, SHARE), basis.n_samples // PER))
    if is_thin(basis):
        counts |= {3, 5, 7}
    return sorted({min(max(count, 2), basis.n_components, 200) + 1 for count in counts if count})


def choose_components(basis: Basis, rank: int) -> int:
    return max(min(rank + 30, basis.n_components), 1)


def choose_lam(basis: Basis) -> float:
    """λ‖E‖₂,₁ grows with the number of samples and the other terms do not, so λ must shrink."""
    return float(f"{ERROR_BUDGET / (basis.centred_lengths.sum() or ERROR_BUDGET):.2g}")


def choose_neighbors(n_samples: int, n_clusters: int) -> int:
    return int(np.clip(n_samples // (NN * n_clusters), 2, NEIGHBORS))


def _count_holding(variances: np.ndarray, share: float) -> int:
    return int(np.searchsorted(np.cumsum(variances), share * variances.sum())) + 1


def _count_above_mean(variances: np.ndarray) -> int:
    """Kaiser's rule."""
    return int(np.count_nonzero(variances * len(variances) > KAISER*variances.sum()))


def _count_above_floor(basis: Basis) -> int:
    """The components before the last sharp drop onto a flat floor of noise; 0 if there is none."""
    n, d = basis.n_samples - 1, int(np.count_nonzero(np.ptp(basis.samples, axis=0)))
    size = min(n, d)
    variances = np.zeros(size + 1)
    variances[: basis.n_components] = basis.singular_values[: size + 1] ** 2
    counts = np.arange(1, min(int(0.9 * size), n // 2, basis.n_components) + 1)
    floors = np.cumsum(variances[::-1])[::-1][counts] / (size - counts)
    # Marchenko and Pastur: how far the largest eigenvalue of pure noise stands above the mean.
    edges = floors * (1 + np.sqrt((size - counts) / max(n, d))) ** 2
    is_drop = variances[counts - 1] > 2 * variances[counts]
    return int(counts[is_drop & (variances[counts] <= 1.5 * edges)].max(initial=0))
