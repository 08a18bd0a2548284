"""What a solver returns."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from agfrr.core.vectors import in_order_of_appearance, membership


@dataclass(frozen=True)
class Step:
    """One iteration's measurements."""

    iteration: int
    rank_term: float
    """‖Z − WV‖²"""
    graph_term: float
    """β · tr(Z L Zᵀ)"""
    error_term: float
    """λ‖E‖₂,₁"""
    constraint_residual: float
    """How far X = XZ + E is from holding, relative."""
    stationarity_residual: float
    """How far the gradient is from vanishing, relative."""
    penalty: float
    """μ"""
    graph_rebuilt: bool = False

    @property
    def objective(self) -> float:
        return self.rank_term + self.graph_term + self.error_term

    @property
    def residual(self) -> float:
        return max(self.constraint_residual, self.stationarity_residual)


@dataclass(frozen=True, eq=False)
class Solution:
    """A self-representation Z = left · rightᵀ, kept as factors so that it never takes n×n memory.

    Column j of Z rebuilds sample j. The factors are dense, or both sparse.
    """

    left: Any
    right: Any
    codes: np.ndarray
    """(n, m) a short description of each sample, compared by cosine. For AGFRR this is Vᵀ."""
    errors: np.ndarray
    """(n, r) Eᵀ in the basis' principal coordinates."""
    converged: bool = True
    history: tuple[Step, ...] = ()
    W: np.ndarray | None = None
    """(n, m) so that WV = W · codesᵀ. Only AGFRR and FRR have it."""
    graph: sparse.csr_array | None = None
    """The weights G of the last L = D − G, if a graph took part."""
    labels: np.ndarray | None = None
    """(n,) the clusters, from a method that finds them itself. Otherwise they are cut from Z."""
    assign: Callable[[np.ndarray], np.ndarray] | None = None
    """That method's clusters for new points, in the same principal coordinates."""
    metric: np.ndarray | None = None
    """(m, m) weighs the codes before they are compared, if they are not to count alike."""

    @property
    def points(self) -> np.ndarray:
        """(n, m) the codes as they are compared."""
        return self.codes if self.metric is None else self.codes @ self.metric

    @classmethod
    def of_labels(
        cls, points: np.ndarray, labels: np.ndarray, assign: Callable[[np.ndarray], np.ndarray]
    ) -> Solution:
        """For a method with no Z of its own: each of `points` is rebuilt by its cluster's mean."""
        clusters = in_order_of_appearance(labels)
        numbers = dict(zip(labels.tolist(), clusters.tolist(), strict=True))
        members = sparse.csr_array(membership(clusters, len(numbers)).T, dtype=float)
        means = members @ sparse.diags_array(1 / np.bincount(clusters))
        # Beside a large constant, the angles between the codes follow the distances between points.
        height = 3 * np.linalg.norm(points) / np.sqrt(len(points)) or 1.0
        return cls(
            means,
            members,
            codes=np.insert(points, 0, height, axis=1),
            errors=points - members @ (means.T @ points),
            labels=clusters,
            assign=lambda new: np.array([numbers.get(found, 0) for found in assign(new).tolist()]),
        )

    def block(self, rows: Any = slice(None), columns: Any = slice(None)) -> np.ndarray:
        """Z[rows][:, columns], dense; by default all of Z."""
        product = self.left[rows] @ self.right[columns].T
        return product.toarray() if sparse.issparse(product) else product

    def unexplained(self, samples: np.ndarray, rows: Any = slice(None)) -> np.ndarray:
        """Those `rows` of (X − XZ)ᵀ, for `samples` in rows."""
        return samples[rows] - self.right[rows] @ (self.left.T @ samples)
