"""Sparse subspace clustering (Elhamifar and Vidal, 2013): one lasso for each sample.

    minimise ‖Z‖₁ + λ/2·‖E‖²   subject to   X = XZ + E and diag(Z) = 0

Each lasso is solved exactly on a few candidates, which are added to until no other sample could
lower the objective. Z stays sparse throughout.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.optimize import nnls

from agfrr.cluster.eigenvectors import lowest_eigenpairs
from agfrr.core.solution import Solution

_NEW_CANDIDATES = 30
_MOST_ROUNDS = 100
_STIFFNESS = 10
_SLACK = 1e-4
_REPORT_EVERY = 100


def solve_ssc(
    points: np.ndarray,
    lam: float,
    n_codes: int,
    affine: bool = False,
    on_progress: Callable[[float], object] = float,
) -> Solution:
    """If `affine`, a stiff penalty also holds the sum of each column of Z at 1."""
    n = len(points)
    # Stretching the points by √λ turns the weight into 1.
    stretched = np.asfortranarray((_lifted(points) if affine else points) * np.sqrt(lam))
    rows = []
    for sample in range(n):
        if sample % _REPORT_EVERY == 0:
            on_progress(sample / n)
        rows.append(_rebuild(sample, stretched))
    supports, weights, optimal = zip(*rows, strict=True)
    starts = np.cumsum([0, *map(len, supports)])
    right = sparse.csr_array((np.concatenate(weights), np.concatenate(supports), starts), (n, n))
    return Solution(
        sparse.eye_array(n, format="csr"),
        right,
        codes=_codes(right, points, n_codes),
        errors=points - right @ points,
        converged=all(optimal),
    )


def _lifted(points: np.ndarray) -> np.ndarray:
    """With a large constant feature, which only weights that sum to 1 can rebuild."""
    centred = points - points.mean(axis=0)
    height = _STIFFNESS * np.linalg.norm(centred) / np.sqrt(len(points))
    return np.column_stack([centred, np.full(len(points), height)])


def _rebuild(sample: int, points: np.ndarray) -> tuple[np.ndarray, np.ndarray, bool]:
    """The samples that rebuild one, their weights, and whether that is proved to be optimal."""
    target = points[sample]
    support, weights = np.empty(0, dtype=np.intp), np.empty(0)
    for _ in range(_MOST_ROUNDS):
        pulls = points @ (target - weights @ points[support])
        pulls[sample] = 0
        strengths = np.abs(pulls)
        new = np.flatnonzero(strengths > 1 + _SLACK)
        if not len(new):
            break
        if len(new) > _NEW_CANDIDATES:
            new = new[np.argpartition(strengths[new], -_NEW_CANDIDATES)[-_NEW_CANDIDATES:]]
        support = np.concatenate([support, new])
        signs = np.sign(pulls[support])
        sizes = _positive_lasso(points[support] * signs[:, None], target)
        support, weights = support[sizes > 0], (sizes * signs)[sizes > 0]
    return support, weights, not len(new)


def _positive_lasso(atoms: np.ndarray, target: np.ndarray) -> np.ndarray:
    """argmin over z ≥ 0 of Σz + ½‖target − z·atoms‖².

    Its dual is a least-distance problem, which Lawson and Hanson reduce to one call of NNLS.
    """
    length = np.sqrt(target @ target)
    margins = (atoms @ target - 1) / length
    goal = np.zeros(len(target) + 1)
    goal[-1] = 1
    weights = nnls(np.vstack([atoms.T, margins]), goal, maxiter=30 * len(atoms))[0]
    return weights * (length / (1 - margins @ weights))


def _codes(right: sparse.csr_array, points: np.ndarray, count: int) -> np.ndarray:
    """Sparse columns seldom overlap, so their angles say little. Embed their graph instead."""
    links = abs(right) + abs(right).T
    return lowest_eigenpairs(links.tocsr(), min(count, len(points)), points, seed=0)[1]
