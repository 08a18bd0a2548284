"""Which samples lie next to each other: the rows of a recording, or the pixels of a scene."""

from __future__ import annotations

import numpy as np
from scipy import sparse

NO_SAMPLE = -1
"""In a pixel map, a pixel that is not among the samples."""


def chain(n_samples: int) -> sparse.csr_array:
    """The connectivity of rows in order: each is joined to the one before and the one after."""
    return grid(np.arange(n_samples)[None, :])


def pixel_map(is_kept: np.ndarray) -> np.ndarray:
    """(rows, columns) the number of each kept pixel, counted row by row."""
    return np.where(is_kept, np.cumsum(is_kept).reshape(is_kept.shape) - 1, NO_SAMPLE)


def pixel_names(height: int, width: int) -> tuple[str, ...]:
    return tuple(f"Row {y + 1}, column {x + 1}" for y, x in np.ndindex(height, width))


def grid(pixels: np.ndarray) -> sparse.csr_array:
    """The connectivity of a `pixel_map`: each sample is joined to those that share a side."""
    first = np.concatenate([pixels[:, :-1].ravel(), pixels[:-1].ravel()])
    second = np.concatenate([pixels[:, 1:].ravel(), pixels[1:].ravel()])
    both = (first != NO_SAMPLE) & (second != NO_SAMPLE)
    size = int(pixels.max()) + 1
    links = sparse.csr_array((np.ones(both.sum()), (first[both], second[both])), (size, size))
    return links + links.T


def paint(pixels: np.ndarray, values: np.ndarray, blank: float) -> np.ndarray:
    """Each sample's value at its place in a `pixel_map`, and `blank` where there is none."""
    picture = values[pixels]
    picture[pixels == NO_SAMPLE] = blank
    return picture


def segments(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first and the last row of each run of equal labels."""
    changes = np.flatnonzero(np.diff(labels))
    return np.insert(changes + 1, 0, 0), np.append(changes, len(labels) - 1)
