"""Find the table in a grid: its header and its rows, without titles, totals and footnotes."""

from dataclasses import replace

import numpy as np

from agfrr.core.errors import DataError, Note, Remedy
from agfrr.io import headings, limits
from agfrr.io.cells import BLANK, Cells, count, matches
from agfrr.io.header import choose_header, is_header, read_names
from agfrr.io.options import ReadOptions
from agfrr.io.table import Table, unique_names
from agfrr.io.totals import find_totals
from agfrr.io.wording import counted, listed, quoted


def find_table(grid: Cells, options: ReadOptions, ends_abruptly: bool = False) -> Table:
    """`ends_abruptly` tells that a text file lacks its last line end."""
    notes = list(grid.notes)
    if not (has_cells := grid.kinds.any(axis=1)).any():
        raise DataError("The file holds no data. Check that it was saved completely.")
    transpose = options.transpose
    if transpose is None and (transpose := _has_row_of_classes(grid.rows(has_cells))):
        guess = "Took the columns as the samples, as the classes are written along a row."
        notes.append(Note(guess, Remedy("transpose")))
    if transpose:
        grid = _turn(grid.rows(has_cells), notes)
        has_cells = np.ones(grid.shape[0], bool)
    cells = grid.rows(has_cells)
    limits.check_shape(*cells.shape, limits.MARGIN)

    rows = _Rows(cells)
    header, start = rows.find_header(options.header)
    is_sample = rows.samples(header, start)
    _check_lengths(rows, header, is_sample, ends_abruptly, notes)
    if transpose:
        is_sample &= ~_annotations(cells, is_sample)
    numbers = cells.rows(is_sample).columns(rows.is_numeric).values
    is_sample[is_sample] = ~find_totals(numbers)
    names, is_used = read_names(cells, header, start)
    is_used |= is_sample
    notes += describe_left_out(cells, ~is_used, bool(transpose), "it is no sample")

    places = np.flatnonzero(has_cells)
    top = places[np.argmax(is_sample)] if transpose or header is None else places[header] + 1
    # A row of empty cells inside the table keeps its place in the download. An empty line has none.
    is_kept = np.ones_like(has_cells) if grid.lengths is None else has_cells | (grid.lengths > 1)
    is_kept[:top], is_kept[places[-1] + 1 :] = False, False
    body = grid.rows(is_kept)
    if header is None:
        notes.append(Note("Found no column names, so the columns are numbered.", Remedy("header")))
    elif _lacks_corner(cells, header, is_sample) and not headings.is_known(names[0]):
        names = ["", *names[:-1]]
    is_named = np.array(names) != ""
    columns = np.flatnonzero(is_named | body.kinds.any(axis=0))
    given = [names[column] for column in columns]
    unique = unique_names(given)
    if repeated := [new for old, new in zip(given, unique, strict=True) if old not in ("", new)]:
        notes.append(f"Numbered the columns whose name was taken: {listed(repeated)}.")
    return Table(
        cells.rows(is_sample).columns(columns),
        unique,
        is_named[columns],
        tuple(notes),
        body=body.columns(columns),
        places=np.cumsum(is_kept)[places[is_sample]] - 1,
        is_transposed=bool(transpose),
    )


