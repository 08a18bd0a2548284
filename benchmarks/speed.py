"""The solver against the paper's algorithm, and whole fits against their peers.

python -m benchmarks.speed
"""

import resource
import warnings
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_context

import numpy as np
from kspaces.EM import run_EM
from sklearn.cluster import SpectralClustering

from agfrr import AGFRR, clustering_accuracy, pipeline
from agfrr.settings import Settings
from benchmarks.datasets import random_subspaces
from benchmarks.timing import print_table, seconds

SEED = 11
FITS = {
    "AGFRR": lambda X: AGFRR(5).fit_predict(X),
    "kspaces": lambda X: run_EM(X, [5] * 5, silent=True)[1].argmax(axis=1),
    "scikit-learn": lambda X: SpectralClustering(5, affinity="nearest_neighbors").fit_predict(X),
}


def solvers() -> Iterator[list[object]]:
    X, _ = random_subspaces(500, 50, seed=SEED)
    prepared = pipeline.prepare(X)
    settings = pipeline.resolve(prepared, Settings(n_clusters=5, n_components=None))
    fast = None
    for solver in ("fast", "reference"):
        steps: list = []
        solve = partial(pipeline.solve, prepared, replace(settings, solver=solver), steps.append)
        time = seconds(solve, repeats=10)
        fast, last = fast or time, steps[-1]
        yield [
            solver,
            last.iteration,
            f"{last.objective:.4f}",
            f"{time:.3f}",
            f"{time / fast:,.0f}×",
        ]


def timed_fit(name: str, n_samples: int, n_features: int = 30) -> tuple[float, float]:
    X, y = random_subspaces(n_samples, n_features, seed=SEED)
    found: list[np.ndarray] = []
    time = seconds(lambda: found.append(FITS[name](X)))
    return time, 100 * clustering_accuracy(y, found[-1])


def peers() -> Iterator[list[object]]:
    for n_samples in (500, 2000, 10_000, 20_000):
        fits = [timed_fit(name, n_samples) for name in FITS]
        ratios = [f"{time / fits[0][0]:.1f}×" for time, _ in fits[1:]]
        yield [f"{n_samples:,}", *("{:.3f} ({:.1f})".format(*fit) for fit in fits), *ratios]


def fit_with_memory(n_samples: int) -> tuple[float, float, float]:
    return *timed_fit("AGFRR", n_samples), resource.getrusage(0).ru_maxrss / 2**20


def growth() -> Iterator[list[object]]:
    first = None
    for n_samples in (10_000, 100_000):
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            time, accuracy, memory = fresh.submit(fit_with_memory, n_samples).result()
        first = first or time
        yield [
            f"{n_samples:,}",
            f"{time:.2f}",
            f"{time / first:.1f}×",
            f"{memory:.2f}",
            f"{accuracy:.2f}",
        ]


def wide() -> Iterator[list[object]]:
    X, _ = random_subspaces(200, 50_000, seed=SEED)
    svd = seconds(lambda: np.linalg.svd(X, full_matrices=False))
    time, accuracy = timed_fit("AGFRR", *X.shape)
    yield ["200 × 50,000", f"{time:.2f} ({accuracy:.1f})", f"{svd:.2f}", f"{time / svd:.2f}×"]


if __name__ == "__main__":
    warnings.filterwarnings("ignore", "Graph is not fully connected")
    # First, as a new process inherits its parent's peak memory.
    print_table(["samples", "seconds", "÷ first", "peak GB", "accuracy"], growth())
    print_table(["solver", "iterations", "objective", "seconds", "time ÷ fast"], solvers())
    print_table(["samples", *FITS, *(f"{name} ÷ AGFRR" for name in list(FITS)[1:])], peers())
    print_table(["shape", "AGFRR", "thin SVD", "ratio"], wide())
