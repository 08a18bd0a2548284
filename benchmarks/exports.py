"""Each export and the command, against the bare library call that writes the same thing."""

import io
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import plotly.express as px
from scipy.io import savemat

from agfrr import pipeline
from agfrr.core.dataset import Dataset
from agfrr.data.generators import subspaces
from agfrr.export.formats import file_bytes
from agfrr.export.matrices import result_matrices
from agfrr.export.rows import result_rows
from agfrr.export.saved import Saved
from agfrr.settings import Settings
from benchmarks.timing import Call, print_table, seconds

SHAPES = ((500, 30), (20_000, 30), (100_000, 30), (200, 10_000))
SETTINGS = Settings(n_clusters=5)
LARGEST_WORKBOOK = 10**6  # Beyond so many cells, pandas alone takes a minute.
BARE_COMMAND = """
import sys, pandas, sklearn.cluster
table = pandas.read_csv(sys.argv[1])
table["cluster"] = sklearn.cluster.KMeans(5, random_state=0).fit_predict(table.iloc[:, 2:])
table.to_csv(sys.argv[2], index=False)
"""


def python(*arguments: object) -> Call:
    command = [sys.executable, *map(str, arguments)]
    return partial(subprocess.run, command, check=True, capture_output=True)


def contests(data: Dataset, folder: Path) -> dict[str, tuple[Call, str, Call]]:
    """Name → our call, what it is set against, and that call."""
    result = pipeline.run(pipeline.prepare(data.X), SETTINGS)
    saved = Saved.of(data, SETTINGS, result.settings)
    rows, matrices = result_rows(data, result), result_matrices(result)
    bare: dict[str, tuple[str, Call]] = {
        ".csv": ("`to_csv`", lambda: rows.to_csv(index=False)),
        ".xlsx": ("`to_excel`", lambda: rows.to_excel(io.BytesIO(), engine="xlsxwriter")),
        ".npz": ("`savez`, E and Z given", lambda: np.savez(io.BytesIO(), **matrices)),
        ".mat": ("`savemat`, E and Z given", lambda: savemat(io.BytesIO(), matrices)),
        ".html": ("Plotly's `to_html`, one chart", lambda: px.imshow(data.X[:250, :250]).to_html()),
    }
    if rows.size > LARGEST_WORKBOOK:
        del bare[".xlsx"]
    source, output = folder / "data.csv", folder / "out.csv"
    rows.iloc[:, :-2].round(4).to_csv(source, index=False)
    command = python("-m", "agfrr", "cluster", source, "--clusters", 5, "-o", output)
    script = python("-c", BARE_COMMAND, source, output)
    return {
        suffix: (partial(file_bytes, suffix, data, result, saved), *rival)
        for suffix, rival in bare.items()
    } | {"`agfrr cluster`": (command, "a script: `read_csv`, k-means, `to_csv`", script)}


def timings() -> Iterator[tuple[str, ...]]:
    for count, width in SHAPES:
        data = subspaces(n_subspaces=5, dimension=5, ambient_dimension=width, n_samples=count)
        with tempfile.TemporaryDirectory() as folder:
            for name, (ours, rival, theirs) in contests(data, Path(folder)).items():
                own, bare = seconds(ours, 2), seconds(theirs, 2)
                size = f"{count:,} × {width:,}"
                yield size, name, f"{own:.3f}", rival, f"{bare:.3f}", f"{own / bare:.2f}"


def main() -> None:
    print_table(("Data", "Export", "Time, s", "Against", "Its time, s", "Ratio"), timings())


if __name__ == "__main__":
    main()
