"""CSV, TSV, text in columns and pasted cells."""

from __future__ import annotations

import codecs
import logging
import re
from collections import Counter
from dataclasses import replace

import numpy as np
from bs4.dammit import UnicodeDammit

from agfrr.core.errors import DataError, Note, Remedy
from agfrr.io.cells import Cells
from agfrr.io.fields import split_file, split_line
from agfrr.io.numbers import RATING, parse_cells
from agfrr.io.options import CODE_PAGES, ReadOptions

ENCODINGS = ["utf-8", "cp1252"]
# Commas and spaces also occur inside cells, so they must explain more of the file to win.
DELIMITERS = {"\t": 1.0, ";": 0.99, "|": 0.98, ",": 0.95, "  ": 0.6, " ": 0.55}
NUMERIC = re.compile(
    r"([A-Z]{3} )?\W{0,3}(\d{1,3}([ \xa0\u202f']\d{3})+|\d*)[\d.,]*([eE][-+]?\d+)?"
    r"( ± [\d.,]+| [^\W\d]{1,4})?\W{0,3}|" + RATING
)
SNIFFED_BYTES = 200_000
SNIFFED_LINES = 100

# Its warning about a file that is not text would precede our own message on a terminal.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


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
    text, field_counts = split_file(content, delimiter, width)
    height = len(field_counts)
    offsets = np.arange(height), np.arange(0, len(text), height)
    cells = parse_cells(text, *offsets, options.decimal, delimiter)
    ends_abruptly = not content.endswith((b"\n", b"\r"))
    return replace(
        cells, field_counts=field_counts, notes=notes + cells.notes, ends_abruptly=ends_abruptly
    )


def _as_utf8(content: bytes, encoding: str | None) -> tuple[bytes, tuple[str, ...]]:
    # Statistical detectors go wrong on the few words of a table, even in valid UTF-8.
    decoded = UnicodeDammit(content, [encoding] if encoding else [], user_encodings=ENCODINGS)
    found = str(decoded.original_encoding)
    utf8 = content if found == "utf-8" else str(decoded.unicode_markup).encode()
    note = Note(
        f"Guessed that the file's alphabet is {CODE_PAGES.get(found, found)}.", Remedy("encoding")
    )
    is_guess = not encoding and not found.startswith("utf")
    return utf8.removeprefix(codecs.BOM_UTF8).replace(b"\0", b"").rstrip(b"\x1a"), (
        note,
    ) * is_guess


def _sample_lines(content: bytes) -> list[str]:
    """Whole lines, spread over the start of the file so that a long preamble does not decide."""
    end = SNIFFED_BYTES
    while end < len(content) and sum(content.count(e, 0, end) for e in (b"\n", b"\r")) < 8:
        end *= 2
    if len(re.findall(rb"[\x01-\x08\x0e-\x19]", content[:2000])) > 20:
        raise DataError(
            "The file is not text that can be read: it may be damaged, or of another kind than "
            "its name says. Save the table again as “CSV UTF-8” or xlsx."
        )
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
            # Lined-up columns may be two spaces apart, and their headings only one.
            evenness *= 0.85 if is_spaces and len(rows[0]) not in (width - 1, width) else 1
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
        return split_line(_spaces_to_tabs(line.encode(), delimiter).decode(), "\t")
    return split_line(line, delimiter)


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
