"""Tables whose format says what their columns are."""

from __future__ import annotations

import io
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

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
    names = unique_names(title.strip() or f"Column {at + 1}" for at, title in enumerate(titles))
    return Table(cells.columns(order), names, np.ones(len(names), bool), (), declared, source=frame)


class Turnable(Content):
    """A matrix with columns that describe its rows, and others that describe its columns."""

    can_turn = True

    def __init__(self, matrix: pd.DataFrame, *sides: pd.DataFrame, turned: bool = False) -> None:
        self.matrix, self.sides, self.turned = matrix, sides, turned

    def table(self, options: ReadOptions) -> Table:
        turned = self.turned if options.transpose is None else options.transpose
        matrix = self.matrix.T if turned else self.matrix
        if not self.sides:
            return replace(frame_table(matrix.infer_objects()), is_transposed=turned)
        side = self.sides[turned].set_axis(matrix.index)
        roles = dict.fromkeys(matrix, "feature") | dict.fromkeys(side, "ignored")
        frame = pd.concat([side, matrix], axis=1).rename_axis("id")
        return replace(frame_table(frame, roles), is_transposed=turned)


def read_parquet(content: bytes) -> Content:
    return Turnable(limits.load("parquet", content))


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
    return pd.read_csv(io.BytesIO(content), sep="\t", float_precision="round_trip", **options)


def read_orange(content: bytes) -> Content:
    """Three rows give each column's name, type and role."""
    source = _read_tabs(content, dtype=str, keep_default_na=False, skip_blank_lines=False).fillna(
        ""
    )
    kinds, flags, source = source.iloc[0], source.iloc[1], source[2:]
    source = source[(source != "").any(axis=1)].reset_index(drop=True)
    frame, roles = source.mask(source.isin(["?", "~", ""])), {}
    for name in frame:
        kind, flag = kinds[name].strip(), set(flags[name].split())
        if kind not in ("", "c", "continuous", "s", "string", "t", "time"):
            frame[name] = frame[name].astype("category")
        if flag & {"class", "c"}:
            roles[name] = "label" if frame[name].dtype == "category" else "ignored"
        elif flag & {"meta", "m", "ignore", "i", "weight", "w"} or kind[:6] in (
            "s",
            "string",
            "t",
            "time",
        ):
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
    matrix = rest.iloc[:, n_about_genes:]
    if list(matrix.shape) != sizes[:2]:
        raise ValueError("The table is not of the size that the file declares.")
    sides = rest.iloc[:, :n_about_genes], about.iloc[:, n_about_genes:].T
    return Turnable(matrix, *sides, turned=True)
