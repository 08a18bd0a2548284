"""Apply roles to a table: the cheap last step of reading."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from agfrr.core.dataset import Category, Dataset
from agfrr.core.errors import DataError, Remedy
from agfrr.io import limits
from agfrr.io.categories import categorical, indicators
from agfrr.io.cells import BELOW, BLANK, NUMBER, without_blanks
from agfrr.io.features import fill_gaps, read_numbers
from agfrr.io.layout import describe_left_out
from agfrr.io.options import ReadOptions
from agfrr.io.pixels import as_images
from agfrr.io.roles import Roles, turned_names
from agfrr.io.table import Table
from agfrr.io.wording import counted, listed


class Fitted(NamedTuple):
    """For new samples: the data that was clustered, and the column for each of its features."""

    data: Dataset
    columns: dict[int, str]


def build_dataset(
    table: Table, roles: Roles, name: str, options: ReadOptions, fitted: Fitted | None = None
) -> Dataset:
    """New samples are encoded and filled as the `fitted` ones were, and even one will do."""
    notes = [*table.notes, *roles.notes]
    known, columns = fitted or (None, {c: table.names[c] for c in roles.columns("feature")})
    if not columns and table.matrix is None:
        raise DataError(
            "No column holds measurements, only names, classes or free text. Add columns of "
            "numbers or categories, or give a column the role of a feature.",
            Remedy("roles", "feature"),
        )
    is_worded = ~table.is_numeric & table.cells.kinds.any(axis=0)
    worded = {c for c in columns if (columns[c] in known.categories if known else is_worded[c])}
    numeric, labels = [c for c in columns if c not in worded], roles.columns("label")
    table = _samples(table, numeric, [*worded], labels, options, notes)
    cells = table.cells
    limits.check_shape(cells.shape[0], len(columns))

    values = read_numbers(table, numeric, options.missing, notes)
    levels = {c: categorical(cells, c, notes) for c in {*worded, *labels, *roles.categories}}
    X = np.array(values, order="C")
    X[cells.columns(numeric).kinds == BELOW] = -np.inf
    names, categories = list(columns.values()), dict[str, Category]()
    if worded:
        X, names, categories = _encode(X, columns, {c: levels[c] for c in worded}, known, notes)
    fill_gaps(X, names, known and known.X, notes)
    if table.matrix is not None:
        X = sparse.hstack([table.matrix, X], format="csr") if names else table.matrix
        names = [*table.matrix_names, *names]

    is_complete = numeric == [c for c in range(len(table.names)) if c not in table.declared]
    aside = [c for c in {*roles.columns("ignored")} - {*roles.identifiers} if table.is_numeric[c]]
    others = {column: cells.values[:, column] for column in aside} | levels
    named: dict[str, Any] = {}
    for column in roles.columns("name"):
        texts = enumerate(cells.texts(np.s_[:, column]), 1)
        named["sample_names"] = tuple([text or f"Sample {row}" for row, text in texts])
    if labels and (classes := tuple(levels[labels[0]].categories)):
        y = levels[labels[0]].codes.astype(int)
        named |= {"y": y, "y_name": table.names[labels[0]], "class_names": classes}
        if blank := int((y < 0).sum()):
            notes.append(f"{counted(blank, 'sample')} without a class: clustered, not scored.")
    data = Dataset(
        X,
        name=name,
        feature_names=tuple(names),
        notes=tuple(notes),
        image_shape=table.image_shape if is_complete else None,
        is_tracks=table.is_tracks and is_complete,
        rows=_own_rows(table, numeric),
        variables=_frame(table, [pd.DataFrame(values, columns=numeric, copy=False)], others),
        categories=categories,
        y_is_guess=roles.label_is_guess,
        original=table,
        **named,
    )
    if known:
        return data
    _check_clusterable(data.X)
    return data if worded or table.is_shaped or table.matrix is not None else as_images(data)


def _samples(
    table: Table,
    numeric: list[int],
    worded: list[int],
    labels: list[int],
    options: ReadOptions,
    notes: list[str],
) -> Table:
    """Without the rows that have no measurement, and those that the user leaves out."""
    cells, kinds = table.cells, table.cells.columns(numeric).kinds
    is_kept = ((kinds >= NUMBER) | (kinds == BELOW)).any(axis=1) | (table.matrix is not None)
    is_kept |= (cells.kinds[:, worded] != BLANK).any(axis=1)
    notes += describe_left_out(cells, ~is_kept, table.is_transposed, "it has no measurements")
    ignored = {name for name, role in options.roles if role == "ignored"} - set(table.names)
    if ignored := ignored.intersection(turned := turned_names(table)):
        is_kept &= [name not in ignored for name in turned]
        notes.append(f"Left out {listed(sorted(ignored))}, as you chose.")
    if not is_kept.any():
        raise DataError("No row has a value in any feature. Choose other columns as features.")
    if options.labelled_only:
        is_labelled = (cells.kinds[:, labels] != BLANK).any(axis=1)
        blank = counted(int((is_kept & ~is_labelled).sum()), "sample")
        notes.append(f"Left out {blank} without a class.")
        if not (is_kept := is_kept & is_labelled).any():
            raise DataError("No sample has a class. Give the classes, or cluster all samples.")
    places = (np.arange(len(is_kept)) if table.places is None else table.places)[is_kept]
    matrix = table.matrix if table.matrix is None or is_kept.all() else table.matrix[is_kept]
    body = table.body or cells
    return replace(table, cells=cells.rows(is_kept), places=places, matrix=matrix, body=body)


def _encode(
    numbers: np.ndarray,
    columns: dict[int, str],
    worded: dict[int, pd.Categorical],
    fitted: Dataset | None,
    notes: list[str],
) -> tuple[np.ndarray, list[str], dict[str, Category]]:
    """The features in the order of `columns`, their names, and which of them are categories."""
    blocks, names, categories, numeric = [], list[str](), {}, iter(numbers.T)
    for column, name in columns.items():
        if column in worded:
            block, levels = indicators(worded[column], name, fitted, notes)
            categories[name] = Category(len(names), levels)
            names += [f"{name}: {level or '(blank)'}" for level in levels]
            limits.check_shape(len(block), len(names))
        else:
            block = next(numeric)
            names.append(name)
        blocks.append(block)
    notes.append(f"Clustered the categories in {listed(categories)}, each column as one feature.")
    return np.column_stack(blocks), names, categories


def _check_clusterable(X: Any) -> None:
    if X.shape[0] < 2:
        raise DataError(
            "There is only one sample, and clustering needs several. Put each sample in a row of "
            "its own, or switch to samples in columns.",
            Remedy("transpose", True),
        )
    if not (X[[0]] != X[[-1]]).sum() and not (X.max(axis=0) - X.min(axis=0)).sum():
        raise DataError(
            "All samples are the same, so there is nothing to cluster. Check that the right "
            "columns are features, and whether the samples are in rows or in columns.",
            Remedy("transpose"),
        )


def _own_rows(table: Table, numeric: list[int]) -> pd.DataFrame:
    """Features of plain numbers as numbers, and all else as written: 007 and <0.01 stay."""
    cells = table.cells.columns(slice(len(table.names) - table.n_joined))
    columns = np.arange(cells.shape[1])
    is_plain = ((cells.kinds == NUMBER) | (cells.kinds < BELOW)).all(axis=0)
    is_plain &= np.isin(columns, numeric)
    is_whole = is_plain & table.is_whole[columns]
    whole = cells.columns(is_whole).values
    is_whole[is_whole] = np.maximum(whole.max(axis=0), -whole.min(axis=0)) < 2**53  # and no gaps
    blocks = [
        pd.DataFrame(cells.columns(which).values, columns=columns[which], copy=False).astype(kind)
        for which, kind in ((is_whole, int), (is_plain & ~is_whole, float))
    ]
    texts = {c: without_blanks(cells.written(np.s_[:, c])) for c in columns[~is_plain].tolist()}
    return _frame(table, blocks, texts)


def _frame(table: Table, blocks: list[pd.DataFrame], columns: dict[int, Any]) -> pd.DataFrame:
    """Blocks and single columns that are headed by their places, in order and named."""
    frame = pd.concat([*blocks, pd.DataFrame(columns, blocks[0].index)], axis=1).sort_index(axis=1)
    return frame.set_axis([table.names[column] for column in frame.columns.tolist()], axis=1)
