"""Find the column names, which may be absent, made of numbers, or spread over several rows."""

import re

import numpy as np

from agfrr.io import headings
from agfrr.io.cells import BLANK, Cells

COMPARED_ROWS = 200


def choose_header(cells: Cells, rows: list[int], is_used: np.ndarray) -> int:
    """Of the worded `rows` above the data, the first that names the most columns.

    Titles, comments, units and the names of groups name fewer.
    """
    best, best_score = 0, -np.inf
    for row in rows:
        texts = np.array(cells.texts(row), object)
        score = len(set(texts[is_used]) - {""}) - any(texts[~is_used]) - (texts[0][:1] == "#") / 2
        is_apart = cells.row_numbers[row] - cells.row_numbers[row - 1] > 1 or row - 1 not in rows
        if score > best_score or (is_apart and 2 * score > best_score):
            best, best_score = row, score
    return best


def read_names(cells: Cells, header: int | None, start: int) -> tuple[list[str], np.ndarray]:
    """The names, and which rows hold them. The row next to a header may tell its columns apart."""
    is_heading = np.arange(cells.shape[0]) == header
    if header is None:
        return [""] * cells.shape[1], is_heading
    names = [" ".join(text.split()) for text in cells.texts(header)]
    names[0] = re.sub(r"^(# ?|% )(?=.)", "", names[0])
    is_used = (cells.kinds[start:][:COMPARED_ROWS] != BLANK).any(axis=0)
    used = [name for name, is_there in zip(names, is_used, strict=True) if is_there]
    for other in (header - 1, header + 1) if len(set(used[1:]) - {""}) < len(used) - 1 else ():
        is_next = 0 <= other < start and np.ptp(cells.row_numbers[[other, header]]) == 1
        if is_next and (cells.kinds[other] != BLANK).sum() > 1:
            texts = [" ".join(text.split()) for text in cells.texts(other)]
            upper, lower = (texts, names) if other < header else (names, texts)
            names, group = [], ""
            for top, bottom in zip(upper, lower, strict=True):
                group = top or (group if bottom else "")  # A group is named once, at its left.
                is_alone = group == bottom or headings.is_known(bottom)
                names.append(bottom if is_alone else f"{group} {bottom}".strip())
            is_heading[other] = True
            break
    return names, is_heading


def is_header(cells: Cells) -> bool:
    """Whether a first row that is shaped like a sample holds names: words, years or 0, 1, 2."""
    if cells.shape[0] < 3:
        return False
    cells = cells.rows(slice(COMPARED_ROWS))
    below, is_number = cells.rows(slice(1, None)), cells.is_number[0]
    is_worded = below.is_text.any(axis=0) & cells.is_text[0]
    columns = [cells.texts(np.s_[:, column]) for column in np.flatnonzero(is_worded)[:20]]
    is_new = [first not in rest for first, *rest in columns if 2 * len(set(rest)) <= len(rest)]
    misfits = cells.is_text[0] & below.is_number.any(axis=0) & ~below.is_text.any(axis=0)
    if not is_number.any():
        return not is_new or 2 * sum(is_new) > len(is_new)
    titles = [first for first, *rest in columns if first not in rest]
    if misfits.sum() > 1 or any(map(headings.is_known, titles + cells.texts((0, misfits)))):
        return True
    numbers, others = cells.values[0, is_number], below.values[:, is_number]
    steps = np.diff(numbers)
    if len(steps) < 1 or abs(np.sign(steps).sum()) < len(steps):
        return False
    is_alike = (np.sign(np.diff(others)) == np.sign(steps)).all(axis=1).mean() > 0.3
    is_even = np.allclose(steps, steps[0]) and (len(steps) < 2 or np.diff(others, 2).any())
    is_unlike = (numbers < np.fmin.reduce(others)) | (numbers > np.fmax.reduce(others))
    is_unlike |= (numbers % 1 == 0).all() & ((others % 1 > 0).mean(axis=0) > 0.9)
    clues = [
        is_even and len(numbers) > 2,
        is_even and numbers[0] in (0, 1) and steps[0] == 1,
        len(numbers) > 3,
        len(numbers) > 7,
        len(numbers) > 7 and is_unlike.mean() > 0.5,
        is_unlike.all(),
        is_unlike.all() and 1900 < numbers.min() < numbers.max() < 2100,
        misfits.any() or any(is_new),
        *[cells.kinds[0, 0] == BLANK and (below.kinds[:, 0] != BLANK).all()] * 2,  # over an index
    ]
    return bool((is_even or not is_alike) and (sum(map(bool, clues)) > 2 or len(numbers) > 11))
