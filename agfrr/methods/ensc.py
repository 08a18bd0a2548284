"""Elastic-net subspace clustering (You, Li, Robinson and Vidal, 2016).

    minimise τ‖Z‖₁ + (1 − τ)/2·‖Z‖² + λ/2·‖E‖²   subject to   X = XZ + E and diag(Z) = 0

The paper writes λ for τ, which is `l1_ratio` here, and γ for λ.
"""

from __future__ import annotations

from agfrr.core.progress import Progress
from agfrr.core.solution import Solution
from agfrr.methods.entry import MethodEntry
from agfrr.methods.lasso import SLOW_BECAUSE, SPARSE_CUT, solve_sparse, sparse_lam
from agfrr.methods.relatives import automatic_lam, lam_parameter
from agfrr.prepare.basis import Basis
from agfrr.settings import Parameter, Resolved

L1_RATIO = Parameter(
    "l1_ratio",
    "Sparsity τ",
    "1 is SSC, in which each sample uses few others. Lower shares the weight among more of them, "
    "which holds a cluster together but lets in links to other clusters.",
    default=0.9,
    minimum=0.05,
    maximum=1,
    step=0.05,
)


def _lam(basis: Basis, settings: Resolved) -> float:
    """SSC's, times τ: a sample then enters Z at the same pull as it does in SSC."""
    l1_ratio = settings.as_dict()["l1_ratio"]
    return automatic_lam(lambda kept, signal: l1_ratio * sparse_lam(kept, signal))(basis, settings)


def _solve(basis: Basis, settings: Resolved, on_progress: Progress) -> Solution:
    return solve_sparse(basis, settings, on_progress, settings.as_dict()["l1_ratio"])


_LAM = "Higher rebuilds each sample more exactly, noise included. Too low leaves Z empty."

ENTRY = MethodEntry(
    "ensc",
    "EnSC",
    "Elastic-net subspace clustering: between SSC and LSR.",
    _solve,
    parameters=(lam_parameter(_LAM, 0.01, 1e5), L1_RATIO, *SPARSE_CUT),
    automatic={"lam": _lam},
    shows=("Z", "E"),
    most_samples=lambda components: (5e9 / (components + 20)) ** 0.5,
    slow_because=SLOW_BECAUSE,
)
