"""The lowest eigenpairs of a graph's normalised Laplacian.

A perfect clustering repeats the eigenvalue 0, which single-vector Lanczos misses. This block method
does not: it filters a whole block with Chebyshev polynomials (Zhou and Saad's subspace iteration).
"""

from __future__ import annotations

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.csgraph import reverse_cuthill_mckee

from agfrr.cluster.graph import Affinity
from agfrr.core.vectors import fix_signs, unit_rows

_LARGEST_DIRECT = 200
_SPARE_VECTORS = 5
_TOLERANCE = 1e-3
_MOST_ROUNDS = 30
# A large graph has a crowd of nearly equal eigenvalues. Telling their vectors apart takes most of
# the time and changes no cluster, so there the residual need only be small beside the eigenvalue.
_LARGE, _SLACK = 4000, 0.25


def lowest_eigenpairs(
    affinity: Affinity, count: int, codes: np.ndarray, seed: int, *, rough: bool = False
) -> tuple[np.ndarray, np.ndarray]:
    """`count` eigenvalues of I − D^-½ A D^-½, ascending, and their eigenvectors as columns.

    If `rough`, each is only as exact as its size calls for, as it always is for a large graph.
    """
    n = affinity.shape[0]
    walk = _normalise(affinity)
    width = count + _SPARE_VECTORS + -(count + _SPARE_VECTORS) % 4  # whole vector registers
    if n <= max(_LARGEST_DIRECT, 4 * width):
        dense = walk.toarray() if sparse.issparse(walk) else walk
        values, vectors = linalg.eigh(dense.astype(np.float64), driver="evd", check_finite=False)
        values, vectors = values[::-1], vectors[:, ::-1]
    elif n <= _LARGE:
        values, vectors = _filter_block(walk, _start(codes, width, seed), count, _SLACK * rough)
    else:
        # With linked samples side by side in memory, the products take a third less time.
        order = reverse_cuthill_mckee(walk, symmetric_mode=True)
        start = _start(codes[order], width, seed)
        values, vectors = _filter_block(walk[order][:, order], start, count, _SLACK)
        vectors = vectors[np.argsort(order)]
    return np.maximum(1 - values[:count], 0).astype(float), fix_signs(vectors[:, :count])


def _normalise(affinity: Affinity) -> Affinity:
    degrees = affinity.sum(axis=1)
    factor = (1 / np.sqrt(np.where(degrees > 1e-30, degrees, np.inf))).astype(np.float32)
    walk = affinity.astype(np.float32)
    if isinstance(walk, np.ndarray):
        walk *= factor
        walk *= factor[:, None]
    else:
        walk.data *= np.repeat(factor, np.diff(walk.indptr)) * factor[walk.indices]
    return walk


def _start(codes: np.ndarray, width: int, seed: int) -> np.ndarray:
    """Random waves over the codes: unlike random numbers, they follow the rows in any order."""
    random = np.random.default_rng(seed)
    phases = unit_rows(codes) @ random.normal(scale=2, size=(codes.shape[1], width))
    return np.cos((phases + random.uniform(0, 2 * np.pi, width)).astype(np.float32))


def _filter_block(
    walk: Affinity, block: np.ndarray, count: int, slack: float
) -> tuple[np.ndarray, np.ndarray]:
    for _ in range(_MOST_ROUNDS):
        block = np.ascontiguousarray(linalg.qr(block, mode="economic", check_finite=False)[0])
        image = walk @ block
        values, rotation = np.linalg.eigh(block.T @ image)
        values, rotation = values[::-1], np.ascontiguousarray(rotation[:, ::-1])
        vectors, image = block @ rotation, image @ rotation
        residuals = np.linalg.norm((image - vectors * values)[:, :count], axis=0)
        if np.all(residuals < np.maximum(_TOLERANCE, slack * (1 - values[:count]))):
            break
        block = _damp_below(float(values[-1]), walk, vectors, image)
    return values, vectors


def _damp_below(cut: float, walk: Affinity, block: np.ndarray, image: np.ndarray) -> np.ndarray:
    """Apply the Chebyshev polynomial that is small on [−1, cut] and grows fastest above it."""
    cut = min(max(cut, -0.5), 0.999)
    centre, radius = (cut - 1) / 2, (cut + 1) / 2
    # A gain above about e⁸ at eigenvalue 1 would drown the other vectors in single precision.
    degree = min(int(8 / np.arccosh((1 - centre) / radius)), 40)
    identity = sparse.eye_array(walk.shape[0], dtype=walk.dtype, format="csr")
    doubled = (walk - centre * identity) * (2 / radius)
    previous, current = block, (image - centre * block) / radius
    for _ in range(degree - 1):
        following = doubled @ current
        following -= previous
        previous, current = current, following
    return current
