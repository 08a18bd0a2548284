"""AGFRR beside its relatives and two general methods, all on the same prepared data."""

from __future__ import annotations

import math
import time
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Final

import numpy as np
from sklearn.cluster import KMeans, SpectralClustering
from threadpoolctl import ThreadpoolController

from agfrr import pipeline
from agfrr.analysis import baselines
from agfrr.analysis.baselines import Baseline
from agfrr.cluster.scores import adjusted_rand_index, all_pairs
from agfrr.core.threads import single_thread
from agfrr.pipeline import Progress
from agfrr.pipeline.prepared import Prepared
from agfrr.pipeline.result import Result
from agfrr.settings import AUTO, Settings

Lams = Mapping[str, Any]
"""Method name → its own λ. Those left out are automatic."""

TIE = 0.005
"""Accuracies closer than this count as level."""

_THREADS = ThreadpoolController()
_K_MEANS_STARTS = 10
_LARGEST_FACTORISED = 2000
# Neither is a fault: separate clusters leave the graph in pieces, and data may happen to be square.
for _message in ("Graph is not fully connected", "The spectral clustering API has changed"):
    warnings.filterwarnings("ignore", _message, module="sklearn")


@dataclass(frozen=True, eq=False)
class Method:
    name: str
    sentence: str
    fit: Callable[[Prepared, Settings, Progress], Result | np.ndarray]
    variant: Mapping[str, Any] | None = None
    """For AGFRR's family: the settings in which it differs from the user's."""
    baseline: Baseline | None = None
    most_samples: Callable[[int], float] = field(default=lambda _: math.inf)
    """For a number of components: how many samples it handles in about ten seconds."""
    slow_because: str = ""

    @property
    def has_representation(self) -> bool:
        return self.variant is not None or self.baseline is not None

    def settings(self, shared: Settings, lams: Lams) -> Settings:
        """From AGFRR's resolved settings, those that this method depends on."""
        if self.variant is not None:
            return replace(shared, solver="fast", **self.variant)
        unused: dict[str, Any] = {"beta": 0, "rank": 1, "graph": "adaptive", "solver": "fast"}
        return replace(shared, lam=lams.get(self.name, AUTO), **unused)

    def reason_to_skip(self, prepared: Prepared, shared: Settings) -> str:
        """Why this method would take too long on this data, or "" if it would not."""
        basis = prepared.basis
        kept = min(int(shared.n_components or basis.n_components), basis.n_components)
        most = float(f"{self.most_samples(kept + 1):.2g}")
        if basis.n_samples <= most:
            return ""
        return (
            f"{self.slow_because}, so on data like this it takes at most "
            f"{most:,.0f} samples. There are {basis.n_samples:,}."
        )


@dataclass(frozen=True, eq=False)
class Outcome:
    labels: np.ndarray
    seconds: float
    """Processor time on one core, without the shared preparation."""
    converged: bool = True
    result: Result | None = None

    @classmethod
    def of(cls, result: Result, seconds: float) -> Outcome:
        return cls(result.labels, seconds, result.solution.converged, result)


def run_method(
    method: Method, prepared: Prepared, settings: Settings, on_progress: Progress = float
) -> Outcome:
    """Run under `method.settings(…)`."""
    with single_thread(), _THREADS.limit(limits=1, user_api="openmp"):
        started = time.thread_time()
        found = method.fit(prepared, settings, on_progress)
        seconds = time.thread_time() - started
    return Outcome.of(found, seconds) if isinstance(found, Result) else Outcome(found, seconds)


def part(on_progress: Progress, number: int, count: int) -> Progress:
    """The progress of one of `count` equal parts of a task, counted from 0."""
    return lambda share: on_progress((number + share) / count)


def _fixed_rank(prepared: Prepared, settings: Settings, on_progress: Progress) -> Result:
    return pipeline.run(prepared, settings, lambda step: on_progress(1 - 0.95**step.iteration))


def _k_means(prepared: Prepared, settings: Settings, on_progress: Progress) -> np.ndarray:
    """One start at a time, so that it can be cancelled in between."""
    points = pipeline.kept_basis(prepared, settings).uncentred
    random, models = np.random.RandomState(settings.random_state), []
    for start in range(_K_MEANS_STARTS):
        on_progress(start / _K_MEANS_STARTS)
        models.append(KMeans(settings.n_clusters, n_init=1, random_state=random).fit(points))
    return min(models, key=lambda model: model.inertia_).labels_


