"""Apply roles to a table: the cheap last step of reading."""

from __future__ import annotations

from itertools import combinations

import numpy as np

from agfrr.core.dataset import Dataset
from agfrr.core.errors import DataError, Remedy
from agfrr.io import limits
from agfrr.io.cells import Cells, Kind, count
from agfrr.io.classes import match_labels, number_classes
from agfrr.io.own_rows import own_rows
from agfrr.io.parallel import in_batches
from agfrr.io.pixels import find_line_length
from agfrr.io.roles import Roles
from agfrr.io.table import Table
from agfrr.io.wording import counted, listed, quoted

LARGEST_VALUE = 1e150  # its square must still be a number
PLACEHOLDERS = (99, 999, 9999, 99999)


def build_dataset(
    table: Table,
    roles: Roles,
    name: str,
    labels: Cells | None = None,
    *,
    medians: np.ndarray | None = None,
) -> Dataset:
    """`labels` is a second file, which takes the place of a label column.

    With the `medians` of earlier data, these are new samples for its clusters: their gaps are
    filled with those, and even one sample will do.
    """
    notes = [*table.notes, *roles.notes]
    features = roles.columns("feature")
    if len(features) == 1:
        _check_not_long(table, features[0])
    X = _read_features(table, features, notes, medians)
    feature_names = tuple(table.names[column] for column in features)
    is_complete = features == list(range(len(table.names) - table.n_beside))
    image_shape = table.image_shape if is_complete else None
    if not (table.image_shape or table.is_tracks) and (length := find_line_length(X)):
        image_shape = len(features) // length, length
        if table.by_column and len(features) >= 256:
            order = np.arange(len(features)).reshape(image_shape).T.ravel()
            X, feature_names = X[:, order], tuple(feature_names[pixel] for pixel in order)
            image_shape = image_shape[::-1]
            notes.append("Put the pixels, which MATLAB stores by column, in order by row.")
        notes.append(
            "Guessed that each sample is an image, {} high and {} wide.".format(*image_shape)
        )

    sample_names = None
    for column in roles.columns("name"):
        texts = table.cells.column_text(column)
        if "" in texts:
            texts = [text or f"Sample {row + 1}" for row, text in enumerate(texts)]
        sample_names = tuple(texts)
    classes = [table.cells.column_text(column) for column in roles.columns("label")]
    if labels is not None:
        classes = [match_labels(labels, _keys(table, roles), len(X), notes)]
    y, class_names = number_classes(classes[0], notes) if classes else (None, None)
    return Dataset(
        np.ascontiguousarray(X),
        y,
        name,
        sample_names,
        feature_names,
        class_names,
        tuple(notes),
        image_shape,
        table.is_tracks and is_complete,
        rows=own_rows(table, roles),
    )


def _keys(table: Table, roles: Roles) -> list[list[str]]:
    """The columns by which a second file might name the samples, their names first."""
    columns = roles.columns("name") + roles.columns("ignored")[:20]
    texts = [table.cells.column_text(column) for column in columns]
    named = len(roles.columns("name"))
    return texts[:named] + [keys for keys in texts[named:] if len(set(keys)) == len(keys)]


def _check_not_long(table: Table, feature: int) -> None:
    """A table with a row for each sample and variable, and one column of values."""
    others = [column for column in range(len(table.names)) if column != feature][:10]
    texts = {column: table.cells.column_text(column) for column in others}
    height = table.cells.shape[0]
    for first, second in combinations(others, 2):
        sizes = len(set(texts[first])), len(set(texts[second]))
        pairs = len(set(zip(texts[first], texts[second], strict=True)))
        if min(sizes) > 1 and pairs == height > 0.8 * sizes[0] * sizes[1]:
            raise DataError(
                f"The table has a row for each {quoted(table.names[first])} and "
                f"{quoted(table.names[second])}, and only one column of numbers. Pivot it, so that "
                "each sample has one row and each measurement a column."
            )


