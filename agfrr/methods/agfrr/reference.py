"""The algorithm of the paper's appendix, on dense n×n matrices: the oracle and a teaching aid.

Unlike everywhere else in this package, samples are columns here, as in the paper.
"""

from __future__ import annotations

import numpy as np
from scipy import linalg

from agfrr.core.solution import Solution, Step
from agfrr.methods.agfrr.loop import Problem, Solver, relative_residuals
from agfrr.methods.shrinkage import shrink_rows

_FIRST_PENALTY = 1e-6
_PENALTY_GROWTH = 1.1


class ReferenceSolver(Solver):
    def __init__(self, problem: Problem) -> None:
        basis = problem.basis
        n = basis.n_samples
        self.X = basis.scores.T
        self.W = np.column_stack([np.full(n, 1 / np.sqrt(n)), basis.Q])[:, : problem.rank]
        self.V = self.W.T
        self.Z = self.W @ self.V
        self.E, self.Y1, self.Y2 = np.zeros_like(self.X), np.zeros_like(self.X), np.zeros(n)
        self.penalty = _FIRST_PENALTY
        super().__init__(problem, self.V.T)

    def step(self) -> Step:
        X, mu, problem = self.X, self.penalty, self.problem
        rebuilt = not self.graph_is_final and bool(self.history)
        if rebuilt:
            self.build_graph(self.compared(self.V.T))
        # Eq. (18), with its missing 2WV. Adding a row or a number broadcasts the vector of ones.
        self.Z = linalg.solve_sylvester(
            2 * np.eye(X.shape[1]) + mu * (X.T @ X + 1),
            2 * problem.beta * self.L.toarray(),
            2 * self.W @ self.V + X.T @ (mu * (X - self.E) + self.Y1) + (mu - self.Y2),
        )
        self.W = linalg.qr(self.Z @ self.V.T, mode="economic")[0]
        self.V = self.W.T @ self.Z
        shortfall = X - X @ self.Z
        self.E = shrink_rows((shortfall + self.Y1 / mu).T, problem.lam / mu).T
        gap, sum_gap = shortfall - self.E, self.Z.sum(axis=0) - 1
        self.Y1 += mu * gap
        self.Y2 += mu * sum_gap
        step = self._measure(np.vstack([gap, sum_gap]), rebuilt)
        # Growing μ while the gradient lags would freeze the iterates short of the minimum.
        if step.constraint_residual > step.stationarity_residual:
            self.penalty *= _PENALTY_GROWTH
        self.graph_is_final |= step.residual < 10 * max(problem.tol, 1e-3)
        return step

    def axes(self) -> np.ndarray:
        constant = self.W.sum(axis=0) / np.sqrt(len(self.W))
        return np.vstack([constant, self.problem.basis.Q.T @ self.W])

    def _measure(self, gap: np.ndarray, rebuilt: bool) -> Step:
        beta, lam = self.problem.beta, self.problem.lam
        off_rank, smoothed = self.Z - self.W @ self.V, self.Z @ self.L
        terms = (
            float(np.sum(off_rank**2)),
            beta * max(float(np.sum(smoothed * self.Z)), 0),
            lam * float(np.linalg.norm(self.E, axis=0).sum()),
        )
        gradient = 2 * off_rank + 2 * beta * smoothed - self.X.T @ self.Y1 + self.Y2
        gap_cost = lam * float(np.linalg.norm(gap, axis=0).sum())
        residuals = relative_residuals(gap_cost, float(np.linalg.norm(gradient)), sum(terms))
        return Step(len(self.history) + 1, *terms, *residuals, self.penalty, rebuilt)

    def solution(self) -> Solution:
        return Solution(
            self.Z,
            np.eye(len(self.Z)),
            codes=self.V.T,
            errors=(self.X - self.X @ self.Z).T,
            converged=self.converged,
            history=tuple(self.history),
            W=self.W,
            graph=self.graph,
            metric=self.metric(),
        )
