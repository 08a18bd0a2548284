"""Files of matrices: NumPy's, MATLAB's, and the sparse formats."""

import io
import math
import zipfile
from typing import Any

import numpy as np
from scipy.sparse import load_npz

from agfrr.core.errors import DataError
from agfrr.io import limits
from agfrr.io.arrays import Arrays
from agfrr.io.frames import Annotated
from agfrr.io.table import Content


def read_numpy(content: bytes) -> Content:
    if content.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        names = [name for name in archive.namelist() if name.endswith(".npy")]
        arrays = {name[:-4]: _read_array(archive.read(name)) for name in names}
    else:
        arrays = {"X": _read_array(content)}
    if {"data", "shape", "format"} <= arrays.keys():
        arrays = {"X": load_npz(io.BytesIO(content))}
    if any(a is None for a in arrays.values()) and all(np.ndim(a) < 2 for a in arrays.values()):
        raise DataError(
            "The file holds pickled Python objects, which could run code and are never opened. "
            "Save a plain array of numbers instead, or a CSV file."
        )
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


def read_matrix_market(content: bytes) -> Content:
    return Arrays({"X": limits.load("matrix_market", content)})


def read_h5ad(content: bytes) -> Content:
    return Annotated(*limits.load("annotated", content))


def read_libsvm(content: bytes) -> Content:
    from sklearn.datasets import load_svmlight_file

    X, y = load_svmlight_file(io.BytesIO(content))
    return Arrays({"X": X, "y": y})
