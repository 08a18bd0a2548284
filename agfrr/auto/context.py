"""How wide a neighbourhood in space or time "auto" stands for. docs/scenes.md explains it."""

from __future__ import annotations

import numpy as np
from scipy import sparse

from agfrr.core.vectors import unit_rows
from agfrr.prepare.neighbourhoods import surroundings

_WIDTHS = 2 ** np.arange(9)
_GROUPS = 8
_MOST_SMOOTHED, _MOST_GROUPED = 12_000, 1500
# Smoothing alone makes patches about three windows long, even out of noise.
_REAL_PATCH, _SMEARED_PATCH = 4, 3
_WINDOWS_PER_PATCH = 12
_NARROWEST = 1.5
_LEAST_LIKENESS, _BY_CHANCE = 0.04, 4


def choose_context(values: np.ndarray, links: sparse.csr_array) -> float:
    """A twelfth of the length of the data's patches, such as its fields or its activities.

    Narrow windows see them in fragments, so they are measured by one that has just outgrown them.
    """
    if not _are_alike(values, links):
        return 0.0
    part = slice(_MOST_SMOOTHED)
    values, links = values[part].astype(np.float32), links[part, part]
    dimensions = max(links.sum(axis=1).max() / 2, 1)
    widths = _WIDTHS[: np.searchsorted(_WIDTHS, len(values) ** (1 / dimensions) / 8)]
    found, is_growing = 0.0, False
    for width in widths.tolist() if links.nnz else ():
        length = _patch_length(surroundings(values, links, width), links)
        if is_growing or length > _REAL_PATCH * width:
            found, is_growing = length, length > _SMEARED_PATCH * width
    return float(f"{max(found / _WINDOWS_PER_PATCH, _NARROWEST):.2g}")


def _are_alike(values: np.ndarray, links: sparse.csr_array) -> bool:
    """Whether neighbours clearly go together in some column, in its values or in their sizes."""
    centred = values - values.mean(axis=0)
    columns = np.hstack([centred, abs(centred)])
    columns = unit_rows((columns - columns.mean(axis=0)).T).T
    correlations = (columns * (links @ columns)).sum(axis=0) * len(values) / links.nnz
    return bool(correlations.max() > max(_LEAST_LIKENESS, _BY_CHANCE / np.sqrt(links.nnz / 2)))


def _patch_length(features: np.ndarray, links: sparse.csr_array) -> float:
    """The mean number of steps to another group or to the data's edge, after a rough k-means."""
    from sklearn.cluster import KMeans

    drawn = np.random.RandomState(0).permutation(len(features))[:_MOST_GROUPED]
    sample = np.unique(features[drawn].round(4), axis=0)
    model = KMeans(min(_GROUPS, len(sample)), n_init=3, random_state=0).fit(sample)
    groups, (first, second) = model.predict(features), links.nonzero()
    steps = len(features) * links.sum(axis=1).max()
    return float(steps / max(steps - np.count_nonzero(groups[first] == groups[second]), 1))
