"""Lengths and directions of a matrix's rows."""

import numpy as np
from scipy import sparse


def row_lengths(matrix: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("ij,ij->i", matrix, matrix))


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    """Each row at length one; rows of zeros stay zero."""
    return matrix / nonzero(row_lengths(matrix))[:, None]


def largest_entry(X: np.ndarray) -> float:
    """Dividing by this first keeps squares from overflowing, whatever the units."""
    return max(float(X.max()), -float(X.min())) or 1.0


def nonzero(divisor: np.ndarray) -> np.ndarray:
    return np.where(divisor > 0, divisor, 1)


def fix_signs(vectors: np.ndarray) -> np.ndarray:
    """Eigenvectors' signs are arbitrary. Skewness picks the same ones in any row order."""
    return vectors * np.where(np.einsum("ij,ij,ij->j", vectors, vectors, vectors) < 0, -1.0, 1.0)


def membership(labels: np.ndarray, count: int) -> sparse.csc_array:
    """(count, n) with a one where a sample is in a cluster."""
    n = len(labels)
    return sparse.csc_array((np.ones(n, np.float32), labels, np.arange(n + 1)), (count, n))


def in_order_of_appearance(labels: np.ndarray) -> np.ndarray:
    """The same groups, numbered from 0 as they first appear."""
    _, first, numbers = np.unique(labels, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[numbers]
