"""What kind of data this is, judged from its numbers alone, before any scaling."""

from __future__ import annotations

import numpy as np
from scipy.spatial.distance import cdist

from agfrr.cluster.neighbors import spread_sample
from agfrr.core.vectors import largest_entry, row_lengths

FEW_COMPONENTS = 12
NEARLY_ALL = 0.999
_MIXED_UNITS = 30
_PROBE_COLUMNS = 150
_PROBE_ROWS = 200
_HOLE = 1.5


def has_mixed_units(X: np.ndarray) -> bool:
    """Whether the widest feature's range is far beyond the lower quartile's."""
    ranges = np.ptp(X, axis=0)
    ranges = ranges[ranges > 0]
    return bool(len(ranges) and ranges.max() > _MIXED_UNITS * np.quantile(ranges, 0.25))


def fills_few_dimensions(X: np.ndarray) -> bool:
    probe = _probe(X)
    probe -= probe.mean(axis=0)
    return count_holding(np.linalg.eigvalsh(probe.T @ probe)[::-1], NEARLY_ALL) <= FEW_COMPONENTS


def crosses_origin(X: np.ndarray) -> bool:
    """Whether the data looks like linear subspaces, which hold −x and x/2 as well as x."""
    probe, chance = _probe(X), 1 / np.sqrt(len(X))
    lengths = row_lengths(probe)
    offset = np.linalg.norm(probe.mean(axis=0)) / (np.sqrt(np.mean(lengths**2)) or 1.0)
    # A mean of exactly zero was put there by centring, and says nothing.
    if not 1e-3 * chance < offset < 0.1 + 2 * chance:
        return False
    is_normalised = lengths.std() < 0.02 * lengths.mean()
    return bool(is_normalised or not _is_hollow(probe[spread_sample(probe, _PROBE_ROWS)]))


def count_holding(variances: np.ndarray, share: float) -> int:
    """How many of the leading components hold `share` of the variance."""
    return int(np.searchsorted(np.cumsum(variances), share * variances.sum())) + 1


def _probe(X: np.ndarray) -> np.ndarray:
    """A copy of a few evenly spread columns, in units that cannot overflow."""
    columns = np.linspace(0, X.shape[1] - 1, min(X.shape[1], _PROBE_COLUMNS)).astype(int)
    probe = X.take(columns, axis=1)
    return probe / largest_entry(probe)


def _is_hollow(points: np.ndarray) -> bool:
    """Whether halfway to the origin is emptier than the data, as between two blobs."""
    variances, axes = np.linalg.eigh(points.T @ points)
    scores = points @ axes[:, variances >= variances[-1] / 2]
    nearest = min(5, len(points) - 1)
    halfway, own = (
        np.partition(cdist(scores * share, scores), nearest)[:, nearest] for share in (0.5, 1)
    )
    return bool(np.mean(halfway > _HOLE * own) > 0.5)
