"""Find the table in a grid: its header and samples, without titles, totals and footnotes."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

import numpy as np

from agfrr.core.errors import DataError, Note, Remedy
from agfrr.io import limits, vocabulary
from agfrr.io.cells import Cells, Kind, count, matches
from agfrr.io.header import choose_header, is_numeric_header
from agfrr.io.options import ReadOptions
from agfrr.io.summaries import find_summaries
from agfrr.io.table import Table, unique_names
from agfrr.io.wording import counted, listed, quoted

COMMENT_MARKS = ("#", "//", "%", "!", "*")


def find_table(cells: Cells, options: ReadOptions) -> Table:
    notes = list(cells.notes)
    filled = ~cells.are(Kind.BLANK)
    if not filled.any():
        raise DataError("The file holds no data. Check that it was saved completely.")
    cells = _with_flags_as_numbers(cells.rows(filled.any(axis=1)))
    if gaps := int(np.ptp(cells.row_numbers)) + 1 - cells.shape[0]:
        notes.append(f"Skipped {counted(gaps, 'blank row')}.")
    transpose = options.transpose
    if transpose is None and (transpose := _has_row_of_classes(cells)):
        notes.append("Took the columns as the samples, as the classes are written along a row.")
    if transpose:
        cells = _turn(cells, notes)
    limits.check_shape(*cells.shape, limits.MARGIN)

    rows = _Rows(cells)
    start = rows.start
    header = choose_header(cells, start, rows.width)
    if options.header is False:
        header = None
    elif header is None and (options.header or is_numeric_header(cells.rows(slice(start, None)))):
        header, start = start, start + 1
        notes.append(f"Took row {cells.row_numbers[header]} as the column names.")
    is_sample = rows.samples(header, start)
    names = [""] * cells.shape[1] if header is None else _read_names(cells, header, is_sample)
    notes += _check_lengths(rows, header, is_sample)
    if transpose:
        is_sample &= ~matches(cells.column_array(0), vocabulary.ANNOTATIONS)
    elif options.transpose is None and _lists_variables(names[0]):
        notes.append(
            Note(
                f"Took each {quoted(names[0])} as a sample. To cluster the columns instead, "
                "switch to samples in columns.",
                Remedy("transpose", True),
            )
        )
    is_sample[is_sample] = ~find_summaries(cells.rows(is_sample), rows.is_numeric)
    notes += _describe_left_out(cells, header, is_sample, "column" if transpose else "row")

    body = cells.rows(is_sample)
    is_named = np.array(names) != ""
    is_kept = is_named | ~body.are(Kind.BLANK).all(axis=0)
    if gaps := int((~is_kept[: np.flatnonzero(is_kept)[-1]]).sum()):
        notes.append(f"Skipped {counted(gaps, 'blank column')}.")
    if header is None:
        notes.append("Found no column names, so the columns are numbered.")
    given = [names[j] or f"Column {i + 1}" for i, j in enumerate(np.flatnonzero(is_kept))]
    unique = unique_names(given)
    if repeated := [new for old, new in zip(given, unique, strict=True) if old != new]:
        notes.append(f"Numbered the columns whose name was taken: {listed(repeated)}.")
    return Table(body.columns(is_kept), unique, is_named[is_kept], tuple(notes), bool(transpose))


class _Rows:
    """What each row holds, measured against the columns that are mostly numbers."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        is_number, is_text = cells.is_number, cells.is_text
        self.filled = count(~cells.are(Kind.BLANK), 1)
        has_numbers = is_number.any(axis=1)
        if not has_numbers.any():
            raise DataError(
                "The file holds only text, and clustering needs numbers. It should have a row "
                "for each sample below any header, and a column for each measurement."
            )
        # Weighing rows by their length keeps a long preamble from passing for the table.
        lengths = np.sort(self.filled[has_numbers])
        self.width = int(lengths[np.searchsorted(np.cumsum(lengths), lengths.sum() / 2)])
        full = has_numbers & (2 * self.filled > self.width)
        self.is_numeric = count(is_number & full[:, None], 0) > count(is_text & full[:, None], 0)
        self.numbers = count(is_number & self.is_numeric, 1)
        self.words = count(is_text & self.is_numeric, 1)
        solid = full & (self.numbers >= np.maximum(self.words, 1)) & ~self.is_comment
        if self.width == 2:  # "Samples,150" above a narrow table is no sample
            solid[: self._last_heading(solid)] = False
        self.start = int(np.argmax(solid if solid.any() else has_numbers))
        self.start = self._past_preamble(solid)

    def _last_heading(self, solid: np.ndarray) -> int:
        headings = np.flatnonzero((self.filled == self.width) & (self.words > 0) & ~solid)
        return int(headings[0]) if len(headings) and headings[0] < len(solid) / 2 else 0

    def _past_preamble(self, solid: np.ndarray) -> int:
        """Details such as "Samples,150" above the header look like short samples."""
        is_heading = (self.numbers == 0) & (self.words > 0) & (self.filled >= self.width - 1)
        for row in np.flatnonzero(is_heading[: self.start + 30]):
            is_short = self.filled[self.start : row] < min(self.width, self.filled[row])
            if row > self.start and is_short.all() and not is_heading[: self.start].any():
                return int(row + np.argmax(solid[row:]))
        return self.start

    @cached_property
    def is_comment(self) -> np.ndarray:
        """Rows that were commented out. In a column of names, "#1" is a name."""
        pattern = r"^(#|//|%|!|\*)" if self.is_numeric[0] else "^(#|//) "
        marked = matches(self.cells.column_array(0), pattern)
        return marked & (self.cells.kinds[:, 0] == Kind.TEXT)

    def samples(self, header: int | None, start: int) -> np.ndarray:
        cells = self.cells
        is_long = 2 * self.filled > self.width
        has_values = (self.numbers >= np.maximum(self.words, 1)) | (is_long & (self.numbers > 0))
        # A sample that has a name and a class but no measurement is still a sample.
        is_unmeasured = (self.words == 0) & (self.filled > 1)
        is_sample = (has_values | is_unmeasured) & ~self.is_comment
        is_sample[:start] &= has_values[:start] & (self.words[:start] == 0) & (header is not None)
        if header is not None:
            is_sample[: header + 1] = False
            repeats = self._repeats(header)
            is_sample &= ~repeats
            is_sample[self._second_table(is_sample, repeats) :] = False
        for row in np.flatnonzero(is_sample & (self.filled < self.width))[::-1][:50]:
            if is_sample[row + 1 :].any() or not self._is_footnote(row, is_sample[row - 1]):
                break
            is_sample[row] = False
        if not is_sample.any():
            raise DataError(
                "Found no row of numbers below the column names. Put each sample in a row of its "
                "own, or switch to samples in columns.",
                Remedy("transpose", True),
            )
        self._check_whole(cells, is_sample)
        return is_sample

    def _repeats(self, header: int) -> np.ndarray:
        cells, names = self.cells, self.cells.row_text(header)
        same_kinds = (cells.kinds == cells.kinds[header]).all(axis=1)
        numbers = cells.values[:, cells.is_number[header]]
        same = same_kinds & (numbers == numbers[header]).all(axis=1)
        if self.numbers[header]:  # A sample may have the very numbers that head the columns.
            for column in np.flatnonzero(cells.is_text[header])[:1]:
                same[same] = np.array(cells.column_text(column, same)) == names[column]
        for row in np.flatnonzero(same & (self.numbers == 0))[1:100]:
            if (texts := cells.row_text(row)) != names and sorted(texts) == sorted(names):
                raise DataError(
                    f"Row {cells.row_numbers[row]:,} repeats the column names in another order. "
                    "Give all parts of the table the same order of columns."
                )
        return same

    def _second_table(self, is_sample: np.ndarray, repeats: np.ndarray) -> int:
        """Where a smaller table with headings of its own starts, or else the end."""
        is_heading = (self.numbers == 0) & (self.words > 1) & ~repeats
        is_apart = np.diff(self.cells.row_numbers, prepend=0) > 1
        is_apart[1:] |= self.filled[:-1] == 1  # below a title
        for row in np.flatnonzero(is_heading & is_apart)[-20:].tolist():
            is_smaller = is_sample[row:].sum() < is_sample[:row].sum()
            if is_smaller and (self.filled[row:] < self.width).all():
                return row
        return len(is_sample)

    def _is_footnote(self, row: int, follows_sample: bool) -> bool:
        """A short last row such as "Source: survey, 2020"."""
        first = self.cells.first_text(row)
        after_gap = self.cells.row_numbers[row] - self.cells.row_numbers[row - 1] > 1
        after_gap |= not follows_sample and row > self.start
        is_prose = (
            ":" in first
            or "=" in first
            or first.startswith(COMMENT_MARKS)
            or len(first.split()) > 2
        )
        is_short = 2 * self.filled[row] <= self.width or self.numbers[row] < 2
        is_worded = self.cells.rows([row]).is_text.any()
        is_apart = after_gap or is_prose or self.words[row] or self._is_cut(row, self.width / 2)
        return bool(is_short and is_worded and is_apart and not self._looks_cut(row))

    def _is_cut(self, row: int, length: float) -> bool:
        counts = self.cells.field_counts
        return counts is not None and counts[row] <= length

    def _looks_cut(self, row: int) -> bool:
        """Whether the last row starts as the one above does, and the file stops in it."""
        cells, counts = self.cells, self.cells.field_counts
        if counts is None or not cells.ends_abruptly or row != len(counts) - 1:
            return False
        pair = cells.rows([row - 1, row]).columns(slice(counts[row] - 1))
        is_next = cells.row_numbers[row] - cells.row_numbers[row - 1] == 1
        is_alike = not (pair.is_text[1] & pair.is_number[0]).any() and ":" not in cells.first_text(
            row
        )
        return bool(counts[row] < counts[row - 1] and is_next and is_alike and self.numbers[row])

    def _check_whole(self, cells: Cells, is_sample: np.ndarray) -> None:
        last = len(is_sample) - 1
        counts = cells.field_counts
        if counts is not None and self._looks_cut(last) and len(set(counts[is_sample][:-1])) == 1:
            raise DataError(
                f"The file seems cut off: its last row, {cells.row_numbers[last]:,}, stops after "
                f"{counts[last]} of {counts[last - 1]} cells. Save or download it again, or "
                "delete that row."
            )
        if cells.ends_abruptly and is_sample[last] and cells.kinds[last, -1] == Kind.TEXT:
            *above, final = cells.column_text(cells.shape[1] - 1, is_sample)
            begun = [text for text in above if text.startswith(final)]
            if len(begun) > 2 and final not in begun and len(set(above)) <= len(above) / 3:
                raise DataError(
                    f"The file seems cut off: it ends in {quoted(final)}, where other rows have "
                    f"{quoted(begun[-1])}. Save or download it again, or end that row with a line "
                    "break if it is right."
                )


