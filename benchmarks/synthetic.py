"""On generated data: the number of clusters, pure noise, outliers, new samples and growth.

python -m benchmarks.synthetic
"""

from collections.abc import Callable, Iterator

import numpy as np
from sklearn.metrics import roc_auc_score

from agfrr import AGFRR, clustering_accuracy, pipeline
from agfrr.cluster.scores import matched_classes
from agfrr.core.dataset import Dataset
from agfrr.data import generators, scenes
from benchmarks.datasets import random_subspaces
from benchmarks.timing import print_table

SEEDS = range(100, 105)
GENERATORS = {
    "flat subspaces": generators.subspaces,
    "affine subspaces": lambda **options: generators.subspaces(offset=1, **options),
    "curved subspaces": lambda **options: generators.subspaces(
        dimension=2, curvature=0.5, **options
    ),
    "lines and planes": generators.lines_and_planes,
    "rigid motions": scenes.rigid_motions,
    "lit objects": scenes.lit_objects,
}


def counts() -> Iterator[list[str]]:
    random, right = np.random.default_rng(100), []
    for seed in range(270):
        count = 2 + seed % 9
        X, _ = random_subspaces(
            count * random.choice([30, 50, 100]),
            random.choice([30, 50, 100]),
            count=count,
            dimension=random.integers(2, 7),
            noise=random.uniform(0.05, 0.3),
            seed=seed,
        )
        right.append(pipeline.prepare(X).n_clusters == count)
    yield ["2 to 10 subspaces: count right", len(right), f"{np.mean(right):.1%}"]
    draws = {
        "Gaussian": random.normal,
        "uniform": random.uniform,
        "exponential": random.exponential,
        "lognormal": random.lognormal,
        "yes-or-no": lambda size: 1.0 * (random.random(size) < 0.5),
    }
    shapes = [(n, d) for n in (30, 100, 300, 1000) for d in (2, 3, 10, 30, 200)] * 3
    for name, draw in draws.items():
        quiet = [pipeline.prepare(draw(size=shape)).n_clusters == 1 for shape in shapes]
        yield [f"{name} noise: no structure reported", len(quiet), f"{np.mean(quiet):.1%}"]


def measures(generate: Callable[..., Dataset], seed: int) -> list[float]:
    spoiled = generate(corruption=0.1, seed=seed)
    k = int(spoiled.y.max()) + 1
    auc = roc_auc_score(spoiled.corrupted, AGFRR(k).fit(spoiled.X).outlier_scores_)
    data = generate(n_samples=800, seed=seed)
    model = AGFRR(k).fit(data.X[:400])
    classes = matched_classes(data.y[:400], model.labels_)
    held_out = np.mean(classes[model.predict(data.X[400:])] == data.y[400:])
    large = generate(n_samples=10_000, seed=seed)
    grown = clustering_accuracy(large.y, AGFRR(k).fit_predict(large.X))
    return [auc, clustering_accuracy(data.y[:400], model.labels_), held_out, grown]


def generated() -> Iterator[list[str]]:
    for name, generate in GENERATORS.items():
        auc, *accuracies = np.mean([measures(generate, seed) for seed in SEEDS], axis=0)
        yield [name, f"{auc:.3f}", *(f"{100 * accuracy:.1f}" for accuracy in accuracies)]


if __name__ == "__main__":
    print_table(["", "cases", "share"], counts())
    print_table(["", "outliers' AUC", "fit on 400", "400 held out", "fit on 10,000"], generated())
