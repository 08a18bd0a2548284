"""The user's own table, kept for export."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from agfrr.io.cells import Kind
from agfrr.io.roles import Roles
from agfrr.io.table import Table

LARGEST_EXACT = 2**53


def own_rows(table: Table, roles: Roles) -> pd.DataFrame:
    """The table as the user wrote it: nothing is filled, and 007 and <0.01 stay as they are."""
    cells = table.cells
    is_feature = np.array(roles.of_columns) == "feature"
    is_plain = is_feature & ~cells.is_text.any(axis=0) & (cells.kinds.max(axis=0) <= Kind.NUMBER)
    is_whole = is_plain & table.is_whole
    if is_whole.any():
        is_whole &= (
            np.fmax(np.fmax.reduce(cells.values), -np.fmin.reduce(cells.values)) < LARGEST_EXACT
        )
    has_gaps = ~cells.is_number.all(axis=0)
    blocks = []
    for which, dtype in (
        (is_plain & ~is_whole, "float64"),
        (is_whole & ~has_gaps, "int64"),
        (is_whole & has_gaps, "Int64"),
    ):
        if which.any():
            block = pd.DataFrame(
                cells.columns(which).values, columns=np.flatnonzero(which), copy=False
            )
            blocks.append(block.astype(dtype))
    odd = {j: _own_column(table, j, roles) for j in np.flatnonzero(~is_plain).tolist()}
    rows = pd.concat([*blocks, pd.DataFrame(odd)] if odd else blocks, axis=1).sort_index(axis=1)
    return rows.set_axis(list(table.names), axis=1)


def _own_column(table: Table, column: int, roles: Roles) -> Any:
    kinds, values = table.cells.kinds[:, column], table.cells.values[:, column]
    if table.cells.is_text[:, column].all() and table.cells.column_offsets[column] >= 0:
        return pd.array(table.cells.column_array(column), "str")
    texts = np.array(table.cells.column_text(column), object)
    is_text = roles.of_columns[column] in ("label", "name") or not table.is_numeric[column]
    is_gap = (texts == "") | ((kinds == Kind.MISSING) & (not is_text))
    is_number = (kinds == Kind.NUMBER) & (abs(values) < 1e15)
    if is_text:  # "1.10" and "+44" are not the names "1.1" and "44"
        is_number[is_number] = [
            text == f"{value:.0f}"
            for text, value in zip(texts[is_number], values[is_number], strict=True)
        ]
    if (is_number | is_gap).all():
        return pd.array(values, "Int64") if table.is_whole[column] else values
    texts[is_gap] = None
    if is_text or (kinds == Kind.PADDED).any():
        return pd.array(texts, "str")
    texts[is_number] = [int(v) if v.is_integer() else v for v in values[is_number].tolist()]
    return texts
