"""The neighbour graph G and its Laplacian L = D − G."""

from typing import Any, TypeAlias

import numpy as np
from scipy import sparse

from agfrr.cluster.neighbors import nearest_cosines, rows_to_sparse

Affinity: TypeAlias = Any
"""Symmetric (n, n) link weights with a zero diagonal, as a dense or a sparse array."""


def neighbor_graph(points: np.ndarray, n_neighbors: int) -> sparse.csr_array:
    """Join each row to its nearest by cosine, with weight max(cosine, 0) / n_neighbors."""
    cosines, neighbors = nearest_cosines(points, n_neighbors, signed=True)
    return symmetrise(rows_to_sparse(cosines / cosines.shape[1], neighbors))


def symmetrise(weights: sparse.csr_array) -> sparse.csr_array:
    weights.sort_indices()  # which lets the sum merge rows, and keeps products local
    return (weights + weights.T) / 2


def laplacian(graph: sparse.csr_array) -> sparse.csr_array:
    return (sparse.diags_array(graph.sum(axis=1)) - graph).tocsr()
