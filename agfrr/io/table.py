"""A file's samples and columns, before the columns have roles."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from agfrr.io.cells import Cells, Kind, count


@dataclass(frozen=True, eq=False)
class Table:
    cells: Cells
    """One row a sample."""
    names: tuple[str, ...]
    """No two are the same."""
    is_named: np.ndarray
    """Which names come from the file."""
    notes: tuple[str, ...] = ()
    is_transposed: bool = False
    image_shape: tuple[int, int] | None = None
    is_tracks: bool = False
    by_column: bool = False
    """Whether the pixels of images would be in MATLAB's order."""
    n_beside: int = 0
    """How many of the last columns came from variables beside the matrix of features."""

    @cached_property
    def is_numeric(self) -> np.ndarray:
        """Which columns hold numbers, a few stray words aside."""
        cells = self.cells
        numbers = count(cells.is_number, 0)
        # A column of only "<20" and ">20" holds bands.
        return numbers > np.maximum(count(cells.is_text, 0), count(cells.are(Kind.BOUND), 0))

    @cached_property
    def is_whole(self) -> np.ndarray:
        """Which columns hold whole numbers only."""
        values = self.cells.values
        whole = self.is_numeric & ~(np.floor(values[:20]) < values[:20]).any(axis=0)
        step = 2**16 // len(values) + 1  # columns that stay in the processor's cache
        for start in np.unique(np.flatnonzero(whole) // step) * step:
            some = values[:, start : start + step]
            whole[start : start + step] &= ~(np.floor(some) < some).any(axis=0)
        return whole

    def place(self, row: int, column: int) -> str:
        """Where the user finds a cell."""
        line = "column" if self.is_transposed else "row"
        return f"{line} {self.cells.row_numbers[row]:,} of “{self.names[column]}”"


def unique_names(names: Iterable[str]) -> tuple[str, ...]:
    """A second "mass" becomes "mass (2)"."""
    repeats: Counter[str] = Counter()
    unique: dict[str, None] = {}
    for name in names:
        candidate = name
        while candidate in unique:
            repeats[name] += 1
            candidate = f"{name} ({repeats[name] + 1})"
        unique[candidate] = None
    return tuple(unique)
