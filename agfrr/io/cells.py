"""A grid of cells, each with its text, its number and its kind.

Whole-grid arrays make 50,000 columns as cheap as 50, and no text is copied when rows are picked or
the grid is turned.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

# What a cell holds: nothing; n/a; <LOD; other text; a number; 12% or 3 kg; <0.01; 1:05:30.
BLANK, MISSING, BELOW, TEXT, NUMBER, MARKED, BOUND, DURATION = np.arange(8, dtype=np.uint8)

# Made once, as that takes longer than a whole short column.
_EMPTY, _NULL = pa.scalar(""), pa.scalar(None, pa.string())
_TEXT = pd.StringDtype("pyarrow", np.nan)


@dataclass(frozen=True, eq=False)
class Cells:
    values: np.ndarray
    """float64, NaN where there is no number."""
    kinds: np.ndarray
    where: np.ndarray
    """Each cell's place in `text`, or −1 for a number that was stored as one, and for padding."""
    text: pa.Array
    """The last is empty."""
    row_numbers: np.ndarray
    """Where each row is in the file, from 1."""
    column_numbers: np.ndarray
    lengths: np.ndarray | None = None
    """For text files, how many cells each row was written with."""
    stored: np.ndarray | None = None
    """For workbooks, what each of `text` was stored as: a date, a boolean or text."""
    notes: tuple[str, ...] = ()

    @classmethod
    def of_numbers(cls, values: np.ndarray) -> Cells:
        kinds = np.where(np.isnan(values), BLANK, NUMBER)
        where = np.broadcast_to(np.int32(-1), values.shape)
        return cls(values, kinds, where, pa.array([""]), *numbering(values))

    @property
    def shape(self) -> tuple[int, int]:
        return self.values.shape

    @cached_property
    def is_number(self) -> np.ndarray:
        return self.kinds >= NUMBER

    @cached_property
    def is_text(self) -> np.ndarray:
        return self.kinds == TEXT

    def rows(self, which: Any) -> Cells:
        which = as_slice(np.arange(self.shape[0])[which])
        lengths = None if self.lengths is None else self.lengths[which]
        return self._part(which, row_numbers=self.row_numbers[which], lengths=lengths)

    def columns(self, which: Any) -> Cells:
        which = as_slice(np.arange(self.shape[1])[which])
        return self._part(np.s_[:, which], column_numbers=self.column_numbers[which])

    def _part(self, at: Any, **changes: Any) -> Cells:
        changes |= {"values": self.values[at], "kinds": self.kinds[at], "where": self.where[at]}
        return replace(self, **changes)

    def turned(self) -> Cells:
        grids = self.values.T, self.kinds.T, self.where.T
        numbers = self.column_numbers, self.row_numbers
        return Cells(*grids, self.text, *numbers, stored=self.stored, notes=self.notes)

    def beside(self, other: Cells) -> Cells:
        """With the columns of `other` on the right."""
        if not other.shape[1]:
            return self
        values, kinds = np.hstack([self.values, other.values]), np.hstack([self.kinds, other.kinds])
        where = np.hstack([self.where, np.where(other.where < 0, -1, other.where + len(self.text))])
        text = pa.concat_arrays([self.text, other.text])
        return Cells(values, kinds, where, text, self.row_numbers, numbering(values)[1])

    def written(self, at: Any) -> pa.Array:
        """The text of the cells at a NumPy index, row after row."""
        where, values = self.where[at].ravel(), self.values[at].ravel()
        texts = self.text.take(np.where(where < 0, len(self.text) - 1, where))
        is_bare = (where < 0) & ~np.isnan(values)
        if is_bare.any():
            texts = pc.replace_with_mask(texts, is_bare, number_texts(values[is_bare]))
        return texts

    def texts(self, at: Any) -> list[str]:
        return trimmed(self.written(at)).to_numpy(zero_copy_only=False).tolist()

    def first_text(self, row: int) -> str:
        return self.texts((row, np.argmax(self.kinds[row] != BLANK)))[0]


def numbering(grid: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return np.arange(grid.shape[0]) + 1, np.arange(grid.shape[1]) + 1


def number_texts(values: np.ndarray) -> pa.Array:
    """The shortest texts that give the numbers back. Long whole numbers get no exponent."""
    is_whole = (np.floor(values) == values) & (abs(values) < 2.0**63)
    whole = pa.array(np.where(is_whole, values, 0).astype(np.int64)).cast(pa.string())
    return pc.if_else(is_whole, whole, pa.array(values, from_pandas=True).cast(pa.string()))


def count(mask: np.ndarray, axis: int) -> np.ndarray:
    """`mask.sum(axis)` in half the time."""
    return mask.view(np.uint8).sum(axis, np.int32)


def matches(text: pa.Array, pattern: str) -> np.ndarray:
    return pc.match_substring_regex(text, pattern).to_numpy(zero_copy_only=False)


def trimmed(text: pa.Array) -> pa.Array:
    return pc.utf8_trim(text, " \t\r\n\x00\xa0\u200b\u202f\u3000\ufeff")


def without_blanks(text: pa.Array) -> Any:
    """As a column of a DataFrame, in which empty cells are missing."""
    return pd.arrays.ArrowStringArray(pc.if_else(pc.equal(text, _EMPTY), _NULL, text), dtype=_TEXT)


def as_slice(indices: np.ndarray) -> np.ndarray | slice:
    """A run of neighbours is taken as a view, which spares a copy of the grid."""
    is_run = len(indices) > 0 and bool((np.diff(indices) == 1).all())
    return slice(indices[0], indices[-1] + 1) if is_run else indices
