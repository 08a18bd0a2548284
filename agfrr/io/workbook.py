"""Excel and OpenDocument workbooks."""

from __future__ import annotations

import io
import re
import zipfile
from dataclasses import replace
from datetime import datetime
from typing import Any

import numpy as np
import pyarrow as pa
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from agfrr.core.errors import DataError, Note, Remedy
from agfrr.io import limits
from agfrr.io.cells import Cells, format_number
from agfrr.io.numbers import parse_cells
from agfrr.io.options import ReadOptions
from agfrr.io.wording import listed, quoted

DECLARED_CORNER = re.compile(rb'dimension ref="\w+:([A-Z]+)(\d+)"')
FILLED_CELL = re.compile(rb'c r="([A-Z]+)(\d+)"[^>]*(?<!/)>')


class Workbook:
    def __init__(self, content: bytes) -> None:
        self.can_merge = True  # The library cannot tell the merged cells of an ODS file.
        if content.startswith(b"PK"):
            archive = zipfile.ZipFile(io.BytesIO(content))
            _check_extents(archive)
            self.can_merge = "content.xml" not in archive.namelist()
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        loaded = {
            sheet.name: book.get_sheet_by_name(sheet.name, load_merged_cells=self.can_merge)
            for sheet in sheets
        }
        limits.check_cells(sum(sheet.height * sheet.width for sheet in loaded.values()))
        self.sheets = {name: sheet for name, sheet in loaded.items() if sheet.height}
        if not self.sheets:
            raise DataError("The workbook is empty. Check that it was saved with its data.")
        self.parts = tuple(self.sheets)
        self.default_part = self._first_with_data() if len(self.parts) > 1 else self.parts[0]

    def _first_with_data(self) -> str:
        """Skip cover sheets and summaries, which hold few numbers."""
        numbers = {}
        for name, sheet in self.sheets.items():
            top = sheet.to_python(nrows=100)
            count = sum(any(map(str.isdigit, str(cell)[:2])) for row in top for cell in row)
            numbers[name] = count * sheet.height / len(top)
        return next(name for name in self.parts if 4 * numbers[name] >= max(numbers.values()))

    def cells(self, options: ReadOptions) -> Cells:
        name = options.part or self.default_part
        sheet = self.sheets[name]
        rows = sheet.to_python()
        first_row, first_column = sheet.start or (0, 0)
        for (top, left), (bottom, _) in (self.can_merge and sheet.merged_cell_ranges) or ():
            # A class written once beside its rows belongs to each of them.
            merged, column = (
                rows[max(0, top - first_row) : bottom - first_row + 1],
                left - first_column,
            )
            if top > first_row and 0 <= column < sheet.width:
                for row in merged[1:]:
                    row[column] = merged[0][column]
        flat = [cell for row in rows for cell in row]
        text = pa.array(map(_as_text, flat), pa.string(), size=len(flat))
        known = np.array([cell if type(cell) is float else np.nan for cell in flat])
        offsets = np.arange(0, len(flat), len(rows[0])), np.arange(len(rows[0]))
        cells = parse_cells(text, *offsets, options.decimal, known=known)
        others = [part for part in self.parts if part != name]
        note = Note(f"Read the sheet {quoted(name)}, and not {listed(others)}.", Remedy("sheet"))
        return replace(
            cells,
            row_numbers=cells.row_numbers + first_row,
            column_numbers=cells.column_numbers + first_column,
            notes=(note,) * bool(others) + cells.notes,
        )


def _as_text(cell: Any) -> str:
    if type(cell) is float:
        return format_number(cell)
    if isinstance(cell, bool):
        return str(cell).upper()
    return cell.isoformat(" ") if isinstance(cell, datetime) else str(cell)


def _check_extents(archive: zipfile.ZipFile) -> None:
    """A sheet is loaded as a full rectangle, so one stray cell far away can exhaust the memory."""
    for name in archive.namelist():
        if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
            xml = archive.read(name)
            declared = DECLARED_CORNER.findall(xml[:2000])
            if not declared or _area(declared) > limits.MAX_CELLS:
                limits.check_cells(_area(FILLED_CELL.findall(xml)))


def _area(references: list[tuple[bytes, bytes]]) -> int:
    height = max((int(row) for _, row in references), default=0)
    columns = {letters for letters, _ in references}
    numbers = (sum((c - 64) * 26**i for i, c in enumerate(letters[::-1])) for letters in columns)
    return height * max(numbers, default=0)
