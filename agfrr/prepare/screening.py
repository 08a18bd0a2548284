"""Keep a few rows or one column from deciding every cluster. The data itself is never changed."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from agfrr.prepare.categories import indicator_blocks
from agfrr.prepare.scaling import feature_spreads

_MOST_WILD = 5  # More rows than this at one end of a column are a cluster.
_ROWS_PER_WILD = 30
_MOST_COLUMNS = 300  # Among more, no one column can split the data.
_UNRELATED = 0.15  # A correlation too weak to matter, however many rows show it.


@dataclass(frozen=True, eq=False)
class Limits:
    """The range within which each feature is held. Equal ends mute it."""

    low: np.ndarray
    high: np.ndarray

    def apply(self, X: np.ndarray) -> np.ndarray:
        return np.clip(X, self.low, self.high)


def distinct_rows(X: np.ndarray) -> tuple[np.ndarray, np.ndarray | None]:
    """The rows without their repeats, and for each row of `X` which it is; None if none repeats."""
    if len(np.unique(X[:, X.shape[1] // 2])) == len(X):
        return X, None
    cells = np.add(X, 0.0, order="C")  # which makes −0 a 0
    factors = np.random.default_rng(0).integers(2**63, size=2 * X.shape[1], dtype=np.uint64)
    if len(np.unique(np.einsum("ij,j->i", cells.view(np.uint32), factors))) == len(X):
        return X, None  # Sorting whole rows takes ten times as long as this hash.
    keys = cells.view(np.dtype((np.void, cells.itemsize * X.shape[1]))).ravel()
    _, first, numbers = np.unique(keys, return_index=True, return_inverse=True)
    if len(first) == len(X):
        return X, None
    return X[np.sort(first)], np.argsort(np.argsort(first))[numbers]


def fit_limits(X: np.ndarray) -> Limits:
    """Pull wild values in, and mute the yes-or-no columns that go with nothing else."""
    wild = min(len(X) // _ROWS_PER_WILD, _MOST_WILD)
    low, high = _from_end(X, wild, 1), _from_end(X, wild, -1)
    spans = high - low
    margins = np.where(spans > 0, spans, np.median(spans[spans > 0]) if spans.any() else np.inf)
    limits = Limits(low - margins, high + margins)
    if X.shape[1] <= _MOST_COLUMNS:
        ends = X.min(axis=0), X.max(axis=0)
        is_two_valued = np.logical_xor(*(end == X for end in ends)).all(axis=0)
        if is_two_valued.any():
            muted = _lone_columns(limits.apply(X), is_two_valued)
            limits.low[muted] = limits.high[muted] = low[muted]
    return limits


def _from_end(X: np.ndarray, place: int, sign: int) -> np.ndarray:
    """Each column's value at `place` from its low end or, for a `sign` of −1, from its high end."""
    size = int(np.sqrt(len(X) / (place + 1)))
    whole = len(X) - len(X) % size
    blocks = X[:whole].reshape(-1, size, X.shape[1])
    # Only the blocks of rows with the most extreme values can hold it, which saves a sort.
    extremes = blocks.min(axis=1) if sign > 0 else -blocks.max(axis=1)
    best = np.argpartition(extremes, place, axis=0)[: place + 1, None]
    rows = np.vstack([*np.take_along_axis(blocks, best, axis=0), X[whole:]])
    return sign * np.partition(sign * rows, place, axis=0)[place]


def _lone_columns(X: np.ndarray, is_two_valued: np.ndarray) -> np.ndarray:
    """Such a column has a perfect gap, so it would split any data in two on its own."""
    spreads = feature_spreads(X)
    standard = (X - X.mean(axis=0)) / np.where(spreads > 0, spreads, np.inf)
    feature = np.arange(X.shape[1])
    for block in indicator_blocks(X):
        feature[block] = block.start
    correlations = np.abs(standard.T @ standard) / len(X) * (feature[:, None] != feature)
    chance = np.sqrt(2 * np.log(100 * X.shape[1]) / len(X))
    is_kept = ~is_two_valued | (correlations.max(axis=1) > max(chance, _UNRELATED))
    is_lone = ~np.isin(feature, feature[is_kept])
    # Where they are half of what varies, they are what the data is about.
    are_few = 2 * len(set(feature[is_lone])) < len(set(feature[spreads > 0]))
    return is_lone & are_few
