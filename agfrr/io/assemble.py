"""Apply roles to a table: the cheap last step of reading."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from agfrr.core.dataset import Category, Dataset
from agfrr.core.errors import DataError, Remedy
from agfrr.io import features, limits
from agfrr.io.cells import BELOW, BLANK, NUMBER, without_blanks
from agfrr.io.classes import categorical
from agfrr.io.layout import describe_left_out
from agfrr.io.options import ReadOptions
from agfrr.io.pixels import find_line_length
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
    columns = fitted.columns if fitted else {c: table.names[c] for c in roles.columns("feature")}
    if not columns and table.matrix is None:
        raise DataError(
            "No column holds measurements, only names, classes or free text. Add columns of "
            "numbers or categories, or give a column the role of a feature.",
            Remedy("roles", "feature"),
        )
    is_numeric = table.is_numeric | ~table.cells.kinds.any(axis=0)
    worded = [
        c
        for c in columns
        if (columns[c] in fitted.data.categories if fitted else not is_numeric[c])
    ]
    numeric = sorted(
        columns.keys() - worded, key={c: at for at, c in enumerate(columns)}.__getitem__
    )
    whole, table = table, _measured(table, numeric, worded, options, notes)
    if options.labelled_only and not fitted:
        table = _labelled(table, roles, notes)
    limits.check_shape(table.cells.shape[0], len(columns))
    values = features.read_numbers(table, numeric, options.missing, notes)
    labels = roles.columns("label")
    levels = {
        c: categorical(table.cells, c, notes) for c in sorted({*worded, *labels, *roles.categories})
    }
    X, names, categories = _encode(table, columns, numeric, values, levels, fitted, notes)
    if table.matrix is not None:
        X, names = _with_matrix(table, X, names)
    if not fitted:
        _check_clusterable(X)

    y = (
        levels[labels[0]].codes.astype(int)
        if labels and len(levels[labels[0]].categories)
        else None
    )
    if y is not None and (blanks := int((y < 0).sum())):
        notes.append(f"{counted(blanks, 'sample')} without a class will be clustered, not scored.")
    sample_names = None
    for column in roles.columns("name"):
        texts = table.cells.texts(np.s_[:, column])
        sample_names = tuple([text or f"Sample {row}" for row, text in enumerate(texts, 1)])
    aside = [
        c for c in roles.columns("ignored") if table.is_numeric[c] and c not in roles.identifiers
    ]
    parts = {c: table.cells.values[:, c] for c in aside} | levels
    data = Dataset(
        X,
        y,
        name,
        sample_names,
        names,
        None if y is None else tuple(levels[labels[0]].categories),
        tuple(notes),
        rows=_own_rows(table, numeric),
        variables=_frame(table, [pd.DataFrame(values, columns=numeric, copy=False)], parts),
        categories=categories,
        y_name=None if y is None else table.names[labels[0]],
        y_is_guess=roles.label_is_guess,
        original=replace(table, body=whole.body or whole.cells),
    )
    is_complete = numeric == [c for c in range(len(table.names)) if c not in table.declared]
    if table.image_shape or table.is_tracks:
        shape = table.image_shape if is_complete else None
        return replace(data, image_shape=shape, is_tracks=table.is_tracks and is_complete)
    return (
        data
        if fitted or worded or table.scene_shape or table.matrix is not None
        else _as_images(data, table.by_column)
    )


def _measured(
    table: Table, numeric: list[int], worded: list[int], options: ReadOptions, notes: list[str]
) -> Table:
    """Without the rows that have no measurement, and the turned columns that the user ignores."""
    cells = table.cells
    places = np.arange(cells.shape[0]) if table.places is None else table.places
    kinds = cells.columns(numeric).kinds
    is_kept = ((kinds >= NUMBER) | (kinds == BELOW)).any(axis=1) | (table.matrix is not None)
    is_kept |= (cells.columns(worded).kinds != BLANK).any(axis=1)
    notes += describe_left_out(
        cells, np.flatnonzero(~is_kept), table.is_transposed, "no measurements"
    )
    ignored = [
        name for name, role in options.roles if role == "ignored" and name not in table.names
    ]
    if ignored and table.is_transposed:
        is_kept &= ~np.isin(turned_names(table), ignored)
        notes.append(f"Left out {listed(ignored)}, as you chose.")
    if not is_kept.any():
        raise DataError("No row has a value in any feature. Choose other columns as features.")
    if is_kept.all() and table.places is not None:
        return table
    return replace(table, cells=cells.rows(is_kept), places=places[is_kept])


def _labelled(table: Table, roles: Roles, notes: list[str]) -> Table:
    is_kept = np.zeros(table.cells.shape[0], bool)
    for column in roles.columns("label"):
        is_kept = table.cells.kinds[:, column] != BLANK
    if not is_kept.any():
        raise DataError(
            "No sample has a class, so none is labelled. Give the classes, or cluster all samples."
        )
    notes.append(f"Left out {counted(int((~is_kept).sum()), 'sample')} without a class.")
    matrix = None if table.matrix is None else table.matrix[is_kept]
    rows = np.asarray(table.places)[is_kept]
    return replace(table, cells=table.cells.rows(is_kept), places=rows, matrix=matrix)


def _encode(
    table: Table,
    columns: dict[int, str],
    numeric: list[int],
    values: np.ndarray,
    levels: dict[int, pd.Categorical],
    fitted: Fitted | None,
    notes: list[str],
) -> tuple[Any, tuple[str, ...] | None, dict[str, Category]]:
    """The features in the order of `columns`, their names, and which of them are categories."""
    known = None
    if fitted and np.isnan(values).any():
        encoded = [
            at for c in fitted.data.categories.values() for at in range(c.start, c.columns.stop)
        ]
        known = (
            fitted.data.X
            if isinstance(fitted.data.X, np.ndarray)
            else fitted.data.X[:500].toarray()
        )
        known = np.delete(known, encoded, axis=1)
    names = [columns[column] for column in numeric]
    X = features.filled(values, table.cells.columns(numeric).kinds, names, notes, known)
    if len(numeric) == len(columns):
        return X, tuple(names), {}
    numbers = dict(zip(numeric, X.T, strict=True))
    blocks, names, categories = [], [], {}
    for column, name in columns.items():
        if column in numbers:
            blocks.append(numbers[column])
            names.append(name)
            continue
        own = fitted.data.categories[name].levels if fitted else features.levels_of(levels[column])
        categories[name] = Category(len(names), own)
        names += [f"{name}: {level or '(blank)'}" for level in own]
        limits.check_shape(len(X), len(names))
        if fitted:
            blocks.append(features.as_fitted(levels[column], name, fitted.data, notes))
        else:
            blocks.append(features.indicators(levels[column], own))
    notes.append(f"Clustered the categories in {listed(categories)}, each column as one feature.")
    return np.column_stack(blocks), tuple(names), categories


def _with_matrix(table: Table, X: np.ndarray, names: Any) -> tuple[Any, tuple[str, ...] | None]:
    from scipy import sparse

    width = table.matrix.shape[1]
    given = table.matrix_names or tuple(f"Column {column + 1}" for column in range(width))
    return sparse.hstack([table.matrix, X], format="csr") if names else table.matrix, given + names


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
    cells, width = table.cells, len(table.names) - table.n_joined
    is_plain = ((cells.kinds == NUMBER) | (cells.kinds < BELOW)).all(axis=0)
    is_plain &= np.isin(np.arange(len(is_plain)), numeric) & (np.arange(len(is_plain)) < width)
    is_whole = is_plain & table.is_whole & cells.is_number.all(axis=0)
    whole = cells.columns(is_whole).values
    is_whole[is_whole] = np.maximum(whole.max(axis=0), -whole.min(axis=0)) < 2**53
    blocks = [
        pd.DataFrame(
            cells.columns(which).values.astype(kind, copy=False),
            columns=np.flatnonzero(which),
            copy=False,
        )
        for which, kind in ((is_whole, int), (is_plain & ~is_whole, float))
    ]
    others = np.flatnonzero(~is_plain[:width]).tolist()
    texts = {column: without_blanks(cells.written(np.s_[:, column])) for column in others}
    return _frame(table, blocks, texts)


def _frame(table: Table, blocks: list[pd.DataFrame], columns: dict[int, Any]) -> pd.DataFrame:
    """Blocks and single columns that are headed by their places, in order and named."""
    frame = pd.concat([*blocks, pd.DataFrame(columns, blocks[0].index)], axis=1).sort_index(axis=1)
    return frame.set_axis([table.names[column] for column in frame.columns.tolist()], axis=1)


def _as_images(data: Dataset, by_column: bool) -> Dataset:
    if not (length := find_line_length(data.X)) or not data.feature_names:
        return data
    shape, notes = (data.X.shape[1] // length, length), data.notes
    if by_column and data.X.shape[1] >= 256:
        order = np.arange(data.X.shape[1]).reshape(shape).T.ravel()
        names = tuple(data.feature_names[pixel] for pixel in order)
        data, shape = replace(data, X=data.X.take(order, axis=1), feature_names=names), shape[::-1]
        notes += ("Put the pixels, which MATLAB stores by column, in order by row.",)
    guess = "Guessed that each sample is an image, {} high and {} wide.".format(*shape)
    return replace(data, image_shape=shape, notes=(*notes, guess))
