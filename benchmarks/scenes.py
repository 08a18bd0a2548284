"""Scenes, recordings and cell counts, with Leiden beside the last.

python benchmarks/scenes.py FOLDER, where FOLDER holds scenes/ and corpus/.
"""

from __future__ import annotations

import random
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import igraph
import numpy as np
from sklearn.decomposition import PCA
from sklearn.neighbors import kneighbors_graph
from threadpoolctl import threadpool_limits

from agfrr import AGFRR, read_dataset
from agfrr.cluster.scores import adjusted_rand_index, clustering_accuracy
from agfrr.core.dataset import Dataset
from agfrr.core.places import segments
from agfrr.prepare.counts import are_counts, log_shares

SEEDS = range(5)


def leiden(data: Dataset, seed: int) -> np.ndarray:
    """The usual recipe: logged shares, 50 components, 15 neighbours and resolution 1."""
    X = log_shares(data.X) if are_counts(data.X) else data.X
    links = kneighbors_graph(PCA(50, svd_solver="arpack", random_state=seed).fit_transform(X), 14)
    graph = igraph.Graph.Weighted_Adjacency(links + links.T, mode="undirected")
    random.seed(seed)
    return np.array(graph.community_leiden("modularity", "weight", n_iterations=2).membership)


def agfrr(**settings: Any) -> Callable[[Dataset, int], np.ndarray]:
    def cluster(data: Dataset, seed: int) -> np.ndarray:
        assert data.y is not None
        model = AGFRR(data.y.max() + 1, connectivity=data.connectivity, random_state=seed)
        return model.set_params(**settings).fit_predict(data.X)

    return cluster


def report(name: str, data: Dataset, method: str, cluster: Callable[..., np.ndarray]) -> None:
    assert data.y is not None
    started = time.process_time()
    runs = [cluster(data, seed) for seed in SEEDS]
    seconds, known = (time.process_time() - started) / len(runs), data.y >= 0
    accuracy, ari = (
        np.mean([score(data.y[known], labels[known]) for labels in runs])
        for score in (clustering_accuracy, adjusted_rand_index)
    )
    line = f"{name:22} {method:14} {accuracy:6.1%}  ARI {ari:.2f}  {seconds:.1f} s"
    if data.is_ordered:
        most = max(len(segments(labels)[0]) for labels in runs)
        line += f"  at most {most} segments, of {len(segments(data.y)[0])}"
    print(line, flush=True)


def main(folder: Path) -> None:
    scenes = folder / "scenes"
    cube, classes = scenes / "SalinasA_corrected.mat", scenes / "SalinasA_gt.mat"
    with_neighbours = {
        "Salinas-A, labelled": read_dataset(cube, labels_file=classes, labelled_only=True),
        "Salinas-A, whole": read_dataset(cube, labels_file=classes),
    } | {file.stem: read_dataset(file, ordered=True) for file in sorted(scenes.glob("mocap_*.csv"))}
    for name, data in with_neighbours.items():
        report(name, data, "no neighbours", agfrr(context=0))
        report(name, data, "AGFRR", agfrr())
    cells = {
        "worm": read_dataset(scenes / "worm_counts.npz", labels_file=scenes / "worm_labels.csv"),
        "blood": read_dataset(folder / "corpus" / "genes-pbmc.npz"),
    }
    for name, data in cells.items():
        report(name, data, "Leiden", leiden)
        report(name, data, "AGFRR", agfrr())


if __name__ == "__main__":
    with threadpool_limits(1):
        main(Path(sys.argv[1]))
