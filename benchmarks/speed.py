"""Whole fits against their peers, how they grow, and the solver against the paper's algorithm.

python -m benchmarks.speed DATA_FOLDER
"""

import resource
import sys
import timeit
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from kspaces.EM import run_EM
from sklearn.cluster import SpectralClustering
from sklearn.datasets import make_blobs

from agfrr import AGFRR, clustering_accuracy, pipeline
from agfrr.settings import Settings
from benchmarks.datasets import Labelled, load_corpus, random_subspaces, shifted_digits
from benchmarks.timing import print_table, seconds

SEED = 11


def spectral(X: np.ndarray, k: int) -> np.ndarray:
    return SpectralClustering(k, affinity="nearest_neighbors", random_state=0).fit_predict(X)


def with_its_settings(X: np.ndarray, k: int) -> AGFRR:
    found = AGFRR(k).fit(X).result_.settings.as_dict()
    return AGFRR(**{name: found[name] for name in AGFRR().get_params() if name in found})


def real_sets(folder: Path) -> Iterator[list[object]]:
    ratios = []
    for name, (_, (X, y)) in load_corpus(folder).items():
        if len(X) < 500 or name.startswith("shapes"):
            continue
        k = len(np.unique(y))
        peer = seconds(partial(spectral, X, k))
        models = with_its_settings(X, k), AGFRR(k), AGFRR()
        ratios.append([seconds(partial(model.fit, X)) / peer for model in models])
        yield [name, "{:,} × {:,}".format(*X.shape), f"{peer:.3f}", *np.round(ratios[-1], 1)]
    yield ["geometric mean", "", "", *np.exp(np.log(ratios).mean(axis=0)).round(1)]


def peers(folder: Path) -> Iterator[list[object]]:
    def timed(fit: Callable[[], np.ndarray], y: np.ndarray) -> tuple[float, float]:
        found: list[np.ndarray] = []
        return seconds(lambda: found.append(fit())), 100 * clustering_accuracy(y, found[-1])

    sets = [random_subspaces(n, seed=SEED) for n in (500, 2000, 10_000, 20_000)]
    for X, y in (*sets, random_subspaces(200, 50_000, seed=SEED), shifted_digits(folder, 20_000)):
        k = len(np.unique(y))
        fits = [partial(AGFRR(k).fit_predict, X), partial(spectral, X, k)]
        if X.shape[1] <= 100:
            fits.append(lambda X=X: run_EM(X, [5] * 5, silent=True)[1].argmax(axis=1))
        runs = [timed(fit, y) for fit in fits]
        cells = ["{:.3f} ({:.1f})".format(*run) for run in runs] + [""] * (3 - len(runs))
        lead = min(time for time, _ in runs[1:]) / runs[0][0]
        yield ["{:,} × {:,}".format(*X.shape), *cells, f"{lead:.1f}×"]


def fit_with_memory(make: Callable[[], Labelled]) -> tuple[float, float, float]:
    X, y = make()
    model = AGFRR(len(np.unique(y)))
    time = np.median(timeit.repeat(partial(model.fit, X), number=1, repeat=3))
    return time, resource.getrusage(0).ru_maxrss / 2**20, clustering_accuracy(y, model.labels_)


def growth() -> Iterator[list[object]]:
    subspaces, blobs = partial(random_subspaces, seed=SEED), partial(make_blobs, random_state=SEED)
    for title, pair in {
        "10,000 → 100,000 samples, 30 features": [partial(subspaces, n) for n in (10**4, 10**5)],
        "the same, 500 features": [partial(subspaces, n, 500) for n in (10**4, 10**5)],
        "100 → 500 blobs, 5,000 × 50": [partial(blobs, 5000, 50, centers=k) for k in (100, 500)],
    }.items():
        with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
            (small, *_), (large, memory, accuracy) = fresh.map(fit_with_memory, pair)
        times = f"{small:.2f} → {large:.2f}"
        yield [title, times, f"{large / small:.1f}×", f"{memory:.1f}", f"{100 * accuracy:.1f}"]


def solvers() -> Iterator[list[object]]:
    prepared, fast = pipeline.prepare(random_subspaces(500, 50, seed=SEED)[0]), None
    settings = pipeline.resolve(prepared, Settings(n_clusters=5, n_components=None))
    for solver in ("fast", "reference"):
        found, solve = [], partial(pipeline.solve, prepared, settings.changed(solver=solver))
        time = seconds(lambda: found.append(solve()), repeats=10)  # noqa: B023
        fast, last = fast or time, found[-1].history[-1]
        yield [
            solver,
            last.iteration,
            f"{last.objective:.4f}",
            f"{time:.3f}",
            f"{time / fast:,.0f}×",
        ]


if __name__ == "__main__":
    warnings.filterwarnings("ignore", "Graph is not fully connected")
    folder = Path(sys.argv[1])
    # First, as a new process inherits its parent's peak memory.
    print_table(["", "seconds", "ratio", "peak GB", "accuracy"], growth())
    heading = ["set", "shape", "scikit-learn, s", "settings given", "number given", "all automatic"]
    print_table(heading, real_sets(folder))
    print_table(["shape", "AGFRR", "scikit-learn", "kspaces", "faster peer ÷ AGFRR"], peers(folder))
    print_table(["solver", "iterations", "objective", "seconds", "time ÷ fast"], solvers())
