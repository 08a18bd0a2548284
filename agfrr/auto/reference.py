"""Data like the user's in every way but one: it has no clusters.

It keeps each column's own values and the correlations between columns, as a Gaussian copula does.
Skew, ties and a common trend all make a graph look clustered beside plain Gaussian noise.
"""

from __future__ import annotations

import numpy as np
from scipy.optimize import isotonic_regression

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
    centred = X / largest_entry(X)
    centred -= centred.mean(axis=0)
    draws = np.random.default_rng(seed).normal(size=(n, min(n - 1, d)))
    # Turning the samples at random keeps the covariance exactly, even with more columns than rows.
    turn = np.linalg.qr(draws - draws.mean(axis=0))[0]
    turned = turn @ (np.linalg.qr(centred, mode="r") if d < n else _without_mean(centred))
    values = np.sort(X.T, axis=1)
    if d <= _MOST_SMOOTHED:
        values = np.array([_with_one_peak(column) for column in values])
    reference = np.empty_like(values)
    np.put_along_axis(reference, np.argsort(turned.T, axis=1), values, axis=1)
    return np.ascontiguousarray(reference.T)


def _without_mean(centred: np.ndarray) -> np.ndarray:
    """n − 1 rows with the same products between columns: a Householder reflection."""
    return centred[1:] - centred[0] / (np.sqrt(len(centred)) + 1)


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
