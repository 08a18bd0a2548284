"""The features that set a cluster apart from all other samples."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from agfrr.inspection.sample import largest
from agfrr.prepare.scaling import feature_spreads

_MOST_CELLS = 4_000_000


@dataclass(frozen=True, eq=False)
class Marks:
    """Row 0 of `means` and `spreads` is the cluster and row 1 the rest, in the data's own units."""

    features: np.ndarray
    """The most telling first."""
    means: np.ndarray
    spreads: np.ndarray
    units: np.ndarray
    """A standard deviation that weighs both groups alike."""

    def difference(self, place: int) -> str:
        """How the feature at this place in the ranking differs, in a word or two."""
        shift, widening = (-np.diff(values[:, place])[0] for values in (self.means, self.spreads))
        if abs(shift) >= abs(widening):
            return "higher" if shift > 0 else "lower"
        return "more varied" if widening > 0 else "less varied"


def find_marks(X: np.ndarray, is_member: np.ndarray, count: int) -> Marks:
    """Rank features by how far their mean and spread are from those of the rest.

    Spread counts too, as subspaces that cross at the origin differ in nothing else.
    """
    groups = [_some_rows(X, which) for which in (is_member, ~is_member)]
    means = np.array([group.mean(axis=0) for group in groups])
    spreads = np.array([feature_spreads(group) for group in groups])
    shift = means[0] - means[1]
    shift[abs(shift) <= 1e-12 * abs(means[0])] = 0
    units = np.hypot(np.hypot(*spreads) / np.sqrt(2), shift / 2)
    distances = np.hypot(shift, spreads[0] - spreads[1]) / np.where(units > 0, units, 1)
    features = largest(distances, min(count, int(np.count_nonzero(distances))))
    return Marks(features, means[:, features], spreads[:, features], units[features])


def _some_rows(X: np.ndarray, which: np.ndarray) -> np.ndarray:
    rows = np.random.default_rng(0).permutation(np.flatnonzero(which))
    return X[np.sort(rows[: max(_MOST_CELLS // X.shape[1], 100)])]
