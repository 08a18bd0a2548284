"""Tell scenes, recordings and tables of genes from other data, and give them their neighbours."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from agfrr.core import places
from agfrr.core.dataset import Dataset
from agfrr.core.errors import Note, Remedy
from agfrr.core.vectors import unit_rows
from agfrr.io import headings
from agfrr.io.options import ReadOptions
from agfrr.io.table import Table
from agfrr.io.wording import quoted
from agfrr.prepare.counts import are_counts

_FEWEST_MOMENTS = 20
_FEWEST_GENES = 500
_MOST_BANDS, _LONGEST_SCENE = 500, 5
_CLOCKS = (*headings.DATES, "t", "frame", "seconds")


def looks_like_cube(array: np.ndarray, from_matlab: bool) -> bool:
    """For three axes that no labels explain. MATLAB stacks pictures along the last axis."""
    rows, columns, bands = array.shape
    if bands > _MOST_BANDS or max(rows, columns) > _LONGEST_SCENE * min(rows, columns):
        return False
    corner = np.nan_to_num(array[:64, :64, :64].astype(float))
    if from_matlab:  # Neighbouring bands are nearly one picture.
        return _likeness(corner - corner.mean(axis=(0, 1)), axis=2) > 0.9
    # A scene goes on from row to row as it does from column to column. A stack starts afresh.
    down, across = (
        _likeness(corner - corner.mean(axis=axis, keepdims=True), axis) for axis in (0, 1)
    )
    return columns != bands and down > max(0.75 * across, 0.2)


def _likeness(centred: np.ndarray, axis: int) -> float:
    slices = unit_rows(np.moveaxis(centred, axis, 0).reshape(centred.shape[axis], -1))
    return float(np.median((slices[1:] * slices[:-1]).sum(axis=1)))


def mapped_classes(grid: Any, shape: tuple[int, ...] | None) -> np.ndarray | None:
    """If `grid` is a map of classes of this shape: each pixel's class, with NaN for 0."""
    if not isinstance(grid, np.ndarray) or grid.shape != shape or grid.dtype.kind not in "biuf":
        return None
    if np.any(np.floor(grid + 0.0) < grid) or len(np.unique(grid)) > grid.size / 2:
        return None
    return np.where(grid == 0, np.nan, grid).ravel()


def find_clock(table: Table) -> str | None:
    """The first column of times that rise from row to row."""
    cells = table.cells
    if cells.shape[0] < _FEWEST_MOMENTS or table.is_shaped:
        return None
    for column, name in enumerate(table.names[:200]):
        if not table.is_numeric[column]:
            times = _as_times(cells.texts(np.s_[:_FEWEST_MOMENTS, column]))
            times = times if times.hasnans else _as_times(cells.texts(np.s_[:, column]))
        elif headings.word(name).startswith("time") or headings.word(name) in _CLOCKS:
            times = pd.Index(cells.values[:, column])
        else:
            continue
        if times.is_monotonic_increasing and times.nunique() > cells.shape[0] / 2:
            return name
    return None


def _as_times(texts: list[str]) -> pd.Index:
    return pd.to_datetime(texts, format="ISO8601", errors="coerce", utc=True)


def with_neighbours(data: Dataset, clock: str | None, options: ReadOptions) -> Dataset:
    """Where rows were left out, their neighbours are not next to each other."""
    table = data.original
    if table.scene_shape or options.ordered:
        is_kept = np.zeros(table.scene_shape or (1, table.places[-1] + 1), bool)
        is_kept.flat[table.places] = True
        pixels = places.pixel_map(is_kept)
        data = replace(data, connectivity=places.grid(pixels), time_name=clock)
        return replace(data, pixel_map=pixels) if table.scene_shape else data
    if clock and options.ordered is None:
        hint = f"{quoted(clock)} rises from row to row. If this is a recording, its order can help."
        return replace(data, notes=(*data.notes, Note(hint, Remedy("ordered", True))))
    return data


def with_turning_hint(data: Dataset, options: ReadOptions) -> Dataset:
    """Genes differ in their totals far more than cells do, so counts show which is which."""
    X, table = data.X, data.original
    if options.transpose is not None or table.is_transposed or table.is_shaped:
        return data
    has_genes = any(headings.word(name) in headings.GENES for name in table.names[:1])
    if not has_genes and X.shape[0] >= _FEWEST_GENES and X.shape[1] > 3 and are_counts(X.T):
        has_genes = np.log1p(X.sum(axis=1)).std() > 1.5 * np.log1p(X.sum(axis=0)).std()
    hint = "Each row seems to be a gene, so genes are clustered. Turn the table to cluster samples."
    notes = (Note(hint, Remedy("transpose", True)),) if has_genes else ()
    return replace(data, notes=(*notes, *data.notes))
