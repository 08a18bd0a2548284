"""The user's own rows, with each one's cluster and outlier score."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import count
from typing import Any

import numpy as np
import pandas as pd

from agfrr.analysis.profiles import describe_clusters
from agfrr.analysis.wording import summarise
from agfrr.core.dataset import UNLABELLED, Dataset
from agfrr.export import summary
from agfrr.export.original import original_rows
from agfrr.export.tables import MOST_COLUMNS, csv_bytes, xlsx_bytes
from agfrr.pipeline.result import Result

MOST_CELLS = 10_000_000
"""Of features in a workbook. The browser gives up on a download after three minutes."""


def added_columns(data: Dataset, result: Result) -> dict[str, tuple[Any, str]]:
    """Name → a value for each sample, and what it means. The reader knows these names again."""
    added = {
        "cluster": (result.labels + 1, summary.CLUSTER_MEANING),
        "outlier_score": (result.outlier_scores, summary.OUTLIER_MEANING),
        "confidence": (result.trust.confidence.astype(float).round(3), summary.CONFIDENCE_MEANING),
    }
    if any(data.cluster_names):
        added["cluster_name"] = (np.array(data.cluster_names)[result.labels], summary.NAME_MEANING)
    return added


def more_sheets(data: Dataset, result: Result) -> dict[str, pd.DataFrame]:
    """The workbook's sheets between "Samples" and "About"."""
    profiles = describe_clusters(data, result.labels)
    sentences = [found.sentence for found in summarise(data, profiles).values()]
    return {
        "Clusters": summary.cluster_table(data, result).assign(Description=sentences),
        "Profiles": summary.profile_table(data, profiles),
    }


def result_rows(data: Dataset, result: Result, typed: bool = True) -> pd.DataFrame:
    added = {name: values for name, (values, _) in added_columns(data, result).items()}
    return rows_with(data, added, typed)


def rows_with(data: Dataset, added: Mapping[str, Any], typed: bool = True) -> pd.DataFrame:
    """The `added` columns come last, empty in rows that were not clustered.

    They never take the name of one of the user's. `typed` is as in `original_rows`.
    """
    results = pd.DataFrame(added)
    if data.original is None:
        rows = _built_in_rows(data) if data.rows is None else data.rows.reset_index(drop=True)
    else:
        rows = original_rows(data.original, set(data.feature_names or ()), typed)
        if len(rows) > len(results):
            whole = dict.fromkeys(results.select_dtypes("integer"), "Int64")
            results = results.astype(whole).set_axis(data.original.places).reindex(rows.index)
    taken = {str(name).strip().casefold() for name in rows.columns.tolist()}
    return pd.concat([rows, results.rename(columns=lambda name: _free_name(name, taken))], axis=1)


def _free_name(name: str, taken: set[str]) -> str:
    if name not in taken:
        return name
    others = (f"agfrr_{name}" + f"_{number}" * (number > 1) for number in count(1))
    return next(other for other in others if other not in taken)


def _built_in_rows(data: Dataset) -> pd.DataFrame:
    height, width = data.X.shape
    known = pd.DataFrame({"name": [data.sample_name(index) for index in range(height)]})
    if data.y is not None:
        known["true_class"] = [None if n == UNLABELLED else data.class_name(n) for n in data.y]
    if not isinstance(data.X, np.ndarray):
        return known
    features = data.feature_names or [f"x{number + 1}" for number in range(width)]
    return pd.concat([known, pd.DataFrame(data.X, columns=list(features), copy=False)], axis=1)


def rows_csv(data: Dataset, result: Result) -> bytes:
    return csv_bytes(result_rows(data, result, typed=False))


def rows_xlsx(data: Dataset, result: Result) -> bytes:
    """Sheets of the rows, the clusters, and how they came about."""
    note, meanings = size_note(data), [text for _, text in added_columns(data, result).values()]
    rows, added = result_rows(data, result, typed=not note), len(meanings)
    about = list(zip(rows.columns[-added:], meanings, strict=True))
    about.append(("Profiles", summary.PROFILES_MEANING))
    if note:
        about.append(("Left out", note))
        features = set(data.feature_names or rows.columns[-added - data.X.shape[1] : -added])
        kept = [place for place, name in enumerate(rows.columns[:-added]) if name not in features]
        rows = rows.iloc[:, [*kept[: MOST_COLUMNS - added], *range(-added, 0)]]
    lines = [*about, *summary.facts(data, result), *summary.setting_lines(result.settings)]
    lines += [("Note", note) for note in data.notes]
    more = more_sheets(data, result) | {"About": pd.DataFrame(lines, columns=["Item", "Value"])}
    return xlsx_bytes(rows, "Samples", more, added=added)


def size_note(data: Dataset) -> str | None:
    """What the workbook leaves out, if anything."""
    if not isinstance(data.X, np.ndarray):
        return None
    width = data.X.shape[1] + 2 if data.rows is None else data.rows.shape[1]
    if width + 6 > MOST_COLUMNS:
        reason = f"An Excel sheet holds {MOST_COLUMNS:,} columns"
    elif data.X.size > MOST_CELLS:
        reason = f"Over {MOST_CELLS:,} cells would take minutes to write and to open"
    else:
        return None
    return f"{reason}, so the workbook leaves out the {data.X.shape[1]:,} features. CSV has them."
