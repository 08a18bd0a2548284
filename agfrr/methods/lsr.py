"""Least squares regression (Lu et al., 2012), which has a closed form.

minimise ‖Z‖² + λ‖E‖²   subject to   X = XZ + E
"""

from __future__ import annotations

import numpy as np

from agfrr.core.solution import Solution


def solve_lsr(points: np.ndarray, lam: float) -> Solution:
    """With `points` = QΣPᵀ, Z = Q · diag(λσ² / (1 + λσ²)) · Qᵀ."""
    Q, sigma, _ = np.linalg.svd(points, full_matrices=False)
    right = Q * (lam * sigma**2 / (1 + lam * sigma**2))
    return Solution(Q, right, codes=right, errors=points - right @ (Q.T @ points))
