"""Any table as CSV or xlsx, written so that a spreadsheet runs none of its text.

The frame's index is not written.
"""

from __future__ import annotations

import codecs
import io
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from agfrr.core.errors import DataError

if TYPE_CHECKING:
    from xlsxwriter.workbook import Workbook
    from xlsxwriter.worksheet import Worksheet

MOST_COLUMNS = 16_384
"""The width of an Excel sheet."""
_FORMULA = r"^[\s\x{A0}]*[=+\-@＝＋－＠]|^[\t\r]"
_HARMLESS = r"^([+-]*|[+-][\d.,]+([eE][+-]?\d+)?%?)$"  # A dash for "none", or a signed number.
EXACT_DIGITS = 15  # Excel rounds longer whole numbers.
_ROWS_AT_ONCE = 2000
_COLUMNS_IN_VIEW = 10
_TIMES = {
    datetime: "yyyy-mm-dd hh:mm:ss",
    date: "yyyy-mm-dd",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}


@dataclass(frozen=True, slots=True)
class Formatted:
    """A cell with a spreadsheet's number format, and the `text` that it came from."""

    value: Any
    pattern: str
    text: str | None = None

    def __str__(self) -> str:
        return self.text or _plain_text(self.value)


def _plain_text(cell: Any) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    return repr(cell).removesuffix(".0") if type(cell) is float else str(cell)


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """UTF-8. Text that would be run as a formula gets an apostrophe before it."""
    names = _defused(pa.array(map(str, frame.columns), pa.string())).to_pylist()
    table = pa.table([_csv_column(column) for _, column in frame.items()], names)
    bare = pyarrow.csv.WriteOptions(quoting_style="none")
    try:  # Arrow quotes either all text or none.
        pyarrow.csv.write_csv(table, file := io.BytesIO(), bare)
    except pa.ArrowInvalid:
        pyarrow.csv.write_csv(table, file := io.BytesIO())
    content = file.getvalue()
    # Excel garbles accents without the mark, and some scripts trip over it.
    return content if content.isascii() else codecs.BOM_UTF8 + content


def _csv_column(column: pd.Series) -> pa.Array:
    if column.dtype.kind in "iuf":
        return pa.array(column.values, from_pandas=True)
    if column.dtype == object:
        column = column.map(_plain_text, na_action="ignore")
    is_text = isinstance(column.dtype, pd.StringDtype)
    texts = pa.array((column if is_text else column.astype("str")).array)
    with suppress(pa.ArrowInvalid):
        texts.cast(pa.float64())  # A quick proof that there is nothing to defuse.
        return texts
    return _defused(texts.cast(pa.string()))


def _defused(texts: pa.Array) -> pa.Array:
    runs = pc.and_not(*(pc.match_substring_regex(texts, rule) for rule in (_FORMULA, _HARMLESS)))
    return pc.if_else(runs, pc.binary_join_element_wise("'", texts, ""), texts)


def xlsx_bytes(
    frame: pd.DataFrame,
    name: str = "Table",
    more: Mapping[str, pd.DataFrame] | None = None,
    *,
    added: int = 0,
) -> bytes:
    """A workbook with `frame` on the sheet `name`, and `more` sheets after it.

    Text is stored as text, unchanged. The last `added` columns are marked, and in view on opening.
    """
    from xlsxwriter import Workbook

    file = io.BytesIO()
    # The other modes would put the user's rows in temporary files.
    with Workbook(file, {"in_memory": True, "remove_timezone": True}) as book:
        _add_sheet(book, name, frame, added)
        for title, table in (more or {}).items():
            _add_sheet(book, title, table, 0)
    return file.getvalue()


def _add_sheet(book: Workbook, name: str, frame: pd.DataFrame, added: int) -> None:
    height, width = frame.shape
    if width > MOST_COLUMNS:
        raise DataError(
            f"An Excel sheet holds {MOST_COLUMNS:,} columns, and this table has {width:,}. "
            "Save it as CSV instead."
        )
    sheet = book.add_worksheet(name)
    plain = book.add_format({"bold": True, "bottom": 1, "bg_color": "#EEEEF4"})
    marked = book.add_format({"bold": True, "bottom": 1, "bg_color": "#FCF3B5"})
    for column, (title, *top) in enumerate(zip(frame.columns, *_rows(frame[:20]), strict=True)):
        shown = [cell.value if isinstance(cell, Formatted) else cell for cell in (str(title), *top)]
        longest = max(len(str(cell)) for cell in shown if isinstance(cell, str | date))
        sheet.set_column(column, column, min(max(longest + 4, 11), 90))
        _write_text(sheet, 0, column, str(title), plain if column < width - added else marked)
    style = cache(lambda pattern: book.add_format({"num_format": pattern}))
    for start in range(0, height, _ROWS_AT_ONCE):
        for row, cells in enumerate(_rows(frame[start : start + _ROWS_AT_ONCE]), start + 1):
            _write_row(sheet, row, cells, style)
    sheet.autofilter(0, 0, height, width - 1)
    if added and width > _COLUMNS_IN_VIEW:
        sheet.freeze_panes(1, 1, 1, width - added - 2)
    else:
        sheet.freeze_panes(1, 0)


def _rows(frame: pd.DataFrame) -> list[list[Any]]:
    return frame.astype(object).to_numpy(na_value=None).tolist()


def _write_row(sheet: Worksheet, row: int, cells: list[Any], style: Callable[[str], Any]) -> None:
    for column, cell in enumerate(cells):
        look = None
        if type(cell) is Formatted:
            cell, look = cell.value, style(cell.pattern)
        if isinstance(cell, np.generic):
            cell = cell.item()
        if (type(cell) is float and cell - cell == 0) or (
            type(cell) is int and abs(cell) < 10**EXACT_DIGITS
        ):
            sheet.write_number(row, column, cell, look)
        elif isinstance(cell, bool):
            sheet.write_boolean(row, column, cell, look)
        elif isinstance(cell, date | time | timedelta) and getattr(cell, "year", 1900) >= 1900:
            pattern = next(pattern for kind, pattern in _TIMES.items() if isinstance(cell, kind))
            sheet.write_datetime(row, column, cell, look or style(pattern))
        elif cell not in (None, ""):
            _write_text(sheet, row, column, str(cell), look)


def _write_text(sheet: Worksheet, row: int, column: int, text: str, look: Any) -> None:
    if text.startswith("<r>"):  # XlsxWriter would take it for markup of its own.
        sheet.write_rich_string(row, column, *text[:2], text[2:], *filter(None, [look]))
    else:
        sheet.write_string(row, column, text, look)
