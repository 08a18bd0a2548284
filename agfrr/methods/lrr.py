"""Low-rank representation (Liu, Lin and Yu, 2010), solved in the data's row space.

    minimise ‖Z‖_* + λ‖E‖₂,₁   subject to   X = XZ + E

With the samples QΣPᵀ in rows, a minimum has Z = QCᵀ, and the constraint becomes QΣ = CΣ + E.
As ‖C‖_* is the least ½·tr(C S⁻¹ Cᵀ) + ½·tr(S) over S ⪰ 0, the solver minimises over C and S in
turn, each exactly. There is no penalty to tune, and the duality gap proves how close it has come.
"""

from __future__ import annotations

import numpy as np

from agfrr.core.progress import Progress, unwatched
from agfrr.core.solution import Solution, Step
from agfrr.core.vectors import row_lengths
from agfrr.methods.entry import MethodEntry
from agfrr.methods.relatives import CUT, automatic_lam, lam_parameter, points_of
from agfrr.methods.shrinkage import shrink_rows
from agfrr.prepare.basis import Basis
from agfrr.settings import Resolved

_NEWTON_STEPS = 6
_FLOOR = 2.5  # above 3.3 the floor itself could hold the gap open
_TINY = 1e-12


def solve_lrr(
    points: np.ndarray,
    lam: float,
    max_iter: int = 500,
    tol: float = 1e-3,
    on_progress: Progress = unwatched,
) -> Solution:
    """Stop once the objective is provably within `tol` of the minimum, relative."""
    Q, sigma, _ = np.linalg.svd(points, full_matrices=False)
    sigma = np.maximum(sigma, _TINY * max(sigma[0], _TINY))
    T, S = Q * sigma, np.eye(len(sigma))
    history: list[Step] = []
    for iteration in range(1, max_iter + 1):
        Y = _multipliers(T, sigma[:, None] * S * sigma, lam)
        C = (Y * sigma) @ S
        squares, axes = np.linalg.eigh(C.T @ C)
        values = np.sqrt(squares.clip(min=0))
        terms = float(values.sum()), 0.0, lam * float(row_lengths(T - C * sigma).sum())
        gap = max(sum(terms) - _lower_bound(Y, T, sigma, lam), 0) / (sum(terms) + _TINY)
        history.append(Step(iteration, *terms, 0.0, gap, penalty=0.0))
        on_progress(min(tol / max(gap, _TINY), 1.0))
        if gap <= tol:
            break
        # A direction that S has lost can never return, so all keep a floor that falls with the gap.
        S = (axes * np.hypot(values, _FLOOR * gap * sum(terms) / len(S))) @ axes.T
    errors = points - C @ (Q.T @ points)
    return Solution(Q, C, codes=C, errors=errors, converged=gap <= tol, history=tuple(history))


def _multipliers(T: np.ndarray, metric: np.ndarray, lam: float) -> np.ndarray:
    """The multiplier of the constraint at the best C for this S, where `metric` is ΣSΣ.

    Its rows are y = t(metric + wI)⁻¹, with the least w ≥ 0 for which ‖y‖ ≤ λ. This is a
    trust-region problem, on which Newton's method for 1/‖y‖ = 1/λ rises to w in a few steps.
    """
    values, axes = np.linalg.eigh(metric)
    values = values.clip(min=_TINY * max(values[-1], _TINY))
    turned = T @ axes
    shift = (np.abs(turned) / lam - values).max(axis=1, keepdims=True).clip(min=0)
    for _ in range(_NEWTON_STEPS):
        divisor = values + shift
        Y = turned / divisor
        length, slope = row_lengths(Y), np.einsum("ij,ij->i", Y, Y / divisor)
        shift[:, 0] += (length / lam - 1).clip(min=0) * length**2 / np.maximum(slope, 1e-300)
    return turned / (values + shift) @ axes.T


def _lower_bound(Y: np.ndarray, T: np.ndarray, sigma: np.ndarray, lam: float) -> float:
    """⟨Y, T⟩ is below the minimum for any Y with ‖YΣ‖₂ ≤ 1 and no row longer than λ."""
    G = Y * sigma
    squares, axes = np.linalg.eigh(G.T @ G)
    over = axes[:, squares > 1]
    Y = Y - (G @ over * (1 - squares[squares > 1] ** -0.5)) @ (over.T / sigma)
    return float(np.vdot(Y - shrink_rows(Y, lam), T))


def _lam(basis: Basis, signal: int) -> float:
    """A component enters Z when λσ² exceeds the typical length of what is still unexplained."""
    squares = basis.singular_values**2
    unexplained = np.sqrt(np.cumsum(squares[::-1])[::-1] / basis.n_samples)
    return 1.5 * float((unexplained / squares)[:signal].max())


def _solve(basis: Basis, settings: Resolved, on_progress: Progress) -> Solution:
    points = points_of(basis, settings)
    return solve_lrr(points, settings.lam, settings.max_iter, settings.tol, on_progress)


_LAM = "Higher lets Z explain more of the data, at a higher rank. Too low leaves Z empty."

ENTRY = MethodEntry(
    "lrr",
    "LRR",
    "Low-rank representation: Z finds its own rank.",
    _solve,
    parameters=(lam_parameter(_LAM, 1e-3, 1e3), *CUT),
    automatic={"lam": automatic_lam(_lam)},
    shows=("Z", "E", "history"),
    most_samples=lambda components: max(1e9 / components**2, 1000),
    slow_because="Its time grows with the square of the components kept",
)
