"""Describe each sample by what lies around it, in space or time."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import ive

from agfrr.core.errors import DataError


def as_links(connectivity: Any, n_samples: int) -> sparse.csr_array | None:
    """A 1 for each two samples that are neighbours either way round; None if no two are."""
    if connectivity is None:
        return None
    shape = getattr(connectivity, "shape", None) or np.shape(connectivity)
    if shape != (n_samples, n_samples):
        raise DataError(
            f"connectivity must have a row and a column for each of the {n_samples} samples, "
            f"but its shape is {shape}."
        )
    joined = sparse.csr_array(connectivity) != 0
    above = sparse.triu(joined + joined.T, k=1, format="csr").astype(float)
    return above + above.T if above.nnz else None


def local_means(values: np.ndarray, links: sparse.csr_array, width: float) -> np.ndarray:
    """Heat flow along the links: on a chain or a grid, a Gaussian window of deviation `width`.

    It is exp(−width²·L/2) as a Chebyshev series, whose length grows with the width, where taking
    steps of the flow would grow with its square.
    """
    degrees = links.sum(axis=1)
    most = degrees.max()
    step = ((links + sparse.diags_array(most - degrees)) / most).tocsr().astype(values.dtype)
    time = width**2 * most / 2
    terms = ive(np.arange(int(4 * np.sqrt(time)) + 4), time)
    terms[1:] *= 2
    first, second, *rest = (terms / terms.sum()).tolist()
    previous, current = values, step @ values
    means = first * previous + second * current
    for term in rest:
        previous, current = current, 2 * (step @ current) - previous
        means += term * current
    return means


def surroundings(values: np.ndarray, links: sparse.csr_array, width: float) -> np.ndarray:
    """(n, 2d) each column's local mean, then each one's local standard deviation."""
    means, squares = np.hsplit(local_means(np.hstack([values, values**2]), links, width), 2)
    return np.hstack([means, np.sqrt(np.maximum(squares - means**2, 0))])
