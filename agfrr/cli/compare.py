"""`agfrr compare`: files × methods × seeds, to one table."""

from __future__ import annotations

import sys
from argparse import Namespace
from concurrent.futures import BrokenExecutor
from dataclasses import replace
from pathlib import Path

import pandas as pd

from agfrr.analysis.study import FAILED, chosen_rows, compare_methods
from agfrr.cli.output import check_output, write_output
from agfrr.cli.terminal import progress_line, say
from agfrr.core.dataset import Dataset
from agfrr.core.errors import DataError
from agfrr.export.comparison import WRITERS, readable
from agfrr.io import read_dataset


def compare_files(options: Namespace) -> bool:
    """Whether all went well. What fails is reported, and the rest goes on."""
    suffix = check_output(options.output, WRITERS, *options.files)
    methods = options.methods and [name for names in options.methods for name in names]
    chosen_rows(methods)  # A misspelt name is refused before any file is read.
    files = list(dict.fromkeys(options.files))
    datasets = [data for file in files if (data := _read(file, files, options.labels))]
    if not datasets:
        return False
    table = _compare(datasets, methods, options)
    if options.output is None and sys.stdout.isatty():
        print(readable(table).to_string(index=False))
    else:
        write_output(WRITERS[suffix](table), options.output)
    for row in table[table["note"] != ""].itertuples():
        say(f"{row.data}, {row.method}: {row.note}")
    for name, rows in table[table["place"] != ""].groupby("data", sort=False):
        say(f"{name}, {rows['place'].iloc[0]}: {' · '.join(rows['method'])}.")
    return len(datasets) == len(files) and not table["note"].str.startswith(FAILED).any()


def _read(file: Path, files: list[Path], labels: str | None) -> Dataset | None:
    name = file.name if [one.name for one in files].count(file.name) == 1 else str(file)
    try:
        data = read_dataset(file, labels=labels)
    except (DataError, OSError) as error:
        say(f"agfrr: “{name}” is left out. {getattr(error, 'strerror', None) or error}")
        return None
    for note in data.notes:
        say(f"{name}: {note}")
    if data.truth is None:
        say(f"{name}: No true classes (--labels COLUMN), so the methods' agreement is given.")
    return replace(data, name=name)


def _compare(
    datasets: list[Dataset], methods: list[str] | None, options: Namespace
) -> pd.DataFrame:
    with progress_line() as show:
        show("Comparing")
        try:
            return compare_methods(
                datasets,
                methods,
                seeds=options.seeds,
                n_jobs=options.jobs,
                on_progress=lambda share: show(f"Comparing: {share:.0%}"),
                **options.set,
            )
        except BrokenExecutor as error:
            raise DataError(
                "A worker was stopped, probably for lack of memory. Use fewer --jobs."
            ) from error
