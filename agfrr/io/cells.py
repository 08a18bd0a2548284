"""A grid of cells, each with its text, its number and its kind.

Whole-grid arrays make 50,000 columns as cheap as 50, and no text is copied when rows are picked or
the grid is turned.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc


class Kind(IntEnum):
    """What a cell holds. From `NUMBER` on, the kinds are numbers."""

    BLANK = 0
    MISSING = 1  # n/a, NaN, #DIV/0!
    TEXT = 2
    FLAG = 3  # yes, FALSE: text that has a value if the user wants it
    NUMBER = 4
    PADDED = 5  # 007
    SIGNED = 6  # 12%, $5, 3 kg
    BOUND = 7  # <0.01
    ANSWER = 8  # a flag in a table of flags


@dataclass(frozen=True, eq=False)
class Cells:
    values: np.ndarray
    """float64, NaN where there is no number."""
    kinds: np.ndarray
    text: pa.Array
    """Cell (i, j) is `text[row_offsets[i] + column_offsets[j]]`."""
    row_offsets: np.ndarray
    column_offsets: np.ndarray
    """Negative for a column of bare numbers, which has no text."""
    row_numbers: np.ndarray
    """Where each row is in the file, from 1."""
    column_numbers: np.ndarray
    field_counts: np.ndarray | None = None
    """For text files, how many fields each row was written with."""
    notes: tuple[str, ...] = field(default=())
    ends_abruptly: bool = False
    """Whether a text file lacks its last line end."""

    @classmethod
    def from_numbers(cls, values: np.ndarray) -> Cells:
        rows, columns = (np.arange(size) for size in values.shape)
        kinds = np.where(np.isnan(values), np.uint8(Kind.MISSING), np.uint8(Kind.NUMBER))
        text = pa.array([], pa.string())
        return cls(values, kinds, text, rows, np.full_like(columns, -1), rows + 1, columns + 1)

    @property
    def shape(self) -> tuple[int, int]:
        return self.values.shape

    @cached_property
    def is_number(self) -> np.ndarray:
        return self.kinds >= np.uint8(Kind.NUMBER)

    @cached_property
    def is_text(self) -> np.ndarray:
        return self.are(Kind.TEXT) | self.are(Kind.FLAG)

    def are(self, kind: Kind) -> np.ndarray:
        return self.kinds == np.uint8(kind)

    def rows(self, which: Any) -> Cells:
        which = _as_slice(np.arange(self.shape[0])[which])
        return self._part(
            which,
            row_offsets=self.row_offsets[which],
            row_numbers=self.row_numbers[which],
            field_counts=None if self.field_counts is None else self.field_counts[which],
        )

    def columns(self, which: Any) -> Cells:
        which = _as_slice(np.arange(self.shape[1])[which])
        return self._part(
            np.s_[:, which],
            column_offsets=self.column_offsets[which],
            column_numbers=self.column_numbers[which],
        )

    def _part(self, where: Any, **changes: Any) -> Cells:
        part = replace(self, values=self.values[where], kinds=self.kinds[where], **changes)
        for mask in {"is_number", "is_text"} & vars(self).keys():  # Keep what is already known.
            vars(part)[mask] = vars(self)[mask][where]
        return part

    def transposed(self) -> Cells:
        offsets = self.column_offsets, self.row_offsets
        numbers = self.column_numbers, self.row_numbers
        return Cells(self.values.T, self.kinds.T, self.text, *offsets, *numbers, notes=self.notes)

    def without_blanks(self) -> Cells:
        filled = ~self.are(Kind.BLANK)
        return self.rows(filled.any(axis=1)).columns(filled.any(axis=0))

    def row_text(self, row: int) -> list[str]:
        """For grids that were read from text."""
        return trimmed(self.text.take(self.row_offsets[row] + self.column_offsets)).to_pylist()

    def column_text(self, column: int, rows: Any = slice(None)) -> list[str]:
        if self.column_offsets[column] < 0:
            return [format_number(value) for value in self.values[rows, column].tolist()]
        return self.column_array(column, rows).to_numpy(zero_copy_only=False).tolist()

    def column_array(self, column: int, rows: Any = slice(None)) -> pa.Array:
        """For columns that were read from text."""
        where = _as_slice(self.row_offsets[rows] + self.column_offsets[column])
        return trimmed(self.text[where] if isinstance(where, slice) else self.text.take(where))

    def cell_text(self, row: int, column: int) -> str:
        return self.column_text(column, [row])[0]

    def first_text(self, row: int) -> str:
        return self.cell_text(row, int(np.argmax(self.kinds[row] != Kind.BLANK)))


def count(mask: np.ndarray, axis: int) -> np.ndarray:
    """`mask.sum(axis)` in half the time."""
    return mask.view(np.uint8).sum(axis, np.int32)


def matches(text: pa.Array, pattern: str) -> np.ndarray:
    return pc.match_substring_regex(text, pattern).to_numpy(zero_copy_only=False)


def trimmed(text: pa.Array) -> pa.Array:
    return pc.utf8_trim(text, " \t\r\n\x00\xa0\u200b\u202f\u3000\ufeff")


def format_number(value: float) -> str:
    return "" if value != value else repr(value).removesuffix(".0")


def _as_slice(indices: np.ndarray) -> np.ndarray | slice:
    """A run of neighbours is taken as a view, which spares a copy of the grid."""
    is_run = len(indices) > 0 and bool((np.diff(indices) == 1).all())
    return slice(indices[0], indices[-1] + 1) if is_run else indices
