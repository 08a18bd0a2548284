"""Named arrays: one holds the samples, and others their classes and names."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from agfrr.core.errors import DataError, Note, Remedy
from agfrr.io import headings, limits, places
from agfrr.io.cells import Cells
from agfrr.io.features import LARGEST_VALUE
from agfrr.io.frames import frame_table
from agfrr.io.options import ReadOptions
from agfrr.io.table import Content, Table, unique_names
from agfrr.io.wording import listed, quoted

DATA_NAMES = ("x", "fea", "data", "features", "images")
GREY = np.array([0.299, 0.587, 0.114])


class Arrays(Content):
    can_turn = True
    has_bands = False
    """Whether three axes are a scene unless the user says otherwise."""

    def __init__(self, variables: dict[str, Any], from_matlab: bool = False) -> None:
        """Values may be arrays, sparse matrices, structs and cells. None is one that is unread."""
        variables = dict(_flatten("", variables))
        self.unread = [name for name, value in variables.items() if value is None]
        self.variables = {
            name: value
            for name, value in sorted(variables.items())
            if value is not None and math.prod(value.shape) > 1 and value.dtype.kind in "biufcSU"
        }
        self.vectors = {name: value for name, value in self.variables.items() if value.ndim == 1}
        self.from_matlab = from_matlab
        self.parts = tuple(name for name, value in self.variables.items() if _is_matrix(value))
        self.default_part = max(self.parts, key=self._likelihood, default=None)

    def _likelihood(self, name: str) -> tuple[bool, int, bool]:
        largest = max(math.prod(value.shape) for value in self.variables.values())
        size = math.prod(self.variables[name].shape)
        return _word(name) in DATA_NAMES and 10 * size > largest, size, "train" in name.lower()

    def class_maps(self) -> list[np.ndarray]:
        return [self.variables[name] for name in self.parts]

    def lists(self) -> list[list[str]]:
        if not self.variables:
            raise DataError("The file of labels holds no array. Save the labels as a vector.")
        name = min(self.variables, key=lambda n: (self.variables[n].ndim, not _names_classes(n)))
        frame = pd.DataFrame(self.variables[name].reshape(len(self.variables[name]), -1))
        return [column[1:] for column in Content(frame_table(frame)).lists()]

    def table(self, options: ReadOptions) -> Table:
        if (name := options.part or self.default_part) is None:
            return self._table_of_vectors()
        array, notes = self.variables[name], list[str]()
        if array.dtype.kind == "c":
            raise DataError(
                f"{quoted(name)} holds complex numbers. Save their magnitudes, or their real and "
                "imaginary parts as separate features."
            )
        if len(self.variables) > 1:
            notes.append(
                Note(f"Read the samples from the variable {quoted(name)}.", Remedy("sheet"))
            )
        is_tracks = array.ndim == 3 and len(array) == 3 and bool(np.allclose(array[2], 1))
        if array.ndim == 3 and not is_tracks and (scene := self._scene(array, options, notes)):
            return scene
        axis, image_shape = 0, None
        if is_tracks:
            array = array[:2].transpose(1, 2, 0)
            notes.append("Took each sample as a tracked point: x and y in every frame.")
        elif axis := self._sample_axis(array, options.transpose):
            array = array.T if array.ndim == 2 else np.moveaxis(array, axis, 0)
            if options.transpose is None:
                notes.append("Took the samples from the columns, to fit the labels or images.")
        if array.ndim == 4 and array.shape[3] in (3, 4):
            array = array[..., :3] @ GREY
            notes.append("Turned the colour images grey.")
        if array.ndim == 3 and not is_tracks:
            image_shape = array.shape[1:]
        height, width = array.shape[0], math.prod(array.shape[1:])
        if len(shape := self.vectors.get("image_shape", ())) == 2 and math.prod(shape) == width:
            image_shape = int(shape[0]), int(shape[1])

        beside = {key: value for key, value in self.vectors.items() if len(value) == height}
        for key in self.parts:
            if key != name and _names_classes(key) and _is_one_hot(self.variables[key], height):
                beside[key] = self.variables[key].argmax(axis=1)
        others = {
            k: v for k, v in self.variables.items() if k not in (name, "image_shape", *beside)
        }
        titles = [v for v in others.values() if v.shape == (width,) and v.dtype.kind == "U"]
        if unused := [key for key, value in others.items() if value.dtype.kind != "U"]:
            notes.append(f"Did not use {listed(unused)}: not one value for each of these samples.")
        if self.unread:
            notes.append(f"Skipped {listed(self.unread)}: not plain numbers or text.")
        return replace(
            matrix_table(array, beside, _roles_beside(name, beside), *titles[:1]),
            notes=tuple(notes),
            is_transposed=axis != 0,
            image_shape=image_shape,
            is_tracks=is_tracks,
            by_column=self.from_matlab,
        )

    def _scene(self, array: np.ndarray, options: ReadOptions, notes: list[str]) -> Table | None:
        """None for a stack of pictures. Where no labels tell the two apart, a note asks."""
        turned, is_cube = np.moveaxis(array, 0, -1), options.cube
        cubes = {None: [array, turned], False: [array], True: [turned]}[options.transpose]
        fitting = (
            (cube, name)
            for cube in cubes
            for name in self.parts
            if places.is_class_map(self.variables[name], cube.shape[:2])
        )
        cube, name = next(fitting, (cubes[0], None))
        if is_cube is None and not name:
            if "image_shape" in self.vectors or self._labelled_axis(array) is not None:
                return None
            is_cube = self.has_bands or places.looks_like_cube(cube, self.from_matlab)
            notes.append(places.cube_question(is_cube, cube.shape))
        if is_cube is False:
            return None
        height, width, bands = cube.shape
        limits.check_shape(height * width, bands, limits.MARGIN)
        titles = np.array([f"Band {band + 1}" for band in range(bands)])
        beside = {"pixel": places.pixel_names((height, width))}
        table = matrix_table(cube.reshape(-1, bands), beside, {"pixel": "name"}, titles)
        table = replace(
            table, notes=tuple(notes), scene_shape=(height, width), is_transposed=cube is turned
        )
        return places.with_class_map(table, self.variables[name], name) if name else table

    def _sample_axis(self, array: np.ndarray, transpose: bool | None) -> int:
        if transpose is not None:
            return -transpose
        axis = self._labelled_axis(array)
        return -(self.from_matlab and array.ndim > 2) if axis is None else axis

    def _labelled_axis(self, array: np.ndarray) -> int | None:
        for name in sorted(self.vectors, key=lambda name: not _names_classes(name)):
            if _names_classes(name) or _holds_classes(self.vectors[name]):
                for axis in (0, -1):
                    if array.shape[axis] == len(self.vectors[name]):
                        return axis
        return None

    def _table_of_vectors(self) -> Table:
        """Each variable, or each field of a record array, is one column."""
        lengths = [len(vector) for vector in self.vectors.values()]
        height = max(lengths, key=lengths.count, default=0)
        columns = {name: vector for name, vector in self.vectors.items() if len(vector) == height}
        if len(columns) < 2:
            unread = f", and {listed(self.unread)} cannot be read" if self.unread else ""
            raise DataError(
                f"The file holds no matrix of numbers{unread}. Save a two-dimensional array with a "
                "sample in each row; in MATLAB, table2array makes one of a table."
            )
        return frame_table(pd.DataFrame(columns))


def matrix_table(
    X: Any, beside: dict[str, Any], roles: dict[str, str], titles: np.ndarray | None = None
) -> Table:
    """The features `X`, dense or sparse, followed by columns that are none."""
    height, width = X.shape[0], math.prod(X.shape[1:])
    limits.check_shape(height, width, limits.MARGIN, getattr(X, "nnz", None))
    side = frame_table(
        pd.DataFrame(beside, range(height)), dict.fromkeys(beside, "ignored") | roles
    )
    numbered = (f"Column {column + 1}" for column in range(width))
    names = unique_names(numbered if titles is None else titles.astype(str).tolist())
    if not isinstance(X, np.ndarray):
        from scipy.sparse import csr_array

        getattr(X, "check_format", tuple)()  # Bad indices would crash SciPy.
        X = csr_array(X, dtype=float)
        X.sum_duplicates()
        if not (abs(X.data) < LARGEST_VALUE).all():
            raise DataError("The sparse matrix has missing or infinite values. Replace them first.")
        return replace(side, matrix=X, matrix_names=names, source=None)
    cells = Cells.of_numbers(X.reshape(height, -1).astype(float, copy=False)).beside(side.cells)
    is_named = np.arange(cells.shape[1]) >= (width if titles is None else 0)
    declared = {column + width: role for column, role in side.declared.items()}
    return Table(cells, unique_names([*names, *side.names]), is_named, declared=declared)


def _roles_beside(matrix: str, beside: dict[str, np.ndarray]) -> dict[str, str]:
    """The vector of classes. y_train goes with x_train."""
    found = [
        name
        for name, vector in beside.items()
        if _holds_classes(vector) or _word(name) in headings.CLASSES[:-1]
    ]
    if not found:
        return {}
    best = max(
        found, key=lambda name: (_names_classes(name), ("train" in name) == ("train" in matrix))
    )
    return {best: "label" if len(found) == 1 or _names_classes(best) else "guess"}


def _word(name: str) -> str:
    return headings.word(name.rpartition(".")[2])


def _names_classes(name: str) -> bool:
    return _word(name).replace("train", "").replace("test", "") in headings.CLASSES


def _holds_classes(vector: np.ndarray) -> bool:
    is_whole = vector.dtype.kind != "f" or not (np.floor(vector) < vector).any()
    return is_whole and 1 < len(np.unique(vector)) <= len(vector) / 2


def _is_matrix(array: np.ndarray) -> bool:
    return array.ndim > 1 and array.dtype.kind not in "SU"


def _is_one_hot(array: Any, height: int) -> bool:
    is_shaped = isinstance(array, np.ndarray) and array.ndim == 2 and len(array) == height
    return bool(is_shaped and np.isin(array, (0, 1)).all() and (array.sum(axis=1) == 1).all())


def _flatten(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Fields of structs become variables such as "obj.X". What is no array becomes None."""
    if isinstance(value, np.ndarray) and value.dtype.hasobject and not value.dtype.names:
        value = value.tolist()
    if isinstance(value, dict):
        for field, inner in value.items():
            yield from _flatten(f"{name}.{field}".lstrip("."), inner)
    elif isinstance(value, list) and not all(np.isscalar(item) for item in value):
        items = [
            np.array(i) if isinstance(i, list) and all(map(np.isscalar, i)) else i for i in value
        ]
        shapes = {item.shape if isinstance(item, np.ndarray) else None for item in items}
        if len(shapes) == 1 and None not in shapes and len(items) > 10:
            yield name, np.stack(items)  # one sample a cell, or a row of cells
        else:
            for place, item in enumerate(value[:100]):
                yield from _flatten(f"{name}{{{place + 1}}}", item)
    elif isinstance(value, np.ndarray) and value.dtype.names and value.ndim == 1:
        yield from _flatten("", {field: value[field] for field in value.dtype.names})
    elif isinstance(value, np.ndarray) and value.dtype.kind == "S":
        yield name, np.squeeze(np.strings.decode(value, errors="replace"))
    else:
        yield name, value if value is None or hasattr(value, "nnz") else np.squeeze(value)
