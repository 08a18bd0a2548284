"""What "auto" stands for in the settings that follow from the data's size and spectrum.

docs/tuning.md gives the reason for each rule.
"""

from __future__ import annotations

import numpy as np

from agfrr.core.vectors import row_lengths
from agfrr.prepare.basis import Basis

SAMPLES_PER_RANK = 5
MOST_VARIANCE = 0.95
LONER = 0.7
ERROR_BUDGET = 150
NEIGHBORS = 10
_WITHOUT_FLOOR = 60


def choose_rank(basis: Basis, n_clusters: int, whitening: float = 1.0) -> int:
    """The components that look like signal, plus one for the constant."""
    count = max(_count_signal(basis, 4 * n_clusters, 5 * n_clusters, 12 * n_clusters), n_clusters)
    if whitening < 1:  # Weak components then count for little, and only cost time.
        count = min(count, max(2 * n_clusters, _WITHOUT_FLOOR))
    # A corrupted sample with a component to itself would rebuild itself, and so escape E.
    loners = int(np.count_nonzero(row_lengths(basis.Q[:, :count]) ** 2 > LONER))
    if loners < basis.n_samples // 4:
        count = max(count - loners, n_clusters)
    return min(count, basis.most_components) + 1


def survey_rank(basis: Basis) -> int:
    """The rank while the number of clusters is unknown."""
    return min(_count_signal(basis, 10, 10, _WITHOUT_FLOOR), basis.n_components) + 1


def _count_signal(basis: Basis, fewest: int, usual: int, most: int) -> int:
    """Noisy data needs only its strong components, and subspaces at small angles weak ones too."""
    variances = basis.spectrum
    floor = min(count_above_floor(basis), 2 * most)
    strong = min(_count_above_mean(variances), most)
    enough = usual if floor else max(usual, _WITHOUT_FLOOR)
    holding = np.clip(count_holding(variances, MOST_VARIANCE), fewest, enough)
    return int(max(min(holding, basis.n_samples // SAMPLES_PER_RANK), strong, floor, 1))


def is_thin(basis: Basis) -> bool:
    """Whether the data fills only a few of its many dimensions, as tracks of rigid motions do."""
    return count_holding(basis.spectrum, 0.999) <= min(12, min(basis.samples.shape) // 3)


def count_holding(variances: np.ndarray, share: float) -> int:
    """How many of the leading components hold `share` of the variance."""
    return int(np.searchsorted(np.cumsum(variances), share * variances.sum())) + 1


def choose_components(basis: Basis, rank: int) -> int:
    return max(min(rank + 30, basis.most_components), 1)


def choose_lam(basis: Basis) -> float:
    """λ‖E‖₂,₁ grows with the number of samples and the other terms do not, so λ must shrink."""
    return float(f"{ERROR_BUDGET / (basis.centred_lengths.sum() or ERROR_BUDGET):.2g}")


def choose_neighbors(n_samples: int, n_clusters: int) -> int:
    return int(np.clip(n_samples // (2 * n_clusters), 2, NEIGHBORS))


def _count_above_mean(variances: np.ndarray) -> int:
    """Kaiser's rule."""
    return int(np.count_nonzero(variances * len(variances) > variances.sum()))


def _noise_edge(basis: Basis, dimensions: np.ndarray | int) -> np.ndarray:
    """Marchenko and Pastur: how far the largest eigenvalue of pure noise stands above the mean."""
    return (1 + np.sqrt(dimensions / max(basis.n_samples - 1, basis.n_varying))) ** 2


def count_above_noise(basis: Basis) -> int:
    """The components that are stronger than any would be if all the variance were white noise."""
    variances = basis.spectrum
    edge = variances.mean() * _noise_edge(basis, len(variances))
    return int(np.count_nonzero(variances > edge))


def count_above_floor(basis: Basis) -> int:
    """The components before the last sharp drop onto a flat floor of noise; 0 if there is none."""
    n, d = basis.n_samples - 1, basis.n_varying
    size = min(n, d)
    variances = np.zeros(size + 1)
    variances[: len(basis.spectrum)] = basis.spectrum[: size + 1]
    counts = np.arange(1, min(int(0.9 * size), n // 2, _compared(basis)) + 1)
    floors = np.cumsum(variances[::-1])[::-1][counts] / (size - counts)
    edges = floors * _noise_edge(basis, size - counts)
    is_drop = variances[counts - 1] > 2 * variances[counts]
    return int(counts[is_drop & (variances[counts] <= 1.5 * edges)].max(initial=0))


def _compared(basis: Basis) -> int:
    """The end of a basis that was cut short is no drop."""
    return basis.n_components - (len(basis.spectrum) > basis.n_components)
