"""Text files: find the delimiter, and have Arrow split the rows, which may differ in length."""

import codecs
import csv
import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from bs4.dammit import UnicodeDammit

from agfrr.core.errors import DataError, Note, Remedy
from agfrr.io import limits
from agfrr.io.cells import Cells, matches
from agfrr.io.numbers import parse_cells
from agfrr.io.options import CODE_PAGES, ReadOptions

# With how likely each is. Columns that are lined up may be two spaces apart.
DELIMITERS = {"\t": 1.02, ";": 1.01, ",": 1.0, "|": 0.99, "  ": 0.72, " ": 0.7}
NUMERIC = re.compile(r"[-+−(]?\d[\d.,]*([eE][-+]?\d+)?([^\d,;|]{0,8}| ?±[^,;|]*)")
ENCODINGS = ["utf-8", "cp1252", "latin-1"]
Split = tuple[pa.Array, np.ndarray, np.ndarray]
"""The `text`, `where` and `lengths` of `Cells`."""


def read_delimited(content: bytes, options: ReadOptions, is_list: bool = False) -> Cells:
    """In a list of classes, "Iris setosa" is one cell, unless the first words are keys."""
    content, notes = as_utf8(content, options.encoding)
    if hint := re.match(rb'"?sep=([ -~\t])"?[,;\t]*(?=[\r\n])', content, re.IGNORECASE):
        content = content[hint.end() :]
    lines = _sample_lines(content)
    keys = [line.split()[0] for line in lines]
    is_phrases = is_list and len(set(keys)) < len(keys) and re.search(r"[^-+.\deE ]", lines[-1])
    known = [delimiter for delimiter in DELIMITERS if not (is_phrases and delimiter[0] == " ")]
    delimiter = hint[1].decode() if hint else max(known, key=lambda d: _fit(lines, d))
    width = _usual_width([_split_line(line, delimiter) for line in lines])
    if delimiter[0] == " ":
        content, delimiter = _spaces_to_tabs(content, delimiter), "\t"
    elif any(f'{delimiter} "' in line for line in lines):
        content = re.sub(b"(" + re.escape(delimiter.encode()) + b') +"', rb'\1"', content)
    letters = np.frombuffer(content, np.uint8)  # NumPy counts several times faster than bytes do.
    limits.check_cells(int(np.count_nonzero(letters == ord(delimiter))))
    n_lines = max(int(np.count_nonzero(letters == end)) for end in b"\r\n")
    limits.check_shape(n_lines, 0, 30)  # Blank lines, which are no samples, get ample room.
    split = _split_quoted if b'"' in content else _split_bare
    text, where, lengths = split(content, delimiter, width)
    cells = parse_cells(text, where, options.decimal, delimiter)
    return replace(cells, lengths=lengths, notes=notes + cells.notes)


def as_utf8(content: bytes, encoding: str | None = None) -> tuple[bytes, tuple[str, ...]]:
    # Statistical detectors go wrong on the few words of a table, even in valid UTF-8.
    decoded = UnicodeDammit(content, [encoding] if encoding else [], user_encodings=ENCODINGS)
    found = str(decoded.original_encoding)
    utf8 = content if found == "utf-8" else str(decoded.unicode_markup).encode()
    guess = f"Guessed that the file's alphabet is {CODE_PAGES.get(found, found)}."
    notes = () if encoding or found.startswith("utf") else (Note(guess, Remedy("encoding")),)
    return utf8.removeprefix(codecs.BOM_UTF8).replace(b"\0", b"").rstrip(b"\x1a"), notes


