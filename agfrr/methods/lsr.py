"""Least squares regression (Lu et al., 2012), which has a closed form.

minimise ‖Z‖² + λ‖E‖²   subject to   X = XZ + E
"""

from __future__ import annotations

import numpy as np

from agfrr.core.progress import Progress
from agfrr.core.solution import Solution
from agfrr.methods.entry import MethodEntry
from agfrr.methods.relatives import CUT, automatic_lam, lam_parameter, points_of
from agfrr.prepare.basis import Basis
from agfrr.settings import Resolved


def solve_lsr(points: np.ndarray, lam: float) -> Solution:
    """With `points` = QΣPᵀ, Z = Q · diag(λσ² / (1 + λσ²)) · Qᵀ."""
    Q, sigma, _ = np.linalg.svd(points, full_matrices=False)
    right = Q * (lam * sigma**2 / (1 + lam * sigma**2))
    return Solution(Q, right, codes=right, errors=points - right @ (Q.T @ points))


def _lam(basis: Basis, signal: int) -> float:
    """Z keeps half of the weakest signal component, more of stronger ones and less of the rest."""
    return 1 / float(basis.singular_values[signal - 1]) ** 2


def _solve(basis: Basis, settings: Resolved, on_progress: Progress) -> Solution:
    return solve_lsr(points_of(basis, settings), settings.lam)


_LAM = "Higher lets Z explain finer detail, noise included. Lower keeps the main patterns."

ENTRY = MethodEntry(
    "lsr",
    "LSR",
    "Least squares regression: Z is kept small.",
    _solve,
    parameters=(lam_parameter(_LAM, 1e-3, 1e6), *CUT),
    automatic={"lam": automatic_lam(_lam)},
    shows=("Z", "E"),
)
