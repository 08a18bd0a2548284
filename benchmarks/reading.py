"""Reading large files, against a bare pandas call that is told the file's format."""

import io
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from timeit import timeit

import numpy as np
import pandas as pd

from agfrr import read_dataset
from benchmarks.timing import print_table

ROUNDS = 3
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


def compare(path: Path, options: dict) -> Iterator[str]:
    bare = partial(pd.read_csv, **options)
    if path.suffix == ".xlsx":
        bare = partial(pd.read_excel, engine="calamine")
    content = path.read_bytes()
    # pandas spreads a file on disk over the processors, but not an upload, which is in memory.
    for calls in (
        (lambda: bare(path), lambda: read_dataset(path)),
        (lambda: bare(io.BytesIO(content)), lambda: read_dataset(io.BytesIO(content))),
    ):
        # In turns, so that a busy spell of the machine slows both.
        rounds = [[timeit(call, number=1) for call in calls] for _ in range(ROUNDS)]
        theirs, ours = np.min(rounds, axis=0)
        yield from (f"{theirs:.2f}", f"{ours:.2f}", f"{ours / theirs:.1f}")


def measure(folder: Path) -> Iterator[list[str]]:
    for name, case in CASES.items():
        path = folder / name
        write(path, *case)
        assert read_dataset(path).X.shape == case[:2]
        shape, size = "{:,} × {:,}".format(*case), f"{path.stat().st_size / 1e6:.0f}"
        yield [name, shape, size, *compare(path, case[-1])]


def main() -> None:
    times = [
        heading
        for place in ("disk", "memory")
        for heading in (f"pandas from {place}, s", "`read_dataset`, s", "Ratio")
    ]
    with tempfile.TemporaryDirectory() as folder:
        print_table(["File", "Shape", "MB", *times], measure(Path(folder)))


if __name__ == "__main__":
    main()
