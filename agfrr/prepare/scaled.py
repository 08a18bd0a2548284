"""Data under one scaling, with its principal components."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from agfrr.core.vectors import row_lengths
from agfrr.prepare.basis import Basis, fit_basis, is_huge, sketch_basis
from agfrr.prepare.categories import shared_spreads
from agfrr.prepare.scaling import Scaling, fit_scaling

_SKETCHED = 64
_FENCE, _FENCE_SHARE = 1.5, 0.95


@dataclass(frozen=True, eq=False)
class Scaled:
    scaling: Scaling
    basis: Basis
    lengths: np.ndarray | float
    """(n,) what scaling to equal length divided each sample by; else 1."""

    @cached_property
    def whole_basis(self) -> Basis:
        """Every component, which for huge data is worked out only on request."""
        samples = self.basis.samples
        return fit_basis(samples, whole=True) if is_huge(samples) else self.basis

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
    return Scaled(scaling, fit_basis(samples), lengths)


def sketch_data(X: np.ndarray, scale: str) -> Basis:
    """As much of `scale_data`'s basis as a view needs."""
    return sketch_basis(_fit_scaling(X, scale, join_categories=True).apply(X), _SKETCHED)


def _fit_scaling(X: np.ndarray, scale: str, join_categories: bool) -> Scaling:
    scaling = fit_scaling(X, scale)
    if join_categories and scale == "standard":
        spreads = np.nan_to_num(scaling.divisor, posinf=0)
        scaling = replace(
            scaling, divisor=np.where(spreads > 0, shared_spreads(X, np.array(spreads)), np.inf)
        )
    return scaling
