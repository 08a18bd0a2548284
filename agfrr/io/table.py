"""A file's samples and columns, before the columns have roles."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from agfrr.io.cells import BOUND, Cells, count
from agfrr.io.numbers import stored_cells
from agfrr.io.options import ReadOptions


@dataclass(frozen=True, eq=False)
class Table:
    cells: Cells
    """The rows that may be samples."""
    names: tuple[str, ...]
    """No two are the same."""
    is_named: np.ndarray
    """Which names come from the file."""
    notes: tuple[str, ...] = ()
    declared: Mapping[int, str] = field(default_factory=dict)
    """The roles that the format gives to columns. "guess" is a label that may not be the truth."""
    body: Cells | None = None
    """Where some rows under the header are no samples: all of them, for the download."""
    places: np.ndarray | None = None
    """Where `cells` are in `body`."""
    source: Any = None
    """For the download: an xlsx file and its sheet's name, or the DataFrame as it was given."""
    n_joined: int = 0
    """How many of the last columns came from a second file."""
    matrix: Any = None
    """Sparse features, which come before the columns."""
    matrix_names: tuple[str, ...] = ()
    is_transposed: bool = False
    image_shape: tuple[int, int] | None = None
    scene_shape: tuple[int, int] | None = None
    """Set when the rows are the pixels of a scene, row by row."""
    is_tracks: bool = False
    by_column: bool = False
    """Whether the pixels of images would be in MATLAB's order."""

    @cached_property
    def is_numeric(self) -> np.ndarray:
        """Which columns hold numbers, a few stray words aside. "<20" and ">20" alone are bands."""
        cells = self.cells
        others = np.maximum(count(cells.is_text, 0), count(cells.kinds == BOUND, 0))
        return count(cells.is_number, 0) > others

    @cached_property
    def is_whole(self) -> np.ndarray:
        """Which columns hold whole numbers only."""
        top = self.cells.values[:20]
        whole = self.is_numeric & ~(np.floor(top) < top).any(axis=0)
        values = self.cells.columns(whole).values
        whole[whole] = ~(np.floor(values) < values).any(axis=0)
        return whole

    @property
    def is_grid(self) -> bool:
        """Whether the table had to be found among the cells of a text file or a sheet."""
        return self.places is not None

    @property
    def is_shaped(self) -> bool:
        """Whether the samples are known to be images, tracks or pixels."""
        return bool(self.image_shape or self.scene_shape or self.is_tracks)


class Content:
    """What a format opens a file as. This plain kind leaves nothing to choose."""

    parts: tuple[str, ...] = ()
    default_part: str | None = None
    has_text = False
    """Whether headers, decimal marks and the like apply."""
    can_turn = False
    """Whether the samples could be in columns."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def table(self, options: ReadOptions) -> Table:
        return self._table

    def grids(self) -> list[Cells]:
        """As a second file: its cells with their headings. The likeliest grid comes first."""
        table = self.table(ReadOptions())
        names = table.names[:200]
        columns = [[name, *table.cells.texts(np.s_[:, at])] for at, name in enumerate(names)]
        return [stored_cells(np.array(columns, object).T, ".")]


def unique_names(names: Iterable[str]) -> tuple[str, ...]:
    """A second "mass" becomes "mass (2)", and a column without a name is numbered."""
    repeats: Counter[str] = Counter()
    unique: dict[str, None] = {}
    for place, given in enumerate(names, 1):
        name = candidate = given.strip() or f"Column {place}"
        while candidate in unique:
            repeats[name] += 1
            candidate = f"{name} ({repeats[name] + 1})"
        unique[candidate] = None
    return tuple(unique)