def _read_features(
    table: Table, features: list[int], notes: list[str], medians: np.ndarray | None
) -> np.ndarray:
    if not features:
        raise DataError(
            "No column holds measurements, only text, names or classes. Clustering needs columns "
            "of numbers: add some, or give a column the role of a feature.",
            Remedy("roles", "feature"),
        )
    limits.check_shape(table.cells.shape[0], len(features))
    cells = table.cells.columns(features)
    X = cells.values  # copied only once, at the end

    def first(which: np.ndarray) -> str:
        row, column = divmod(int(np.argmax(which)), len(features))
        return f"{quoted(cells.cell_text(row, column))} in {table.place(row, features[column])}"

    low, high = np.fmin.reduce(X), np.fmax.reduce(X)
    if (np.fmax(-low, high) > LARGEST_VALUE).any():
        raise DataError(
            f"The value {first(abs(X) > LARGEST_VALUE)} is infinite or too large to work with. "
            "Correct it, or empty the cell to have it filled."
        )
    names = [table.names[column] for column in features]
    if medians is None:
        _check_clusterable(len(X), low, high, names)

    placeholders = _find_placeholders(X, low, high)
    has_placeholders = not np.isnan(placeholders).all()
    if cells.is_text.any() or cells.kinds.max() > Kind.PADDED or has_placeholders:
        is_stray = cells.are(Kind.TEXT) | (cells.are(Kind.FLAG) & table.is_numeric[features])
        is_placeholder = placeholders == X
        oddities = {
            "Took {} with text among numbers as missing, such as {}.": is_stray,
            "Took {} with a placeholder as missing, such as {}.": is_placeholder,
            "Kept only the number of {} with a sign, unit or remark, such as {}.": cells.are(
                Kind.SIGNED
            ),
            "Took the limit as the value in {}, such as {}.": cells.are(Kind.BOUND),
            "Took yes as 1 and no as 0 in {}, such as {}.": cells.are(Kind.ANSWER),
        }
        for note, which in oddities.items():
            if number := int(np.count_nonzero(which)):
                notes.append(note.format(counted(number, "cell"), first(which)))
        X = np.where(is_stray | is_placeholder, np.nan, X)
    is_complete = cells.is_number.all() and not has_placeholders
    return _copy_by_row(X, None if is_complete else _find_fills(X, names, notes, medians))


def _copy_by_row(values: np.ndarray, fills: np.ndarray | None) -> np.ndarray:
    X = np.empty(values.shape)

    def copy(rows: slice) -> None:
        X[rows] = values[rows]
        if fills is not None:
            np.copyto(X[rows], fills, where=np.isnan(X[rows]))

    in_batches(copy, len(X), values.shape[1])
    return X


def _check_clusterable(height: int, low: np.ndarray, high: np.ndarray, names: list[str]) -> None:
    if height < 2:
        raise DataError(
            "There is only one sample, and clustering needs several. Put each sample in a row of "
            "its own, or switch to samples in columns.",
            Remedy("transpose", True),
        )
    if empty := listed(names[column] for column in np.flatnonzero(np.isnan(low))):
        raise DataError(
            f"A feature needs numbers, and {empty} has none. Give it another role.",
            Remedy("roles", "ignored"),
        )
    if (low == high).all():
        raise DataError(
            "All samples are the same, so there is nothing to cluster. Check that the right "
            "columns are features, and whether the samples are in rows or in columns.",
            Remedy("transpose"),
        )


def _find_placeholders(X: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """For each column, a code such as -999 or 99 that its other values are nowhere near, or NaN."""
    found = np.full(X.shape[1], np.nan)
    for sign, extremes in ((1, high), (-1, -low)):
        for column in np.flatnonzero(np.isin(extremes, PLACEHOLDERS)):
            values = sign * X[:, column]
            rest = values[values < extremes[column]]
            # Among counts or pixels that are mostly zero, a lone 99 is real.
            is_sparse = sign > 0 and 2 * np.count_nonzero(rest) <= len(rest)
            # Among decimals it may be the very outlier that is looked for; on a rating scale, not.
            is_plausible = sign > 0 and extremes[column] == 99 and np.any(rest % 1)
            if len(rest) and rest.max() < extremes[column] / 10 and not (is_sparse or is_plausible):
                found[column] = sign * extremes[column]
    return found


def _medians(lines: np.ndarray) -> np.ndarray:
    lines.sort(axis=1)  # NaN sorts last; much faster than nanmedian
    known, each = count(~np.isnan(lines), 1), np.arange(len(lines))
    return (lines[each, (known - 1) // 2] + lines[each, known // 2]) / 2


def _find_fills(
    X: np.ndarray, names: list[str], notes: list[str], medians: np.ndarray | None
) -> np.ndarray | None:
    """What takes the place of each column's missing cells."""
    missing = np.isnan(X)
    columns = np.flatnonzero(missing.any(axis=0))
    if not len(columns):
        return None
    if medians is None:
        medians = np.zeros(X.shape[1])
        found = in_batches(lambda batch: _medians(X.T[columns[batch]]), len(columns), len(X))
        medians[columns] = np.concatenate(found)
    notes.append(
        f"Filled {counted(int(np.count_nonzero(missing)), 'missing cell')} with the median of the "
        f"feature, in {listed(names[column] for column in columns)}."
    )
    if empty := int(missing.all(axis=1).sum()):
        notes.append(f"{counted(empty, 'sample')} had no values at all, and got only medians.")
    return medians
