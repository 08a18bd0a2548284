"""Data → scaling → basis → solver → affinity → labels.

Each stage depends only on the stage before it and its own settings, so each can be cached.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Hashable
from typing import Any, Protocol, TypeVar

import numpy as np
from scipy import sparse

from agfrr import methods
from agfrr.auto import defaults, views
from agfrr.auto.views import View
from agfrr.cluster.affinity import LARGEST_DENSE
from agfrr.core.errors import DataError
from agfrr.core.progress import Progress, unwatched
from agfrr.core.solution import Solution
from agfrr.core.threads import single_thread
from agfrr.pipeline.prepared import Prepared, Rows
from agfrr.pipeline.repeats import RepeatedResult
from agfrr.pipeline.result import Result
from agfrr.pipeline.source import COMPONENTS, Source
from agfrr.prepare.basis import Basis
from agfrr.prepare.neighbourhoods import as_links
from agfrr.prepare.scaled import Scaled
from agfrr.settings import AUTO, Resolved, Settings

T = TypeVar("T")
_FEW_FEATURES = 100  # No more than the components that would stand in for a sparse table.
_FOR_DERIVED: dict[str, Any] = {"whitening": 0.0, "affinity": "neighbors"}


class Cache(Protocol):
    """Gives what `compute` gives, perhaps from memory. It must keep each data set's apart."""

    def __call__(self, key: Hashable, compute: Callable[[], T]) -> T: ...


def uncached(key: Hashable, compute: Callable[[], T]) -> T:
    return compute()


def prepare(X: Any, scale: str = AUTO, *, connectivity: Any = None) -> Prepared:
    """A holder for all that runs on `X`, which may be sparse, can share."""
    if sparse.issparse(X) and X.shape[1] <= _FEW_FEATURES:
        X = X.toarray()
    return Prepared(Source(X, as_links(connectivity, X.shape[0])), scale)


@single_thread()
def resolve(prepared: Prepared, settings: Settings) -> Resolved:
    """Replace every "auto" with its value for this data. Resolved settings give the same result."""
    asked = methods.values_of(settings)
    # What the method does not take cannot change its result.
    settings = Settings.of({"whitening": 1.0, "refine": "off"} | asked)
    prepared = prepared.seen_with(settings)
    n_clusters = _given_or(settings.n_clusters, lambda: prepared.n_clusters)
    if n_clusters > prepared.X.shape[0]:
        raise DataError(
            f"There are more clusters ({n_clusters}) than samples ({prepared.X.shape[0]}). "
            "Ask for fewer clusters, or check whether the samples are in columns."
        )
    given = {name: asked[name] for name in View._fields if asked.get(name, AUTO) != AUTO}
    if prepared.scale != AUTO:
        given.setdefault("scale", prepared.scale)
    if "affinity" not in asked:  # k-means and its like see plain distances.
        given |= {"whitening": 0.0, "affinity": "distances"}
    if prepared.derived:  # Whitening would bring back the noise that these features leave out.
        given = _FOR_DERIVED | given | {"scale": prepared.derivation.scale}
    view = _choose_view(prepared, n_clusters, given, has_whitening="whitening" in asked)
    scaled = prepared.scaled(rows_for(prepared, settings), view.scale)
    basis = scaled.basis

    def choose_rank() -> int:
        rough = defaults.choose_rank(basis, n_clusters, view.whitening)
        return defaults.choose_rank(scaled.basis_with(rough + 1), n_clusters, view.whitening)

    rank = _given_or(settings.rank, choose_rank)
    common = settings.changed(
        n_clusters=n_clusters,
        context=prepared.derivation.context,
        **view._asdict(),
        rank=rank,
        lam=_given_or(settings.lam, lambda: defaults.choose_lam(basis)),
        n_components=_given_or(
            settings.n_components, lambda: defaults.choose_components(basis, rank)
        ),
        n_neighbors=_given_or(
            settings.n_neighbors, lambda: defaults.choose_neighbors(basis.n_samples, n_clusters)
        ),
    ).as_dict()
    known = Resolved.of({name: value for name, value in common.items() if value != AUTO})
    rules = methods.entry_of(settings).automatic
    own = {name: rule(basis, known) for name, rule in rules.items() if asked[name] == AUTO}
    return Resolved.of(common | own)


