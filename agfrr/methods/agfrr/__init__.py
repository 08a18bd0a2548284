"""AGFRR: the model, its two solvers, and its entry."""

from __future__ import annotations

import math

from agfrr.core.errors import Remedy, SettingError
from agfrr.core.progress import Progress
from agfrr.core.solution import Solution
from agfrr.methods.agfrr.fast import FastSolver
from agfrr.methods.agfrr.loop import Problem, Solver
from agfrr.methods.agfrr.reference import ReferenceSolver
from agfrr.methods.entry import MethodEntry
from agfrr.methods.relatives import CUT
from agfrr.prepare.basis import Basis
from agfrr.settings import PARAMETERS, Resolved

LARGEST_REFERENCE = 2000
"""The most samples that the reference solver takes: its time grows with their cube."""


def start_solver(basis: Basis, settings: Resolved) -> Solver:
    """The solver before its first step."""
    problem = Problem(
        basis,
        settings.rank,
        settings.beta,
        settings.lam,
        settings.n_neighbors,
        adaptive=settings.graph == "adaptive",
        tol=settings.tol,
        whitening=settings.whitening,
    )
    if settings.solver == "fast":
        return FastSolver(problem)
    if basis.n_samples > LARGEST_REFERENCE:
        raise SettingError(
            f"The paper's solver would take hours on more than {LARGEST_REFERENCE:,} samples. "
            "Choose the fast solver, which solves the same problem.",
            Remedy("solver", "fast"),
        )
    return ReferenceSolver(problem)


def _solve(basis: Basis, settings: Resolved, on_progress: Progress) -> Solution:
    solver, done = start_solver(basis, settings), 0.0
    goal = math.log(min(max(settings.tol, 1e-16), 0.5))
    for step in solver.iterate(settings.max_iter):
        # The residuals fall about evenly on a log scale, from 1 to the tolerance.
        fallen = math.log(max(step.residual, 1e-16)) / goal
        done = min(max(done, fallen, step.iteration / settings.max_iter), 1)
        on_progress(done)
    return solver.solution()


_MODEL = ("beta", "lam", "rank", "whitening", "graph", "refine", "solver", "max_iter", "tol")

ENTRY = MethodEntry(
    "agfrr",
    "AGFRR",
    "Z of fixed rank, smoothed over a graph that is rebuilt from V.",
    _solve,
    parameters=(*(PARAMETERS[name] for name in _MODEL), *CUT),
    shows=("Z", "WV", "E", "history"),
    variants={
        "FRR": ("Fixed-rank representation: AGFRR with no graph (β = 0).", {"beta": 0}),
        "FRR, graph from X": ("AGFRR with a graph built once, from the data.", {"graph": "data"}),
    },
)
