"""Make the matrix of features: numbers as they are, gaps filled, and categories as 0 and 1."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from agfrr.core.dataset import Dataset
from agfrr.core.errors import DataError, Note, Remedy
from agfrr.io import cells as kind
from agfrr.io import limits
from agfrr.io.cells import count
from agfrr.io.classes import places_in, spelling
from agfrr.io.table import Table
from agfrr.io.wording import counted, listed, quoted

LARGEST_VALUE = 1e150  # its square must still be a number
CODES = (-9999, -999, -99, -9, 99, 999, 9999, 99999)
ODDITIES = {
    kind.TEXT: "Took {} with text among numbers as missing, such as {}.",
    kind.MARKED: "Kept only the number of {} with a sign, unit or remark, such as {}.",
    kind.BOUND: "Took the limit as the value in {}, such as {}.",
    kind.BELOW: "Gave {} below the limit of detection the column's lowest value, such as {}.",
    kind.DURATION: "Read {} as durations, counted in their smallest unit, such as {}.",
}
Missing = tuple[tuple[str, float], ...]


def read_numbers(
    table: Table, columns: list[int], missing: Missing, notes: list[str]
) -> np.ndarray:
    """The numbers of feature columns, with NaN in the gaps and for the codes in `missing`."""
    cells, names = table.cells.columns(columns), [table.names[column] for column in columns]

    def first(which: np.ndarray) -> str:
        row, column = divmod(int(np.argmax(which)), len(columns))
        return f"{quoted(cells.texts((row, column))[0])} in {table.place(row, columns[column])}"

    values = cells.values
    for code in dict.fromkeys(code for _, code in missing):
        is_meant = np.array(
            [not {(name, code), ("", code)}.isdisjoint(missing) for name in names], bool
        )
        values = np.where(is_code := (values == code) & is_meant, np.nan, values)
        notes.append(f"Took {code:g} as missing in {counted(int(is_code.sum()), 'cell')}.")
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    if (np.fmax(-low, high) > LARGEST_VALUE).any():
        raise DataError(
            f"The value {first(abs(values) > LARGEST_VALUE)} is infinite or too large to work "
            "with. Correct it, or empty the cell to have it filled."
        )
    for odd, note in ODDITIES.items():
        if (which := cells.kinds == odd).any():
            notes.append(note.format(counted(int(which.sum()), "cell"), first(which)))
    for code in CODES:
        suspects = np.flatnonzero((high if code > 0 else low) == code)[:500]
        rest = np.where(values[:, suspects] == code, np.nan, values[:, suspects])
        # Among counts or pixels that are mostly zero, a lone 99 is no surprise.
        is_far = (np.fmax.reduce(abs(rest)) < abs(code) / 3) & ((rest == 0).mean(axis=0) < 0.5)
        is_far |= (code < 0) & (np.fmin.reduce(rest) >= 0)
        if found := [names[column] for column in suspects[is_far]]:
            note = f"Clustered {code} in {listed(found)} as a number. Does it stand for “missing”?"
            notes.insert(0, Note(note, Remedy("missing", tuple((name, code) for name in found))))
    return values


def filled(
    values: np.ndarray,
    kinds: np.ndarray,
    names: list[str],
    notes: list[str],
    fitted: np.ndarray | None,
) -> np.ndarray:
    """A copy with each gap filled from its column, or from that of the `fitted` samples."""
    X = np.array(values, order="C")
    is_gap = np.isnan(X)
    if not len(columns := np.flatnonzero(is_gap.any(axis=0))):
        return X
    lines = (X if fitted is None else fitted).T[columns]
    lines.sort(axis=1)  # NaN sorts last; much faster than nanmedian
    known, each = count(~np.isnan(lines), 1), np.arange(len(lines))
    if empty := listed(names[column] for column in columns[known == 0]):
        raise DataError(
            f"A feature needs values, and {empty} has none. Give it another role.",
            Remedy("roles", "ignored"),
        )
    medians, lowest = np.zeros((2, X.shape[1]))
    medians[columns] = (lines[each, (known - 1) // 2] + lines[each, known // 2]) / 2
    lowest[columns] = lines[:, 0]
    if (is_below := kinds == kind.BELOW).any():
        np.copyto(X, lowest, where=is_below)
        is_gap &= ~is_below
    np.copyto(X, medians, where=is_gap)
    if len(columns := np.flatnonzero(is_gap.any(axis=0))):
        notes.append(
            f"Filled {counted(int(np.count_nonzero(is_gap)), 'missing cell')} with the median of "
            f"the feature, in {listed(names[column] for column in columns)}."
        )
    return X


def levels_of(column: pd.Categorical) -> tuple[str, ...]:
    levels = ("",) * bool(column.isna().any()) + tuple(column.categories.tolist())
    limits.check_shape(len(column), len(levels))
    return levels[1:] if len(levels) == 2 else levels


def indicators(column: pd.Categorical, levels: tuple[str, ...], names: Any = None) -> np.ndarray:
    """`names` may give the level for each of the column's categories, and last for a blank."""
    places = places_in(levels, names or [*column.categories.tolist(), ""])[column.codes]
    return (places[:, None] == np.arange(len(levels))).astype(float)


def as_fitted(column: pd.Categorical, name: str, fitted: Dataset, notes: list[str]) -> np.ndarray:
    """A level that the fitted samples lack gets their average, and so favours no cluster."""
    assert fitted.variables is not None
    category, earlier = fitted.categories[name], fitted.variables[name]
    known = [*earlier.cat.categories, *[""] * earlier.hasnans]
    usual = {spelling(level): level for level in known} | {level: level for level in known}
    levels = [usual.get(text, usual.get(spelling(text))) for text in (*column.categories, "")]
    block = indicators(column, category.levels, levels)
    is_new = pd.isna(np.array(levels, object))[column.codes]
    if is_new.any():
        block[is_new] = fitted.X[:, category.columns].mean(axis=0)
        notes.append(
            f"Took {counted(int(is_new.sum()), 'unknown answer')} in {quoted(name)} as missing."
        )
    return block
