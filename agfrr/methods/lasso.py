"""What SSC and EnSC share: one lasso for each sample, with or without a ridge.

    minimise ‖Z‖₁ + ridge/2·‖Z‖² + λ/2·‖E‖²   subject to   X = XZ + E and diag(Z) = 0

Each lasso is solved exactly on a few candidates, which are added to until no other sample could
lower the objective. Z stays sparse throughout.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from scipy import sparse
from scipy.optimize import nnls

from agfrr.cluster.eigenvectors import lowest_eigenpairs
from agfrr.core.progress import Progress, unwatched
from agfrr.core.solution import Solution
from agfrr.methods.relatives import CUT, points_of
from agfrr.prepare.basis import Basis
from agfrr.settings import PARAMETERS, Resolved

_NEW_CANDIDATES = 30
_MOST_ROUNDS = 100
_STIFFNESS = 10
_SLACK = 1e-4
_REPORT_EVERY = 100

SPARSE_CUT = replace(PARAMETERS["n_clusters"], cut_only=False), *CUT
"""The codes of a sparse Z have a column for each cluster, so that number needs a new solve."""
SLOW_BECAUSE = "Its time grows with the square of the number of samples"


def solve_sparse(
    basis: Basis, settings: Resolved, on_progress: Progress, l1_ratio: float = 1.0
) -> Solution:
    # One overall factor keeps the data's offset, as for moving points. There SSC's authors use its
    # affine form, and without it SSC would be a straw man.
    affine = settings.scale == "global"
    points, ridge = points_of(basis, settings), 1 / l1_ratio - 1
    lam = settings.lam / l1_ratio
    return solve_lassos(points, lam, settings.n_clusters, ridge, affine, on_progress)


def solve_lassos(
    points: np.ndarray,
    lam: float,
    n_codes: int,
    ridge: float = 0.0,
    affine: bool = False,
    on_progress: Progress = unwatched,
) -> Solution:
    """If `affine`, a stiff penalty also holds the sum of each column of Z at 1."""
    n = len(points)
    # Stretching the points by √λ turns the weight into 1.
    stretched = np.asfortranarray((_lifted(points) if affine else points) * np.sqrt(lam))
    rows = []
    for sample in range(n):
        if sample % _REPORT_EVERY == 0:
            on_progress(sample / n)
        rows.append(_rebuild(sample, stretched, ridge))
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


def _rebuild(sample: int, points: np.ndarray, ridge: float) -> tuple[np.ndarray, np.ndarray, bool]:
    """The samples that rebuild one, their weights, and whether that is proved to be optimal."""
    target = points[sample]
    support, weights = np.empty(0, dtype=np.intp), np.empty(0)
    for _ in range(_MOST_ROUNDS):
        pulls = points @ (target - weights @ points[support])
        pulls[sample] = 0
        strengths = np.abs(pulls)
        strengths[support] = 0
        new = np.flatnonzero(strengths > 1 + _SLACK)
        if not len(new):
            break
        if len(new) > _NEW_CANDIDATES:
            new = new[np.argpartition(strengths[new], -_NEW_CANDIDATES)[-_NEW_CANDIDATES:]]
        support = np.concatenate([support, new])
        signs = np.sign(pulls[support])
        sizes = _positive_lasso(points[support] * signs[:, None], target, ridge)
        support, weights = support[sizes > 0], (sizes * signs)[sizes > 0]
    return support, weights, not len(new)


def _positive_lasso(atoms: np.ndarray, target: np.ndarray, ridge: float) -> np.ndarray:
    """argmin over z ≥ 0 of Σz + ridge/2·‖z‖² + ½‖target − z·atoms‖².

    Its dual is a least-distance problem, which Lawson and Hanson reduce to one call of NNLS.
    """
    length = np.sqrt(target @ target)
    margins = (atoms @ target - 1) / length
    # A ridge is one more feature for each atom, in which only that atom is not zero.
    own_features = [np.sqrt(ridge) * np.eye(len(atoms))] if ridge else []
    system = np.vstack([atoms.T, *own_features, margins])
    goal = np.zeros(len(system))
    goal[-1] = 1
    weights = nnls(system, goal, maxiter=30 * len(atoms))[0]
    return weights * (length / (1 - margins @ weights))


def _codes(right: sparse.csr_array, points: np.ndarray, count: int) -> np.ndarray:
    """Sparse columns seldom overlap, so their angles say little. Embed their graph instead."""
    links = abs(right) + abs(right).T
    return lowest_eigenpairs(links.tocsr(), min(count, len(points)), points, seed=0)[1]


def sparse_lam(basis: Basis, signal: int) -> float:
    """Samples stop entering Z once the residual is about as short as the weakest signal."""
    values = basis.singular_values
    if signal == len(values):  # Nothing is left over to show how strong the noise is.
        return 20 * basis.n_samples / float(values @ values)
    return 0.8 * basis.n_samples / float(values[signal - 1] * np.linalg.norm(values))
