"""The user's table for the download: every row under the header, and every cell as it was."""

from __future__ import annotations

import io
import re
import zipfile
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from agfrr.export.tables import EXACT_DIGITS, Formatted
from agfrr.io.cells import NUMBER, Cells, matches, number_texts, trimmed, without_blanks
from agfrr.io.numbers import PLAIN
from agfrr.io.table import Table


def original_rows(table: Table, features: set[str], typed: bool) -> pd.DataFrame:
    """`typed` cells are numbers, dates and booleans, for a workbook. Else they are text."""
    if isinstance(table.source, pd.DataFrame):
        return table.source.reset_index(drop=True)
    body = table.body or table.cells
    formats = _number_formats(table, body) if typed and table.source else {}
    # A sparse matrix is too wide to write out, and may have nothing beside it.
    columns: dict[str, Any] = {} if body.shape[1] else {"row": body.row_numbers}
    for column, name in enumerate(table.names[: body.shape[1]]):
        values = body.values[:, column]
        if (body.where[:, column] < 0).all() and not (abs(values) > 1e14).any():
            cells: Any = values
        elif not typed:
            cells = without_blanks(_with_points(body, column, name in features))
        elif body.stored is not None:
            cells = np.where(body.where[:, column] < 0, values, body.stored[body.where[:, column]])
        else:
            cells = _typed(body, column, name in features)
        if column in formats:
            cells = cells.astype(object)
            for row, pattern in formats[column].items():
                cells[row] = Formatted(cells[row], pattern)
        columns[name] = cells
    return pd.DataFrame(columns, range(body.shape[0]))


def _with_points(body: Cells, column: int, is_feature: bool) -> pa.Array:
    """A column's text. In a feature, 1,50 becomes 1.50 and 1 200 becomes 1200."""
    texts, values = body.written(np.s_[:, column]), body.values[:, column]
    rest = pc.ascii_ltrim(texts, "-.0123456789e")
    if not is_feature or not pc.binary_length(rest).to_numpy().any():
        return texts
    swapped = pc.replace_substring(trimmed(texts), ",", ".")
    parsed = pc.if_else(matches(swapped, PLAIN), swapped, "nan").cast(pa.float64())
    plain = pc.if_else(parsed.to_numpy() == values, swapped, number_texts(values))
    return pc.if_else(body.kinds[:, column] == NUMBER, plain, texts)


def _typed(body: Cells, column: int, is_feature: bool) -> np.ndarray:
    """Text that a spreadsheet would show again in the same way becomes a number."""
    texts = _with_points(body, column, is_feature)
    cells, values = texts.to_numpy(zero_copy_only=False), body.values[:, column]
    is_number = (body.kinds[:, column] == NUMBER) & matches(texts, r"^-?(0|[1-9]\d*)(\.\d+)?$")
    decimals = pc.binary_length(pc.replace_substring_regex(texts, r"^[^.]*\.?", "")).to_numpy()
    has_zeros = is_number & matches(texts, r"\.\d*0$")
    # Beside 1.2, a 1.10 that comes again and again is a version or a code.
    is_code = (has_zeros & (decimals > 1)).any() and np.ptp(decimals[is_number]) > 0
    is_long = (abs(values[is_number]) >= 10**EXACT_DIGITS).any()
    if is_long or (is_code and 4 * len(set(cells)) < len(cells)):
        return cells
    if is_feature:
        is_number |= (body.kinds[:, column] == NUMBER) & matches(texts, r"^\+|^-?\.|[eE]")
    elif matches(texts, r"^0\d+$").any():
        return cells
    written = cells.copy()
    cells[is_number] = values[is_number]
    for row in np.flatnonzero(has_zeros).tolist():
        cells[row] = Formatted(cells[row], "0." + "0" * decimals[row], written[row])
    return cells


def _number_formats(table: Table, body: Cells) -> dict[int, dict[int, str]]:
    """Column → row → format. The quick reader of workbooks knows none, so they are read here."""
    from openpyxl import load_workbook

    content, name = table.source
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        styles = archive.read("xl/styles.xml") if "xl/styles.xml" in archive.namelist() else b""
    if not re.search(rb'xf [^>]*numFmtId="[1-9]', styles):
        return {}
    written = body.turned() if table.is_transposed else body
    down = {number: at for at, number in enumerate(written.row_numbers.tolist())}
    across = {number: at for at, number in enumerate(written.column_numbers.tolist())}
    sheet = load_workbook(io.BytesIO(content), read_only=True, data_only=True)[name]
    sheet.reset_dimensions()
    formats: dict[int, dict[int, str]] = {}
    for cells in sheet.iter_rows(max_row=max(down)):
        for cell in cells:
            if cell.value is None or cell.number_format == "General":
                continue
            if cell.row in down and cell.column in across:
                at = down[cell.row], across[cell.column]
                row, column = at[::-1] if table.is_transposed else at
                formats.setdefault(column, {})[row] = cell.number_format
    return formats
