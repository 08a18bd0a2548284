"""The defaults and automatic tuning on the panel and Hopkins155, and what each part adds.

python -m benchmarks.tuning DATA_FOLDER
"""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from agfrr import AGFRR, AutoAGFRR, clustering_accuracy
from benchmarks.datasets import Labelled, load_hopkins, load_panel
from benchmarks.timing import print_table

MODELS = {
    "AGFRR": AGFRR,
    "AutoAGFRR": AutoAGFRR,
    "AGFRR, β = 0": partial(AGFRR, beta=0),
    "AGFRR, graph from X": partial(AGFRR, graph="data"),
    "AGFRR, whitening 1": partial(AGFRR, whitening=1),
    "AGFRR, whitening 0": partial(AGFRR, whitening=0),
}


def fit(Model: Callable, data: Labelled) -> tuple[float, float]:
    """The accuracy in %, and the processor's time."""
    (X, y), started = data, time.process_time()
    labels = Model(len(np.unique(y))).fit_predict(X)
    return 100 * clustering_accuracy(y, labels), time.process_time() - started


def rows(panel: list[Labelled], motions: list[Labelled]) -> Iterator[list[str]]:
    seconds = {}
    for name, Model in MODELS.items():
        accuracies, spent = np.transpose([fit(Model, data) for data in panel])
        moving, spent_moving = np.transpose([fit(Model, data) for data in motions])
        seconds[name] = np.array([*spent, spent.sum(), spent_moving.sum()])
        cells = (f"{value:.1f}" for value in [*accuracies, accuracies.mean()])
        yield [name, *cells, f"{100 - moving.mean():.2f}"]
    costs = seconds["AutoAGFRR"] / seconds["AGFRR"]
    yield ["AutoAGFRR's time in default fits", *(f"{cost:.1f}" for cost in costs)]


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    sets, sequences = load_panel(folder), load_hopkins(folder)
    heading = ["", *sets, "panel mean", "Hopkins155 error"]
    print_table(heading, rows(list(sets.values()), list(sequences.values())))
