"""Turn a solution into symmetric, non-negative link weights between samples."""

from __future__ import annotations

import numpy as np
from scipy import sparse

from agfrr.data.scaling import unit_rows
from agfrr.solvers.graph import symmetrise
from agfrr.solvers.neighbors import nearest_cosines, rows_to_sparse
from agfrr.solvers.solution import Solution

Affinity = np.ndarray | sparse.csr_array
"""(n, n) with a zero diagonal: dense for the all-pairs kinds on small data, otherwise sparse."""

# Above this many samples the all-pairs kinds keep only each sample's strongest links.
LARGEST_DENSE = 3000
_LINKS_KEPT = 30
_BLOCK_CELLS = 2_000_000


def build_affinity(solution: Solution, kind: str, n_neighbors: int) -> Affinity:
    """One of the kinds in `Settings.affinity`, other than "auto"."""
    if kind == "neighbors":
        return _nearest_angles(solution.codes, n_neighbors)
    if kind == "strongest":
        return _strongest_entries(solution, 2 * n_neighbors)
    large = len(solution.codes) > LARGEST_DENSE
    if kind == "cosine":
        return _nearest_angles(solution.codes, _LINKS_KEPT) if large else _angles(solution.codes)
    if large:
        return _strongest_entries(solution, _LINKS_KEPT)
    magnitudes = np.abs(solution.block())
    np.fill_diagonal(magnitudes, 0)
    return magnitudes + magnitudes.T


def _angles(codes: np.ndarray) -> np.ndarray:
    directions = unit_rows(codes).astype(np.float32)
    weights = directions @ directions.T
    weights *= weights
    weights *= weights
    np.fill_diagonal(weights, 0)
    return weights


def _nearest_angles(codes: np.ndarray, count: int) -> sparse.csr_array:
    return symmetrise(nearest_cosines(codes, count, signed=False).power(4))


def _strongest_entries(solution: Solution, count: int) -> sparse.csr_array:
    n = len(solution.codes)
    count = min(count, n - 1)
    weights, columns = np.empty((n, count)), np.empty((n, count), dtype=np.intp)
    for samples in np.array_split(np.arange(n), 1 + n * n // _BLOCK_CELLS):
        magnitudes = np.abs(solution.block(columns=samples).T, order="C")
        magnitudes[np.arange(len(samples)), samples] = 0
        columns[samples] = np.argpartition(magnitudes, n - count - 1, axis=1)[:, n - count :]
        weights[samples] = np.take_along_axis(magnitudes, columns[samples], axis=1)
    return symmetrise(rows_to_sparse(unit_rows(weights), columns))