def _lists_variables(heading: str) -> bool:
    first, *rest = vocabulary.split_name(heading) or [""]
    return first in vocabulary.VARIABLES and set(rest) <= vocabulary.FILLERS | {"symbol"}


def _with_flags_as_numbers(cells: Cells) -> Cells:
    """In a table that is mostly yes and no, these are the measurements."""
    is_flag = cells.are(Kind.FLAG)
    if np.count_nonzero(is_flag) <= np.count_nonzero(cells.is_number):
        return cells
    return replace(cells, kinds=np.where(is_flag, np.uint8(Kind.ANSWER), cells.kinds))


def _has_row_of_classes(cells: Cells) -> bool:
    """Whether the last row, or one near the top, reads "class, a, a, b, b"."""
    height, width = cells.shape
    for row in {*range(min(height, 6)), height - 1} if width > 6 else ():
        words = vocabulary.split_name(cells.cell_text(row, 0))
        rank = vocabulary.label_rank(words)
        if (rank is not None and rank < 5 and words != ["y"]) or (row == height - 1 > 1 and words):
            texts = cells.row_text(row)[1:]
            is_unlike = cells.rows([row]).is_text.mean() > 0.9 or rank == 0
            is_unlike &= not vocabulary.UNIT.fullmatch(cells.cell_text(row, 0))
            if is_unlike and all(texts) and 1 < len(set(texts)) <= len(texts) / 3:
                return bool(cells.columns([0]).is_number.mean() < 0.1)
    return False


