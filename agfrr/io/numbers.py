"""Turn the text of cells into numbers, however people write them. Arrow does the parsing."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from agfrr.core.errors import DataError, Remedy
from agfrr.io import cells as kind
from agfrr.io import limits
from agfrr.io.cells import Cells, matches, numbering, trimmed
from agfrr.io.wording import quoted

BATCH = 2**16
PLAIN = r"^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"
MISSING = (
    r"^(n\.?/?a\.?|[-+]?nan|nat|<na>|null|none|nil|n\.?/?d\.?|missing|unknown|undetermined"
    r"|[-–—.:?*_/]+|#[a-zäöü/0¡.]+[!?]|#n/?[avd]|#+|err:\d+)$"
)
BELOW = r"^(< ?l?(lo[dq]|m?dl)|bdl|not detected)$"
DURATION = r"^(?:(?P<large>\d+):)?(?P<middle>\d+):(?P<small>[0-5]\d(?:\.\d+)?)$"
RATING = r"^(\d\d?) ?(?:[-=:] ?|\()[^ -@]\D*$"  # 5 - strongly agree
FEWEST_QUESTIONS = 3
CURRENCY = r"(?:us|r|a|c|nz|hk)?\p{Sc}|usd |eur |gbp |chf "
UNIT = r"%|‰|\p{Sc}|°[cf]?|[kmμunp]?g|[kcmμun]?m[23]?|[mμud]l|ms|min| [a-zμ°/]{1,6}\.?"
REMARK = r"[*†‡+]*| ?\[\w{1,3}\]| ?(?:±|\+/-) ?[\d.,]+| [epu]"
WRITTEN = (
    rf"^(?P<bound>[<>]=?|[≤≥~≈])? ?(?P<before>[-+(]?) ?(?P<currency>{CURRENCY})? ?(?P<sign>[-+(]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?[.]?)(?P<exponent>e[-+]?\d+|)"
    rf"(?P<close>\)?) ??(?P<unit>{UNIT})??(?P<after>[-)]?)(?P<remark>{REMARK})$"
)


def parse_cells(text: pa.Array, where: np.ndarray, decimal: str | None, delimiter: str) -> Cells:
    """`text` and `where` are those of `Cells`."""
    sample = np.random.default_rng(0).integers(len(text), size=2000)
    sample = np.arange(len(text)) if len(text) < len(sample) else sample
    lead = np.sign(_Written(text.take(sample)).votes.sum())
    proven = decimal or {1: ",", -1: "."}.get(lead)
    mark = proven or ("," if delimiter == ";" else ".")
    values, kinds = _read_plain(text, mark)
    is_in_order = where.size == len(text) - 1 and bool(
        (where.ravel()[1:] > where.ravel()[:-1]).all()
    )
    values, kinds = (
        a[:-1].reshape(where.shape) if is_in_order else a[where] for a in (values, kinds)
    )

    at = rows, columns = np.unravel_index(np.flatnonzero(kinds == kind.TEXT), where.shape)
    odd = _Written(text.take(where[at]))
    # 1,234 is settled by the other numbers in its column, or else in the file.
    leaning = np.bincount(columns, odd.votes)[columns] * (decimal is None)
    is_ambiguous = (odd.point > odd.comma) | (odd.point < odd.comma)
    for first in np.flatnonzero(is_ambiguous & (leaning == 0))[:1]:
        if not proven and delimiter != "," and mark not in (example := odd.text[first].as_py()):
            raise DataError(
                f"Nothing in the file tells whether the mark in {quoted(example)} is for decimals "
                "or thousands. Choose the decimal mark, or save the file as xlsx.",
                Remedy("decimal"),
            )
    leans_to_comma = np.where(leaning, leaning > 0, mark == ",")
    is_comma = (odd.votes > 0) | (is_ambiguous & leans_to_comma)
    is_text = odd.is_unlike_its_column(columns)
    values[at] = np.where(is_text, np.nan, np.where(is_comma, odd.comma, odd.point))
    kinds[at] = np.where(is_text, kind.TEXT, odd.kinds)
    notes = ["Read commas as decimal marks."] if proven == "," or is_comma.any() else []
    for first in np.flatnonzero(is_ambiguous & ~is_text)[:1]:
        value = values[rows[first], columns[first]]
        notes.append(f"Read {quoted(odd.text[first].as_py())} as {value:.10g}, and its like too.")
    return Cells(values, kinds, where, text, *numbering(where), notes=tuple(notes))


def stored_cells(grid: np.ndarray, decimal: str | None = None) -> Cells:
    """Cells from a grid of Python objects, as a workbook or a DataFrame holds them."""
    is_float = np.frompyfunc(type, 1, 1)(grid) == float  # noqa: E721
    is_other = ~is_float & np.not_equal(grid, np.array(None))
    where = np.full(grid.shape, -1, np.int32)
    where[is_other] = np.arange(is_other.sum())
    stored = np.append(grid[is_other], np.array(None))
    texts = [*map(_as_text, stored[:-1]), ""]
    limits.check_bytes(sum(map(len, texts)), limits.UNPACKED)
    cells = parse_cells(pa.array(texts, pa.string()), where, decimal, "\t")
    cells.values[is_float], cells.kinds[is_float] = grid[is_float], kind.NUMBER
    return replace(cells, stored=stored)


def _as_text(cell: Any) -> str:
    if isinstance(cell, timedelta) and cell >= timedelta(0):
        minutes, seconds = divmod(round(cell.total_seconds(), 6), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:09.6f}".removesuffix(".000000")
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    return str(cell).upper() if isinstance(cell, bool | np.bool_) else str(cell)


def _read_plain(text: pa.Array, mark: str) -> tuple[np.ndarray, np.ndarray]:
    """The quick way through plain numbers, which are nearly all of a large file."""
    if text[len(text) // 2].as_py().startswith(" "):  # "1, 2"
        text = trimmed(text)
    _, offsets, letters = text.buffers()
    if mark == ",":
        letters = pa.py_buffer(letters.to_pybytes().translate(bytes.maketrans(b",.", b".,")))
    values, kinds = np.empty(len(text)), np.empty(len(text), np.uint8)

    def read(start: int) -> None:
        def only(which: np.ndarray) -> pa.Array:  # The others are null, and nothing is copied.
            bits = pa.py_buffer(np.packbits(which, bitorder="little"))
            buffers = [bits, offsets[4 * (text.offset + start) :], letters]
            return pa.Array.from_buffers(pa.string(), len(which), buffers)

        batch = slice(start, start + BATCH)
        is_filled = _array(pc.binary_length(text[batch])) > 0
        rest = pc.ascii_ltrim(text[batch], f"{mark}-+0123456789eE")
        is_plain = is_filled & (_array(pc.binary_length(rest)) == 0)
        try:
            values[batch] = _array(only(is_plain).cast(pa.float64()))
        except pa.ArrowInvalid:  # Such as a date: the pattern is sure, but takes longer.
            is_plain = matches(only(np.ones_like(is_plain)), PLAIN)
            values[batch] = _array(only(is_plain).cast(pa.float64()))
        kinds[batch] = np.where(is_plain, kind.NUMBER, is_filled * kind.TEXT)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(read, range(0, len(text), BATCH)))
    return values, kinds


class _Written:
    """Cells that may be more than plain numbers, each read with both decimal marks."""

    def __init__(self, text: pa.Array) -> None:
        self.text = trimmed(text)
        # Taking 100,000 names apart, only to find no number in them, would take a while.
        is_name = matches(self.text, r"^[A-Za-z][A-Za-z_-]*\d")
        encoded = pc.if_else(is_name, "name", self.text).dictionary_encode()
        clean = pc.utf8_lower(pc.utf8_normalize(encoded.dictionary, "NFKC"))
        clean = _replace(_replace(clean, "[−–‐‑]", "-"), "’", "'")
        clean = _replace(clean, r"""^="(.*)"$|^'(.*)$""", r"\1\2")  # a spreadsheet's text marks
        part = _extract(_replace(clean, RATING, r"\1*"), WRITTEN)
        signs = _join(part["before"], part["sign"], part["close"], part["after"])
        sign = np.select([matches(signs, r"^\+?$"), matches(signs, r"^(-|\(\))$")], [1, -1], np.nan)
        point, comma = (sign * _read(part["digits"], part["exponent"], mark) for mark in ".,")
        is_number = ~(np.isnan(point) & np.isnan(comma))
        units = _join(part["currency"], pc.utf8_trim_whitespace(part["unit"]))
        is_infinite, is_duration = (
            matches(clean, r"^[-+]?(inf|infinity|∞)$"),
            matches(clean, DURATION),
        )
        clock = _extract(clean.filter(is_duration), DURATION).values()
        large, middle, small = (_array(pc.utf8_lpad(n, 1, "0").cast(pa.float64())) for n in clock)
        point[is_duration] = comma[is_duration] = 3600 * large + 60 * middle + small
        point[is_infinite] = comma[is_infinite] = np.inf
        tests = {
            kind.BOUND: is_number & matches(part["bound"], "."),
            kind.MARKED: is_number & matches(_join(units, part["remark"]), "."),
            kind.NUMBER: is_number | is_infinite,
            kind.DURATION: is_duration,
            kind.BELOW: matches(clean, BELOW),
            kind.MISSING: matches(clean, MISSING),
            kind.BLANK: matches(clean, "^$"),
        }
        each = _array(encoded.indices)
        self.kinds = np.select(list(tests.values()), list(tests), kind.TEXT)[each]
        self.point, self.comma = point[each], comma[each]
        self.votes = np.isnan(self.point) * 1.0 - np.isnan(self.comma)
        """1 where only a comma can be the decimal mark, and −1 where only a point can."""
        self._is_rating = matches(clean, RATING)[each]
        self._has_unit = (is_number & matches(units, "."))[each]
        self._units = _array(units.dictionary_encode().indices)[each]

    def is_unlike_its_column(self, columns: np.ndarray) -> np.ndarray:
        """5 kg and 300 g share no scale, and outside a questionnaire "1 - control" is a class."""
        pairs = np.unique(columns[self._has_unit] << 32 | self._units[self._has_unit])
        is_mixed = self._has_unit & np.isin(columns, np.flatnonzero(np.bincount(pairs >> 32) > 1))
        is_questionnaire = len(np.unique(columns[self._is_rating])) >= FEWEST_QUESTIONS
        return is_mixed if is_questionnaire else is_mixed | self._is_rating


