"""The user's own rows, with each one's cluster and outlier score."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import count

import numpy as np
import pandas as pd

from agfrr.core.dataset import Dataset
from agfrr.export import summary
from agfrr.export.tables import MOST_COLUMNS, csv_bytes, xlsx_bytes
from agfrr.pipeline.result import Result

MOST_CELLS = 10_000_000
"""Of features in a workbook. The browser gives up on a download after three minutes."""


def result_rows(data: Dataset, result: Result) -> pd.DataFrame:
    return rows_with(data, {"cluster": result.labels + 1, "outlier_score": result.outlier_scores})


def rows_with(data: Dataset, added: Mapping[str, np.ndarray]) -> pd.DataFrame:
    """The `added` columns come last, and never take the name of one of the user's."""
    rows = _built_in_rows(data) if data.rows is None else data.rows.reset_index(drop=True)
    taken = {str(name).strip().casefold() for name in rows.columns.tolist()}
    columns = {_free_name(name, taken): values for name, values in added.items()}
    return pd.concat([rows, pd.DataFrame(columns)], axis=1)


def _free_name(name: str, taken: set[str]) -> str:
    if name not in taken:
        return name
    others = (f"agfrr_{name}" + f"_{number}" * (number > 1) for number in count(1))
    return next(other for other in others if other not in taken)


def _built_in_rows(data: Dataset) -> pd.DataFrame:
    height, width = data.X.shape
    known = {"name": [data.sample_name(index) for index in range(height)]}
    if data.y is not None:
        names = np.array([data.class_name(number) for number in range(data.y.max() + 1)])
        known["true_class"] = names[data.y].tolist()
    features = data.feature_names or [f"x{number + 1}" for number in range(width)]
    numbers = pd.DataFrame(data.X, columns=list(features), copy=False)
    return pd.concat([pd.DataFrame(known), numbers], axis=1)


def rows_csv(data: Dataset, result: Result) -> bytes:
    return csv_bytes(result_rows(data, result))


def rows_xlsx(data: Dataset, result: Result) -> bytes:
    """Sheets of the rows, the clusters, and how they came about."""
    rows = result_rows(data, result)
    cluster, score = rows.columns[-2:]
    about = [(cluster, summary.CLUSTER_MEANING), (score, summary.OUTLIER_MEANING)]
    if note := size_note(data):
        about.append(("Left out", note))
        features = set(data.feature_names or rows.columns[-2 - data.X.shape[1] : -2])
        kept = [place for place, name in enumerate(rows.columns[:-2]) if name not in features]
        rows = rows.iloc[:, [*kept[: MOST_COLUMNS - 2], -2, -1]]
    lines = [*about, *summary.facts(data, result), *summary.setting_lines(result.settings)]
    lines += [("Note", note) for note in data.notes]
    more = {
        "Clusters": summary.cluster_table(data, result),
        "About": pd.DataFrame(lines, columns=["Item", "Value"]),
    }
    return xlsx_bytes(rows, "Samples", more, added=2)


def size_note(data: Dataset) -> str | None:
    """What the workbook leaves out, if anything."""
    width = data.X.shape[1] + 2 if data.rows is None else data.rows.shape[1]
    if width + 2 > MOST_COLUMNS:
        reason = f"An Excel sheet holds {MOST_COLUMNS:,} columns"
    elif data.X.size > MOST_CELLS:
        reason = f"Over {MOST_CELLS:,} cells would take minutes to write and to open"
    else:
        return None
    return f"{reason}, so the workbook leaves out the {data.X.shape[1]:,} features. CSV has them."