def _given_or(value: Any, choose: Callable[[], Any]) -> Any:
    return choose() if value == AUTO else value


def _choose_view(
    prepared: Prepared, n_clusters: int, given: dict[str, Any], has_whitening: bool
) -> View:
    """The best view that has the `given` parts. If there is only one, no survey is made."""
    offered = views.matching(given)
    if len(offered) > 1 and prepared.can_be_surveyed:
        survey = prepared.survey(n_clusters)
        offered = survey.ranked_views(n_clusters, views.matching(given, survey.views))
    view = offered[0]._replace(**given)
    if has_whitening:
        return view
    # The codes of other methods are recipes, whose angles say more than their distances.
    is_distance = view.affinity in ("distances", "wide") and "affinity" not in given
    return view._replace(whitening=1.0, affinity="neighbors" if is_distance else view.affinity)


def rows_for(prepared: Prepared, settings: Settings) -> Rows:
    if settings.screening == "off":
        return prepared.as_given
    # Repeats crowd the neighbours out of a graph. To a method without one they are just weight.
    has_graph = "Z" in methods.entry_of(settings).shows
    return prepared.screened if has_graph else prepared.screened_with_repeats


def _scaled(prepared: Prepared, settings: Resolved) -> Scaled:
    prepared = prepared.seen_with(settings)
    return prepared.scaled(rows_for(prepared, settings), settings.scale)


def full_basis(prepared: Prepared, settings: Resolved) -> Basis:
    return _scaled(prepared, settings).basis


def kept_basis(prepared: Prepared, settings: Resolved) -> Basis:
    """The components that the method sees."""
    return (
        _scaled(prepared, settings).basis_with(settings.n_components).leading(settings.n_components)
    )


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
    prepared = prepared.seen_with(settings)
    rows, basis = rows_for(prepared, settings), kept_basis(prepared, settings)
    result = Result(settings, prepared, rows, _scaled(prepared, settings), basis, solution)
    if rows.copies is not None:
        result = RepeatedResult(result, rows.copies)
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
        started = time.thread_time()
        solution = solve(prepared, resolved, lambda share: on_progress(0.85 * share))
        return solution, time.thread_time() - started

    solution, seconds = cache(("solution", _solve_key(resolved)), timed_solve)
    started = time.thread_time()
    result = cluster(prepared, solution, resolved)
    result.seconds = seconds + time.thread_time() - started
    return result


def resolve_with(cache: Cache, prepared: Prepared, settings: Settings) -> Resolved:
    return cache(("resolved", settings), lambda: resolve(prepared, settings))


def _solve_key(settings: Resolved) -> Hashable:
    """The settings that a solve depends on. A method with no Z has no cut to leave them to."""
    parameters = methods.parameters_of(settings.method)
    is_cut = "Z" in methods.entry_of(settings).shows
    values = methods.values_of(settings).items()
    return tuple(item for item in values if not (is_cut and parameters[item[0]].cut_only))


def memory_needed(X: Any, settings: Settings) -> int:
    """A generous estimate, in bytes, of the peak of `prepare` and `run` on `X`, or on its shape."""
    n, d = getattr(X, "shape", X)
    if sparse.issparse(X):
        d = min(d, 2 * X.nnz // n + COMPONENTS[1])
    rank = settings.rank if settings.rank != AUTO else 150
    components = _given_or(settings.n_components, lambda: 2 * rank + 30) or d
    solver = 14 * n * min(components, n, d) + 12 * n * _given_or(settings.n_neighbors, lambda: 30)
    square = 14 * n * n if settings.solver == "reference" else 3 * min(n, LARGEST_DENSE) ** 2
    return 8 * (4 * n * d + solver + square)
