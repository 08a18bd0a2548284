"""Sparse subspace clustering (Elhamifar and Vidal, 2013).

minimise ‖Z‖₁ + λ/2·‖E‖²   subject to   X = XZ + E and diag(Z) = 0
"""

from agfrr.methods.entry import MethodEntry
from agfrr.methods.lasso import SLOW_BECAUSE, SPARSE_CUT, solve_sparse, sparse_lam
from agfrr.methods.relatives import automatic_lam, lam_parameter

_LAM = "Higher rebuilds each sample from more of the others. Too low leaves Z empty."

ENTRY = MethodEntry(
    "ssc",
    "SSC",
    "Sparse subspace clustering: each sample uses few others.",
    solve_sparse,
    parameters=(lam_parameter(_LAM, 0.1, 1e5), *SPARSE_CUT),
    automatic={"lam": automatic_lam(sparse_lam)},
    shows=("Z", "E"),
    most_samples=lambda components: (1e10 / (components + 20)) ** 0.5,
    slow_because=SLOW_BECAUSE,
)