def _turn(cells: Cells, notes: list[str]) -> Cells:
    """Titles and footnotes must go first, or they would become columns."""
    filled = (~cells.are(Kind.BLANK)).sum(axis=1)
    is_wide = (filled > min(2, filled.max() / 2)) | (
        cells.is_number.any(axis=1) & (filled.max() < 5)
    )
    notes += _describe_left_out(cells, None, is_wide, "row")
    cells = cells.rows(is_wide)
    counts = cells.field_counts
    if counts is not None and len(counts) > 1 and counts[0] == counts[1] - 1 == cells.shape[1] - 1:
        cells = _shift_first_row(cells) if cells.kinds[1, -1] != Kind.BLANK else cells
    return cells.without_blanks().transposed()


def _shift_first_row(cells: Cells) -> Cells:
    """R leaves out the heading above the names of rows."""
    height, width = cells.shape
    where = cells.row_offsets[:, None] + cells.column_offsets
    values, kinds = cells.values.copy(), cells.kinds.copy()
    for grid in (where, values, kinds):
        grid[0] = np.roll(grid[0], 1)
    return replace(
        cells,
        values=values,
        kinds=kinds,
        text=cells.text.take(where.ravel()),
        row_offsets=np.arange(height) * width,
        column_offsets=np.arange(width),
    )


