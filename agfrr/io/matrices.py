"""Files of matrices: NumPy's, MATLAB's, and the sparse formats."""

from __future__ import annotations

import io
import math
import zipfile
from typing import Any

import numpy as np
import pandas as pd

from agfrr.core.errors import DataError
from agfrr.io import limits, places
from agfrr.io.arrays import Arrays, matrix_table
from agfrr.io.options import ReadOptions
from agfrr.io.table import Content, Table

PICKLED = (
    "The file holds pickled Python objects, which could run code and are never opened. "
    "Save a plain array of numbers instead, or a CSV file."
)


def read_npy(content: bytes) -> Content:
    if (array := _read_array(content)) is None:
        raise DataError(PICKLED)
    return Arrays({"X": array})


def read_npz(content: bytes) -> Content:
    archive = zipfile.ZipFile(io.BytesIO(content))
    names = [name for name in archive.namelist() if name.endswith(".npy")]
    arrays = {name[:-4]: _read_array(archive.read(name)) for name in names}
    if {"data", "shape", "format"} <= arrays.keys():
        from scipy.sparse import load_npz

        return Arrays({"X": load_npz(io.BytesIO(content))})
    is_pickled = any(array is None for array in arrays.values())
    if is_pickled and not any(np.ndim(array) > 1 for array in arrays.values()):
        raise DataError(PICKLED)
    return Arrays(arrays)


def _read_array(content: bytes) -> Any:
    """None for a pickle. The size is checked first."""
    stream = io.BytesIO(content)
    is_first = np.lib.format.read_magic(stream) == (1, 0)
    read = np.lib.format.read_array_header_1_0 if is_first else np.lib.format.read_array_header_2_0
    shape, _, dtype = read(stream)
    limits.check_cells(math.prod(shape))
    limits.check_bytes(math.prod(shape) * dtype.itemsize, limits.UNPACKED)
    return None if dtype.hasobject else np.load(io.BytesIO(content), allow_pickle=False)


def read_matlab(content: bytes) -> Content:
    return Arrays(limits.load("matlab", content), from_matlab=True)


class Pages(Arrays):
    """A TIFF file: the bands of a scene or, as a second file, the map of its classes."""

    has_bands = True

    def __init__(self, content: bytes) -> None:
        super().__init__({"X": places.read_pages(content)}, from_matlab=True)

    def table(self, options: ReadOptions) -> Table:
        if any(array.ndim < 3 for array in self.variables.values()):
            raise DataError("The file is a single image. Put several into a ZIP file.")
        return super().table(options)


def read_matrix_market(content: bytes) -> Content:
    return Arrays({"X": limits.load("matrix_market", content)})


def read_libsvm(content: bytes) -> Content:
    from sklearn.datasets import load_svmlight_file

    X, y = load_svmlight_file(io.BytesIO(content))
    return Arrays({"X": X, "y": y})


def read_h5ad(content: bytes) -> Content:
    X, cells, genes = limits.load("annotated", content)
    titles = np.array([gene.decode() if isinstance(gene, bytes) else gene for gene in genes])
    cells = {"cell": cells.pop(next(iter(cells))), **cells}
    return Content(
        matrix_table(
            X,
            {n: pd.Categorical(c) if c.dtype.kind in "OS" else c for n, c in cells.items()},
            {"cell": "name"},
            titles,
        )
    )