class _Rows:
    """What each row holds, measured against the columns that are mostly numbers."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self.filled = count(cells.kinds != BLANK, 1)
        # Weighing rows by their length keeps a long preamble from passing for the table.
        lengths = np.sort(self.filled)
        self.width = int(lengths[np.searchsorted(np.cumsum(lengths), lengths.sum() / 2)])
        self.is_full = 2 * self.filled > self.width
        full = cells.rows(self.is_full)
        self.is_used = 4 * count(full.kinds != BLANK, 0) > full.shape[0]
        self.is_numeric = count(full.is_number, 0) >= np.maximum(count(full.is_text, 0), 1)
        self.numbers = count(cells.is_number & self.is_numeric, 1)
        self.words = count(cells.is_text & self.is_numeric, 1)
        self.is_comment = matches(cells.written(np.s_[:, 0]), r"^(#|//|%)[\s\x{A0}]")
        self.is_apart = np.diff(cells.row_numbers, prepend=cells.row_numbers[0]) > 1

    def find_header(self, has_header: bool | None) -> tuple[int | None, int]:
        """The row of names, if there is one, and the first row after all that belongs to it."""
        is_worded = self.words > self.numbers
        is_solid = self.is_full & ~is_worded & ~self.is_comment
        # Details such as "Samples,150" above the header look like short samples.
        for row in np.flatnonzero(is_worded & (self.filled >= self.width))[:1]:
            is_short = self.filled[:row] < self.width
            if (is_short.all() or self.width == 2) and 2 * is_solid[:row].sum() < is_solid.sum():
                is_solid[:row] = False
        start = int(np.argmax(is_solid))
        if has_header is False:
            return None, start
        is_wide = self.is_full | (self.filled == self.width - 1)
        above = np.flatnonzero((is_worded & is_wide)[:start])
        if worded := [row for row in above[-30:].tolist() if not self._has_answers(row, start)]:
            return choose_header(self.cells, worded, self.is_used), worded[-1] + 1
        if not self.is_numeric.any():  # Only its width tells a header of text from a title.
            start = int(np.argmax(is_solid & (self.filled >= self.width - (self.width > 2))))
        if has_header or is_header(self.cells.rows(slice(start, None))):
            return start, start + 1
        is_alike = (self.words == 0) & (self.numbers > 0) & ~self.cells.is_text[:, 0]
        return None, int(np.argmax(is_alike | is_solid))

    def _has_answers(self, row: int, start: int) -> bool:
        """Whether a row's words come again below, as a respondent's do whose age is "secret"."""
        columns = np.flatnonzero(self.cells.is_text[row] & ~self.is_numeric)[:20]
        below = (self.cells.texts(np.s_[start : start + 200, column]) for column in columns)
        texts = self.cells.texts((row, columns))
        counts = np.array([rest.count(text) for text, rest in zip(texts, below, strict=True)])
        # A header that comes again in a joined file has all of its words equally often.
        return len(columns) > self.words[row] and (counts > 0).mean() > 0.5 and np.ptp(counts) > 0

    def samples(self, header: int | None, start: int) -> np.ndarray:
        is_sample = ~(self.is_comment & (self.words + (self.numbers == 0) > 0))
        is_sample[:start] = False
        if header is not None:
            is_sample &= ~self._repeats(header)
        is_sample[self._end(is_sample) :] = False
        if not is_sample.any():
            raise DataError(
                "Found no row of values below the column names. Put each sample in a row of its "
                "own, or switch to samples in columns.",
                Remedy("transpose", True),
            )
        return is_sample

    def _repeats(self, header: int) -> np.ndarray:
        """Files that were joined have their header several times."""
        cells, names = self.cells, self.cells.texts(header)
        rows = np.flatnonzero(self.words == self.words[header])
        rows = rows[(cells.kinds[rows] == cells.kinds[header]).all(axis=1)]
        first = int(np.argmax(cells.kinds[header] != BLANK))
        repeats = np.zeros(len(self.words), bool)
        for row in rows[np.isin(cells.texts((rows, first)), names[:200])][:5000]:
            texts = cells.texts(row)
            repeats[row] = texts == names and (cells.is_text[row].any() or not all(texts))
            if self.words[row] and texts != names and sorted(texts) == sorted(names):
                raise DataError(
                    f"Row {cells.row_numbers[row]:,} repeats the column names in another order. "
                    "Give all parts of the table the same order of columns."
                )
        return repeats

    def _end(self, is_sample: np.ndarray) -> int:
        """Where footnotes or a smaller table start: narrower rows, set off from the samples."""
        wide = np.flatnonzero(is_sample & (self.filled >= self.width))
        lengths = self.cells.lengths
        for row in range(wide[-1] + 1, len(is_sample))[:100] if len(wide) > 2 else ():
            is_gap = self.is_apart[row] and self.is_apart[wide].mean() < 0.5
            is_line = lengths is not None and 2 * lengths[row] <= lengths[wide[-1]]
            is_note = self.cells.is_text[row].any() and not self.is_full[row:].any()
            is_titled = is_gap or self.filled[row - 1] == 1
            if is_titled and self.words[row] > 1 and not self.numbers[row]:
                return row
            if is_note and (is_gap or (is_line and (self.words[row] or not self.numbers[row]))):
                return row
        return len(is_sample)


def _check_lengths(
    rows: _Rows, header: int | None, is_sample: np.ndarray, ends_abruptly: bool, notes: list[str]
) -> None:
    """A row with cells to spare, or whose text has slipped left, has them in the wrong columns."""
    cells, lengths = rows.cells, rows.cells.lengths
    if lengths is None:
        return
    usual = typical = int(np.median(lengths[is_sample]))
    if header is not None:
        usual = lengths[header] if usual > lengths[header] + 1 else max(usual, lengths[header])
    elif (above := int(np.argmax(is_sample)) - 1) >= 0 and 2 * lengths[above] == usual > 2:
        # Decimal commas in a file with commas between its cells cut each number in two.
        is_cut = not (cells.is_number[above].any() or (cells.values[:20] % 1 > 0).any())
        usual = lengths[above] if is_cut else usual
    is_short = is_sample & (lengths < typical) & (rows.numbers > 0)
    if ends_abruptly and is_short[-1] and is_short.sum() == 1:
        raise DataError(
            f"The file seems cut off: its last row, {cells.row_numbers[-1]:,}, stops after "
            f"{lengths[-1]} of {typical} cells. Save or download it again, or delete that row."
        )
    is_wrong = (is_sample & cells.kinds[:, usual:].any(axis=1)) | (is_short & (rows.words > 0))
    for row in np.flatnonzero(is_wrong)[:1]:
        raise DataError(
            f"Row {cells.row_numbers[row]:,} ({quoted(cells.first_text(row))}) has {lengths[row]} "
            f"cells, but the table has {usual} columns. Look for a cell that was left out, or for "
            "a comma inside a name or a number, which then needs quotation marks."
        )
    if is_short.any():
        notes.append(
            f"Found {counted(int(is_short.sum()), 'row')} with too few cells, such as row "
            f"{cells.row_numbers[is_short][0]:,}, and took the last ones as missing."
        )


def _lacks_corner(cells: Cells, header: int, is_sample: np.ndarray) -> bool:
    """R leaves out the heading above the names of rows."""
    if cells.lengths is None or cells.lengths[header] != np.median(cells.lengths[is_sample]) - 1:
        return False
    keys = cells.texts((is_sample, 0))
    is_key = len(set(keys)) == len(keys) and not (cells.values[is_sample, 0] % 1 > 0).any()
    is_last_used = cells.kinds[is_sample, cells.lengths[header]].any()
    return bool(is_key and is_last_used and cells.kinds[header, 0])


def _has_row_of_classes(cells: Cells) -> bool:
    """Whether the last row, or one near the top, reads "class, a, a, b, b"."""
    height, width = cells.shape
    if width < 7 or height < 3 or cells.is_text[:, 0].mean() < 0.7:
        return False
    for row in {*range(min(height, 6)), height - 1}:
        heading, *texts = cells.texts(row)
        is_unlike = row == height - 1 and cells.is_text[row].all() and cells.is_number.mean() > 0.4
        is_classes = is_unlike or headings.word(heading) in headings.CLASSES[:5]
        if is_classes and all(texts) and 1 < len(set(texts)) <= len(texts) / 3:
            return True
    return False


def _turn(cells: Cells, notes: list[str]) -> Cells:
    """Titles and footnotes must go first, or they would become columns."""
    filled = count(cells.kinds != BLANK, 1)
    is_wide = filled > min(2, filled.max() / 2)
    is_wide |= cells.is_number.any(axis=1) & (filled.max() < 5)
    notes += describe_left_out(cells, ~is_wide, False, "it is no part of the table")
    cells = cells.rows(is_wide)
    if cells.shape[0] > 1 and _lacks_corner(cells, 0, np.arange(cells.shape[0]) > 0):
        grids = {name: getattr(cells, name).copy() for name in ("values", "kinds", "where")}
        for grid in grids.values():
            grid[0] = np.roll(grid[0], 1)
        cells = replace(cells, **grids)
    return cells.columns(cells.kinds.any(axis=0)).turned()


def _annotations(cells: Cells, is_sample: np.ndarray) -> np.ndarray:
    """In a turned table: whole numbers that all differ, and so identify the rows of decimals."""
    found = np.zeros(len(is_sample), bool)
    rows = np.flatnonzero(is_sample & cells.is_number.any(axis=1))
    is_whole = ~(cells.values[rows, :200] % 1 > 0).any(axis=1)
    leading = rows[np.cumprod(is_whole) > 0]
    for row in leading if is_whole.sum() == len(leading) < len(rows) / 4 else ():
        numbers = cells.values[row, cells.is_number[row]]
        found[row] = len(np.unique(numbers)) > 0.9 * len(numbers)
    return found


def describe_left_out(cells: Cells, which: np.ndarray, is_turned: bool, why: str) -> list[str]:
    line, rows = "column" if is_turned else "row", np.flatnonzero(which)
    notes = [
        f"Left out {line} {cells.row_numbers[row]:,} ({quoted(cells.first_text(row))}): {why}."
        for row in rows[:5]
    ]
    if len(rows) > 5:
        notes.append(f"Left out {counted(len(rows) - 5, f'more such {line}')}.")
    return notes
