"""Data under one scaling, with its principal components."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import numpy as np

from agfrr.core.vectors import row_lengths
from agfrr.prepare.basis import Basis, fit_basis
from agfrr.prepare.categories import shared_spreads
from agfrr.prepare.scaling import Scaling, fit_scaling

# Bases come in few lengths, so that the same settings always meet the same rounding.
_SKETCHED, _USUAL, _MANY = 64, 160, 600
_FENCE, _FENCE_SHARE = 1.5, 0.95


@dataclass(frozen=True, eq=False)
class Scaled:
    scaling: Scaling
    basis: Basis
    """Of large data, only the leading components."""
    lengths: np.ndarray | float
    """(n,) what scaling to equal length divided each sample by; else 1."""
    _longer: dict[int | None, Basis] = field(default_factory=dict, repr=False)

    def basis_with(self, count: int | None) -> Basis:
        """One with at least `count` components if the data has them, or with all for None."""
        basis = self.basis
        if min(count or np.inf, basis.most_components) <= basis.n_components:
            return basis
        size = _MANY if count and count <= _MANY else None
        if size not in self._longer:
            self._longer[size] = fit_basis(basis.samples, size)
        return self._longer[size]

    @property
    def relative_lengths(self) -> np.ndarray | float:
        return self.lengths / (np.mean(self.lengths) or 1.0)

    def remoteness(self, X: np.ndarray) -> np.ndarray:
        """How far each row of `X` lies beyond nearly all the others, in the scaled data's units."""
        distances = row_lengths((X - np.median(X, axis=0)) / self.scaling.divisor)
        beyond = distances - _FENCE * np.quantile(distances, _FENCE_SHARE)
        return np.maximum(beyond, 0) / (np.mean(self.lengths) or 1.0)


def scale_data(X: np.ndarray, scale: str, *, join_categories: bool = True) -> Scaled:
    scaling = _fit_scaling(X, scale, join_categories)
    samples, lengths = scaling.apply_and_measure(X)
    return Scaled(scaling, fit_basis(samples, _USUAL), lengths)


def sketch_data(X: np.ndarray, scale: str) -> Basis:
    """As much of `scale_data`'s basis as a view needs."""
    return fit_basis(_fit_scaling(X, scale, join_categories=True).apply(X), _SKETCHED)


def _fit_scaling(X: np.ndarray, scale: str, join_categories: bool) -> Scaling:
    scaling = fit_scaling(X, scale)
    if join_categories and scale == "standard":
        spreads = np.nan_to_num(scaling.divisor, posinf=0)
        scaling = replace(
            scaling, divisor=np.where(spreads > 0, shared_spreads(X, np.array(spreads)), np.inf)
        )
    return scaling
