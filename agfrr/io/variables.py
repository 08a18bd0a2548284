"""Load the variables of NumPy and MATLAB files, checking their size first."""

from __future__ import annotations

import io
import math
import struct
import tempfile
import warnings
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from agfrr.core.errors import DataError
from agfrr.io import limits

MAT_HEADER_BYTES = 128
MAT_COMPRESSED = 15
UNPACKED = "Once unpacked, the file"


def load_npy(content: bytes) -> dict[str, Any]:
    return dict(_flatten("X", _read_array(content)))


def load_npz(members: dict[str, bytes]) -> dict[str, Any]:
    arrays: dict[str, Any] = {}
    refusal = None
    for name, content in members.items():
        try:
            arrays[name.removesuffix(".npy")] = _read_array(content)
        except PickledError as error:  # the other arrays may be all that is needed
            arrays[name.removesuffix(".npy")], refusal = None, error
    if refusal and not any(np.ndim(array) > 1 for array in arrays.values()):
        raise refusal
    if {"data", "indices", "indptr", "shape", "format"} <= arrays.keys():
        import scipy.sparse

        is_csr = arrays["format"] in (b"csr", "csr")
        kind = scipy.sparse.csr_array if is_csr else scipy.sparse.csc_array
        parts = arrays["data"], arrays["indices"], arrays["indptr"]
        arrays = {"X": kind(parts, shape=arrays["shape"])}
        arrays["X"].check_format()
    return dict(_flatten("", arrays))


class PickledError(DataError):
    def __init__(self) -> None:
        super().__init__(
            "The file holds pickled Python objects, which could run code and are never opened. "
            "Save a plain array of numbers instead, or a CSV file."
        )


def _read_array(content: bytes) -> np.ndarray:
    stream = io.BytesIO(content)
    is_first = np.lib.format.read_magic(stream) == (1, 0)
    read = np.lib.format.read_array_header_1_0 if is_first else np.lib.format.read_array_header_2_0
    shape, _, dtype = read(stream)
    if dtype.hasobject:
        raise PickledError
    limits.check_cells(math.prod(shape))
    limits.check_bytes(math.prod(shape) * dtype.itemsize, UNPACKED)
    return np.load(io.BytesIO(content), allow_pickle=False)


def load_mat(content: bytes) -> dict[str, Any]:
    from pymatreader import read_mat

    is_hdf5 = content[512:516] == b"\x89HDF"
    limits.check_bytes(_hdf5_bytes(content) if is_hdf5 else _mat5_bytes(content), UNPACKED)
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        path = Path(folder, "data.mat")  # pymatreader takes only paths
        path.write_bytes(content)
        variables = read_mat(path)
    return dict(_flatten("", {k: v for k, v in variables.items() if not k.startswith(("__", "#"))}))


def _hdf5_bytes(content: bytes) -> int:
    import h5py

    sizes: list[int] = []

    def measure(name: str, link: Any) -> None:
        item = file[name] if isinstance(link, h5py.HardLink) else None
        is_array = isinstance(item, h5py.Dataset)
        if item is None or (is_array and (item.external or item.is_virtual)):
            raise DataError("The file refers to other files. Save it again from MATLAB.")
        sizes.append(item.nbytes if is_array else 0)

    with h5py.File(io.BytesIO(content)) as file:
        links: list[tuple[str, Any]] = []
        file.visititems_links(lambda name, link: links.append((name, link)))
        for name, link in links:
            measure(name, link)
    return sum(sizes)


def _mat5_bytes(content: bytes) -> int:
    """Inflate each variable, but no further than the limit."""
    tag = struct.Struct("<II" if content[126:128] == b"IM" else ">II")
    position, total = MAT_HEADER_BYTES, 0
    while content.startswith(b"MATLAB") and position + tag.size <= len(content):
        kind, size = tag.unpack_from(content, position)
        position += tag.size + size
        if kind == MAT_COMPRESSED and total <= limits.MAX_BYTES:
            room = limits.MAX_BYTES - total + 1
            total += len(zlib.decompressobj().decompress(content[position - size : position], room))
    return total


def _flatten(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Fields of structs become variables such as "obj.X". What is no array becomes None."""
    if isinstance(value, dict):
        for field, inner in value.items():
            yield from _flatten(f"{name}.{field}".lstrip("."), inner)
    elif isinstance(value, list) and not all(np.isscalar(item) for item in value):
        shapes = {np.shape(item) if isinstance(item, np.ndarray) else None for item in value}
        if len(shapes) == 1 and None not in shapes and len(value) > 10:  # one sample a cell
            yield name, np.stack(value)
        else:
            for place, item in enumerate(value[:100]):
                yield from _flatten(f"{name}{{{place + 1}}}", item)
    elif hasattr(value, "toarray"):
        limits.check_cells(math.prod(map(int, value.shape)))
        yield name, value.toarray()
    elif isinstance(value, np.ndarray) and value.dtype.names and value.ndim == 1:
        yield from _flatten("", {field: value[field] for field in value.dtype.names})
    elif isinstance(value, np.ndarray) and value.dtype.kind == "S":
        yield name, np.squeeze(np.strings.decode(value, errors="replace"))
    else:
        yield name, None if value is None else np.squeeze(value)