def _read_names(cells: Cells, header: int, is_sample: np.ndarray) -> list[str]:
    names = [" ".join(text.split()) for text in cells.row_text(header)]
    if len(names[0]) > 1 and names[0][0] in "#%" and (names[0][1] == " " or names[0][0] == "#"):
        names[0] = names[0][1:].strip()
    counts = cells.field_counts
    if counts is not None and counts[header] == (width := int(np.median(counts[is_sample]))) - 1:
        keys = cells.column_text(0, is_sample)
        is_key = len(set(keys)) == len(keys) and not (cells.values[is_sample, 0] % 1 > 0).any()
        if is_key and names[0] and not vocabulary.is_heading(names[0]):
            is_used = (cells.kinds[is_sample, width - 1] != Kind.BLANK).any()
            names = ["", *names[:-1]] if is_used else names
    if header and not names[0]:  # headings that span two rows of names
        for column, text in enumerate(cells.row_text(header - 1)):
            if not names[column] and vocabulary.is_heading(text):
                names[column] = text
    return names


def _check_lengths(rows: _Rows, header: int | None, is_sample: np.ndarray) -> list[str]:
    """A row with cells to spare, or whose text has slipped left, has them in the wrong columns."""
    cells = rows.cells
    if cells.field_counts is None:
        return []
    counts = cells.field_counts
    usual = int(np.median(counts[is_sample]))
    if header is not None:
        usual = counts[header] if usual > counts[header] + 1 else max(usual, counts[header])
    elif (above := int(np.argmax(is_sample)) - 1) >= 0 and 2 * counts[above] == usual > 2:
        # Decimal commas in a file with commas between its cells cut each number in two.
        is_cut = not (cells.is_number[above].any() or (cells.values[:20] % 1 > 0).any())
        usual = counts[above] if is_cut else usual
    spills = is_sample & (cells.kinds[:, usual:] != Kind.BLANK).any(axis=1)
    is_short = is_sample & (counts < np.median(counts[is_sample]))
    if (is_wrong := spills | (is_short & (rows.words > 0))).any():
        row = int(np.argmax(is_wrong))
        raise DataError(
            f"Row {cells.row_numbers[row]:,} ({quoted(cells.first_text(row))}) has {counts[row]} "
            f"cells, but the table has {usual} columns. Look for a cell that was left out, or for "
            "a comma inside a name or a number, which then needs quotation marks."
        )
    return [
        f"Found {counted(int(is_short.sum()), 'row')} with too few cells, such as row {number:,}, "
        "and took the last ones as missing."
        for number in cells.row_numbers[is_short][:1]
    ]


def _describe_left_out(cells: Cells, header: int | None, kept: np.ndarray, line: str) -> list[str]:
    rows = [row for row in np.flatnonzero(~kept).tolist() if row != header]
    notes = [
        f"Left out {line} {cells.row_numbers[row]:,} ({quoted(cells.first_text(row))}), "
        "which is not a sample."
        for row in rows[:8]
    ]
    more = f"Left out {counted(len(rows) - 8, f'more such {line}')}."
    return notes + [more] * (len(rows) > 8)
