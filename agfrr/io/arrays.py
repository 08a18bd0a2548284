"""Named arrays: one holds the samples, and others their classes and names."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from agfrr.core.errors import DataError, Note, Remedy
from agfrr.core.places import pixel_names
from agfrr.io import headings, limits, places
from agfrr.io.cells import Cells
from agfrr.io.frames import frame_table, matrix_table
from agfrr.io.numbers import stored_cells
from agfrr.io.options import ReadOptions
from agfrr.io.table import Content, Table
from agfrr.io.wording import listed, quoted

DATA_NAMES = ("x", "fea", "data", "features", "images")
GREY = np.array([0.299, 0.587, 0.114])


class Arrays(Content):
    can_turn = True

    def __init__(
        self, variables: dict[str, Any], from_matlab: bool = False, is_cube: bool = False
    ) -> None:
        """Values may be arrays, sparse matrices, structs and cells. None is one that is unread."""
        variables = dict(_flatten("", variables))
        self.unread = [name for name, value in variables.items() if value is None]
        self.variables = {
            name: value
            for name, value in sorted(variables.items())
            if value is not None and math.prod(value.shape) > 1 and value.dtype.kind in "biufcSU"
        }
        self.vectors = {name: value for name, value in self.variables.items() if value.ndim == 1}
        self.from_matlab, self.is_cube = from_matlab, is_cube
        numeric = (name for name, value in self.variables.items() if value.dtype.kind not in "SU")
        self.parts = tuple(name for name in numeric if name not in self.vectors)
        self.default_part = max(self.parts, key=self._likelihood, default=None)

    def _likelihood(self, name: str) -> tuple[bool, int, bool]:
        largest = max(math.prod(value.shape) for value in self.variables.values())
        size = math.prod(self.variables[name].shape)
        return _word(name) in DATA_NAMES and 10 * size > largest, size, "train" in name.lower()

    def grids(self) -> list[Cells]:
        names = sorted(self.variables, key=lambda n: (n not in self.vectors, not _names_classes(n)))
        arrays = (self.variables[name] for name in names)
        grids = [a.reshape(len(a), -1) for a in arrays if isinstance(a, np.ndarray)]
        return [
            Cells.of_numbers(1.0 * a) if a.dtype.kind in "biuf" else stored_cells(a.astype(object))
            for a in grids
        ]

    def table(self, options: ReadOptions) -> Table:
        if (name := options.part or self.default_part) is None:
            return self._table_of_vectors()
        array, notes = self.variables[name], list[str]()
        if array.dtype.kind == "c":
            raise DataError(f"{quoted(name)} holds complex numbers. Save their parts as features.")
        if len(self.parts) > 1:
            notes.append(Note(f"Read the samples from {quoted(name)}.", Remedy("sheet")))
        if self.is_cube and array.ndim < 3:
            raise DataError("The file is a single image. Put several into a ZIP file.")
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
        used = name, "image_shape", *beside
        others = {key: value for key, value in self.variables.items() if key not in used}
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
            (cube, {name: classes})
            for cube in cubes
            for name in self.parts
            if (classes := places.mapped_classes(self.variables[name], cube.shape[:2])) is not None
        )
        cube, maps = next(fitting, (cubes[0], dict[str, Any]()))
        height, width, bands = cube.shape
        if is_cube is None and not maps:
            if "image_shape" in self.vectors or self._labelled_axis(array) is not None:
                return None
            is_cube = self.is_cube or places.looks_like_cube(cube, self.from_matlab)
            scene = f"a scene of {height:,} by {width:,} pixels in {bands:,} bands"
            taken, other = (scene, "a stack of pictures")[:: 1 if is_cube else -1]
            question = f"Took the array as {taken}. Is it {other}?"
            notes.append(Note(question, Remedy("cube", not is_cube)))
        if is_cube is False:
            return None
        limits.check_shape(height * width, bands, limits.MARGIN)
        pixels = list(pixel_names(height, width))
        roles = {"pixel": "name"} | dict.fromkeys(maps, "label")
        titles = [f"Band {band + 1}" for band in range(bands)]
        table = matrix_table(cube.reshape(-1, bands), {"pixel": pixels, **maps}, roles, titles)
        return replace(
            table, notes=tuple(notes), scene_shape=(height, width), is_transposed=cube is turned
        )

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


def _roles_beside(matrix: str, beside: dict[str, np.ndarray]) -> dict[str, str]:
    """The vector of classes. y_train goes with x_train."""
    found = [n for n in beside if _holds_classes(beside[n]) or _word(n) in headings.CLASSES[:-1]]
    found.sort(key=lambda n: (not _names_classes(n), ("train" in n) != ("train" in matrix)))
    return {n: "label" if len(found) == 1 or _names_classes(n) else "guess" for n in found[:1]}


def _word(name: str) -> str:
    return headings.word(name.rpartition(".")[2])


def _names_classes(name: str) -> bool:
    return _word(name).replace("train", "").replace("test", "") in headings.CLASSES


def _holds_classes(vector: np.ndarray) -> bool:
    is_whole = vector.dtype.kind != "f" or not (np.floor(vector) < vector).any()
    return is_whole and 1 < len(np.unique(vector)) <= len(vector) / 2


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
