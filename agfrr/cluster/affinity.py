"""Turn a solution into symmetric, non-negative link weights between samples."""

from __future__ import annotations

import numpy as np
from scipy import sparse

from agfrr.cluster.graph import Affinity, symmetrise
from agfrr.cluster.neighbors import (
    nearest_cosines,
    nearest_squares,
    rows_to_sparse,
    search_cosines,
    spread_sample,
)
from agfrr.core.solution import Solution
from agfrr.core.vectors import nonzero, row_lengths, unit_rows

LARGEST_DENSE = 3000
"""Above this many samples, "all pairs" means every sample with each of a few landmarks."""
# Where subspaces cross in few dimensions, neighbourhoods would shrink below the noise as samples
# are added. Joining samples to a fixed number of landmarks keeps their width.
_FEW_DIMENSIONS, _LANDMARKS = 8, 500
_ONE_SIDED = 0.01
_REACH = 0.2
ONE_WAY = "one-way distances"
"""No setting: "distances" without the need to be mutual, whose eigenvalues vary less by chance."""


def build_affinity(
    solution: Solution, kind: str, n_neighbors: int, counts: np.ndarray | None = None
) -> Affinity:
    """One of the kinds in `Settings.affinity`, other than "auto"."""
    if kind == "strongest":
        return _strongest_entries(solution, 2 * n_neighbors)
    if kind != "symmetric":
        return code_affinity(solution.points, kind, n_neighbors, counts)
    if sparse.issparse(solution.right):
        return 2 * symmetrise(_sparse_magnitudes(solution))
    partners = _partners(solution.codes)
    magnitudes = np.abs(solution.block(rows=partners)).T
    return _all_pairs(magnitudes + np.abs(solution.block(columns=partners)), partners)


def code_affinity(
    codes: np.ndarray, kind: str, n_neighbors: int, counts: np.ndarray | None = None
) -> Affinity:
    """The kinds that need only the codes. `counts` says how often each sample was repeated."""
    if counts is not None:
        # On a coarse scale, such as answers from 1 to 5, the repeats are where the crowds show.
        weights = (counts / counts.min()) ** (1 if kind == "wide" else 0.5)
        links = code_affinity(codes, kind, n_neighbors) * weights * weights[:, None]
        return links.tocsr() if sparse.issparse(links) else links
    if kind == "distances":
        return _mutual_neighbors(codes, 2 * n_neighbors)
    if kind == ONE_WAY:
        squares, neighbors = nearest_squares(codes, 2 * n_neighbors + 1)
        return symmetrise(_shares(_taper(squares), neighbors))
    if kind in ("neighbors", "directions"):
        return _tapered_neighbors(codes_as_seen(codes, kind), 2 * n_neighbors, kind == "directions")
    partners = _partners(codes)
    if kind == "wide":
        return _all_pairs(_wide_bells(codes, partners), partners)
    directions = unit_rows(codes).astype(np.float32)
    weights = directions @ directions[partners].T
    for _ in range({"cosine": 2, "sharp": 3}[kind]):
        weights *= weights
    return _all_pairs(weights, partners)


def codes_as_seen(codes: np.ndarray, kind: str) -> np.ndarray:
    """1ᵀZ = 1ᵀ adds a constant to every code. Without it, x and −x point along one line."""
    return codes - codes.mean(axis=0) if kind == "directions" else codes


def _tapered_neighbors(codes: np.ndarray, count: int, crossing: bool) -> sparse.csr_array:
    """Weights fall to zero at the edge of each neighbourhood, so its exact size matters little."""
    if crossing and len(codes) > _LANDMARKS and codes.shape[1] <= _FEW_DIMENSIONS:
        landmarks = spread_sample(codes, max(_LANDMARKS, 4 * count))
        cosines, found = search_cosines(codes, codes[landmarks], count + 1, signed=False)
        neighbors = landmarks[found]
    else:
        cosines, neighbors = nearest_cosines(codes, count + 1, signed=False)
    # The small share of the cosine keeps duplicates, which all lie on that edge, linked.
    weights = cosines - cosines[:, -1:] + 1e-6 * cosines
    weights[neighbors == np.arange(len(codes))[:, None]] = 0
    weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-30)
    return symmetrise(rows_to_sparse(weights, neighbors))


