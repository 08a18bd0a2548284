"""AGFRR, and FRR: the same model without the graph."""

from __future__ import annotations

from typing import Any

from scipy import sparse

from agfrr.cluster.graph import neighbor_graph
from agfrr.estimators.base import SubspaceClustering
from agfrr.settings import Auto, Settings

_DEFAULT = Settings()


class FixedRankClustering(SubspaceClustering):
    @property
    def graph_(self) -> sparse.csr_array:
        """The sparse weights G of the last L = D − G; at β = 0, those that would be used."""
        result = self._fitted
        if result.solution.graph is not None:
            return result.solution.graph
        adaptive = result.settings.graph == "adaptive"
        points = result.solution.points if adaptive else result.basis.uncentred
        return neighbor_graph(points, result.settings.n_neighbors)


class AGFRR(FixedRankClustering):
    """Adaptive graph-regularized fixed-rank representation.

    Minimises ‖Z − WV‖² + β·tr(Z L Zᵀ) + λ‖E‖₂,₁ subject to X = XZ + E and 1ᵀZ = 1ᵀ, where L is the
    Laplacian of a neighbour graph on the columns of V, then cuts an affinity graph into clusters.
    "auto" takes a value from the data; `result_.settings` has the values taken.

    Parameters
    ----------
    n_clusters : int or "auto"
    rank : int or "auto"
        The inner size of WV.
    beta : float
        The weight of the graph term; 0 gives FRR.
    lam : float or "auto"
        The weight of the error term.
    n_neighbors : int or "auto"
        Neighbours per sample, in the graph and in the sparse affinities.
    graph : "adaptive" or "data"
        Build the graph from V as it changes, or once from X.
    whitening : float from 0 to 1, or "auto"
        Component i counts σᵢ^(1 − whitening) when codes are compared.
    affinity : str
        "auto", "neighbors", "distances", "wide", "directions", "cosine", "sharp", "strongest" or
        "symmetric".
    refine : "on" or "off"
        Let a Gaussian mixture move the borders of clusters that overlap in few dimensions.
    screening : "on" or "off"
        Merge repeated rows, pull wild values in, and mute an unrelated yes-or-no column.
    scale : "auto", "unit", "standard", "global", "counts" or "none"
    n_components : int, "auto" or None
        Principal components kept; None keeps all, which is the exact problem.
    solver : "fast" or "reference"
    max_iter : int
    tol : float
        The bound on both relative residuals.
    connectivity : sparse or dense array of shape (n_samples, n_samples), or None
        Not zero where two samples lie next to each other in space or time.
    context : float or "auto"
        The width, in steps of `connectivity`, of the neighbourhood that describes each sample.
    random_state : int, RandomState or None
    """

    def __init__(
        self,
        n_clusters: int | Auto = _DEFAULT.n_clusters,
        *,
        rank: int | Auto = _DEFAULT.rank,
        beta: float = _DEFAULT.beta,
        lam: float | Auto = _DEFAULT.lam,
        n_neighbors: int | Auto = _DEFAULT.n_neighbors,
        graph: str = _DEFAULT.graph,
        whitening: float | Auto = _DEFAULT.whitening,
        affinity: str = _DEFAULT.affinity,
        refine: str = _DEFAULT.refine,
        screening: str = _DEFAULT.screening,
        scale: str = _DEFAULT.scale,
        n_components: int | Auto | None = _DEFAULT.n_components,
        solver: str = _DEFAULT.solver,
        max_iter: int = _DEFAULT.max_iter,
        tol: float = _DEFAULT.tol,
        connectivity: Any = None,
        context: float | Auto = _DEFAULT.context,
        random_state: Any = _DEFAULT.random_state,
    ) -> None:
        self.n_clusters = n_clusters
        self.rank = rank
        self.beta = beta
        self.lam = lam
        self.n_neighbors = n_neighbors
        self.graph = graph
        self.whitening = whitening
        self.affinity = affinity
        self.refine = refine
        self.screening = screening
        self.scale = scale
        self.n_components = n_components
        self.solver = solver
        self.max_iter = max_iter
        self.tol = tol
        self.connectivity = connectivity
        self.context = context
        self.random_state = random_state


class FRR(FixedRankClustering):
    """Fixed-rank representation: `AGFRR` with β = 0, and its other parameters."""

    def __init__(
        self,
        n_clusters: int | Auto = _DEFAULT.n_clusters,
        *,
        rank: int | Auto = _DEFAULT.rank,
        lam: float | Auto = _DEFAULT.lam,
        n_neighbors: int | Auto = _DEFAULT.n_neighbors,
        whitening: float | Auto = _DEFAULT.whitening,
        affinity: str = _DEFAULT.affinity,
        refine: str = _DEFAULT.refine,
        screening: str = _DEFAULT.screening,
        scale: str = _DEFAULT.scale,
        n_components: int | Auto | None = _DEFAULT.n_components,
        solver: str = _DEFAULT.solver,
        max_iter: int = _DEFAULT.max_iter,
        tol: float = _DEFAULT.tol,
        connectivity: Any = None,
        context: float | Auto = _DEFAULT.context,
        random_state: Any = _DEFAULT.random_state,
    ) -> None:
        self.n_clusters = n_clusters
        self.rank = rank
        self.lam = lam
        self.n_neighbors = n_neighbors
        self.whitening = whitening
        self.affinity = affinity
        self.refine = refine
        self.screening = screening
        self.scale = scale
        self.n_components = n_components
        self.solver = solver
        self.max_iter = max_iter
        self.tol = tol
        self.connectivity = connectivity
        self.context = context
        self.random_state = random_state

    def _settings(self, **fixed: Any) -> Settings:
        return super()._settings(beta=0.0, **fixed)
