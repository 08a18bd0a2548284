"""Each cluster as a flat: a centre, and the few directions in which its members spread.

Flats are fitted to the samples at their own lengths, as making those equal would bend them.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from agfrr.auto.defaults import count_holding
from agfrr.core.dataset import Dataset
from agfrr.core.threads import single_thread
from agfrr.core.vectors import row_lengths
from agfrr.inspection.names import feature_names
from agfrr.inspection.sample import feature_units, largest, own_shares
from agfrr.pipeline.result import Result
from agfrr.prepare.basis import Basis, fit_basis

SHARP_DROP = 3.0
"""The variance must fall by this factor from one direction to the next to mark an edge."""
MOST_SPREAD = 0.8
"""Without an edge, the dimension is the number of directions that hold this share."""
_FAINTEST = 1e-3  # A direction with less of the variance is no dimension, whatever follows it.
_FAR = 5.0  # Times the median distance from the middle.
_OFF = 2.0  # Times the median distance from the flat.
_CORE = 0.6  # The share of samples that is trusted to hold no stray.
_HANDFUL = 16
_MOST_MEMBERS, _MOST_WIDE_MEMBERS, _WIDE = 2000, 300, 150


@dataclass(frozen=True, eq=False)
class Flat:
    centre: np.ndarray
    """(d,)"""
    directions: np.ndarray
    """(dimension, d) orthonormal rows, the widest spread first."""
    shares: np.ndarray
    """Each principal direction's share of the variance, those beyond the dimension too."""
    is_sharp: bool
    """Whether the spread drops sharply after the last direction."""

    @property
    def dimension(self) -> int:
        return len(self.directions)

    @property
    def spread_held(self) -> float:
        return float(self.shares[: self.dimension].sum()) if self.dimension else 1.0

    def distances(self, points: np.ndarray) -> np.ndarray:
        offsets = points - self.centre
        return row_lengths(offsets - (offsets @ self.directions.T) @ self.directions)


def estimate_dimension(shares: np.ndarray, n_samples: int, n_features: int) -> tuple[int, bool]:
    """The count of directions before the sharpest drop in variance, and whether there is one."""
    if not len(shares):
        return 0, True
    # The last variances of few samples fall steeply by chance alone.
    counts = np.arange(1, min(len(shares), n_features - 1, (n_samples - 1) * 2 // 3) + 1)
    last, following = shares[counts - 1], np.append(shares, 0)[counts]
    drops = last / np.maximum(following, 1e-12)
    # A drop has to be steeper among a handful of samples, or before the last two directions.
    is_steady = (counts < n_features - 2) & (n_samples >= _HANDFUL)
    is_edge = drops >= np.where(is_steady, SHARP_DROP, SHARP_DROP**2)
    is_edge &= (last >= _FAINTEST) & (np.cumsum(shares)[counts - 1] >= 0.5)
    if is_edge.any():
        return int(counts[(drops * is_edge).argmax()]), True
    return count_holding(shares, MOST_SPREAD), False


@single_thread()
def fit_flat(points: np.ndarray) -> Flat:
    """The flat that most `points` lie near. Each stray left in would add a dimension of its own."""
    reach = row_lengths(points - np.median(points[:101], axis=0))
    if np.median(reach) > 0:
        points = points[reach <= _FAR * np.median(reach)]
    basis = fit_basis(points)
    if len(points) >= _HANDFUL and basis.n_components:
        is_near = _near_the_core(basis, points.shape[1])
        basis = basis if is_near.all() else fit_basis(points[is_near])
    return _flat_of(basis, points.shape[1])


def _near_the_core(basis: Basis, n_features: int) -> np.ndarray:
    """Which samples lie near the flat of those that fit the widest directions best."""
    widest = basis.leading(count_holding(basis.singular_values**2, MOST_SPREAD))
    # A few far strays fit well, by drawing a direction to themselves: their leverage shows it.
    misfit, leverage = widest.dropped_lengths, row_lengths(widest.Q)
    is_core = (misfit <= np.quantile(misfit, _CORE)) & (leverage <= np.quantile(leverage, 0.9))
    core = _flat_of(fit_basis(basis.scores[is_core]), n_features)
    distances = core.distances(basis.scores)
    return distances <= _OFF * np.median(distances) + 1e-6 * basis.centred_lengths.mean()


def _flat_of(basis: Basis, n_features: int) -> Flat:
    variances = basis.singular_values**2
    shares = variances / variances.sum()
    dimension, is_sharp = estimate_dimension(shares, basis.n_samples, n_features)
    return Flat(basis.mean, basis.leading(dimension).axes, shares, is_sharp)


def principal_angles(first: Flat, second: Flat) -> np.ndarray:
    """In degrees, smallest first: one for each dimension of the smaller flat."""
    cosines = np.linalg.svdvals(first.directions @ second.directions.T)
    return np.degrees(np.arccos(cosines.clip(max=1)))


@dataclass(frozen=True, eq=False)
class Subspace:
    """A cluster. Its `flat` is in the scaled features, or else in the derived ones."""

    cluster: int
    size: int
    flat: Flat
    typical: np.ndarray
    """A few well-linked members that lie close to the flat, the closest first."""


def describe_cluster(data: Dataset, result: Result, cluster: int, n_typical: int = 6) -> Subspace:
    everyone = np.flatnonzero(result.labels == cluster)
    most = _MOST_MEMBERS if data.X.shape[1] <= _WIDE else _MOST_WIDE_MEMBERS
    members = np.random.default_rng(0).permutation(everyone)[:most]
    if result.sees_features:
        points = (data.X[members] - result.scaling.offset) / result.scaling.divisor
    else:
        points = result.basis.samples[members]
    flat = fit_flat(points)
    # Relative to its length, or the samples where all subspaces cross would seem to fit best.
    misfit = flat.distances(points) / np.maximum(row_lengths(points), 1e-300)
    shares = own_shares(result, members)
    is_weak = shares < min(np.median(shares), 0.9)
    count = min(n_typical, (len(members) + 1) // 2)
    typical = members[largest(-misfit - is_weak * (1 + misfit.max()), count)]
    return Subspace(cluster, len(everyone), flat, typical)


def own_centre(data: Dataset, result: Result, flat: Flat) -> np.ndarray:
    """(d,) the flat's centre in the units of the original data."""
    return result.scaling.offset + flat.centre * feature_units(data, result)


def basis_table(data: Dataset, result: Result, flat: Flat) -> pd.DataFrame:
    """A row for each feature. Members are near centre + unit × a mix of the directions.

    The unit is 1, and left out, unless the features were standardised.
    """
    columns = {"Feature": feature_names(data), "Centre": own_centre(data, result, flat)}
    if result.scaling.kind == "standard":
        columns["Unit"] = feature_units(data, result)
    directions = {f"Direction {number}": row for number, row in enumerate(flat.directions, 1)}
    return pd.DataFrame(columns | directions)
