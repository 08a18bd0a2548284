"""Recognise identifiers and classes that are written as numbers and have no telling name."""

from __future__ import annotations

import math
import re
from collections.abc import Container, Iterator

import numpy as np

from agfrr.io import vocabulary
from agfrr.io.cells import Kind
from agfrr.io.table import Table

COMPARED_COLUMNS = 500
COMPARED_ROWS = 10_000
SEARCHED_COLUMNS = 50


def find_identifiers(table: Table, taken: Container[int]) -> Iterator[tuple[int, str]]:
    """Columns that number the samples, each with what gives it away."""
    values = table.cells.values
    height, width = values.shape
    is_padded = np.asarray(table.cells.are(Kind.PADDED).any(axis=0))
    if is_padded.sum() > max(2, width / 2):  # a fixed-width export pads every number
        is_padded[:] = False
    counts_up = table.is_whole & (np.diff(values[:8], axis=0) == 1).all(axis=0) & (height > 3)
    shuffled = _find_shuffled_counts(table)
    suspects = {0, *shuffled, *np.flatnonzero(is_padded | counts_up).tolist()}
    if width > 2 and not table.is_named[0] and table.is_named[1:].all() and 0 not in taken:
        suspects.remove(0)
        yield 0, "a saved index"
    for column in sorted(suspects):
        if column in taken or not table.is_whole[column] or _is_amount(table, column):
            continue
        numbers = values[:, column]
        if (
            counts_up[column]
            and (np.diff(numbers) == 1).mean() > 0.9
            and (height > 6 or not column)
        ):
            yield column, "a count of the rows"
        elif is_padded[column] and len(np.unique(numbers)) > height * 0.6:
            yield column, "codes with leading zeros"
        elif column in shuffled or (column == 0 and width > 2 and _is_index(table)):
            yield column, "identifiers"


def _find_shuffled_counts(table: Table) -> list[int]:
    """Columns that hold each of 1 to n once, unless the table is one of ranks."""
    values = table.cells.values
    found = [
        column
        for column in np.flatnonzero(table.is_whole[:SEARCHED_COLUMNS]).tolist()
        if np.ptp(values[:, column]) + 1 == len(values) == len(np.unique(values[:, column]))
    ]
    return found if len(values) >= 10 and len(found) < min(3, table.is_numeric.sum() / 2) else []


def _is_index(table: Table) -> bool:
    """Whether the first column is a saved index, perhaps filtered or shuffled, or long IDs."""
    numbers, others = table.cells.values[:, 0], table.cells.values[:, 1:COMPARED_COLUMNS]
    height, distinct = len(numbers), len(np.unique(numbers))
    if height < 10 or distinct < 0.9 * height or np.isnan(numbers).any():
        return False
    if distinct == height == np.ptp(numbers) + 1:
        return True
    is_rising = (np.diff(numbers) > 0).all()
    if not _is_anonymous(table, 0):
        is_serial = numbers.min() > max(1e6, 1000 * np.ptp(numbers))  # 20240001, 20240377, …
        return bool(is_serial or (is_rising and np.median(np.diff(numbers)) == 1))
    is_long = np.median(numbers) > max(1e4, 30 * np.fmax.reduce(abs(others), axis=None))
    # So many whole numbers in so short a range would not all differ by chance.
    is_dense = distinct == height and height**2 > 20 * np.ptp(numbers)
    return bool(is_rising or is_long or is_dense)


def find_recodings(table: Table, labels: list[int], taken: Container[int]) -> Iterator[int]:
    """Columns that give each class of a label column a number of its own, from 0 or 1."""
    rows = slice(None, None, table.cells.shape[0] // COMPARED_ROWS + 1)
    values = table.cells.values[rows]
    for label in labels:
        texts = table.cells.column_text(label, rows)
        _, first, classes = np.unique(texts, return_index=True, return_inverse=True)
        if not 1 < len(first) <= len(classes) / 4:
            continue
        ordered = np.sort(values[first], axis=0)
        is_code = (np.diff(ordered, axis=0) == 1).all(axis=0) & np.isin(ordered[0], (0, 1))
        if is_code.sum() > 20:  # yes-or-no features
            continue
        for column in np.flatnonzero(is_code).tolist():
            is_same = (values[first, column][classes] == values[:, column]).all()
            if is_same and column not in taken and not _is_amount(table, column):
                yield column


def find_classes(table: Table, taken: Container[int], has_rival: bool) -> int | None:
    """The first or last column, if it reads as classes and the other features do not."""
    features = [j for j in np.flatnonzero(table.is_numeric).tolist() if j not in taken]
    if len(features) < 3:
        return None
    evidence = {}
    for column, others in ((features[-1], features[:-1]), (features[0], features[1:])):
        if table.is_whole[column] and not _is_amount(table, column):
            evidence[column] = _weigh(table, column, others[:: len(others) // COMPARED_COLUMNS + 1])
            is_square = len(features) >= 64 and math.isqrt(len(features)) ** 2 == len(features)
            evidence[column] -= is_square and bool(table.is_whole[others].all())
    best = max(evidence, key=evidence.__getitem__, default=None)
    return best if best is not None and evidence[best] > has_rival else None


def _weigh(table: Table, column: int, others: list[int]) -> int:
    """0 for a measurement, 1 for likely classes and 2 for classes that come in blocks."""
    numbers = table.cells.values[:, column]
    numbers = numbers[~np.isnan(numbers)]
    distinct, counts = np.unique(numbers, return_counts=True)
    if not 1 < len(distinct) <= len(numbers) / 2.5:
        return 0
    is_numbered = distinct[0] in (0, 1) and distinct[-1] - distinct[0] < 1.3 * len(distinct)
    is_numbered |= distinct.tolist() in ([-1, 1], [-1, 0, 1], [2, 4])
    in_blocks = np.count_nonzero(np.diff(numbers)) == len(distinct) - 1 and counts.min() > 1
    rest = table.cells.values[:, others]
    low, high = np.fmin.reduce(rest), np.fmax.reduce(rest)
    is_small = table.is_whole[others] & (high - low <= max(20, 2 * np.ptp(distinct)))
    has_twins = (is_small & (low == distinct[0]) & (high == distinct[-1])).mean() > 0.2
    # Counts and pixels have rare values; classes are each of some size.
    among_whole = table.is_whole[others].mean() > 0.5
    is_balanced = counts.min() >= max(2, counts.mean() / (3 if among_whole else 8))
    if not _is_anonymous(table, column) and not _stands_out(table, column, others):
        is_likely = is_balanced and (column > others[-1] or len(distinct) > 2)
        return (2 if in_blocks else int(is_likely)) if is_numbered and not is_small.any() else 0
    if in_blocks and (is_numbered or counts.min() > 4) and counts.max() < 0.9 * len(numbers):
        return 2
    return int(is_numbered and is_balanced and not has_twins)


def _is_anonymous(table: Table, column: int) -> bool:
    return not table.is_named[column] or bool(
        vocabulary.GENERIC_NAME.fullmatch(table.names[column])
    )


def _stands_out(table: Table, column: int, others: list[int]) -> bool:
    """Whether the other columns are one numbered series, p1, p2, …, and this one is not in it."""
    stems = {re.sub(r"[\d.]+", "#", table.names[other]) for other in others}
    own = re.sub(r"[\d.]+", "#", table.names[column])
    return len(others) > 2 and len(stems) == 1 and own not in stems


def _is_amount(table: Table, column: int) -> bool:
    words = vocabulary.split_name(table.names[column])
    return bool(table.is_named[column]) and not vocabulary.AMOUNTS.isdisjoint(words)
