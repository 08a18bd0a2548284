"""CSV, TSV, text in columns and pasted cells."""

from __future__ import annotations

import codecs
import csv
import re
from collections import Counter
from dataclasses import replace

import charset_normalizer
import numpy as np
import pyarrow as pa
import pyarrow.csv

from agfrr.data.dataset import DataError
from agfrr.data.readers import limits
from agfrr.data.readers.cells import Cells
from agfrr.data.readers.numbers import parse_cells
from agfrr.data.readers.options import CODE_PAGES, ReadOptions
from agfrr.data.readers.wording import quoted

UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# Among all code pages, a table's few words are often given to the wrong one.
LIKELY_ENCODINGS = [*UNICODE, "cp1252", "cp1251", "gb18030", "cp932", "cp949"]
# Commas and spaces also occur inside cells, so they must explain more of the file to win.
DELIMITERS = {"\t": 1.0, ";": 0.99, "|": 0.98, ",": 0.95, "  ": 0.6, " ": 0.55}
NUMERIC = re.compile(r"\W{0,3}(\d{1,3}([ \xa0\u202f']\d{3})+|\d*)[\d.,]*([eE][-+]?\d+)?\W{0,3}")
SNIFFED_BYTES = 200_000
SNIFFED_LINES = 100


def read_delimited(content: bytes, options: ReadOptions, *, numeric: bool = True) -> Cells:
    """`numeric` is False for a file that need not hold numbers, such as a list of labels."""
    content, notes = _as_utf8(content, options.encoding)
    if hint := re.match(rb'"?sep=([ -~\t])"?[,;\t]*(?=[\r\n])', content, re.IGNORECASE):
        content = content[hint.end() :]
    lines = _sample_lines(content)
    delimiter = hint[1].decode() if hint else _find_delimiter(lines, numeric)
    if delimiter.isspace() and delimiter != "\t":
        content = _spaces_to_tabs(content, delimiter)
        lines, delimiter = _sample_lines(content), "\t"
    elif any(f'{delimiter} "' in line for line in lines):
        content = re.sub(b"(" + re.escape(delimiter.encode()) + b') +"', rb'\1"', content)
    width = _usual_width([_split(line, delimiter) for line in lines])
    text, field_counts = _tokenise(content, delimiter, width)
    height = len(field_counts)
    offsets = np.arange(height), np.arange(0, len(text), height)
    cells = parse_cells(text, *offsets, options.decimal, delimiter)
    ends_abruptly = not content.endswith((b"\n", b"\r"))
    return replace(
        cells, field_counts=field_counts, notes=notes + cells.notes, ends_abruptly=ends_abruptly
    )


def _as_utf8(content: bytes, encoding: str | None) -> tuple[bytes, tuple[str, ...]]:
    candidates = [encoding] if encoding else LIKELY_ENCODINGS
    match = charset_normalizer.from_bytes(content, cp_isolation=candidates, threshold=1).best()
    if match is None:
        raise DataError(
            "The file is not text that can be read: it may be damaged, or of another kind than "
            "its name says. Save the table again as “CSV UTF-8” or xlsx."
        )
    utf8 = content if match.encoding == "utf_8" else match.output()
    alphabet = None if encoding or "utf" in match.encoding else CODE_PAGES[match.encoding]
    notes = (f"Guessed that the file's letters are {alphabet}.",) if alphabet else ()
    return utf8.removeprefix(codecs.BOM_UTF8), notes


