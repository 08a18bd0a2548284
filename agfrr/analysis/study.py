"""Data sets × methods × seeds, spread through joblib."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import cachetools
import joblib
import pandas as pd

from agfrr import methods as registry
from agfrr import pipeline
from agfrr.analysis.comparison import (
    Contender,
    Memory,
    Trial,
    contenders,
    count_classes,
    run_seed,
)
from agfrr.analysis.standings import score_table
from agfrr.core.dataset import Dataset
from agfrr.core.errors import RemediableError, SettingError
from agfrr.core.progress import Progress, unwatched
from agfrr.pipeline.prepared import Prepared
from agfrr.settings import AUTO, Settings

FAILED = "Failed: "
"""How the note of a row that could not be run begins."""


def compare_methods(
    datasets: Iterable[Dataset],
    methods: Sequence[str] | None = None,
    *,
    seeds: int = 10,
    n_jobs: int | None = None,
    on_progress: Progress = unwatched,
    **settings: Any,
) -> pd.DataFrame:
    """The table of the Compare page, with a row for each data set and method.

    Parameters
    ----------
    datasets : as from `read_dataset`, or `Dataset(X, y, name)`
    methods : keys or names of rows, such as "ssc" or "FRR"; by default all that are quick enough
    seeds : how many times each method finds its clusters
    n_jobs : as in joblib, whose `parallel_config` can choose another backend
    settings : each goes to the methods that take it. `n_clusters` is by default the number of true
        classes, and automatic where there are none.

    A method that fails on a data set has no scores there, and the reason in `note`.
    """
    if seeds < 1:
        raise SettingError(f"A comparison needs at least one seed, not {seeds}.")
    rows = chosen_rows(methods)
    own = _own_settings(rows, settings)
    # The user's own table would only be copied to every worker.
    studied = [
        Dataset(one.X, one.truth, one.name, connectivity=one.connectivity) for one in datasets
    ]
    may_skip, count = methods is None, settings.get("n_clusters")
    cells = joblib.Parallel(n_jobs, return_as="generator")(
        joblib.delayed(_run_cell)(data, row, own[row.method.key], count, seeds, may_skip)
        for data in studied
        for row in rows
    )
    try:
        tables = list(_tables(studied, rows, cells, on_progress))
    finally:
        _prepared.cache_clear()
    return pd.concat(tables or [score_table("", {}, {})], ignore_index=True)


def chosen_rows(names: Sequence[str] | None) -> list[Contender]:
    rows = contenders()
    known = {key: rows[entry.name] for key, entry in registry.METHODS.items()}
    known |= {name.casefold(): row for name, row in rows.items() if row.changes}
    by_name = known | {name.casefold(): row for name, row in rows.items()}
    for name in names or ():
        if name.casefold() not in by_name:
            options = ", ".join(f"“{key}”" for key in known)
            raise SettingError(f"There is no method “{name}”. Choose from {options}.")
    return list(dict.fromkeys(by_name[name.casefold()] for name in names or rows))


def _own_settings(rows: list[Contender], given: Mapping[str, Any]) -> dict[str, Settings]:
    own, unused = {}, set(given)
    for key in {row.method.key for row in rows}:
        taken = given.keys() & registry.parameters_of(key).keys() - {"method"}
        own[key] = registry.changed(Settings(method=key), **{name: given[name] for name in taken})
        unused -= taken
    if unused:
        raise SettingError(f"None of the methods compared takes the setting “{min(unused)}”.")
    return own


def _tables(
    datasets: list[Dataset],
    rows: list[Contender],
    cells: Iterator[tuple[list[Trial], str]],
    on_progress: Progress,
) -> Iterator[pd.DataFrame]:
    numbered = enumerate(cells, 1)
    for data in datasets:
        trials, notes = {}, {}
        for row, (number, cell) in zip(rows, islice(numbered, len(rows)), strict=True):
            trials[row.name], notes[row.name] = cell
            on_progress(number / (len(datasets) * len(rows)))
        yield score_table(data.name, trials, notes)
    next(numbered, None)  # joblib tidies up when its generator ends.


@cachetools.cached(cachetools.LRUCache(1), key=lambda data: data.digest, lock=threading.Lock())
def _prepared(data: Dataset) -> Prepared:
    """A worker's cells come one data set after another, so it prepares each once."""
    return pipeline.prepare(data.X, connectivity=data.connectivity)


def _run_cell(
    data: Dataset, row: Contender, own: Settings, count: Any, seeds: int, may_skip: bool
) -> tuple[list[Trial], str]:
    """One method on one data set: its trials, or why there are none."""
    import sklearn.cluster  # noqa: F401  (or the import would count towards a method's time)

    registry.register(row.method)  # Another process does not know a method of the user's own.
    try:
        prepared, cache = _prepared(data), Memory()
        count = count or (AUTO if data.truth is None else count_classes(data.truth))
        settings = row.settings(own.changed(n_clusters=count), {})
        kept = pipeline.kept_basis(prepared, pipeline.resolve_with(cache, prepared, settings))
        if may_skip and (reason := row.reason_to_skip(kept.n_samples, kept.n_components)):
            return [], f"Skipped. {reason}"
        results = (run_seed(prepared, settings, seed, cache=cache) for seed in range(seeds))
        return [Trial.of(result, data.truth) for result in results], ""
    except Exception as error:
        kind = "" if isinstance(error, RemediableError) else f"{type(error).__name__}: "
        return [], f"{FAILED}{kind}{error}"
