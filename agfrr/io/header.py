"""Find the row of column names, which may be absent or made of numbers."""

from __future__ import annotations

from collections import Counter

import numpy as np

from agfrr.io import vocabulary
from agfrr.io.cells import Cells, Kind

COMPARED_ROWS = 200


def choose_header(cells: Cells, start: int, width: float) -> int | None:
    """The best of the rows above the data: not a title, names of groups or units."""
    best, best_score = None, 0.0
    for row in range(max(0, start - 30), start):
        texts = [text for text in cells.row_text(row) if text]
        is_wide = len(texts) > width / 2 or len(texts) == width - 1
        if not is_wide or not cells.rows([row]).is_text.any() or texts[0].startswith("@attr"):
            continue
        if texts[0].startswith('{"') and row > 1:  # Qualtrics: names, questions, then JSON
            return row - 2
        shown = texts[:200]
        units = np.mean([bool(vocabulary.UNIT.fullmatch(text)) for text in shown])
        score = min(len(set(texts)), width) * (1 - units / 2)
        after_gap = best is not None and cells.row_numbers[row] - cells.row_numbers[row - 1] > 1
        if score >= best_score or (after_gap and 2 * score > best_score):
            best, best_score = row, score
    return best


def is_numeric_header(cells: Cells) -> bool:
    """Whether a first row with numbers holds names: wavelengths, years or 0, 1, 2."""
    cells = cells.rows(slice(COMPARED_ROWS))
    if cells.shape[0] < 3:
        return False
    first, below = cells.rows([0]), cells.rows(slice(1, None))
    numbers = first.values[0, first.is_number[0]]
    has_repeats = len(np.unique(numbers)) < len(numbers)
    is_pure = below.is_number.any(axis=0) & ~below.is_text.any(axis=0)
    misfits = np.flatnonzero(first.is_text[0] & is_pure)
    has_words = below.is_text.mean(axis=0) > 0.5
    worded = np.flatnonzero(has_words)[:20]
    if len(misfits) > 1 or any(_is_heading(cells, j) for j in [*misfits, *worded]):
        return True
    if has_repeats or len(numbers) < 2:
        return False

    steps = np.diff(numbers)
    others = np.diff(below.values[:, first.is_number[0]], axis=1)
    is_even = np.allclose(steps, steps[0])
    if is_even and np.isclose(others, others[:, :1]).all(axis=1).mean() > 0.5 and len(steps) > 1:
        is_even = False
    is_ordered = abs(np.sign(steps).sum()) == len(steps)
    if (np.sign(others) == np.sign(steps)).all(axis=1).mean() > 0.3 and not is_even:
        is_ordered = False
    counted = below.values[:, first.is_number[0]]
    unlike = (numbers < np.fmin.reduce(counted)) | (numbers > np.fmax.reduce(counted))
    if (numbers % 1 == 0).all():
        unlike |= (counted % 1 > 0).mean(axis=0) > 0.9
    clues = [
        is_even and len(numbers) > 2,
        is_even and numbers[0] in (0, 1) and steps[0] == 1,
        len(numbers) > 3,
        len(numbers) > 7,
        len(numbers) > 7 and unlike.mean() > 0.5,
        unlike.all(),
        unlike.all() and 1900 < numbers.min() < numbers.max() < 2100,
        len(misfits) > 0,
    ]
    has_corner = first.kinds[0, 0] == Kind.BLANK and not below.are(Kind.BLANK)[:, 0].any()
    strength = sum(map(int, clues)) + 2 * has_corner + any(_is_alone(cells, j) for j in worded)
    return bool(is_ordered and (strength >= 3 or len(numbers) > 11))


def _is_heading(cells: Cells, column: int) -> bool:
    first, *rest = cells.column_text(column)
    return first not in rest and vocabulary.is_heading(first)


def _is_alone(cells: Cells, column: int) -> bool:
    """In a column of repeated classes, the first cell is the only one of its kind."""
    texts = cells.column_text(column)
    return [text for text, count in Counter(texts).items() if count == 1] == texts[:1]
