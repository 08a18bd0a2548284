"""Make a table from named arrays: one holds the samples, and others their classes and names."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa

from agfrr.core.errors import DataError, Note, Remedy
from agfrr.io import limits, vocabulary
from agfrr.io.cells import Cells, Kind
from agfrr.io.options import ReadOptions
from agfrr.io.table import Table, unique_names
from agfrr.io.wording import listed, quoted

DATA_NAMES = ("x", "fea", "data", "features", "images")
GREY = np.array([0.299, 0.587, 0.114])


class Arrays:
    def __init__(self, variables: dict[str, Any], from_matlab: bool = False) -> None:
        self.unread = [name for name, value in variables.items() if value is None]
        self.variables = {
            name: value
            for name, value in sorted(variables.items())
            if value is not None and value.size > 1 and value.dtype.kind in "biufcSU"
        }
        self.from_matlab = from_matlab
        self.parts = tuple(name for name, value in self.variables.items() if _is_matrix(value))
        self.default_part = max(self.parts, key=self._likelihood, default=None)

    def _likelihood(self, name: str) -> tuple[bool, int, bool]:
        is_usual = name.rpartition(".")[2].lower() in DATA_NAMES
        largest = max(value.size for value in self.variables.values())
        size = self.variables[name].size
        return is_usual and 10 * size > largest, size, "train" in name.lower()

    def labels(self) -> Cells:
        """The file as a second file of labels."""
        if not self.variables:
            raise DataError("The file of labels holds no array. Save the labels as a vector.")
        name = min(self.variables, key=lambda n: (self.variables[n].ndim, _label_order(n)))
        array = self.variables[name]
        if array.dtype.kind in "SU":
            return attach_columns(np.empty((array.size, 0)), {name: array.ravel()}).cells
        return Cells.from_numbers(array.reshape(len(array), -1).astype(float))

    def table(self, options: ReadOptions) -> Table:
        name = options.part or self.default_part
        vectors = {key: value for key, value in self.variables.items() if value.ndim == 1}
        if name is None:
            return self._table_of_vectors(vectors)
        array = self.variables[name]
        if array.dtype.kind == "c":
            raise DataError(
                f"{quoted(name)} holds complex numbers. Save their magnitudes, or their real and "
                "imaginary parts as separate features."
            )
        note = Note(f"Read the samples from the variable {quoted(name)}.", Remedy("sheet"))
        notes: list[str] = [note] * (len(self.variables) > 1)
        is_tracks = array.ndim == 3 and len(array) == 3 and bool(np.allclose(array[2], 1))
        axis, image_shape = 0, None
        if is_tracks:
            array = array[:2].transpose(1, 2, 0)
            notes.append("Took each sample as a tracked point: x and y in every frame.")
        else:
            axis = self._sample_axis(array, vectors, options.transpose)
            array = np.moveaxis(array, axis, 0)
            if array.ndim == 4 and array.shape[3] in (3, 4):
                array = array[..., :3] @ GREY
                notes.append("Turned the colour images grey.")
            if array.ndim == 3:
                image_shape = array.shape[1:]
            if axis and options.transpose is None:
                notes.append("Took the samples from the columns, to fit the labels or images.")
        limits.check_shape(len(array), math.prod(array.shape[1:]), limits.MARGIN)
        X = array.reshape(len(array), -1).astype(float)

        beside = {key: value for key, value in vectors.items() if len(value) == len(X)}
        for key, value in self.variables.items():
            if key != name and _is_one_hot(value, len(X)) and _label_order(key) < 99:
                beside[key] = value.argmax(axis=1)
        headings = [
            value.astype(str).tolist()
            for key, value in vectors.items()
            if len(value) == X.shape[1] and value.dtype.kind in "SU" and key not in beside
        ]
        shape = vectors.get("image_shape", ())
        if len(shape) == 2 and math.prod(shape) == X.shape[1]:
            image_shape = int(shape[0]), int(shape[1])
        is_used = (name, "image_shape", *beside).__contains__
        unused = [
            key
            for key, value in self.variables.items()
            if not is_used(key) and value.dtype.kind != "U"
        ]
        if unused:
            notes.append(f"Did not use {listed(unused)}: not one value for each of these samples.")
        if self.unread:
            notes.append(f"Skipped {listed(self.unread)}: not plain numbers or text.")
        table = attach_columns(X, beside, *headings[:1])
        return replace(
            table,
            notes=tuple(notes),
            is_transposed=axis != 0,
            image_shape=image_shape,
            is_tracks=is_tracks,
            by_column=self.from_matlab,
        )

    def _sample_axis(
        self, array: np.ndarray, vectors: dict[str, Any], transpose: bool | None
    ) -> int:
        if transpose is not None:
            return -transpose
        for name in sorted(vectors, key=_label_order):
            vector = vectors[name]
            if _label_order(name) < 99 or 1 < len(np.unique(vector)) <= len(vector) / 2:
                fits = [axis for axis in (0, -1) if array.shape[axis] == len(vector)]
                if fits:
                    return fits[0]
        return -(self.from_matlab and array.ndim > 2)

    def _table_of_vectors(self, vectors: dict[str, Any]) -> Table:
        """Each variable, or each field of a record array, is one column."""
        lengths = [len(vector) for vector in vectors.values()]
        height = max(lengths, key=lengths.count, default=0)
        columns = {name: vector for name, vector in vectors.items() if len(vector) == height}
        if len(columns) < 2:
            raise DataError(
                "The file holds no matrix of numbers. Save a two-dimensional array with a sample "
                "in each row; a MATLAB table must first go through table2array or writetable."
            )
        return replace(attach_columns(np.empty((height, 0)), columns), n_beside=0)


def attach_columns(
    X: np.ndarray, beside: dict[str, np.ndarray], headings: list[str] | None = None
) -> Table:
    """A table of the numbers in `X`, followed by named columns of numbers or text."""
    height, width = X.shape
    texts = {
        width + place: [text.strip() for text in vector.astype(str).tolist()]
        for place, vector in enumerate(beside.values())
        if vector.dtype.kind in "SU"
    }
    numbers = [
        np.full(height, np.nan) if width + place in texts else vector.real
        for place, vector in enumerate(beside.values())
    ]
    cells = Cells.from_numbers(np.column_stack([X, *numbers]))
    for place, (column, text) in enumerate(texts.items()):
        cells.kinds[:, column] = np.where(np.array(text) == "", Kind.BLANK, Kind.TEXT)
        cells.column_offsets[column] = place * height
    flat = pa.array([cell for text in texts.values() for cell in text], pa.string())
    names = [*(headings or (f"Column {column + 1}" for column in range(width))), *beside]
    is_named = np.arange(len(names)) >= (0 if headings else width)
    return Table(replace(cells, text=flat), unique_names(names), is_named, n_beside=len(beside))


def _is_matrix(array: np.ndarray) -> bool:
    return array.ndim > 1 and array.dtype.kind not in "SU"


def _is_one_hot(array: np.ndarray, height: int) -> bool:
    is_shaped = _is_matrix(array) and array.ndim == 2 and len(array) == height
    return bool(is_shaped and np.isin(array, (0, 1)).all() and (array.sum(axis=1) == 1).all())


def _label_order(name: str) -> int:
    ranks = [vocabulary.label_rank([word]) for word in vocabulary.split_name(name)]
    return min((rank for rank in ranks if rank is not None), default=99)
