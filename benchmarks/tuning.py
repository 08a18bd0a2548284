"""The defaults and automatic tuning on real data, with and without the adaptive graph.

python -m benchmarks.tuning DATA_FOLDER
"""

import sys
import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from unittest.mock import patch

import numpy as np

from agfrr import AGFRR, AutoAGFRR, clustering_accuracy, pipeline
from agfrr.auto import defaults
from agfrr.settings import Settings
from agfrr.tuning import candidates
from agfrr.tuning.criteria import agreement
from benchmarks.datasets import Labelled, load_hopkins, load_panel
from benchmarks.timing import print_table

SEEDS = range(3)
VARIANTS = {"": {}, ", β = 0": {"beta": 0.0}, ", graph from X": {"graph": "data"}}
# The constants that were chosen with the panel in view, each with some rival values.
CONSTANTS = {"ERROR_BUDGET": (50, 150, 450), "RANK_PER_CLUSTER": (3, 5, 8), "NEIGHBORS": (6, 10)}
EVENNESS, LEADS = (0, 0.5, 1), (0, 0.03, 0.07)


class Fits:
    """One way of fitting, on one data set, over some seeds."""

    def __init__(self, data: Labelled, tuned: bool, seeds: range, variant: dict) -> None:
        X, self.y = data
        k, started = int(self.y.max()) + 1, time.perf_counter()
        self.models = [_fit(X, k, tuned, seed, **variant) for seed in seeds]
        self.seconds = time.perf_counter() - started
        self.accuracy = np.mean([self.score(model.labels_) for model in self.models])

    def score(self, labels: np.ndarray) -> float:
        return 100 * clustering_accuracy(self.y, labels)


def _fit(X: np.ndarray, k: int, tuned: bool, seed: int, beta: float = 1.0, **graph: str) -> AGFRR:
    if not tuned:
        return AGFRR(k, beta=beta, random_state=seed, **graph).fit(X)
    # Every candidate's β is a multiple of the one that the search starts from.
    with patch.object(candidates, "Settings", lambda **kept: Settings(beta=beta, **kept)):
        return AutoAGFRR(k, random_state=seed, **graph).fit(X)


def row(title: str, values: list[float], motion: str = "") -> list[str]:
    return [title, *(f"{value:.1f}" for value in [*values, np.mean(values)]), motion]


def held_out(accuracies: np.ndarray) -> list[float]:
    """For each set (a column), its accuracy under the choice (a row) that is best on the others."""
    others = accuracies.sum(axis=1, keepdims=True) - accuracies
    return list(accuracies[others.argmax(axis=0), np.arange(accuracies.shape[1])])


def under_other_constants(data: Labelled) -> Iterator[float]:
    X, y = data
    prepared, settings = pipeline.prepare(X), Settings(n_clusters=int(y.max()) + 1)
    for values in product(*CONSTANTS.values()):
        with patch.multiple(defaults, **dict(zip(CONSTANTS, values, strict=True))):
            yield 100 * clustering_accuracy(y, pipeline.run(prepared, settings).labels)


def under_other_criteria(fits: Fits) -> np.ndarray:
    accuracies = []
    for model in fits.models:
        labellings = [each.labels for each in model.candidates_]
        is_default = np.array([each.is_default for each in model.candidates_])
        scores = (agreement(labellings, power) for power in EVENNESS)
        picks = ((score * (1 + lead * is_default)).argmax() for score in scores for lead in LEADS)
        accuracies.append([fits.score(labellings[pick]) for pick in picks])
    return np.mean(accuracies, axis=0)


def rows(panel: list[Labelled], motions: list[Labelled]) -> Iterator[list[str]]:
    plain = {}
    for (suffix, variant), tuned in product(VARIANTS.items(), (False, True)):
        fits = [Fits(data, tuned, SEEDS, variant) for data in panel]
        # The variants only show the graph's share, for which one seed of 155 sequences will do.
        moving = [Fits(data, tuned, range(1) if variant else SEEDS, variant) for data in motions]
        error = 100 - np.mean([each.accuracy for each in moving])
        title = "AutoAGFRR" if tuned else "AGFRR"
        yield row(title + suffix, [each.accuracy for each in fits], f"{error:.2f}")
        plain.setdefault(tuned, (fits, sum(each.seconds for each in moving)))
    (untuned, untuned_motions), (tuned, tuned_motions) = plain[False], plain[True]
    constants = np.column_stack([list(under_other_constants(data)) for data in panel])
    yield row("AGFRR, set left out", held_out(constants))
    criteria = np.column_stack([under_other_criteria(fits) for fits in tuned])
    yield row("AutoAGFRR, set left out", held_out(criteria))
    costs = [slow.seconds / quick.seconds for slow, quick in zip(tuned, untuned, strict=True)]
    yield row("AutoAGFRR's time in default fits", costs, f"{tuned_motions / untuned_motions:.1f}")


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    sets, sequences = load_panel(folder), load_hopkins(folder)
    heading = ["", *sets, "panel mean", "Hopkins155 error"]
    print_table(heading, rows(list(sets.values()), list(sequences.values())))