def _spectral(prepared: Prepared, settings: Settings, _: Progress) -> np.ndarray:
    points = pipeline.kept_basis(prepared, settings).uncentred
    if settings.n_clusters == len(points):  # which scikit-learn's eigensolver refuses
        return np.arange(len(points))
    return SpectralClustering(
        settings.n_clusters,
        affinity="nearest_neighbors",
        n_neighbors=min(10, len(points)),
        # The default factorises the graph, which takes a minute at 10,000 noisy samples.
        eigen_solver="lobpcg" if len(points) > _LARGEST_FACTORISED else None,
        random_state=settings.random_state,
    ).fit_predict(points)


def _relative(name: str, sentence: str, baseline: Baseline, **limit: Any) -> Method:
    fit = partial(baselines.run_baseline, baseline)
    return Method(name, sentence, fit, baseline=baseline, **limit)


_METHODS = (
    Method(
        "AGFRR",
        "Z of fixed rank, smoothed over a graph that is rebuilt from V.",
        _fixed_rank,
        variant={"graph": "adaptive"},
    ),
    Method(
        "FRR",
        "Fixed-rank representation: AGFRR with no graph (β = 0).",
        _fixed_rank,
        variant={"beta": 0, "graph": "adaptive"},
    ),
    Method(
        "FRR, graph from X",
        "AGFRR with a graph that is built once, from the data.",
        _fixed_rank,
        variant={"graph": "data"},
    ),
    _relative(
        "LRR",
        "Low-rank representation: Z finds its own rank.",
        baselines.LOW_RANK,
        most_samples=lambda components: max(1e9 / components**2, 1000),
        slow_because="Its time grows with the square of the components kept",
    ),
    _relative(
        "SSC",
        "Sparse subspace clustering: each sample uses few others.",
        baselines.SPARSE,
        most_samples=lambda components: math.sqrt(1e10 / (components + 20)),
        slow_because="Its time grows with the square of the number of samples",
    ),
    _relative("LSR", "Least squares regression: Z is kept small.", baselines.LEAST_SQUARES),
    Method("k-means", "Groups samples round the nearest centre.", _k_means),
    Method(
        "Spectral clustering",
        "Cuts the graph of each sample's 10 nearest by distance.",
        _spectral,
        most_samples=lambda _: 20_000,
        slow_because="It measures the distance between every two samples",
    ),
)
METHODS: Final = {method.name: method for method in _METHODS}


def agreement(labellings: list[np.ndarray]) -> np.ndarray:
    """The adjusted Rand index of every pair: 1 for the same clusters, about 0 for chance."""
    return all_pairs(adjusted_rand_index, labellings)


def verdict(accuracies: Mapping[str, float], beta: float) -> str:
    """Where AGFRR stands, and what its graph did at this β, in plain words."""
    return f"{_standing(accuracies)} {_graphs_part(accuracies['AGFRR'] - accuracies['FRR'], beta)}"


def _standing(accuracies: Mapping[str, float]) -> str:
    own = accuracies["AGFRR"]
    others = {name: value for name, value in accuracies.items() if name != "AGFRR"}
    best = max(others, key=others.__getitem__)
    level = [name for name, value in others.items() if abs(value - own) < TIE]
    if best in level:
        company = best if len(level) == 1 else f"{len(level)} other methods"
        return f"AGFRR shares first place with {company}."
    if others[best] > own:
        return f"AGFRR loses here: {best} is {_points(others[best] - own)} ahead."
    return f"AGFRR wins here, {_points(own - others[best])} ahead of {best}."


def _graphs_part(gain: float, beta: float) -> str:
    if beta == 0:
        return "With β at 0 it has no graph, and is the same as FRR."
    if abs(gain) < TIE:
        return "Its graph makes no real difference: FRR, with none, is level."
    return f"Against FRR, its graph {'gains' if gain > 0 else 'costs'} {_points(gain)}."


def _points(difference: float) -> str:
    return f"{100 * abs(difference):.1f} points"
