"""Sparse data, counts and neighbourhoods, as the few dense features that the methods then see."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from agfrr.core.vectors import nonzero, row_lengths
from agfrr.prepare.counts import log_shares, typical_total
from agfrr.prepare.neighbourhoods import surroundings
from agfrr.prepare.scaled import scale_data
from agfrr.prepare.screening import fit_limits


@dataclass(frozen=True, eq=False)
class Derived:
    X: np.ndarray
    """(n, a few dozen) the features."""
    alone: np.ndarray
    """The samples before any neighbours were mixed in."""
    project: Callable[[Any], np.ndarray]
    """From new samples, in the data's units, to rows like those of `alone`."""
    missed: np.ndarray
    """(n,) the length of what the features do not show of each scaled sample."""

    def with_surroundings(self, links: sparse.csr_array, width: float) -> Derived:
        features = surroundings(self.alone, links, width)
        own = row_lengths(self.alone - features[:, : self.alone.shape[1]])
        return replace(self, X=features, missed=np.hypot(self.missed, own))


def reduce_dense(X: np.ndarray, scale: str, count: int) -> Derived:
    """The scaled and centred columns or, if there are more than `count`, principal components."""
    limits = fit_limits(X)
    scaled = scale_data(limits.apply(X), scale)
    basis = scaled.basis.leading(count)
    axes = basis.axes if X.shape[1] > count and basis.n_components else np.eye(X.shape[1])[:count]
    parts = limits.apply, scaled.scaling.apply, basis.mean, axes
    features = (basis.samples - basis.mean) @ axes.T
    return Derived(features, features, partial(_project_dense, *parts), basis.dropped_lengths)


def _project_dense(hold: Any, scale: Any, mean: np.ndarray, axes: np.ndarray, X: Any) -> np.ndarray:
    return (scale(hold(X.toarray() if sparse.issparse(X) else X)) - mean) @ axes.T


def reduce_sparse(X: Any, scale: str, count: int) -> Derived:
    """Principal coordinates, with the lengths and angles of the scaled rows. `X` stays sparse."""
    from sklearn.decomposition import PCA

    X = sparse.csr_array(X)
    scaling = _fit_sparse_scaling(X, scale)
    scaled = scaling(X)
    mean, spreads = scaled.mean(axis=0), _spreads(scaled)
    count = min(count, min(X.shape) - 1)
    if count and spreads.any():
        axes = PCA(count, svd_solver="arpack", tol=1e-6, random_state=0).fit(scaled).components_
    else:
        axes = np.eye(1, X.shape[1])
    # Of the dense scalings only "standard" centres the data. The others keep its origin.
    along, is_centred = axes @ mean, scale in ("standard", "counts")
    across = 0.0 if is_centred else np.sqrt(max(mean @ mean - along @ along, 0))
    project = partial(_project_sparse, scaling, axes, along * is_centred, across)
    features = project(X)
    squares = scaled.power(2).sum(axis=1) - 2 * (scaled @ mean) + mean @ mean
    missed = squares - row_lengths(scaled @ axes.T - along) ** 2
    return Derived(features, features, project, np.sqrt(np.maximum(missed, 0)))


def _project_sparse(
    scaling: Any, axes: np.ndarray, offset: np.ndarray, across: float, X: Any
) -> np.ndarray:
    scores = scaling(sparse.csr_array(X)) @ axes.T - offset
    return np.column_stack([scores, np.full(len(scores), across)])


def _fit_sparse_scaling(X: sparse.csr_array, scale: str) -> Callable[[Any], sparse.csr_array]:
    """As `fit_scaling`, but for the centring, which would fill the matrix in."""
    from sklearn.preprocessing import normalize

    if scale == "unit":
        return normalize
    if scale == "counts":
        return partial(log_shares, total=typical_total(X))
    spreads = _spreads(X)
    divisors = {
        "none": np.ones_like(spreads),
        "global": np.full_like(spreads, np.linalg.norm(spreads)),
        "standard": spreads * np.sqrt(np.count_nonzero(spreads)),
    }[scale]
    return partial(_scale_columns, (divisors > 0) / nonzero(divisors))


def _scale_columns(factors: np.ndarray, X: sparse.csr_array) -> sparse.csr_array:
    return X @ sparse.diags_array(factors)


def _spreads(X: sparse.csr_array) -> np.ndarray:
    squares = X.power(2).mean(axis=0)
    variances = squares - X.mean(axis=0) ** 2
    return np.sqrt(np.where(variances > 1e-12 * squares, variances, 0))
