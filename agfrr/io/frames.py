"""Tables whose format says what their columns are."""

import io
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from agfrr.core.errors import DataError
from agfrr.io import headings, limits
from agfrr.io.cells import BLANK, TEXT, Cells
from agfrr.io.delimited import as_utf8
from agfrr.io.numbers import stored_cells
from agfrr.io.options import ReadOptions
from agfrr.io.table import Content, Table, unique_names


def frame_table(frame: pd.DataFrame, roles: Mapping[Any, str] | None = None) -> Table:
    """A categorical column holds categories, even if they are numbers."""
    limits.check_shape(len(frame), frame.shape[1], limits.MARGIN)
    roles = dict(roles or {})
    if any(frame.index.names) or frame.index.dtype.kind not in "iu":
        index = frame.index.to_frame().reset_index(drop=True).rename(columns={0: "index"})
        roles |= dict.fromkeys(index.columns[1:], "ignored") | {index.columns[0]: "name"}
        frame = pd.concat([index, frame.reset_index(drop=True)], axis=1)
    is_number = np.array([kind.kind in "iuf" for kind in frame.dtypes], bool)
    numbers = frame.loc[:, is_number].to_numpy(float, na_value=np.nan)
    # Long IDs keep all their digits as text.
    is_long = (abs(numbers[:200]) > 2**53).any(axis=0)
    is_long &= np.array([kind.kind != "f" for kind in frame.dtypes[is_number]], bool)
    is_number[is_number] = ~is_long
    rest = frame.loc[:, ~is_number]
    others = stored_cells(rest.astype(object).to_numpy(na_value=None), ".")
    is_category = np.array([isinstance(kind, pd.CategoricalDtype) for kind in rest.dtypes], bool)
    others.kinds[is_category & (others.kinds != BLANK)] = TEXT
    cells = Cells.of_numbers(numbers[:, ~is_long] if is_long.any() else numbers).beside(others)
    order = np.argsort(np.argsort(~is_number, kind="stable"))
    titles = [" ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in frame]
    declared = {column: roles[name] for column, name in enumerate(frame) if name in roles}
    names = unique_names(titles)
    return Table(cells.columns(order), names, np.ones(len(names), bool), (), declared, source=frame)


def matrix_table(X: Any, beside: Any, roles: dict[str, str], titles: Any = None) -> Table:
    """The features `X`, dense or sparse, followed by columns that are none."""
    height, width = X.shape[0], int(np.prod(X.shape[1:]))
    limits.check_shape(height, width, limits.MARGIN, getattr(X, "nnz", None))
    side = pd.DataFrame(beside, range(height))
    table = frame_table(side, dict.fromkeys(side, "ignored") | roles)
    names = unique_names([""] * width if titles is None else map(str, titles))
    if not isinstance(X, np.ndarray):
        getattr(X, "check_format", tuple)()  # Bad indices would crash SciPy.
        X = csr_array(X, dtype=float)
        X.sum_duplicates()
        if not (abs(X.data) < limits.LARGEST_VALUE).all():
            raise DataError("The sparse matrix has missing or infinite values. Replace them first.")
        return replace(table, matrix=X, matrix_names=names, source=None)
    cells = Cells.of_numbers(X.reshape(height, -1).astype(float, copy=False)).beside(table.cells)
    is_named = np.arange(cells.shape[1]) >= (width if titles is None else 0)
    declared = {column + width: role for column, role in table.declared.items()}
    return Table(cells, unique_names([*names, *table.names]), is_named, declared=declared)


class Frame(Content):
    can_turn = True

    def __init__(self, frame: pd.DataFrame) -> None:
        self.frame = frame

    def table(self, options: ReadOptions) -> Table:
        frame = self.frame.T if options.transpose else self.frame
        return replace(frame_table(frame.infer_objects()), is_transposed=bool(options.transpose))


class Annotated(Content):
    """A matrix, with what is known of its rows and of its columns. Their names come first."""

    can_turn = True

    def __init__(
        self, matrix: Any, rows: pd.DataFrame, columns: pd.DataFrame, turned: bool = False
    ) -> None:
        self.layouts, self.turned = ((matrix, rows, columns), (matrix.T, columns, rows)), turned

    def table(self, options: ReadOptions) -> Table:
        turned = self.turned if options.transpose is None else options.transpose
        matrix, samples, features = self.layouts[turned]
        table = matrix_table(matrix, samples, {samples.columns[0]: "name"}, features.iloc[:, 0])
        roles = dict.fromkeys(range(len(table.names)), "feature")  # Even a gene called "ID".
        return replace(table, declared={**roles, **table.declared}, is_transposed=turned)


def read_parquet(content: bytes) -> Content:
    return Frame(limits.load("parquet", content))


def read_statistics(content: bytes) -> Content:
    """SPSS and Stata. A column whose values all have labels holds categories, unless ordered."""
    kind = "sav" if content.startswith(b"$FL") else "dta"
    source, (labels, measures, missing) = limits.load("statistics", content, kind)
    frame = source.copy()
    for name, ranges in missing.items():
        for codes in ranges:
            frame[name] = frame[name].mask(frame[name].between(codes["lo"], codes["hi"]))
    for name, meanings in labels.items():
        is_ordered = measures.get(name) in ("scale", "ordinal")
        is_labelled = frame[name].dropna().isin(list(meanings)).all()
        if is_labelled and (not is_ordered or headings.word(name) in headings.CLASSES):
            frame[name] = frame[name].map(meanings).astype("category")
    return Content(replace(frame_table(frame), source=source))


def read_arff(content: bytes) -> Content:
    """Weka's. By its custom, a last attribute of categories is the class."""
    frame = limits.load("weka", as_utf8(content)[0])
    nominal = list(frame.select_dtypes("category"))
    classes = [name for name in frame if headings.word(name) in headings.CLASSES]
    roles = dict.fromkeys(set(nominal) - set(classes), "feature")
    if not classes and nominal[-1:] == list(frame)[-1:]:
        roles[nominal[-1]] = "guess"
    return Content(frame_table(frame, roles))


def _read_tabs(content: bytes, **options: Any) -> pd.DataFrame:
    content = as_utf8(content)[0]
    widest = max(line.count(b"\t") for line in content.splitlines()[:3]) + 1
    limits.check_shape(content.count(b"\n"), widest, 2)
    return pd.read_csv(io.BytesIO(content), sep="\t", **options)


def read_orange(content: bytes) -> Content:
    """Three rows give each column's name, type and role."""
    rows = _read_tabs(content, dtype=str, na_filter=False, skip_blank_lines=False)
    source = rows[2:][(rows[2:] != "").any(axis=1)].reset_index(drop=True)
    frame, roles = source.mask(source.isin(["?", "~", ""])), {}
    for name, (kind, flags) in rows[:2].items():
        is_aside = kind.strip() in ("s", "string", "t", "time")
        if is_category := not is_aside and kind.strip() not in ("", "c", "continuous"):
            frame[name] = frame[name].astype("category")
        if {"class", "c"} & {*flags.split()}:
            roles[name] = "label" if is_category else "ignored"
        elif is_aside or {"meta", "m", "ignore", "i", "weight", "w"} & {*flags.split()}:
            roles[name] = "ignored"
        elif kind:
            roles[name] = "feature"
    written = replace(frame_table(source).cells, stored=None)
    return Content(replace(frame_table(frame, roles), source=None, body=written))


def read_gct(content: bytes) -> Content:
    """The Broad Institute's: a row for each gene, and a column for each sample."""
    sizes = [int(size) for size in content.splitlines()[1].split()]
    n_about_genes, n_about_samples = sizes[2:] or (1, 0)
    about = _read_tabs(content, skiprows=2, nrows=n_about_samples, index_col=0, dtype=str)
    rest = _read_tabs(content, skiprows=[0, 1, *range(3, 3 + len(about))], index_col=0)
    matrix = rest.iloc[:, n_about_genes:].to_numpy(float)
    if list(matrix.shape) != sizes[:2]:
        raise ValueError("The table is not of the size that the file declares.")
    sides = rest.iloc[:, :n_about_genes], about.iloc[:, n_about_genes:].T
    genes, samples = (side.reset_index(names="id", allow_duplicates=True) for side in sides)
    return Annotated(matrix, genes, samples, turned=True)
