"""Reading large files, against a bare pandas call that is told the file's format."""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from agfrr import read_dataset

REPEATS = 3
SEMICOLONS = {"sep": ";", "decimal": ","}
# Name → rows, columns, decimals (None keeps all), the share of empty cells, and pandas' options.
CASES = {
    "tall.csv": (100_000, 67, 4, 0, {}),
    "full precision.csv": (50_000, 51, None, 0, {}),
    "pixels.csv": (18_000, 784, 0, 0, {}),
    "empty cells.csv": (100_000, 70, 4, 0.05, {}),
    "wide.csv": (200, 34_000, 4, 0, {}),
    "decimal commas.csv": (100_000, 67, 4, 0, SEMICOLONS),
    "workbook.xlsx": (20_000, 30, 4, 0, {}),
}


def write(
    path: Path, rows: int, columns: int, decimals: int | None, empty: float, options: dict
) -> None:
    random = np.random.default_rng(0)
    X = (
        random.integers(256, size=(rows, columns))
        if decimals == 0
        else random.normal(size=(rows, columns))
    )
    if empty:
        X[random.random(X.shape) < empty] = np.nan
    table = pd.DataFrame(X.round(decimals) if decimals else X).add_prefix("m")
    table.insert(0, "sample", [f"S{row}" for row in range(rows)])
    table["class"] = random.choice(["oak", "ash", "elm"], rows)
    (table.to_excel if path.suffix == ".xlsx" else table.to_csv)(path, index=False, **options)


def seconds(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def main() -> None:
    print(
        "| File | Shape | MB | pandas, s | `read_dataset`, s | Ratio |\n|---|---|---|---|---|---|"
    )
    with tempfile.TemporaryDirectory() as folder:
        for name, case in CASES.items():
            path = Path(folder, name)
            write(path, *case)
            assert read_dataset(path).X.shape == case[:2]
            bare = partial(pd.read_csv, path, **case[-1])
            if path.suffix == ".xlsx":
                bare = partial(pd.read_excel, path, engine="calamine")
            pairs = [(seconds(bare), seconds(partial(read_dataset, path))) for _ in range(REPEATS)]
            theirs, ours = np.min(pairs, axis=0)
            print(
                f"| {name} | {case[0]:,} × {case[1]:,} | {path.stat().st_size / 1e6:.0f} "
                f"| {theirs:.2f} | {ours:.2f} | {ours / theirs:.1f} |"
            )


if __name__ == "__main__":
    main()
