"""The numbers of the features: as they were written, and with their gaps filled."""

from typing import Any

import numpy as np

from agfrr.core.errors import DataError, Note, Remedy
from agfrr.io import cells as kind
from agfrr.io.limits import LARGEST_VALUE
from agfrr.io.table import Table
from agfrr.io.wording import counted, listed, quoted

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
        line = f"{'column' if table.is_transposed else 'row'} {cells.row_numbers[row]:,}"
        return f"{quoted(cells.texts((row, column))[0])} in {line} of {quoted(names[column])}"

    values = cells.values
    for code in dict.fromkeys(code for _, code in missing):
        meant = [name for name, other in missing if other == code]
        is_meant = np.isin(names, meant) | ("" in meant)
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


def fill_gaps(X: np.ndarray, names: list[str], fitted: Any, notes: list[str]) -> None:
    """NaN becomes the median and −∞ the lowest value: of its column, or of the `fitted` one."""
    if not len(columns := np.flatnonzero(~np.isfinite(X).all(axis=0))):
        return
    is_gap, is_below = np.isnan(X), -np.inf == X
    X[is_below] = np.nan
    known = X if fitted is None else fitted
    lines = known.T[columns] if isinstance(known, np.ndarray) else known[:500, columns].T.toarray()
    lines.sort(axis=1)  # NaN sorts last; much faster than nanmedian
    sizes, each = kind.count(~np.isnan(lines), 1), np.arange(len(lines))
    if empty := listed(names[column] for column in columns[sizes == 0]):
        message = f"A feature needs values, and {empty} has none. Give it another role."
        raise DataError(message, Remedy("roles", "ignored"))
    medians, lowest = np.zeros((2, X.shape[1]))
    medians[columns] = (lines[each, (sizes - 1) // 2] + lines[each, sizes // 2]) / 2
    lowest[columns] = lines[:, 0]
    np.copyto(X, lowest, where=is_below)
    np.copyto(X, medians, where=is_gap)
    if filled := listed(names[column] for column in np.flatnonzero(is_gap.any(axis=0))):
        gaps = counted(int(np.count_nonzero(is_gap)), "missing cell")
        notes.append(f"Filled {gaps} with the median of the feature, in {filled}.")
