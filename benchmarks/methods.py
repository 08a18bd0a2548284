"""Every method's accuracy and time on the panel and on Hopkins155, beside published figures.

python -m benchmarks.methods DATA_FOLDER [--sets orl wine hopkins155] [--sequences 20]
"""

import argparse
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from agfrr.analysis.baselines import automatic_lam
from threadpoolctl import threadpool_limits

import agfrr
from agfrr import pipeline
from agfrr.analysis.comparison import METHODS, Method, run_method
from agfrr.pipeline.prepared import Prepared
from agfrr.settings import Settings
from benchmarks.datasets import Labelled, load_hopkins, load_panel
from benchmarks.timing import print_table

HOPKINS = "hopkins155"
LAM_FACTORS = (0.1, 0.3, 1, 3)
# Accuracy in %. The images are from Table 2 of Wei et al.'s AGCSC paper, and Hopkins155 is 100
# minus the mean error in Xu et al.'s SSRSC paper.
PUBLISHED = {
    "LRR": {"orl": 72.75, "coil20": 70.14, "umist": 64.79, "mnist1000": 64.60, HOPKINS: 96.72},
    "SSC": {"orl": 72.50, "coil20": 68.61, "umist": 52.92, "mnist1000": 63.70, HOPKINS: 97.82},
    "LSR": {"orl": 75.50, "coil20": 69.17, "umist": 64.17, "mnist1000": 62.80, HOPKINS: 97.67},
    "TAGCSC": {"orl": 86.25, "coil20": 98.96, "umist": 90.83, "mnist1000": 72.80},
    "SSRSC": {HOPKINS: 98.96},
}
NOTE = f"""\
A cell is the accuracy in %, with the seconds of one core in brackets, scaling and basis included.
Hopkins155 is the mean over its sequences. Unmarked rows see only raw X and the number of clusters.

† Tuned with the true labels, which flatters. "Textbook" is this project's solver with the affinity
|Z| + |Zᵀ| and the best λ of {", ".join(map(str, LAM_FACTORS))} times the automatic one: one λ for
each set, and one for all of Hopkins155. The published figures are from Table 2 of Wei et al.'s
AGCSC paper and, for Hopkins155, from Xu et al.'s SSRSC paper.
"""

Score = tuple[float, float]
"""Accuracy in %, and seconds."""


class Case:
    """One data set, prepared once for all methods. Each is charged for that time."""

    def __init__(self, X: np.ndarray, y: np.ndarray) -> None:
        self.X, self.y, self.n_clusters = X, y, len(np.unique(y))
        started = time.process_time()
        self.prepared: Prepared = pipeline.prepare(X)
        self.settings = pipeline.resolve(self.prepared, Settings(n_clusters=self.n_clusters))
        self.seconds = time.process_time() - started

    def score(self, labels: np.ndarray, seconds: float) -> Score:
        return 100 * agfrr.clustering_accuracy(self.y, labels), seconds

    def run(self, method: Method, settings: Settings) -> Score:
        outcome = run_method(method, self.prepared, settings)
        return self.score(outcome.labels, self.seconds + outcome.seconds)


def at_defaults(method: Method, case: Case) -> Score:
    return case.run(method, method.settings(case.settings, {}))


def self_tuned(case: Case) -> Score:
    model, started = agfrr.AutoAGFRR(case.n_clusters), time.process_time()
    return case.score(model.fit(case.X).labels_, time.process_time() - started)


def textbook(method: Method, factor: float, case: Case) -> Score:
    lam = factor * automatic_lam(method.baseline, case.prepared, case.settings)
    return case.run(method, replace(case.settings, lam=lam, affinity="symmetric"))


def mean_score(run: Callable[[Case], Score], cases: Iterable[Case]) -> Score:
    accuracy, seconds = np.mean([run(case) for case in cases], axis=0)
    return accuracy, seconds


def best_textbook(method: Method, cases: list[Case]) -> Score:
    return max(mean_score(partial(textbook, method, factor), cases) for factor in LAM_FACTORS)


def scored_rows(sets: dict[str, list[Case]]) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row's title, and its cells by column."""
    panel = [name for name in sets if name != HOPKINS]

    def cells(scores: dict[str, Score]) -> dict[str, str]:
        if panel and set(panel) <= set(scores):
            scores["panel mean"] = tuple(np.mean([scores[name] for name in panel], axis=0))
        return {name: "{:.1f} ({:.2f})".format(*one) for name, one in scores.items()}

    runs = {name: partial(at_defaults, method) for name, method in METHODS.items()}
    for title, run in ({"AutoAGFRR": self_tuned} | runs).items():
        yield title, cells({name: mean_score(run, cases) for name, cases in sets.items()})
    for title, figures in PUBLISHED.items():
        if method := METHODS.get(title):
            scores = {name: best_textbook(method, sets[name]) for name in figures if name in sets}
            yield f"{title}, textbook †", cells(scores)
        yield f"{title}, published †", {name: f"{one:.1f}" for name, one in figures.items()}


def report(sets: dict[str, list[Case]]) -> None:
    panel = [name for name in sets if name != HOPKINS]
    columns = [*panel, *["panel mean"] * bool(panel), *[HOPKINS] * (HOPKINS in sets)]
    rows = ([title, *(row.get(name, "") for name in columns)] for title, row in scored_rows(sets))
    print_table(["method", *columns], rows)
    print(NOTE)


def load(folder: Path, sequences: int) -> dict[str, list[Labelled]]:
    motions = list(load_hopkins(folder).values())
    spread = np.unique(np.linspace(0, len(motions) - 1, sequences).astype(int))
    panel = {name: [data] for name, data in load_panel(folder).items()}
    return panel | {HOPKINS: [motions[number] for number in spread]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sets", nargs="+", help="only these data sets")
    parser.add_argument("--sequences", type=int, default=155, help="how many of Hopkins155")
    arguments = parser.parse_args()
    data = load(arguments.folder, arguments.sequences)
    if unknown := set(arguments.sets or ()) - set(data):
        parser.error(f"There is no set {unknown.pop()}. Choose from {', '.join(data)}.")
    with threadpool_limits(1):
        report({name: [Case(*one) for one in data[name]] for name in arguments.sets or data})


if __name__ == "__main__":
    main()
