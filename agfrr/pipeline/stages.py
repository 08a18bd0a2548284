"""Data → scaling → basis → solver → affinity → labels.

Each stage depends only on the stage before it and its own settings, so each can be cached.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Hashable
from typing import Any, Protocol, TypeVar

import numpy as np

from agfrr import methods
from agfrr.auto import defaults
from agfrr.auto.traits import crosses_origin
from agfrr.cluster.affinity import LARGEST_DENSE
from agfrr.core.errors import DataError
from agfrr.core.progress import Progress, unwatched
from agfrr.core.solution import Solution
from agfrr.core.threads import single_thread
from agfrr.pipeline.prepared import Prepared
from agfrr.pipeline.result import Result
from agfrr.prepare.basis import Basis, fit_basis
from agfrr.prepare.scaling import fit_scaling
from agfrr.settings import AUTO, Resolved, Settings

T = TypeVar("T")


class Cache(Protocol):
    """Gives what `compute` gives, perhaps from memory. It must keep each data set's apart."""

    def __call__(self, key: Hashable, compute: Callable[[], T]) -> T: ...


def uncached(key: Hashable, compute: Callable[[], T]) -> T:
    return compute()


@single_thread()
def prepare(X: np.ndarray, scale: str = AUTO) -> Prepared:
    through_origin = crosses_origin(X)
    scale = _given_or(scale, lambda: defaults.choose_scale(X, through_origin))
    scaling = fit_scaling(X, scale)
    samples, lengths = scaling.apply_and_measure(X)
    relative_lengths = lengths / (np.mean(lengths) or 1.0)
    return Prepared(scaling, fit_basis(samples), through_origin, relative_lengths)


@single_thread()
def resolve(prepared: Prepared, settings: Settings) -> Resolved:
    """Replace every "auto" with its value for this data. Resolved settings give the same result."""
    asked = methods.values_of(settings)
    settings = Settings.of(asked)  # What the method does not take cannot change its result.
    basis, scale = prepared.basis, prepared.scaling.kind
    n_clusters = _given_or(settings.n_clusters, lambda: prepared.evidence.n_clusters)
    if n_clusters > basis.n_samples:
        raise DataError(
            f"There are more clusters ({n_clusters}) than samples ({basis.n_samples}). "
            "Ask for fewer clusters, or check whether the samples are in columns."
        )
    rank = _given_or(settings.rank, lambda: prepared.rank_for(n_clusters))
    common = settings.changed(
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
    ).as_dict()
    known = Resolved.of({name: value for name, value in common.items() if value != AUTO})
    rules = methods.entry_of(settings).automatic
    own = {name: rule(basis, known) for name, rule in rules.items() if asked[name] == AUTO}
    return Resolved.of(common | own)


def _given_or(value: Any, choose: Callable[[], Any]) -> Any:
    return choose() if value == AUTO else value


def kept_basis(prepared: Prepared, settings: Resolved) -> Basis:
    """The components that the method sees."""
    count = settings.n_components
    has_enough = count is not None and count <= prepared.basis.n_components
    return (prepared.basis if has_enough else prepared.whole_basis).leading(count)


@single_thread()
def solve(prepared: Prepared, settings: Resolved, on_progress: Progress = unwatched) -> Solution:
    basis = kept_basis(prepared, settings)
    if not basis.n_components and "Z" not in methods.entry_of(settings).shows:
        return Solution.of_labels(basis.scores, *_one_cluster(basis.n_samples))
    return methods.entry_of(settings).solve(basis, settings, on_progress)


def _one_cluster(n_samples: int) -> tuple[np.ndarray, Callable[[np.ndarray], np.ndarray]]:
    """For samples that are all the same, which leave a library's method no feature to work on."""
    return np.zeros(n_samples, int), lambda new: np.zeros(len(new), int)


def cluster(prepared: Prepared, solution: Solution, settings: Resolved) -> Result:
    """Cut any method's solution into clusters."""
    result = Result(settings, prepared, kept_basis(prepared, settings), solution)
    _ = result.labels  # The cut is made now. The rest of a result is worked out when it is used.
    return result


def run(
    prepared: Prepared,
    settings: Settings,
    on_progress: Progress = unwatched,
    cache: Cache = uncached,
) -> Result:
    """All stages after `prepare`. With a `cache`, a change redoes only the stages after it."""
    resolved = resolve_with(cache, prepared, settings)

    def timed_solve() -> tuple[Solution, float]:
        started = time.perf_counter()
        solution = solve(prepared, resolved, lambda share: on_progress(0.85 * share))
        return solution, time.perf_counter() - started

    solution, seconds = cache(("solution", _solve_key(resolved)), timed_solve)
    started = time.perf_counter()
    result = cluster(prepared, solution, resolved)
    result.seconds = seconds + time.perf_counter() - started
    return result


def resolve_with(cache: Cache, prepared: Prepared, settings: Settings) -> Resolved:
    return cache(("resolved", settings), lambda: resolve(prepared, settings))


def _solve_key(settings: Resolved) -> Hashable:
    """The settings that a solve depends on. A method with no Z has no cut to leave them to."""
    parameters = methods.parameters_of(settings.method)
    is_cut = "Z" in methods.entry_of(settings).shows
    values = methods.values_of(settings).items()
    return tuple(item for item in values if not (is_cut and parameters[item[0]].cut_only))


def memory_needed(shape: tuple[int, int], settings: Settings) -> int:
    """A generous estimate, in bytes, of the peak of `prepare` and `run` on data of this shape."""
    n, d = shape
    rank = settings.rank if settings.rank != AUTO else 150
    components = _given_or(settings.n_components, lambda: 2 * rank + 30) or d
    solver = 14 * n * min(components, n, d) + 12 * n * _given_or(settings.n_neighbors, lambda: 30)
    square = 14 * n * n if settings.solver == "reference" else 3 * min(n, LARGEST_DENSE) ** 2
    return 8 * (4 * n * d + solver + square)
