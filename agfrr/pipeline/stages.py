"""Data → scaling → basis → solver → affinity → labels.

Each stage depends only on the stage before it and its own settings, so each can be cached.
"""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from agfrr.auto import defaults
from agfrr.auto.traits import crosses_origin
from agfrr.cluster.affinity import LARGEST_DENSE, build_affinity, codes_as_seen
from agfrr.cluster.spectral import spectral_partition
from agfrr.core.errors import DataError, Remedy, SettingError
from agfrr.core.solution import Solution, Step
from agfrr.core.threads import single_thread
from agfrr.methods.agfrr.fast import FastSolver
from agfrr.methods.agfrr.loop import Problem, Solver
from agfrr.methods.agfrr.reference import ReferenceSolver
from agfrr.pipeline.prepared import Prepared
from agfrr.pipeline.result import Result
from agfrr.prepare.basis import Basis, fit_basis
from agfrr.prepare.scaling import fit_scaling
from agfrr.settings import AUTO, Settings

Callback = Callable[[Step], object]
"""Called after every iteration. It cancels the run by raising."""
Progress = Callable[[float], object]
"""Called now and then with the share done. It too cancels by raising."""

LARGEST_REFERENCE = 2000
"""The most samples that the reference solver takes: its time grows with their cube."""


@single_thread()
def prepare(X: np.ndarray, scale: str = AUTO) -> Prepared:
    through_origin = crosses_origin(X)
    scale = _given_or(scale, lambda: defaults.choose_scale(X, through_origin))
    scaling = fit_scaling(X, scale)
    samples, lengths = scaling.apply_and_measure(X)
    relative_lengths = lengths / (np.mean(lengths) or 1.0)
    return Prepared(scaling, fit_basis(samples), through_origin, relative_lengths)


@single_thread()
def resolve(prepared: Prepared, settings: Settings) -> Settings:
    """Replace every "auto" with its value for this data. Resolved settings give the same result."""
    basis, scale = prepared.basis, prepared.scaling.kind
    n_clusters = _given_or(settings.n_clusters, lambda: prepared.evidence.n_clusters)
    if n_clusters > basis.n_samples:
        raise DataError(
            f"There are more clusters ({n_clusters}) than samples ({basis.n_samples}). "
            "Ask for fewer clusters, or check whether the samples are in columns."
        )
    rank = _given_or(settings.rank, lambda: prepared.rank_for(n_clusters))
    return replace(
        settings,
        n_clusters=n_clusters,
        scale=scale,
        rank=rank,
        lam=_given_or(settings.lam, lambda: defaults.choose_lam(basis)),
        n_components=_given_or(
            settings.n_components, lambda: defaults.choose_components(basis, rank)
        ),
        n_neighbors=_given_or(
            settings.n_neighbors, lambda: defaults.choose_neighbors(basis.n_samples, n_clusters)
        ),
        affinity=_given_or(settings.affinity, lambda: prepared.affinity),
    )


def _given_or(value: Any, choose: Callable[[], Any]) -> Any:
    return choose() if value == AUTO else value


def kept_basis(prepared: Prepared, settings: Settings) -> Basis:
    """The components that the solver sees under resolved `settings`."""
    count = None if settings.n_components is None else int(settings.n_components)
    has_enough = count is not None and count <= prepared.basis.n_components
    return (prepared.basis if has_enough else prepared.whole_basis).leading(count)


def start_solver(prepared: Prepared, settings: Settings) -> Solver:
    """The solver for resolved `settings`, before its first step."""
    problem = Problem(
        kept_basis(prepared, settings),
        int(settings.rank),
        settings.beta,
        float(settings.lam),
        int(settings.n_neighbors),
        adaptive=settings.graph == "adaptive",
        tol=settings.tol,
    )
    if settings.solver == "fast":
        return FastSolver(problem)
    if problem.basis.n_samples > LARGEST_REFERENCE:
        raise SettingError(
            f"The paper's solver would take hours on more than {LARGEST_REFERENCE:,} samples. "
            "Choose the fast solver, which solves the same problem.",
            Remedy("solver", "fast"),
        )
    return ReferenceSolver(problem)


@single_thread()
def solve(prepared: Prepared, settings: Settings, callback: Callback | None = None) -> Solution:
    """Solve under resolved `settings`. Clusters, affinity and seed play no part in this stage."""
    solver = start_solver(prepared, settings)
    for step in solver.iterate(settings.max_iter):
        if callback:
            callback(step)
    return solver.solution()


@single_thread()
def cluster(prepared: Prepared, solution: Solution, settings: Settings) -> Result:
    """Cut any method's solution into clusters under resolved `settings`."""
    affinity = build_affinity(solution, settings.affinity, int(settings.n_neighbors))
    codes = codes_as_seen(solution.codes, settings.affinity)
    partition = spectral_partition(affinity, int(settings.n_clusters), codes, settings.random_state)
    basis = kept_basis(prepared, settings)
    return Result(settings, prepared, basis, solution, affinity, partition)


def run(prepared: Prepared, settings: Settings, callback: Callback | None = None) -> Result:
    """All stages after `prepare`."""
    started = time.perf_counter()
    settings = resolve(prepared, settings)
    result = cluster(prepared, solve(prepared, settings, callback), settings)
    return replace(result, seconds=time.perf_counter() - started)


def memory_needed(shape: tuple[int, int], settings: Settings) -> int:
    """A generous estimate, in bytes, of the peak of `prepare` and `run` on data of this shape."""
    n, d = shape
    rank = settings.rank if settings.rank != AUTO else 150
    components = _given_or(settings.n_components, lambda: 2 * rank + 30) or d
    solver = 14 * n * min(components, n, d) + 12 * n * _given_or(settings.n_neighbors, lambda: 30)
    square = 14 * n * n if settings.solver == "reference" else 3 * min(n, LARGEST_DENSE) ** 2
    return 8 * (4 * n * d + solver + square)