def _read(digits: pa.Array, exponent: pa.Array, mark: str) -> np.ndarray:
    """The values if `mark` is the decimal mark, and NaN where it cannot be."""
    separator = "[,' ]" if mark == "." else "[.' ]"
    indian = r"|[1-9]\d?(,\d\d)+,\d{3}" if mark == "." else ""
    whole = rf"\d*|[1-9]\d{{0,2}}({separator}\d{{3}})+{indian}"
    valid = matches(digits, rf"^({whole})([{mark}]\d*)?$") & matches(digits, r"\d")
    plain = pc.replace_substring(_replace(digits, separator, ""), ",", ".")
    return _array(pc.if_else(valid, _join(plain, exponent), None).cast(pa.float64()))


def _extract(text: pa.Array, pattern: str) -> dict[str, pa.Array]:
    parts = pc.extract_regex(text, pattern)
    return {name: pc.struct_field(parts, name).fill_null("") for name in parts.type.names}


def _replace(text: pa.Array, pattern: str, replacement: str) -> pa.Array:
    return pc.replace_substring_regex(text, pattern, replacement)


def _join(*texts: pa.Array) -> pa.Array:
    return pc.binary_join_element_wise(*texts, "")


def _array(array: pa.Array) -> np.ndarray:
    return array.to_numpy(zero_copy_only=False)
