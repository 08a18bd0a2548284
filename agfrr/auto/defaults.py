"""The values that "auto" stands for, taken from the data and never from labels.

docs/tuning.md gives the reason for each rule.
"""

from __future__ import annotations

import numpy as np

from agfrr.auto.evidence import clearest_width
from agfrr.auto.traits import (
    FEW_COMPONENTS,
    NEARLY_ALL,
    count_holding,
    fills_few_dimensions,
    has_mixed_units,
)
from agfrr.core.vectors import row_lengths
from agfrr.prepare.basis import Basis

RANK_PER_CLUSTER = 5
SAMPLES_PER_RANK = 5
MOST_VARIANCE = 0.95
EVEN_SPECTRUM = 0.8
LONER = 0.7
ERROR_BUDGET = 150
NEIGHBORS = 10


def choose_scale(X: np.ndarray, through_origin: bool) -> str:
    if has_mixed_units(X):
        return "standard"
    # Dividing by length would bend flat pieces that miss the origin, such as moving points.
    return "global" if not through_origin and fills_few_dimensions(X) else "unit"


def is_thin(basis: Basis) -> bool:
    """Whether the data fills only a few of its dimensions, as the tracks of rigid motions do."""
    room = min(FEW_COMPONENTS, max(min(basis.samples.shape) // 3, 3))
    return count_holding(basis.singular_values**2, NEARLY_ALL) <= room


def choose_affinity(basis: Basis, scale: str, through_origin: bool) -> str:
    if through_origin:
        return "directions"
    is_flat = is_thin(basis) and basis.samples.shape[1] > FEW_COMPONENTS and scale != "standard"
    return "sharp" if is_flat else "neighbors"


def choose_rank(basis: Basis, scale: str, through_origin: bool, n_clusters: int) -> int:
    """The components that look like signal, plus one for the constant."""
    count = max(_count_signal(basis, scale, through_origin, n_clusters), n_clusters)
    # A corrupted sample with a component to itself would rebuild itself, and so escape E.
    loners = int(np.count_nonzero(row_lengths(basis.Q[:, :count]) ** 2 > LONER))
    if loners < basis.n_samples // 4:
        count = max(count - loners, n_clusters)
    return min(count, basis.n_components) + 1


def _count_signal(basis: Basis, scale: str, through_origin: bool, n_clusters: int) -> int:
    variances, floor = basis.singular_values**2, count_above_floor(basis)
    floor = min(floor, 20 * n_clusters)
    if is_thin(basis):
        has_room = basis.samples.shape[1] > FEW_COMPONENTS
        return floor if floor and has_room else max(4 * n_clusters, floor)
    strong = _count_above_mean(variances)
    count = max(min(strong, 12 * n_clusters), floor)
    # Many weak components can pass for a floor, so it only ever raises the count.
    if scale == "standard":  # which has lifted the weak features' noise
        return count
    holding = min(count_holding(variances, MOST_VARIANCE), basis.n_samples // SAMPLES_PER_RANK)
    widest = max(count, min(holding, 20 * n_clusters))
    is_even = variances[:strong].sum() < EVEN_SPECTRUM * variances.sum()
    if through_origin and is_even and widest > 6 * n_clusters > 6:
        # Heavy noise and subspaces that crowd the space have the same spectrum, but not graph.
        fewer = [m * n_clusters for m in (3, 5, 8) if floor <= m * n_clusters < widest / 1.2]
        return clearest_width(basis.Q, [*fewer, widest], n_clusters)
    return max(count, min(holding, RANK_PER_CLUSTER * n_clusters))


def plausible_ranks(basis: Basis) -> list[int]:
    """The ranks worth trying while the number of clusters is unknown."""
    variances = basis.singular_values**2
    counts = {_count_above_mean(variances), count_above_floor(basis)}
    counts.add(min(count_holding(variances, MOST_VARIANCE), basis.n_samples // SAMPLES_PER_RANK))
    if is_thin(basis):
        counts |= {3, 5, 7}
    return sorted({min(max(count, 2), basis.n_components, 200) + 1 for count in counts if count})


def choose_components(basis: Basis, rank: int) -> int:
    return max(min(rank + 30, basis.n_components), 1)


def choose_lam(basis: Basis) -> float:
    """λ‖E‖₂,₁ grows with the number of samples and the other terms do not, so λ must shrink."""
    return float(f"{ERROR_BUDGET / (basis.centred_lengths.sum() or ERROR_BUDGET):.2g}")


def choose_neighbors(n_samples: int, n_clusters: int) -> int:
    return int(np.clip(n_samples // (2 * n_clusters), 2, NEIGHBORS))


def _count_above_mean(variances: np.ndarray) -> int:
    """Kaiser's rule."""
    return int(np.count_nonzero(variances * len(variances) > variances.sum()))


def count_above_floor(basis: Basis) -> int:
    """The components before the last sharp drop onto a flat floor of noise; 0 if there is none."""
    n, d = basis.n_samples - 1, basis.n_varying
    size = min(n, d)
    variances = np.zeros(size + 1)
    variances[: basis.n_components] = basis.singular_values[: size + 1] ** 2
    counts = np.arange(1, min(int(0.9 * size), n // 2, basis.n_components) + 1)
    floors = np.cumsum(variances[::-1])[::-1][counts] / (size - counts)
    # Marchenko and Pastur: how far the largest eigenvalue of pure noise stands above the mean.
    edges = floors * (1 + np.sqrt((size - counts) / max(n, d))) ** 2
    is_drop = variances[counts - 1] > 2 * variances[counts]
    return int(counts[is_drop & (variances[counts] <= 1.5 * edges)].max(initial=0))
