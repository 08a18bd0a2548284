"""AGFRR in the data's principal coordinates, with no n×n matrix. docs/method.md derives it.

With Z = q₀q₀ᵀ + QCᵀ, T = QΣ and F = [q₀ C], the problem is

    minimise ‖F − VWᵀ‖² + β·tr(CᵀLC) + λ‖E‖₂,₁   subject to   T = CΣ + E
"""

from __future__ import annotations

import numpy as np
from scipy import linalg

from agfrr.core.solution import Solution, Step
from agfrr.core.vectors import row_lengths, unit_rows
from agfrr.methods.agfrr.loop import Problem, Solver, relative_residuals
from agfrr.methods.shrinkage import shrink_rows

_GRADIENT_STEPS = 2
_IMBALANCE = 3
_REBUILD_EVERY = 4
_LAST_REBUILD = 12
# The graph has settled when the samples' codes have turned by less than this (radians, mean).
_SETTLED_TURN = 0.05


class FastSolver(Solver):
    def __init__(self, problem: Problem) -> None:
        basis = problem.basis
        dtype = _precision(problem)
        self.q0 = float(1 / np.sqrt(basis.n_samples))
        self.sigma = basis.singular_values.astype(dtype)
        self.T = basis.scores.astype(dtype)
        rank = min(problem.rank, basis.n_components + 1)
        self.penalty = 2 / float(self.sigma[max(rank - 2, 0)]) ** 2 if len(self.sigma) else 1.0
        # The ridge solution, with the leading axes unshrunk as they cost the rank term nothing.
        self.C = self.T * (self.penalty * self.sigma / (2 + self.penalty * self.sigma**2))
        self.C[:, : rank - 1] = basis.Q[:, : rank - 1]
        self.W = np.eye(basis.n_components + 1, rank, dtype=dtype)
        self.V = self._project()
        self.E, self.Y = np.zeros_like(self.T), np.zeros_like(self.T)
        super().__init__(problem, self.V)
        self.graph_directions = unit_rows(self.V)
        self.LC = self.L @ self.C
        self.off_rank = self.C - self.V @ self.W[1:].T

    def step(self) -> Step:
        rebuilt = self._adapt_graph()
        self._update_coefficients()
        shortfall = self.T - self.C * self.sigma
        self.E = shrink_rows(shortfall + self.Y / self.penalty, self.problem.lam / self.penalty)
        gap = shortfall - self.E
        self.Y += self.penalty * gap
        self._update_factors()
        step = self._measure(gap, rebuilt)
        self._balance_penalty(step)
        return step

    def axes(self) -> np.ndarray:
        return self.W

    def _project(self) -> np.ndarray:
        return self.C @ self.W[1:] + self.q0 * self.W[0]

    def _update_factors(self) -> None:
        """W ← orth(FᵀV), V ← FW: one step of subspace iteration."""
        V = self._project()
        product = np.vstack([self.q0 * V.sum(axis=0), self.C.T @ V])
        W, triangle = linalg.qr(product, mode="economic", check_finite=False)
        self.W = W * np.where(triangle.diagonal() < 0, -1, 1).astype(W.dtype)
        self.V = self._project()
        self.off_rank = self.C - self.V @ self.W[1:].T

    def _half_gradient(self, multiplier: np.ndarray) -> np.ndarray:
        return self.off_rank + self.problem.beta * self.LC - multiplier * (self.sigma / 2)

    def _update_coefficients(self) -> None:
        """Conjugate gradients on [(1 + μσᵢ²/2)I + βL] cᵢ = …, for all columns at once."""
        beta = self.problem.beta
        diagonal = 1 + self.penalty / 2 * self.sigma**2
        gap = self.T - self.C * self.sigma - self.E
        residual = -self._half_gradient(self.Y + self.penalty * gap)
        if beta == 0:
            self.C += residual / diagonal
            return
        direction, size = residual.copy(), _column_products(residual, residual)
        for remaining in reversed(range(_GRADIENT_STEPS)):
            smoothed = self.L @ direction
            image = diagonal * direction + beta * smoothed
            length = _ratio(size, _column_products(direction, image))
            self.C += length * direction
            self.LC += length * smoothed
            if remaining:
                residual -= length * image
                previous, size = size, _column_products(residual, residual)
                direction = residual + _ratio(size, previous) * direction

    def _adapt_graph(self) -> bool:
        """Rebuild the graph from V now and then until it settles; say whether it was rebuilt."""
        done = len(self.history)
        if self.graph_is_final or done == 0 or done % _REBUILD_EVERY:
            return False
        directions = unit_rows(self.V)
        settled = bool(row_lengths(directions - self.graph_directions).mean() < _SETTLED_TURN)
        self.graph_is_final = settled or done >= _LAST_REBUILD
        if not settled:
            self.build_graph(self.compared(self.V))
            self.graph_directions, self.LC = directions, self.L @ self.C
        return not settled

    def _measure(self, gap: np.ndarray, rebuilt: bool) -> Step:
        problem = self.problem
        off_constant = self.q0 - self.V @ self.W[0]
        terms = (
            float(np.vdot(self.off_rank, self.off_rank) + off_constant @ off_constant),
            problem.beta * max(float(np.vdot(self.C, self.LC)), 0),
            problem.lam * float(row_lengths(self.E).sum()),
        )
        gap_cost = problem.lam * float(row_lengths(gap).sum())
        gradient_length = 2 * float(np.linalg.norm(self._half_gradient(self.Y)))
        residuals = relative_residuals(gap_cost, gradient_length, sum(terms))
        return Step(len(self.history) + 1, *terms, *residuals, self.penalty, rebuilt)

    def _balance_penalty(self, step: Step) -> None:
        """Move μ towards the residual that lags. A μ that only grows would freeze the iterates."""
        if step.constraint_residual > _IMBALANCE * step.stationarity_residual:
            self.penalty *= 2
        elif step.stationarity_residual > _IMBALANCE * step.constraint_residual:
            self.penalty /= 2

    def solution(self) -> Solution:
        basis = self.problem.basis
        constant = np.full((basis.n_samples, 1), self.q0)
        left, right = np.hstack([constant, basis.Q]), np.hstack([constant, self.C])
        return Solution(
            left,
            right,
            codes=right @ self.W,
            errors=basis.scores - self.C * basis.singular_values,
            converged=self.converged,
            history=tuple(self.history),
            W=left @ self.W,
            graph=self.graph,
            metric=self.metric(),
        )


def _precision(problem: Problem) -> type[np.floating]:
    """Single precision where it is worth having and its rounding stays far below the tolerance."""
    basis = problem.basis
    rounding = 1e-7 * max(problem.lam * basis.centred_lengths.sum(), 100)
    return np.float32 if basis.Q.size > 20_000 and rounding < problem.tol else np.float64


def _column_products(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->j", first, second)


def _ratio(numerator: np.ndarray, denominator: np.ndarray) -> np.ndarray:
    return np.divide(numerator, denominator, out=np.zeros_like(numerator), where=denominator > 0)
