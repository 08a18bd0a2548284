"""Calls to the libraries that parse binary formats, run as a script in a process of its own.

A small file can make such a library crash or ask for gigabytes. `limits.load` watches this
process, so that the server never pays for it. Nothing of agfrr is imported, for a quick start.
"""

import io
import pickle
import re
import sys
from contextlib import suppress
from typing import Any, BinaryIO


def workbook(file: BinaryIO, name: str = "") -> dict[str, Any]:
    """The sheet `name`, or else the first visible one with a fair share of the numbers."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(file)
    found = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    shown = [sheet.name for sheet in found if sheet.visible == SheetVisibleEnum.Visible]
    sheets, merged = {}, {}
    for title in [name] if name else [sheet.name for sheet in found]:
        try:
            sheets[title] = book.get_sheet_by_name(title, load_merged_cells=True)
            merged[title] = sheets[title].merged_cell_ranges
        except Exception:  # The library cannot tell the merged cells of an ODS file.
            sheets[title] = book.get_sheet_by_name(title, load_merged_cells=False)
    tops = {title: (s.to_python(nrows=100), s.height) for title, s in sheets.items() if s.height}
    sheet = sheets[name := _choose_sheet(tops, shown)]
    rows = sheet.to_python(preserve_errors=True, empty_as_none=True)
    if any(hasattr(cell, "value") for cell in {type(c): c for r in rows for c in r}.values()):
        rows = [[getattr(cell, "value", cell) for cell in row] for row in rows]  # such as #DIV/0!
    top, left = sheet.start or (0, 0)
    for (first, column), (last, _) in merged.get(name, ()):
        # A class written once beside its rows belongs to each of them.
        for row in rows[first - top + 1 : last - top + 1] if first >= top else ():
            if 0 <= column - left < sheet.width:
                row[column - left] = rows[first - top][column - left]
    places = range(top + 1, top + 1 + sheet.height), range(left + 1, left + 1 + sheet.width)
    return {"parts": tuple(tops), "name": name, "rows": rows, "places": places}


def scattered_workbook(file: BinaryIO, name: str = "") -> dict[str, Any]:
    """As `workbook`, for an xlsx file with a far cell: slower, but empty areas cost nothing."""
    from openpyxl import load_workbook

    sheets = {}
    book = load_workbook(file, read_only=True, data_only=True)
    for sheet in [book[name]] if name else book.worksheets:
        sheet.reset_dimensions()
        rows = {at: row for at, row in enumerate(sheet.iter_rows(values_only=True), 1) if row}
        sheets[sheet.title] = {at: row for at, row in rows.items() if set(row) != {None}}
    shown = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
    tops = {title: (list(rows.values())[:100], len(rows)) for title, rows in sheets.items() if rows}
    rows = sheets[name := _choose_sheet(tops, shown)]
    used = sorted({at for row in rows.values() for at, cell in enumerate(row) if cell is not None})
    grid = [[row[at] if at < len(row) else None for at in used] for row in rows.values()]
    grid = [[float(cell) if type(cell) is int else cell for cell in row] for row in grid]
    places = list(rows), [at + 1 for at in used]
    return {"parts": tuple(tops), "name": name, "rows": grid, "places": places}


def _choose_sheet(tops: dict[str, tuple[list[Any], int]], shown: list[str]) -> str:
    """Cover sheets and summaries hold few cells in rows like a table's."""
    if not tops:
        raise LookupError("The workbook is empty. Check that it was saved with its data.")
    sizes = {}
    for name in [name for name in shown if name in tops] or tops:
        top, height = tops[name]
        texts = [str(cell) for row in top for cell in row if cell not in ("", None)]
        weights = [1 if text[:2].strip("-.")[:1].isdigit() else 0.1 for text in texts]
        sizes[name] = sum(weights) * height / len(top)
    return next(name for name, size in sizes.items() if 4 * size >= max(sizes.values()))


def matlab(file: BinaryIO) -> dict[str, Any]:
    """Each variable, or None if it is an object such as a table."""
    from scipy.io.matlab import MatlabOpaque, loadmat, matfile_version

    if matfile_version(file)[0] < 2:
        found = loadmat(file, simplify_cells=True).items()
        return {k: None if isinstance(v, MatlabOpaque) else v for k, v in found if k[:2] != "__"}
    from pymatreader.utils import _hdf5todict  # Its public reader takes only a file on disk.

    with _hdf5(file) as tree:
        objects = set()
        tree.visititems(
            lambda at, item: objects.add(at) if "MATLAB_object_decode" in item.attrs else None
        )
        variables = dict.fromkeys(name for name in tree if not name.startswith("#"))
        for name in variables:
            with suppress(Exception):  # One odd variable leaves the others readable.
                variables[name] = _hdf5todict(tree, [name], ["#refs#"])[name]
    for *parents, last in (at.split("/") for at in sorted(objects) if not at.startswith("#")):
        holder: Any = variables
        with suppress(TypeError, KeyError, IndexError):
            for parent in parents:
                holder = holder[parent]
            holder[last] = None
    return variables


