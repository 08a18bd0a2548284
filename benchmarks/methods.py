"""Every method's accuracy and time on the panel and on Hopkins155, beside published figures.

python -m benchmarks.methods DATA_FOLDER [--sets orl hopkins155] [--sequences 20] [--textbook]
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from agfrr import Dataset, compare_methods, methods
from agfrr.analysis.standings import with_deviation
from benchmarks.datasets import load_hopkins, load_panel
from benchmarks.timing import print_table

HOPKINS = "hopkins155"
LAM_FACTORS = (0.1, 0.3, 1, 3)
# Accuracy in %. The images are from Table 2 of Wei et al.'s AGCSC paper, and Hopkins155 is 100
# minus the mean error in Xu et al.'s SSRSC paper.
PUBLISHED = {
    "LRR": {"orl": 72.75, "coil20": 70.14, "umist": 64.79, "mnist1000": 64.60, HOPKINS: 96.72},
    "SSC": {"orl": 72.50, "coil20": 68.61, "umist": 52.92, "mnist1000": 63.70, HOPKINS: 97.82},
    "EnSC": {HOPKINS: 98.19},
    "LSR": {"orl": 75.50, "coil20": 69.17, "umist": 64.17, "mnist1000": 62.80, HOPKINS: 97.67},
    "TAGCSC": {"orl": 86.25, "coil20": 98.96, "umist": 90.83, "mnist1000": 72.80},
    "SSRSC": {HOPKINS: 98.96},
}

Row = tuple[str, dict[str, str]]
"""A title, and cells by column."""


def default_rows(table: pd.DataFrame) -> Iterator[Row]:
    for method, rows in table.groupby("method", sort=False):
        panel, motions = rows[rows["data"] != HOPKINS], rows[rows["data"] == HOPKINS]
        cells = dict(zip(panel["data"], with_deviation(panel, "accuracy"), strict=True))
        for column, part in (("panel mean", panel), (HOPKINS, motions)):
            accuracy, seconds = part[["accuracy", "seconds"]].mean(skipna=False)
            cells[column] = f"{100 * accuracy:.1f} ({seconds:.2f} s)" if len(part) else ""
        yield method, cells


def with_scaled_lam(key: str, factor: float) -> str:
    """Registers the method again, with its automatic λ times `factor`, and gives its key."""
    entry, name = methods.METHODS[key], f"{key} × {factor}"
    rules = {"lam": lambda basis, settings: factor * entry.automatic["lam"](basis, settings)}
    methods.register(replace(entry, key=name, name=name, automatic=entry.automatic | rules))
    return name


def textbook_cells(title: str, datasets: list[Dataset], **options: int) -> dict[str, str]:
    keys = [with_scaled_lam(title.lower(), factor) for factor in LAM_FACTORS]
    published = [data for data in datasets if data.name in PUBLISHED[title]]
    table = compare_methods(published, keys, affinity="symmetric", **options)
    best = table.groupby(["data", "method"])["accuracy"].mean().groupby("data").max()
    return {name: f"{100 * accuracy:.1f}" for name, accuracy in best.items()}


def load(folder: Path, sequences: int) -> list[Dataset]:
    motions = list(load_hopkins(folder).values())
    spread = np.unique(np.linspace(0, len(motions) - 1, sequences).astype(int))
    panel = [Dataset(X, y, name) for name, (X, y) in load_panel(folder).items()]
    return panel + [Dataset(*motions[number], HOPKINS) for number in spread]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sets", nargs="+", help="only these data sets")
    parser.add_argument("--sequences", type=int, default=155, help="how many of Hopkins155")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--jobs", type=int, default=1)
    textbook = "add the relatives with |Z| + |Zᵀ| and the best of a few λ, picked with the labels"
    parser.add_argument("--textbook", action="store_true", help=textbook)
    arguments = parser.parse_args()
    datasets = load(arguments.folder, arguments.sequences)
    names = list(dict.fromkeys(data.name for data in datasets))
    if unknown := set(arguments.sets or ()) - set(names):
        parser.error(f"There is no set {unknown.pop()}. Choose from {', '.join(names)}.")
    names = [name for name in names if name in (arguments.sets or names)]
    datasets = [data for data in datasets if data.name in names]
    options = {"seeds": arguments.seeds, "n_jobs": arguments.jobs}
    rows = list(default_rows(compare_methods(datasets, **options)))
    for title, figures in PUBLISHED.items():
        if arguments.textbook and title.lower() in methods.METHODS:
            rows.append((f"{title}, textbook †", textbook_cells(title, datasets, **options)))
        rows.append((f"{title}, published †", {name: f"{x:.1f}" for name, x in figures.items()}))
    columns = [*(name for name in names if name != HOPKINS), "panel mean", HOPKINS]
    lines = ([title, *(cells.get(name, "") for name in columns)] for title, cells in rows)
    print_table(["method", *columns], lines)


if __name__ == "__main__":
    main()
