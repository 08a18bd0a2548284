"""The loop that runs either AGFRR solver."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from agfrr.cluster.graph import laplacian, neighbor_graph
from agfrr.core.solution import Solution, Step
from agfrr.prepare.basis import Basis
from agfrr.prepare.whitening import component_weights

# Puts the two residuals on one scale, so that one tolerance serves both.
_GRADIENT_WEIGHT = 0.1


@dataclass(frozen=True, eq=False)
class Problem:
    """minimise ‖Z − WV‖² + β·tr(Z L Zᵀ) + λ‖E‖₂,₁ subject to X = XZ + E and 1ᵀZ = 1ᵀ."""

    basis: Basis
    rank: int
    beta: float
    lam: float
    n_neighbors: int
    adaptive: bool
    tol: float
    whitening: float = 1.0


class Solver(ABC):
    """State that `step` moves towards a minimum."""

    def __init__(self, problem: Problem, codes: np.ndarray) -> None:
        self.problem = problem
        self.history: list[Step] = []
        self.graph: sparse.csr_array | None = None
        self.L = sparse.csr_array((len(codes), len(codes)), dtype=codes.dtype)
        self.graph_is_final = not (problem.adaptive and problem.beta > 0)
        if problem.beta > 0:
            self.build_graph(self.compared(codes) if problem.adaptive else problem.basis.uncentred)

    @abstractmethod
    def axes(self) -> np.ndarray:
        """(r + 1, m) the columns of W, in terms of the constant and the components."""

    def metric(self) -> np.ndarray | None:
        """M such that the rows of VᵀM lie as the columns of WV do, with the components weighed."""
        problem = self.problem
        if problem.whitening == 1 or not problem.basis.n_components:
            return None
        weights = component_weights(problem.basis.singular_values, problem.whitening, problem.rank)
        return np.linalg.qr(weights[:, None] * self.axes()).R.T

    def compared(self, codes: np.ndarray) -> np.ndarray:
        metric = self.metric()
        return codes if metric is None else codes @ metric.astype(codes.dtype)

    def build_graph(self, points: np.ndarray) -> None:
        self.graph = neighbor_graph(points, self.problem.n_neighbors)
        self.L = laplacian(self.graph).astype(self.L.dtype)

    @abstractmethod
    def step(self) -> Step: ...

    @abstractmethod
    def solution(self) -> Solution:
        """The current state; valid after any step."""

    @property
    def converged(self) -> bool:
        return self.graph_is_final and self.history[-1].residual <= self.problem.tol

    def iterate(self, max_iter: int) -> Iterator[Step]:
        """Yield each step until both residuals are small."""
        for _ in range(max_iter):
            self.history.append(self.step())
            yield self.history[-1]
            if self.converged:
                return


def relative_residuals(
    gap_cost: float, gradient_length: float, objective: float
) -> tuple[float, float]:
    """Both residuals as the share of the objective that each may still be hiding.

    A gap in X = XZ + E costs λ times its ℓ2,1 norm once it is moved into E. A gradient g promises
    a gain of the order of ‖g‖².
    """
    size = objective + 1e-3  # clean data has a minimum of zero
    return gap_cost / size, _GRADIENT_WEIGHT * gradient_length / float(np.sqrt(size))
