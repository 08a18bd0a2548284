"""Tell totals and averages from samples, even when a sample is called Max or a class Average."""

from __future__ import annotations

import numpy as np

from agfrr.data.readers import vocabulary
from agfrr.data.readers.cells import Cells, matches

LONGEST_SUMMARY = 12
MOST_SUBTOTALS = 500


def find_summaries(cells: Cells, is_numeric: np.ndarray) -> np.ndarray:
    """Which rows sum up the others."""
    height = cells.shape[0]
    values = cells.columns(np.flatnonzero(is_numeric)[:200]).values
    found = np.zeros(height, bool)
    captions = np.flatnonzero(cells.is_text.any(axis=0))[:5]
    previous = 0
    for row in _rows_called_total(cells, captions):
        above = values[previous:row], values[:row][~found[:row]], values[row + 1 :]
        if any(_adds_up(values[row], rows) for rows in above) or _is_bare(cells, row, is_numeric):
            found[row], previous = True, row + 1

    doubtful = []
    for row in range(height - 1, max(1, height - LONGEST_SUMMARY), -1):
        words = [
            text
            for j in captions
            if (text := cells.cell_text(row, j))
            and _is_summary_word(text)
            and cells.column_text(j).count(text) == 1
        ]
        if found[row] or (words and not vocabulary.EXTREME.fullmatch(words[0])):
            found[row] = True
        elif words:
            doubtful.append(row)
        elif row > 3 and not _has_caption(cells, row) and _adds_up(values[row], values[:row], 0.9):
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


def _rows_called_total(cells: Cells, captions: np.ndarray) -> list[int]:
    rows: set[int] = set()
    for column in captions:
        pattern = rf"(?i)^({vocabulary.TOTAL.pattern})$"
        rows.update(np.flatnonzero(matches(cells.column_array(column), pattern)).tolist())
    return sorted(rows) if len(rows) <= min(MOST_SUBTOTALS, cells.shape[0] / 2) else []


def _adds_up(row: np.ndarray, rows: np.ndarray, share: float = 0.6) -> bool:
    given = np.isfinite(row) & (row != 0)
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
