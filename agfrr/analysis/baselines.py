"""LRR, SSC and LSR in AGFRR's pipeline: only the solver differs.

Each minimises its own norm of Z plus λ times its own norm of E, so each has a λ of its own.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from agfrr.core.solution import Solution
from agfrr.core.threads import single_thread
from agfrr.methods.lrr import solve_lrr
from agfrr.methods.lsr import solve_lsr
from agfrr.methods.ssc import solve_ssc
from agfrr.pipeline import Progress, cluster, kept_basis, resolve
from agfrr.pipeline.prepared import Prepared
from agfrr.pipeline.result import Result
from agfrr.prepare.basis import Basis
from agfrr.settings import AUTO, PARAMETERS, Parameter, Settings


@dataclass(frozen=True, eq=False)
class Baseline:
    lam: Parameter
    choose_lam: Callable[[Basis, int], float]
    """From the data and the number of components that are taken to be signal."""
    solve: Callable[[np.ndarray, float, Settings, Progress], Solution]


@single_thread()
def run_baseline(
    baseline: Baseline, prepared: Prepared, settings: Settings, on_progress: Progress = float
) -> Result:
    """Like `pipeline.run`, with `settings.lam` as the baseline's λ."""
    lam = settings.lam
    settings = resolve(prepared, settings)
    if lam == AUTO:
        lam = automatic_lam(baseline, prepared, settings)
    solution = baseline.solve(_points(prepared, settings), lam, settings, on_progress)
    return cluster(prepared, solution, replace(settings, lam=lam))


def _points(prepared: Prepared, settings: Settings) -> np.ndarray:
    basis = kept_basis(prepared, settings)
    if settings.scale != "standard":
        return basis.uncentred
    # Standardising puts the origin between the clusters, where opposite ones would share a line.
    # A constant feature tells them apart, as 1ᵀZ = 1ᵀ does for AGFRR.
    height = np.linalg.norm(basis.singular_values) / np.sqrt(basis.n_samples)
    return np.column_stack([basis.scores, np.full(basis.n_samples, height)])


def automatic_lam(baseline: Baseline, prepared: Prepared, settings: Settings) -> float:
    """The λ that lets Z explain about four components a cluster, under resolved `settings`."""
    basis, n_clusters = kept_basis(prepared, settings), int(settings.n_clusters)
    if basis.n_components == 0:
        return 1.0
    room = max(min(prepared.basis.n_components // 2, basis.n_samples // 4), n_clusters)
    lam = baseline.choose_lam(basis, min(4 * n_clusters, room, basis.n_components))
    return max(float(f"{lam:.2g}"), 1e-9)


def _lrr_lam(basis: Basis, signal: int) -> float:
    """A component enters Z when λσ² exceeds the typical length of what is still unexplained."""
    squares = basis.singular_values**2
    unexplained = np.sqrt(np.cumsum(squares[::-1])[::-1] / basis.n_samples)
    return 1.5 * float((unexplained / squares)[:signal].max())


def _ssc_lam(basis: Basis, signal: int) -> float:
    """Samples stop entering Z once the residual is about as short as the weakest signal."""
    values = basis.singular_values
    if signal == len(values):  # Nothing is left over to show how strong the noise is.
        return 20 * basis.n_samples / float(values @ values)
    return 0.8 * basis.n_samples / float(values[signal - 1] * np.linalg.norm(values))


def _lsr_lam(basis: Basis, signal: int) -> float:
    """Z keeps half of the weakest signal component, more of stronger ones and less of the rest."""
    return 1 / float(basis.singular_values[signal - 1]) ** 2


def _solve_ssc(
    points: np.ndarray, lam: float, settings: Settings, on_progress: Progress
) -> Solution:
    # One overall factor keeps the data's offset, as for moving points. There SSC's authors use its
    # affine form, and without it SSC would be a straw man.
    affine = settings.scale == "global"
    return solve_ssc(points, lam, int(settings.n_clusters), affine, on_progress)


_slider = partial(replace, PARAMETERS["lam"])

LOW_RANK = Baseline(
    _slider(
        label="LRR's error cost λ",
        help="Higher lets Z explain more of the data, at a higher rank. Too low leaves Z empty.",
        minimum=1e-3,
        maximum=1e3,
    ),
    _lrr_lam,
    lambda points, lam, settings, on_progress: solve_lrr(
        points, lam, settings.max_iter, settings.tol, on_progress
    ),
)
SPARSE = Baseline(
    _slider(
        label="SSC's error cost λ",
        help="Higher rebuilds each sample from more of the others. Too low leaves Z empty.",
        minimum=0.1,
        maximum=1e5,
    ),
    _ssc_lam,
    _solve_ssc,
)
LEAST_SQUARES = Baseline(
    _slider(
        label="LSR's error cost λ",
        help="Higher lets Z explain finer detail, noise included. Lower keeps the main patterns.",
        minimum=1e-3,
        maximum=1e6,
    ),
    _lsr_lam,
    lambda points, lam, *_: solve_lsr(points, lam),
)
