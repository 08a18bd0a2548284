"""Text files and workbooks: grids of cells in which the table is still to be found."""

import io
import zipfile
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from agfrr.core.errors import Note, Remedy
from agfrr.io import limits
from agfrr.io.cells import Cells
from agfrr.io.delimited import read_delimited
from agfrr.io.layout import find_table
from agfrr.io.numbers import stored_cells
from agfrr.io.options import ReadOptions
from agfrr.io.table import Content, Table
from agfrr.io.wording import listed, quoted


class Text(Content):
    has_text = can_turn = True

    def __init__(self, content: bytes) -> None:
        self.content = content
        self._cells = lru_cache(1)(self._parse)

    def read_cells(self, options: ReadOptions, is_list: bool = False) -> Cells:
        return read_delimited(self.content, options, is_list)

    def _parse(self, options: ReadOptions) -> Cells:
        cells = self.read_cells(options)
        if cells.shape[1] == 1 and cells.is_text.any() and not cells.is_number.any():
            # A spreadsheet that expects another delimiter puts each line of a CSV into one cell.
            lines = "\n".join(cells.texts(np.s_[:, 0])) + "\n"
            cells = read_delimited(lines.encode(), replace(options, encoding=None))
        return cells

    def table(self, options: ReadOptions) -> Table:
        parsing = ReadOptions(options.part, decimal=options.decimal, encoding=options.encoding)
        cells = self._cells(parsing)
        return find_table(cells, options, not self.content.rstrip(b"\0").endswith((b"\n", b"\r")))

    def grids(self) -> list[Cells]:
        cells = self.read_cells(ReadOptions(decimal="."), is_list=True)
        return [cells.rows(cells.kinds.any(axis=1)).columns(cells.kinds.any(axis=0))]


class Workbook(Text):
    def __init__(self, content: bytes) -> None:
        super().__init__(content)
        self.is_xlsx, size = False, 3 * len(content)
        if content.startswith(b"PK"):
            members = zipfile.ZipFile(io.BytesIO(content)).infolist()
            self.is_xlsx = any(member.filename == "xl/workbook.xml" for member in members)
            size = sum(member.file_size for member in members)
        self._memory = 2**27 + 12 * size
        self._first = self._load("")
        self.parts, self.default_part = self._first["parts"], self._first["name"]

    def _load(self, name: str) -> dict[str, Any]:
        try:
            return limits.load("workbook", self.content, name, memory=self._memory)
        except limits.TooCostlyError:
            if not self.is_xlsx:
                raise
            return limits.load("scattered_workbook", self.content, name, memory=self._memory)

    def read_cells(self, options: ReadOptions, is_list: bool = False) -> Cells:
        is_first = options.part in (None, self.default_part)
        sheet = self._first if is_first else self._load(str(options.part))
        rows, columns = map(np.array, sheet["places"])
        limits.check_cells(len(rows) * len(columns))
        cells = stored_cells(np.array(sheet["rows"], object), options.decimal)
        if others := [part for part in self.parts if part != sheet["name"]]:
            note = f"Read the sheet {quoted(sheet['name'])}, and not {listed(others)}."
            cells = replace(cells, notes=(Note(note, Remedy("sheet")), *cells.notes))
        return replace(cells, row_numbers=rows, column_numbers=columns)

    def table(self, options: ReadOptions) -> Table:
        table = super().table(options)
        source = (self.content, options.part or self.default_part) if self.is_xlsx else None
        return replace(table, source=source)