def _sample_lines(content: bytes) -> list[str]:
    """Whole lines, spread over the start of the file so that a long preamble does not decide."""
    if len(re.findall(rb"[\x01-\x08\x0e-\x19]", content[:2000])) > 20:
        raise DataError(
            "The file is not text that can be read: it may be damaged, or of another kind than "
            "its name says. Save the table again as “CSV UTF-8” or xlsx."
        )
    end = min(max(2**17, 8 * content.find(b"\n")), 2**23)
    lines = content[:end].splitlines()[: None if end >= len(content) else -1] or [content[:end]]
    lines = [line for line in lines if line.decode(errors="replace").strip()]
    lines = [line for line in lines if not line.startswith((b"# ", b"% ", b"//"))] or lines
    if not lines:
        raise DataError("The file is empty. Check that it was saved completely, and try again.")
    return [line.decode(errors="replace") for line in lines[:: len(lines) // 60 + 1]]


def _fit(lines: list[str], delimiter: str) -> float:
    """Whether the delimiter gives rows of one length, with the digits inside whole numbers."""
    rows = [_split_line(line, delimiter) for line in lines]
    if (width := _usual_width(rows)) < 2:
        return 0
    cells = [cell.strip() for row in rows for cell in row[:50]]
    in_numbers = [cell for cell in cells if len(cell) < 40 and NUMERIC.fullmatch(cell)]
    explained, digits = (len(re.findall(r"\d", "".join(some))) for some in (in_numbers, cells))
    evenness = np.mean([1 if len(row) == width else (len(row) > 1) * 0.5 for row in rows])
    evenness *= 1 if delimiter[0] != " " or len(rows[0]) in (width - 1, width) else 0.85
    return DELIMITERS[delimiter] * float(evenness) ** 2 * (explained / max(1, digits) + 0.5)


def _usual_width(rows: list[list[str]]) -> int:
    """The commonest length of a row; the lines of a title count for less than full rows."""
    counts = Counter(map(len, rows))
    return max(counts, key=lambda width: (counts[width] * min(width, 3), width))


def _split_line(line: str, delimiter: str) -> list[str]:
    if delimiter[0] == " ":
        line, delimiter = _spaces_to_tabs(line.encode(), delimiter).decode(), "\t"
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) or [""]
    except csv.Error:
        return [line]


def _spaces_to_tabs(content: bytes, gap: str) -> bytes:
    """Columns lined up with spaces. NumPy writes its header as "# x y"."""
    pieces = (b"\n" + content).replace(b"\r\n", b"\n").replace(b"\r", b"\n").split(b'"')
    for outside in range(0, len(pieces), 2):
        piece = pieces[outside].replace(b"\n# ", "\n#\xa0".encode())
        piece = re.sub(rb"[ \t]{2,}", b"\t", piece)
        pieces[outside] = piece.replace(b" ", b"\t") if gap == " " else piece
    return b'"'.join(pieces).replace(b"\n\t", b"\n").replace(b"\t\n", b"\n")[1:].rstrip(b"\t")


def _split_bare(content: bytes, delimiter: str, width: int) -> Split:
    """Without quotation marks, wide files split many times faster this way."""
    lines = pa.array([*content.splitlines(), b""], pa.binary()).view(pa.string())
    rows = pc.split_pattern(lines, delimiter)
    starts = rows.offsets.to_numpy()[:-1]
    return rows.values, _places(starts[:-1], np.diff(starts)), np.diff(starts)


def _places(starts: np.ndarray, lengths: np.ndarray, step: np.ndarray | int = 1) -> np.ndarray:
    limits.check_shape(int((lengths > 1).sum()), int(lengths.max()), limits.MARGIN)
    limits.check_cells(len(lengths) * int(lengths.max()))
    columns = np.arange(lengths.max(), dtype=np.int32)
    where = starts.astype(np.int32)[:, None] + columns * np.int32(step)
    short = np.flatnonzero(lengths < len(columns))
    where[short] = np.where(columns < lengths[short, None], where[short], -1)
    return where


def _split_quoted(content: bytes, delimiter: str, width: int) -> Split:
    uneven: dict[int, list[str]] = {}

    def keep(row: pyarrow.csv.InvalidRow) -> str:
        uneven[row.number - 1] = _split_line(row.text, delimiter)
        return "skip" if len(uneven) < 2 * limits.MAX_SAMPLES else "error"

    limits.check_shape(0, width, limits.MARGIN)
    limits.check_cells(content.count(b"\n") * width)
    names = list(map(str, range(width)))
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(content + b"\n"),
            pyarrow.csv.ReadOptions(
                use_threads=False, block_size=len(content) + 2, column_names=names
            ),
            pyarrow.csv.ParseOptions(
                delimiter=delimiter,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=keep,
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    finally:
        limits.check_shape(len(uneven), 0, 1.5)
    extra = pa.array([*(cell for cells in uneven.values() for cell in cells), ""], pa.string())
    text = pa.concat_arrays([*(part for column in table.columns for part in column.chunks), extra])
    is_even = ~np.isin(np.arange(table.num_rows + len(uneven)), list(uneven))
    lengths, starts = np.full(len(is_even), width), np.cumsum(is_even) - 1
    lengths[~is_even] = spare = np.array(list(map(len, uneven.values())), int)
    starts[~is_even] = table.num_rows * width + np.cumsum(spare) - spare
    where = _places(starts, lengths, np.where(is_even, table.num_rows, 1)[:, None])
    if content.count(b"\n") >= len(where):
        _check_quotes(text, where, re.escape(delimiter), width)
    return text, where, lengths


def _check_quotes(text: pa.Array, where: np.ndarray, mark: str, width: int) -> None:
    """A cell may span lines, but not lines that are themselves rows of the table."""
    row = rf"\n([^\n{mark}]*{mark}){{{min(width - 1, 100)}}}"
    for cell in np.flatnonzero(matches(text, row)).tolist() if width > 1 else ():
        if re.search(rf"\n.*(\d{mark}|{mark}-?\d)", text[cell].as_py()):
            raise DataError(
                f"A quotation mark in row {np.argwhere(where == cell)[0, 0] + 1:,} is never "
                "closed, so the rows after it run together. Remove it, or save the file again "
                "from a spreadsheet."
            )
