"""Tell scenes, recordings and tables of counts from other data, and give them their neighbours."""

from __future__ import annotations

import io
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from agfrr.core import places
from agfrr.core.dataset import Dataset
from agfrr.core.errors import DataError, Note, Remedy
from agfrr.core.vectors import unit_rows
from agfrr.io import headings, limits
from agfrr.io.cells import Cells
from agfrr.io.options import ReadOptions
from agfrr.io.table import Table, unique_names
from agfrr.io.wording import quoted
from agfrr.prepare.counts import are_counts

_FEWEST_MOMENTS = 20
_FEWEST_GENES = 500
_MOST_BANDS, _LONGEST_SCENE = 500, 5
_CLOCKS = ("t", "frame", "seconds")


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


def is_class_map(array: Any, shape: tuple[int, ...]) -> bool:
    if not isinstance(array, np.ndarray) or array.shape != shape or array.dtype.kind not in "biuf":
        return False
    return not np.any(np.floor(array + 0.0) < array) and len(np.unique(array)) <= array.size / 2


def cube_question(is_cube: bool, shape: tuple[int, ...]) -> Note:
    scene = "a scene of {:,} by {:,} pixels in {:,} bands".format(*shape)
    taken, other = (scene, "a stack of pictures")[:: 1 if is_cube else -1]
    return Note(f"Took the array as {taken}. Is it {other}?", Remedy("cube", not is_cube))


def pixel_names(shape: tuple[int, ...]) -> list[str]:
    return [f"Row {row + 1}, column {column + 1}" for row, column in np.ndindex(*shape)]


def with_class_map(table: Table, classes: np.ndarray, name: str = "class") -> Table:
    """A scene's table with one more column, which is empty where the map has 0."""
    column = np.where(classes == 0, np.nan, classes).reshape(-1, 1)
    declared = {c: "ignored" if role == "label" else role for c, role in table.declared.items()}
    return replace(
        table,
        cells=table.cells.beside(Cells.of_numbers(column)),
        names=unique_names([*table.names, name]),
        is_named=np.append(table.is_named, True),
        declared=declared | {len(table.names): "label"},
    )


def read_pages(content: bytes) -> np.ndarray:
    """(rows, columns, pages) from a TIFF file whose pages are grey and of one size."""
    from PIL import Image, ImageSequence

    image = Image.open(io.BytesIO(content), formats=["TIFF"])
    limits.check_cells(image.width * image.height * getattr(image, "n_frames", 1))
    first, pages = image.size, []
    for page in ImageSequence.Iterator(image):
        if page.size != first or len(page.getbands()) > 1:
            raise DataError(
                "A TIFF file must have a grey page of the same size for each band. "
                "Pictures to be clustered go into a ZIP file."
            )
        pages.append(np.asarray(page))
    return np.dstack(pages)


def find_clock(table: Table) -> int | None:
    """The first column of times that rise from row to row."""
    if table.cells.shape[0] < _FEWEST_MOMENTS or table.scene_shape or table.is_tracks:
        return None
    for column, name in enumerate(table.names[:200]):
        word = headings.word(name)
        if not table.is_numeric[column]:
            times = _as_times(table.cells.texts(np.s_[:_FEWEST_MOMENTS, column]))
            if times.notna().all():
                times = _as_times(table.cells.texts(np.s_[:, column]))
        elif word.startswith("time") or word in headings.DATES or word in _CLOCKS:
            times = pd.Index(table.cells.values[:, column])
        else:
            continue
        if times.is_monotonic_increasing and times.nunique() > table.cells.shape[0] / 2:
            return column
    return None


def _as_times(texts: list[str]) -> pd.Index:
    return pd.to_datetime(texts, format="ISO8601", errors="coerce", utc=True)


def with_neighbours(data: Dataset, clock: str | None, options: ReadOptions) -> Dataset:
    table = data.original
    if table.scene_shape:
        is_kept = np.zeros(table.scene_shape, bool)
        is_kept.flat[table.places] = True
        pixels = places.pixel_map(is_kept)
        return replace(data, pixel_map=pixels, connectivity=places.grid(pixels))
    if options.ordered:
        # Where rows were left out, their neighbours are not next to each other.
        is_kept = np.isin(np.arange(table.places[-1] + 1), table.places)
        links = places.grid(places.pixel_map(is_kept[None]))
        return replace(data, connectivity=links, time_name=clock)
    if clock and options.ordered is None:
        hint = f"{quoted(clock)} rises from row to row. If this is a recording, its order can help."
        return replace(data, notes=(*data.notes, Note(hint, Remedy("ordered", True))))
    return data


def with_turning_hint(data: Dataset) -> Dataset:
    """Genes differ in their totals far more than cells do, so counts show which is which."""
    X, remedy = data.X, Remedy("transpose", True)
    is_asked = any(getattr(note, "remedy", None) == remedy for note in data.notes)
    if is_asked or X.shape[0] < _FEWEST_GENES or X.shape[1] < 4 or not are_counts(X.T):
        return data
    rows, columns = (np.log1p(X.sum(axis=axis)).std() for axis in (1, 0))
    hint = "These look like counts with a gene in each row, and rows are what is clustered."
    return replace(data, notes=(*data.notes, Note(hint, remedy))) if rows > 1.5 * columns else data
