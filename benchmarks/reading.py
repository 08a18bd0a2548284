"""Reading large files, against a bare pandas call that is told the file's format."""

import io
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


def seconds(call: Callable[[], object]) -> np.ndarray:
    """Time on the clock, and on all processors together."""
    started = np.array([time.perf_counter(), time.process_time()])
    call()
    return [time.perf_counter(), time.process_time()] - started


def compare(path: Path, options: dict) -> str:
    bare = partial(pd.read_csv, **options)
    if path.suffix == ".xlsx":
        bare = partial(pd.read_excel, engine="calamine")
    content = path.read_bytes()
    # pandas spreads a file on disk over the processors, but not an upload, which is in memory.
    calls = (
        lambda: bare(path),
        lambda: read_dataset(path),
        lambda: bare(io.BytesIO(content)),
        lambda: read_dataset(io.BytesIO(content)),
    )
    times = np.min([[seconds(call) for call in calls] for _ in range(REPEATS)], axis=0)
    (disk, processors), (upload, _) = times[1] / times[0], times[3] / times[2]
    return f"{times[0, 0]:.2f} | {times[1, 0]:.2f} | {disk:.1f} | {processors:.1f} | {upload:.1f}"


def main() -> None:
    print(
        "| File | Shape | MB | pandas, s | `read_dataset`, s | Ratio | Ratio of processor time "
        "| Ratio for an upload |\n" + "|---" * 8 + "|"
    )
    with tempfile.TemporaryDirectory() as folder:
        for name, case in CASES.items():
            path = Path(folder, name)
            write(path, *case)
            assert read_dataset(path).X.shape == case[:2]
            size = f"{case[0]:,} × {case[1]:,} | {path.stat().st_size / 1e6:.0f}"
            print(f"| {name} | {size} | {compare(path, case[-1])} |")


if __name__ == "__main__":
    main()
