"""How wide a neighbourhood in space or time "auto" stands for. docs/scenes.md explains it."""

from __future__ import annotations

import numpy as np
from scipy import sparse

from agfrr.core.vectors import nonzero
from agfrr.prepare.neighbourhoods import surroundings

_WIDTHS = 2 ** np.arange(9)
_GROUPS = 8
_MOST_SAMPLED = 2000
# Smoothing alone makes patches about three windows long, even out of noise.
_REAL_PATCH, _SMEARED_PATCH = 4, 3
_WINDOWS_PER_PATCH = 12
_NARROWEST = 1.5


def choose_context(values: np.ndarray, links: sparse.csr_array) -> float:
    """A twelfth of the length of the data's patches, such as its fields or its activities.

    Narrow windows see them in fragments, so the window is doubled until it has outgrown them.
    """
    if not are_alike(values, links):
        return 0.0
    values, has_patches = values.astype(np.float32), False
    for width in _WIDTHS.tolist():
        length = _patch_length(surroundings(values, links, width), links)
        has_patches |= length > _REAL_PATCH * width
        if length < (_SMEARED_PATCH if has_patches else 1) * width:
            break
    return float(f"{max(has_patches * length / _WINDOWS_PER_PATCH, _NARROWEST):.2g}")


def are_alike(values: np.ndarray, links: sparse.csr_array) -> bool:
    """Whether neighbours go together more than by chance, in their values or in their sizes."""
    centred = values - values.mean(axis=0)
    sizes = np.abs(centred) - np.abs(centred).mean(axis=0)
    likeness = max(
        np.vdot(part, links @ part) / nonzero(np.vdot(part, part)) for part in (centred, sizes)
    )
    return bool(likeness * len(values) / links.nnz > 3 / np.sqrt(links.nnz))


def _patch_length(features: np.ndarray, links: sparse.csr_array) -> float:
    """The mean number of steps to another group or to the data's edge, after a rough k-means."""
    from sklearn.cluster import KMeans

    drawn = np.random.RandomState(0).permutation(len(features))[:_MOST_SAMPLED]
    sample = np.unique(features[drawn].round(4), axis=0)
    groups = (
        KMeans(min(_GROUPS, len(sample)), n_init=3, random_state=0).fit(sample).predict(features)
    )
    first, second = links.nonzero()
    steps = len(features) * links.sum(axis=1).max()
    return float(steps / max(steps - np.count_nonzero(groups[first] == groups[second]), 1))