def _mutual_neighbors(codes: np.ndarray, count: int) -> sparse.csr_array:
    """Links that both ends want, which keeps a sparse cluster from sticking to a dense one."""
    squares, neighbors = nearest_squares(codes, count + 1)
    # The taper decides in many dimensions, where distances are much alike, and the bell in few.
    bell = np.exp(-squares / (squares[:, [min(count // 4, len(codes) - 2)]] + 1e-30))
    wanted = _shares(_taper(squares) * (bell + 1e-6), neighbors)
    return 2 * _ONE_SIDED * symmetrise(wanted) + (wanted * wanted.T).sqrt()


def _wide_bells(codes: np.ndarray, partners: np.ndarray) -> np.ndarray:
    """Each sample reaches a fifth of the data: over the gaps that coarse scales leave in a cluster.

    The widths are Zelnik-Manor and Perona's local scaling, so that no outlier is cut off.
    """
    points = (codes - codes.mean(axis=0)).astype(np.float32)
    lengths = row_lengths(points) ** 2
    squares = np.maximum(lengths[:, None] + lengths[partners] - 2 * points @ points[partners].T, 0)
    place = max(int(_REACH * len(partners)), 1)
    reach = np.sqrt(np.partition(squares, place, axis=1)[:, place]) + 1e-3 * np.sqrt(lengths.mean())
    squares *= -2 / nonzero(reach)[:, None]
    squares /= nonzero(reach)[partners]
    return np.exp(np.maximum(squares, -30, out=squares), out=squares)


def _taper(squares: np.ndarray) -> np.ndarray:
    return (1 + 1e-6) * squares[:, -1:] - squares + 1e-24


def _shares(weights: np.ndarray, neighbors: np.ndarray) -> sparse.csr_array:
    return rows_to_sparse(weights / weights.sum(axis=1, keepdims=True), neighbors)


def _partners(codes: np.ndarray) -> np.ndarray:
    if len(codes) <= LARGEST_DENSE:
        return np.arange(len(codes))
    return spread_sample(codes, int(np.clip(4 * codes.shape[1], 64, 160)))


def _all_pairs(weights: np.ndarray, partners: np.ndarray) -> Affinity:
    weights[partners, np.arange(len(partners))] = 0
    if len(partners) == len(weights):
        return weights
    return symmetrise(rows_to_sparse(weights, np.broadcast_to(partners, weights.shape)))


def _sparse_magnitudes(solution: Solution) -> sparse.csr_array:
    magnitudes = abs(solution.right @ solution.left.T)
    return magnitudes - sparse.diags_array(magnitudes.diagonal())


def _strongest_entries(solution: Solution, count: int) -> sparse.csr_array:
    n = len(solution.codes)
    count = min(count, n - 1)
    if n <= LARGEST_DENSE:
        candidates = np.broadcast_to(np.arange(n), (n, n))
        magnitudes = np.abs(solution.block().T, order="C")
        np.fill_diagonal(magnitudes, 0)
    else:  # large entries join samples with similar codes, so only those are looked at
        candidates = nearest_cosines(solution.codes, 3 * count, signed=False)[1]
        entries = [(solution.left[rows] * solution.right).sum(axis=1) for rows in candidates.T]
        magnitudes = np.abs(np.column_stack(entries))
    kept = np.arange(n)[:, None], np.argpartition(magnitudes, -count, axis=1)[:, -count:]
    return symmetrise(rows_to_sparse(unit_rows(magnitudes[kept]), candidates[kept]))
