"""The values that "auto" stands for, taken from the data and never from labels."""

from __future__ import annotations

import numpy as np

from agfrr.solvers.basis import Basis


def choose_scale(X: np.ndarray) -> str:
    return "unit"


def choose_rank(basis: Basis, n_clusters: int) -> int:
    return min(4 * n_clusters + 1, basis.n_components + 1)


def choose_components(basis: Basis, rank: int) -> int:
    return max(min(max(2 * rank, rank + 30), basis.n_components), 1)


def choose_lam(basis: Basis, rank: int) -> float:
    return float(f"{100 / basis.n_samples:.2g}")


def choose_neighbors(n_samples: int) -> int:
    return 8
