"""Split delimited text into cells, though its rows may differ in length."""

from __future__ import annotations

import csv
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from agfrr.core.errors import DataError
from agfrr.io import limits
from agfrr.io.cells import matches
from agfrr.io.parallel import THREADS

BLOCK = 2**21  # bytes
Rows = tuple[pa.Table, dict[int, list[str]]]
"""The rows of the usual length, and the others by their number."""


def split_line(line: str, delimiter: str) -> list[str]:
    if '"' not in line:
        return line.split(delimiter)
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=delimiter != "\t"))
    except csv.Error:
        return [line]


def split_file(content: bytes, delimiter: str, width: int) -> tuple[pa.Array, np.ndarray]:
    """All cells, column after column and padded to the longest row, and each row's own length."""
    limits.check_shape(0, width, limits.MARGIN)
    table, uneven = _read_in_parts(content, delimiter, width)
    # Refuse millions of rows before their numbers are parsed. Blank ones do not count.
    limits.check_shape(pc.sum(pc.not_equal(table[0], ""), min_count=0).as_py(), 0, limits.MARGIN)
    height = table.num_rows + len(uneven)
    full_width = max([width, *map(len, uneven.values())])
    limits.check_cells(height * full_width)
    columns = [column.chunks for column in table.columns] + [[]] * (full_width - width)
    if uneven:
        text = _with_uneven_rows(columns, table.num_rows, width, uneven)
    else:
        text = pa.concat_arrays([chunk for column in columns for chunk in column])
    if b'"' in content and content.count(b"\n") > height:
        _check_quotes(text, height, delimiter, width)
    field_counts = np.full(height, width)
    field_counts[list(uneven)] = list(map(len, uneven.values()))
    return text, field_counts


def _read_in_parts(content: bytes, delimiter: str, width: int) -> Rows:
    """Arrow's own threads would not tell where the uneven rows are."""
    has_quotes = b'"' in content  # Then a line end may lie inside a cell.
    step = len(content) if has_quotes else max(BLOCK, len(content) // THREADS + 1)
    cuts = {content.find(b"\n", place) + 1 for place in range(step, len(content), step)}
    parts = [pa.py_buffer(content)[a:b] for a, b in pairwise(sorted({0, *cuts, len(content)}))]
    with ThreadPoolExecutor(THREADS) as pool:
        done = list(pool.map(lambda part: _read_rows(part, delimiter, width, has_quotes), parts))
    uneven, start = dict[int, list[str]](), 0
    for table, rows in done:
        uneven |= {start + number: fields for number, fields in rows.items()}
        start += table.num_rows + len(rows)
    return pa.concat_tables(table for table, _ in done), uneven


def _read_rows(content: pa.Buffer, delimiter: str, width: int, has_quotes: bool) -> Rows:
    uneven: dict[int, list[str]] = {}

    def keep(row: pyarrow.csv.InvalidRow) -> str:
        fields = split_line(row.text, delimiter)
        if delimiter == "\t" and len(fields) > width == sum(map(bool, fields)):
            fields = list(filter(None, fields))  # lined up with extra tabs
        uneven[row.number - 1] = fields
        return "skip" if len(uneven) <= limits.MAX_SAMPLES * limits.MARGIN else "error"

    names = list(map(str, range(width)))
    block = max(BLOCK, 4096 * width)
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(content),
            pyarrow.csv.ReadOptions(use_threads=False, block_size=block, column_names=names),
            pyarrow.csv.ParseOptions(
                delimiter=delimiter,
                newlines_in_values=has_quotes,
                ignore_empty_lines=False,
                invalid_row_handler=keep,
            ),
            pyarrow.csv.ConvertOptions(
                check_utf8=False, column_types=dict.fromkeys(names, pa.string())
            ),
        )
    except pa.ArrowInvalid as error:  # too many uneven rows, or one row longer than a block
        limits.check_shape(len(uneven), 0)
        raise _unclosed_quote("") from error
    return table, uneven


def _with_uneven_rows(
    columns: list[list[pa.Array]], n_even: int, width: int, uneven: dict[int, list[str]]
) -> pa.Array:
    height = n_even + len(uneven)
    extra = pa.array([*(cell for fields in uneven.values() for cell in fields), ""], pa.string())
    text = pa.concat_arrays([*(chunk for column in columns for chunk in column), extra])
    where = np.full((len(columns), height), len(text) - 1, np.int32)
    start = n_even * width
    is_even = ~np.isin(np.arange(height), list(uneven))
    where[:width, is_even] = np.arange(start, dtype=np.int32).reshape(width, -1)
    for row, fields in uneven.items():
        where[: len(fields), row] = np.arange(start, start + len(fields))
        start += len(fields)
    return text.take(where.ravel())


def _check_quotes(text: pa.Array, height: int, delimiter: str, width: int) -> None:
    """A cell may span lines, but not lines that are themselves rows of the table."""
    mark = re.escape(delimiter)
    row = rf"\n([^\n{mark}]*{mark}){{{min(width - 1, 100)}}}"
    spanning = np.flatnonzero(matches(text, row)).tolist()
    for cell in spanning if width > 1 else ():
        if re.search(rf"\n.*(\d{mark}|{mark}-?\d)", text[cell].as_py()):
            raise _unclosed_quote(f" in row {cell % height + 1:,}")


def _unclosed_quote(place: str) -> DataError:
    return DataError(
        f"A quotation mark{place} is never closed, so the rows after it run together. Remove it, "
        "or save the file again from a spreadsheet."
    )
