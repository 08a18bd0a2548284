"""Tell totals and averages from samples, even when a sample is called Max or a class Average."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from agfrr.io import vocabulary
from agfrr.io.cells import Cells, matches

LONGEST_SUMMARY = 12
MOST_SUBTOTALS = 500
COMPARED_CELLS = 200_000


def find_summaries(cells: Cells, is_numeric: np.ndarray) -> np.ndarray:
    """Which rows sum up the others."""
    height = cells.shape[0]
    values = cells.columns(np.flatnonzero(is_numeric)[:200]).values
    found = np.zeros(height, bool)
    captions = np.flatnonzero(cells.is_text.any(axis=0))[:5]
    totals, means = _rows_called(cells, captions, vocabulary.TOTAL.pattern, vocabulary.MEAN)
    # A first row such as "All regions". Small counts may add up by chance.
    found[0] = height > 6 and (values[0] > 9).any() and _adds_up(values[0], values[1:], 0.9)
    previous = 0
    for row in totals:
        above = values[previous:row], values[:row][~found[:row]], values[row + 1 :]
        if any(_adds_up(values[row], rows) for rows in above) or _is_bare(cells, row, is_numeric):
            found[row], previous = True, row + 1
    found[_group_statistics(cells, values, means, captions)] = True

    doubtful = []
    for row in range(height - 1, max(1, height - LONGEST_SUMMARY), -1):
        words = [
            text
            for column, text in _summary_words(cells, row, captions).items()
            if cells.column_text(column).count(text) == 1
        ]
        if found[row] or (words and not vocabulary.EXTREME.fullmatch(words[0])):
            found[row] = True
        elif words:
            doubtful.append(row)
        elif row > 3 and _is_unnamed_summary(cells, values, row):
            found[row] = True
        else:
            break
    if doubtful:
        samples = values[: doubtful[-1]]
        extremes = np.fmin.reduce(samples), np.fmax.reduce(samples)
        is_extreme = any((values[doubtful[0]] == extreme).mean() > 0.7 for extreme in extremes)
        found[doubtful] = is_extreme or found[doubtful[-1] - 1 :].any()
    return found


def _is_summary_word(text: str) -> bool:
    patterns = vocabulary.TOTAL, vocabulary.STATISTIC, vocabulary.EXTREME
    return any(pattern.fullmatch(text) for pattern in patterns)


def _rows_called(cells: Cells, captions: np.ndarray, *patterns: str) -> Iterator[list[int]]:
    texts = [cells.column_array(column) for column in captions]

    def find(pattern: str, among: list[pa.Array]) -> np.ndarray:
        return np.flatnonzero(np.any([matches(text, f"(?i)^({pattern})$") for text in among], 0))

    either = find("|".join(patterns), texts)  # one pass over all rows
    for pattern in patterns:
        rows = either[find(pattern, [text.take(either) for text in texts])].tolist()
        yield rows if len(rows) <= min(MOST_SUBTOTALS, cells.shape[0] / 2) else []


def _group_statistics(
    cells: Cells, values: np.ndarray, means: list[int], captions: np.ndarray
) -> list[int]:
    """The mean below each group of samples, with the statistics that follow it."""
    rows, start, confirmed = list[int](), 0, 0
    for row in means:
        if row > start and _is_mean(values[row], values[start:row]):
            start, confirmed = row + 1, confirmed + 1
            while start < len(values) and _summary_words(cells, start, captions):
                start += 1
            rows += range(row, start)
    return rows if 2 * confirmed > len(means) else []


def _summary_words(cells: Cells, row: int, captions: np.ndarray) -> dict[int, str]:
    return {j: text for j in captions if _is_summary_word(text := cells.cell_text(row, j))}


def _is_mean(row: np.ndarray, rows: np.ndarray) -> bool:
    given = np.isfinite(row)
    known = np.ma.masked_invalid(rows[:, given])
    agrees = np.ma.filled(abs(known.mean(axis=0) - row[given]) < known.std(axis=0) / 20, False)
    return len(rows) > 1 and agrees.sum() > max(1, 0.7 * given.sum())


def _is_unnamed_summary(cells: Cells, values: np.ndarray, row: int) -> bool:
    """A sum of the rows above, or their mean if a blank row sets it off."""
    if not _has_caption(cells, row) and _adds_up(values[row], values[:row], 0.9):
        return True
    gaps = np.diff(cells.row_numbers[row - 2 : row + 1])
    return bool(gaps[1] > gaps[0] and _is_mean(values[row], values[:row]))


def _adds_up(row: np.ndarray, rows: np.ndarray, share: float = 0.6) -> bool:
    given = np.isfinite(row) & (row != 0)
    given[np.flatnonzero(given)[COMPARED_CELLS // (len(rows) + 1) + 4 :]] = False  # enough to tell
    with np.errstate(invalid="ignore"):
        agrees = np.isclose(np.nansum(rows[:, given], axis=0), row[given], rtol=2e-3)
    return len(rows) > 1 and given.sum() > (share > 0.6) and agrees.mean() > share


def _is_bare(cells: Cells, row: int, is_numeric: np.ndarray) -> bool:
    """Whether the word stands where other rows have a number, such as an ID."""
    return bool((cells.rows([row]).is_text[0] & is_numeric).any())


def _has_caption(cells: Cells, row: int) -> bool:
    """Whether a row is named as the samples are. A bare sum needs no name to be found."""
    pair = cells.rows([0, row]).is_text
    return bool(pair[0].any() and (pair[0] == pair[1]).all() and pair[0].sum() > 1)
