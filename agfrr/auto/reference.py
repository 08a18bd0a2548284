"""Data like the user's in every way but one: it has no clusters.

It keeps each column's own values and the correlations between columns, as a Gaussian copula does.
Skew, ties and a common trend all make a graph look clustered beside plain Gaussian noise.
"""

from __future__ import annotations

import numpy as np
from scipy import linalg
from scipy.optimize import isotonic_regression
from scipy.special import ndtri

from agfrr.core.vectors import largest_entry

_FEW_VALUES = 10
_KNOTS = 20
_MOST_ROWS = 2000
_MOST_SMOOTHED = 100  # Among more columns, the gaps of each alone line up with no others.


def structureless(X: np.ndarray, counts: np.ndarray | None, seed: int) -> np.ndarray:
    """`counts` says how often each row of `X` was repeated."""
    if counts is not None:
        repeats = counts / max(counts.min(), counts.sum() / _MOST_ROWS)
        X = np.repeat(X, np.maximum(repeats.round().astype(int), 1), axis=0)
    n, d = X.shape
    is_narrow = d <= _MOST_SMOOTHED
    centred = _normal_scores(X) if is_narrow else (X / largest_entry(X)).astype(np.float32)
    centred -= centred.mean(axis=0)
    draws = np.random.default_rng(seed).normal(size=(n, min(n - 1, d)))
    # Turning the samples at random keeps the covariance exactly, even with more columns than rows.
    turn = linalg.qr((draws - draws.mean(axis=0)).astype(centred.dtype), mode="economic")[0]
    turned = turn @ (np.linalg.qr(centred, mode="r") if d < n else _without_mean(centred))
    values = np.sort(np.ascontiguousarray(X.T), axis=1)
    if is_narrow:
        values = np.array([_with_one_peak(column) for column in values])
    reference = np.empty_like(values)
    np.put_along_axis(reference, np.argsort(np.ascontiguousarray(turned.T), axis=1), values, axis=1)
    return np.ascontiguousarray(reference.T)


def _normal_scores(X: np.ndarray) -> np.ndarray:
    """Skew weakens correlations, and would do so twice if those of the raw values were kept."""
    ranks = np.empty_like(X)
    for column, (values, ordered) in enumerate(zip(X.T, np.sort(X.T), strict=True)):
        ranks[:, column] = ordered.searchsorted(values) + ordered.searchsorted(values, "right")
    return ndtri(ranks / (2 * len(X)))


def _without_mean(centred: np.ndarray) -> np.ndarray:
    """n − 1 rows with the same products between columns: a Householder reflection."""
    return centred[1:] - centred[0] / (len(centred) ** 0.5 + 1)


def _with_one_peak(values: np.ndarray) -> np.ndarray:
    """Sorted `values` with their valleys filled: a gap in one column is a cluster, too."""
    if np.count_nonzero(np.diff(values)) < _FEW_VALUES:
        return values
    knots = np.linspace(0, len(values) - 1, _KNOTS + 1)
    quantiles = np.interp(knots, np.arange(len(values)), values)
    steps = np.diff(quantiles)
    peak = int(np.convolve(steps, np.ones(3), "valid").argmin()) + 1
    # With one peak, the steps from quantile to quantile shrink up to it and grow after it.
    falling = isotonic_regression(steps[:peak], increasing=False).x
    evened = np.cumsum([quantiles[0], *falling, *isotonic_regression(steps[peak:]).x])
    return np.interp(np.arange(len(values)), knots, evened)