def _sample_lines(content: bytes) -> list[str]:
    """Whole lines, spread over the start of the file so that a long preamble does not decide."""
    end = SNIFFED_BYTES
    while end < len(content) and sum(content.count(e, 0, end) for e in (b"\n", b"\r")) < 8:
        end *= 2
    lines = content[:end].splitlines()[: None if end >= len(content) else -1]
    lines = [line for line in lines if line.strip()]
    lines = [line for line in lines if not line.startswith((b"# ", b"% ", b"//"))] or lines
    if not lines:
        raise DataError("The file is empty. Check that it was saved completely, and try again.")
    return [line.decode() for line in lines[:: len(lines) // SNIFFED_LINES + 1]]


def _find_delimiter(lines: list[str], numeric: bool) -> str:
    """The delimiter that gives rows of one length, with the most digits inside numbers."""
    scores = {"\t": 0.0}
    for delimiter, weight in DELIMITERS.items():
        rows = [_split(line, delimiter) for line in lines]
        width = _usual_width(rows)
        is_spaces = delimiter[0] == " "
        # In a list of labels, "Iris setosa" is one cell, unless the first words are keys.
        splits_names = not numeric and is_spaces and len({row[0] for row in rows}) < len(rows)
        if width > 1 and not splits_names:
            cells = [cell for row in rows for cell in row[:200]]
            in_numbers = "".join(c for c in cells if len(c) < 40 and NUMERIC.fullmatch(c.strip()))
            explained = _count_digits(in_numbers) / max(1, _count_digits("".join(cells)))
            evenness = np.mean([1 if len(row) == width else (len(row) > 1) * 0.7 for row in rows])
            scores[delimiter] = weight * float(evenness) * (explained + 0.05)
    return max(scores, key=scores.__getitem__)


def _count_digits(text: str) -> int:
    return sum(map(text.count, "0123456789"))


def _usual_width(rows: list[list[str]]) -> int:
    """The commonest length of a row; the lines of a title count for less than full rows."""
    counts = Counter(map(len, rows))
    return max(counts, key=lambda width: counts[width] * min(width, 3) + width * 1e-9)


def _split(line: str, delimiter: str) -> list[str]:
    if delimiter[0] == " ":
        line, delimiter = _spaces_to_tabs(line.encode(), delimiter).decode(), "\t"
    if '"' not in line:
        return line.split(delimiter)
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=delimiter != "\t"))
    except csv.Error:
        return [line]


def _spaces_to_tabs(content: bytes, gap: str) -> bytes:
    """Columns lined up with spaces. NumPy writes its header as "# x y"."""
    pieces = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n").split(b'"')
    pattern = re.compile(rb"[ \t]{2,}|\t")
    for outside in range(0, len(pieces), 2):
        piece = pattern.sub(b"\t", pieces[outside].replace(b"\n# ", b"\n#"))
        piece = re.sub(rb"\A# ", b"#", piece) if outside == 0 else piece
        pieces[outside] = piece.replace(b" ", b"\t") if gap == " " else piece
    joined = b'"'.join(pieces).replace(b"\n\t", b"\n").replace(b"\t\n", b"\n")
    return joined.strip(b"\t")


def _tokenise(content: bytes, delimiter: str, width: int) -> tuple[pa.Array, np.ndarray]:
    """All cells, column after column and padded to the longest row, and each row's own length."""
    limits.check_shape(0, width, limits.MARGIN)
    uneven: dict[int, list[str]] = {}
    unclosed: list[tuple[int, str]] = []

    def keep(row: pyarrow.csv.InvalidRow) -> str:
        if row.text.count('"') % 2 and ("\n" in row.text.strip() or len(row.text) > 10_000):
            unclosed.append((row.number, row.text))
        fields = _split(row.text, delimiter)
        if delimiter == "\t" and len(fields) > width == sum(map(bool, fields)):
            fields = list(filter(None, fields))  # lined up with extra tabs
        uneven[row.number - 1] = fields
        return "skip" if len(uneven) <= limits.MAX_SAMPLES * limits.MARGIN else "error"

    names = list(map(str, range(width)))
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(content),
            pyarrow.csv.ReadOptions(
                use_threads=False, block_size=max(2**22, 4096 * width), column_names=names
            ),
            pyarrow.csv.ParseOptions(
                delimiter=delimiter,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=keep,
            ),
            pyarrow.csv.ConvertOptions(
                check_utf8=False, column_types=dict.fromkeys(names, pa.string())
            ),
        )
    except pa.ArrowInvalid:
        limits.check_shape(len(uneven), 0)
        raise
    if unclosed:
        raise _unclosed_quote(*unclosed[0])
    height = table.num_rows + len(uneven)
    full_width = max([width, *map(len, uneven.values())])
    limits.check_cells(height * full_width)
    chunks = [chunk for column in table.columns for chunk in column.chunks]
    field_counts = np.full(height, width)
    if not uneven:
        return pa.concat_arrays(chunks), field_counts

    extra = [cell for fields in uneven.values() for cell in fields]
    text = pa.concat_arrays([*chunks, pa.array([*extra, ""], pa.string())])
    where = np.full((full_width, height), len(text) - 1, np.int32)
    start = table.num_rows * width
    is_even = ~np.isin(np.arange(height), list(uneven))
    where[:width, is_even] = np.arange(start, dtype=np.int32).reshape(width, -1)
    for row, fields in uneven.items():
        where[: len(fields), row] = np.arange(start, start + len(fields))
        field_counts[row] = len(fields)
        start += len(fields)
    return text.take(where.ravel()), field_counts


def _unclosed_quote(row_number: int, text: str) -> DataError:
    return DataError(
        f"A quotation mark in row {row_number:,} ({quoted(text)}) is never closed, so the rows "
        "after it run together. Remove it, or save the file again from a spreadsheet."
    )
