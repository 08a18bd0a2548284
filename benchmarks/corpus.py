"""48 real data sets with no labels used: accuracy by family, the automatic count, and trust.

python -m benchmarks.corpus DATA_FOLDER [shaping|held-out]

Every third set of each family, in name order, was held out while the rules were made.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans, SpectralClustering
from sklearn.decomposition import PCA
from sklearn.mixture import GaussianMixture
from sklearn.preprocessing import scale

from agfrr import pipeline
from agfrr.cluster.scores import adjusted_rand_index, clustering_accuracy
from agfrr.settings import Settings
from agfrr.tuning.search import search
from benchmarks.datasets import Labelled, load_corpus
from benchmarks.timing import print_table

PEERS = ["k-means", "mixture", "spectral"]
OURS = ["AGFRR", "AutoAGFRR"]


def peers(X: np.ndarray, k: int) -> dict[str, np.ndarray]:
    """scikit-learn's, on standardised features cut to 50 components."""
    points = PCA(min(50, *X.shape), random_state=0).fit_transform(scale(X))
    models = (
        KMeans(k, n_init=10, random_state=0),
        GaussianMixture(k, random_state=0),
        SpectralClustering(k, affinity="nearest_neighbors", random_state=0),
    )
    return {name: model.fit_predict(points) for name, model in zip(PEERS, models, strict=True)}


def measure(data: Labelled) -> dict[str, object]:
    X, y = data
    k, prepared = len(np.unique(y)), pipeline.prepare(X)
    given, counted = (pipeline.run(prepared, Settings(n_clusters=each)) for each in (k, "auto"))
    tuned = search(prepared, Settings(n_clusters=k))[0]
    found = {"AGFRR": given.labels, "AutoAGFRR": tuned.labels} | peers(X, k)
    return {name: 100 * clustering_accuracy(y, labels) for name, labels in found.items()} | {
        "ARI": adjusted_rand_index(y, given.labels),
        "reliability": given.trust.reliability,
        "classes": k,
        "count": counted.settings.n_clusters,
        "ARI, counted": adjusted_rand_index(y, counted.labels),
        "reliability, counted": counted.trust.reliability,
    }


def summary(title: str, sets: pd.DataFrame) -> list[object]:
    means = sets[OURS + PEERS].mean()
    counted = f"{sets['ARI, counted'].mean():.2f}"
    return [title, len(sets), *(f"{mean:.1f}" for mean in means), counted]


def trust(title: str, sets: pd.DataFrame) -> Iterator[list[str]]:
    for suffix, how in (("", "number given"), (", counted", "number automatic")):
        is_firm, score = sets["reliability" + suffix] == "firm", sets["ARI" + suffix]
        yield [
            f"{title}, {how}",
            f"{(score[is_firm] < 0.5).sum()} of {is_firm.sum()}",
            f"{is_firm[score > 0.8].sum()} of {(score > 0.8).sum()}",
        ]


def report(sets: pd.DataFrame) -> None:
    parts = [*sets.groupby("part"), ("all", sets)]
    families = sets.groupby(sets.index.str.partition("-").get_level_values(0))
    heading = ["", "sets", *OURS, *PEERS, "ARI, number automatic"]
    print_table(heading, [summary(*group) for group in (*families, *parts)])
    heading = ["", "firm, but ARI below 0.5", "ARI above 0.8, and firm"]
    print_table(heading, [row for part in parts for row in trust(*part)])


if __name__ == "__main__":
    measured = {}
    for name, (part, data) in load_corpus(Path(sys.argv[1])).items():
        if sys.argv[2:] in ([], [part]):
            measured[name] = measure(data) | {"part": part}
            print(name, measured[name], file=sys.stderr, flush=True)
    report(pd.DataFrame.from_dict(measured, orient="index"))