def _hdf5(file: BinaryIO) -> Any:
    import h5py

    tree, links = h5py.File(file), []
    tree.visititems_links(lambda name, link: links.append((name, link)))
    for name, link in links:
        item = tree[name] if isinstance(link, h5py.HardLink) else None
        if item is None or (isinstance(item, h5py.Dataset) and (item.external or item.is_virtual)):
            raise LookupError("The file refers to other files. Save it again as one file.")
    return tree


def annotated(file: BinaryIO) -> tuple[Any, Any, Any]:
    """An h5ad file's matrix, and the tables of its cells and genes, with their names first."""
    import numpy as np
    import pandas as pd
    from scipy import sparse

    def read(item: Any) -> Any:
        if hasattr(item, "dtype"):
            return item[()]
        if "codes" in item:
            return np.array([*item["categories"][()], None])[item["codes"][()]]
        if "values" in item:
            return np.where(item["mask"][()], None, item["values"][()])
        about = item.attrs
        is_csr = "csr" in str(about.get("encoding-type", about.get("h5sparse_format")))
        parts = tuple(item[part][()] for part in ("data", "indices", "indptr"))
        shape = tuple(about.get("shape", about.get("h5sparse_shape")))
        return (sparse.csr_array if is_csr else sparse.csc_array)(parts, shape=shape)

    def columns(item: Any, title: str) -> Any:
        if hasattr(item, "dtype"):  # before anndata 0.7
            found = {name: item[name] for name in item.dtype.names}
        else:
            found = {n: read(item[n]) for n in (item.attrs["_index"], *item.attrs["column-order"])}
        for name, codes in found.items():
            for place in (f"uns/{name}_categories", f"{item.name}/__categories/{name}"):
                if place in tree and codes.dtype.kind == "i":
                    found[name] = np.array([*tree[place][()], None])[codes]
        frame = pd.DataFrame(found).set_axis([title, *list(found)[1:]], axis=1)
        frame = frame.map(lambda cell: cell.decode() if isinstance(cell, bytes) else cell)
        return frame.astype(dict.fromkeys(frame.select_dtypes(["object", "str"]), "category"))

    with _hdf5(file) as tree:
        if not {"X", "obs", "var"} <= tree.keys():
            raise LookupError("This HDF5 file is neither h5ad nor MATLAB's. Save its table as CSV.")
        return read(tree["X"]), columns(tree["obs"], "cell"), columns(tree["var"], "gene")


def matrix_market(file: BinaryIO) -> Any:
    from scipy.io import mmread

    return mmread(file)


def weka(file: BinaryIO) -> Any:
    import arff
    from pandas import DataFrame

    # The library knows no ranges after a type, and no dates.
    text = io.TextIOWrapper(file, "utf-8").read()
    text = re.sub(r"(?im)^(@attribute\s.*\s(?:integer|real|numeric))\s*[\[(].*$", r"\1", text)
    text = re.sub(r"""(?im)^(@attribute\s+(?:'.*?'|".*?"|\S+)\s+)date\b.*$""", r"\1string", text)
    found = arff.loads(text)
    kinds = dict(found["attributes"])
    nominal = {name: "category" for name, kind in kinds.items() if isinstance(kind, list)}
    return DataFrame(found["data"], columns=list(kinds)).astype(nominal)


def parquet(file: BinaryIO) -> Any:
    from pandas import read_parquet

    return read_parquet(file)


def statistics(file: BinaryIO, kind: str) -> tuple[Any, Any]:
    """An SPSS or Stata file's table, with its codes as they are, and what it says of them."""
    import pyreadstat

    frame, about = getattr(pyreadstat, f"read_{kind}")(file, user_missing=kind == "sav")
    return frame, (about.variable_value_labels, about.variable_measure, about.missing_ranges)


if __name__ == "__main__":
    _, loader, *arguments = sys.argv
    answer, sys.stdout = sys.stdout.buffer, sys.stderr  # A library may print.
    outcome: tuple[str | None, Any]
    try:
        outcome = None, globals()[loader](io.BytesIO(sys.stdin.buffer.read()), *arguments)
    except Exception as error:
        outcome = type(error).__name__, str(error)
    pickle.dump(outcome, answer, protocol=5)
    answer.flush()
