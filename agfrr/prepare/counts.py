"""Counts, as of genes in cells or words in texts, and the scaling that suits them."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy import sparse

from agfrr.core.errors import DataError
from agfrr.core.vectors import nonzero

_FEWEST_FEATURES = 100
_MOST_TALLIED = 10**6
_DOUBLINGS = 2 ** np.arange(9)


def are_counts(X: Any) -> bool:
    """Many columns of whole numbers, which go past 8 and get rarer with every doubling from 1.

    Grey levels do not fall off so, and ratings and categories have no such tail.
    """
    if X.shape[1] < _FEWEST_FEATURES:
        return False
    values = X.data if sparse.issparse(X) else X.ravel("K")
    if np.any(values[:1000] % 1):
        return False
    some = X[:: X.size // _MOST_TALLIED + 1]
    some = some.data if sparse.issparse(X) else some
    # How often each value comes, on average, in 1, 2–3, 4–7 … 128–255.
    tally = np.histogram(some[some > 0], _DOUBLINGS - 0.5)[0] / _DOUBLINGS[:-1]
    falls_off = tally[0] > 3 * tally[3] > 0 and np.all(np.diff(tally) < 1)
    return bool(falls_off and values.min() >= 0 and np.all(values == np.rint(values)))


def typical_total(X: Any) -> float:
    totals = X.sum(axis=1)
    return float(np.median(totals[totals > 0])) if totals.any() else 1.0


def log_shares(X: Any, total: float | None = None) -> sparse.csr_array:
    """log(1 + x), once each row is scaled to add up to `total`: by default, the typical one."""
    counts = sparse.csr_array(X)
    if counts.data.min(initial=0) < 0:
        raise DataError("The scaling for counts cannot take negative numbers. Choose another one.")
    factors = (total or typical_total(counts)) / nonzero(counts.sum(axis=1))
    return (sparse.diags_array(factors) @ counts).log1p()
