"""Turn the text of cells into numbers, however people write them."""

from __future__ import annotations

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from agfrr.core.errors import DataError, Remedy
from agfrr.io.cells import Cells, Kind, matches, trimmed
from agfrr.io.plain import read_plain
from agfrr.io.wording import quoted

MARK_NAMES = {".": "point", ",": "comma"}
SAMPLED_CELLS = 2000
MISSING = (
    r"^(n\.?/?a\.?|[-+]?nan|nat|<na>|null|none|nil|n\.?/?d\.?|n\.?r\.?|k\.? ?a\.?|missing|unknown"
    r"|not (available|applicable|measured|detected)|\\n|[-–—.:?*_/]+|#[a-zäöü/0¡.]+[!?]|#n/?[avd]"
    r"|#+|err:\d+|bdl|<? ?l?lo[dq]|undet(ermined|ected|\.)?|no c[tq]|-?1\.#(ind|qnan)0*)$"
)
NAME = r"^[A-Za-z][A-Za-z_-]*\d"
FLAGS = {"true": 1, "yes": 1, "wahr": 1, "vrai": 1, "false": 0, "no": 0, "falsch": 0, "faux": 0}
RATING = r"^(\d\d?) ?(?:[-=:] ?|\()[^ -@]\D*$"  # 5 - strongly agree
FEWEST_QUESTIONS = 3
CURRENCY = r"(?:us|r|a|c|nz|hk)?\p{Sc}|usd |eur |gbp |chf "
UNIT = (
    r"%|‰|\p{Sc}|usd|eur|gbp|chf|kr\.?|zł|°[cf]?|[kmμunp]?g|[kcmμun]m|[mμud]l|ms|sec|min|[km]?hz"
    r"|lbs?|ft|kcal|ppm|k?pa|mmhg|bpm|km/h|m/s|[mμun]?(?:g|mol)/[dm]?l|[ck]?m[23]| [a-zμ°/]{1,5}|m"
)
# Marks of a footnote, a margin of error, and the flags of official statistics.
REMARK = r"[*†‡]*| ?\[\w{1,3}\]| ?(?:±|\+/-) ?[\d.,]+| [epu]"
WRITTEN = (
    rf"^(?P<bound>[<>]=?|[≤≥~≈])? ?(?P<before>[-+(]?) ?(?P<currency>{CURRENCY})? ?(?P<sign>[-+(]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?[.]?)(?P<exponent>[ed][-+]?\d+|)"
    rf"(?P<close>\)?) ??(?P<unit>{UNIT})??(?P<after>[-)]?)(?P<footnote>{REMARK})$"
)


def parse_cells(
    text: pa.Array,
    row_offsets: np.ndarray,
    column_offsets: np.ndarray,
    decimal: str | None = None,
    delimiter: str = "\t",
    known: np.ndarray | None = None,
) -> Cells:
    """Cell (i, j) is `text[row_offsets[i] + column_offsets[j]]`, stored by row or by column.

    `known` has the values that a workbook stored as numbers, in the order of `text`.
    """
    shape = len(row_offsets), len(column_offsets)
    by_row = shape[1] < 2 or column_offsets[1] == 1
    decimal = decimal or _sole_mark(text, known)
    values, kinds = read_plain(text, decimal or ".")
    is_odd = kinds == np.uint8(Kind.TEXT)
    is_odd[_sample(text)] |= decimal == ","  # for the note to quote
    written = _Written(text, odd := np.flatnonzero(is_odd), known)
    if not decimal and (delimiter == ";" or written.has_commas):
        # Even 1.234 may now be a thousand and more.
        is_odd |= _to_numpy(pc.match_substring(text, "."))
        written = _Written(text, odd := np.flatnonzero(is_odd), known)
    columns = odd % shape[1] if by_row else odd // shape[0]
    values[odd], kinds[odd], notes = written.resolve(columns, decimal, delimiter)

    def grid(flat: np.ndarray) -> np.ndarray:
        return flat.reshape(shape) if by_row else flat.reshape(shape[::-1]).T

    numbers = np.arange(shape[0]) + 1, np.arange(shape[1]) + 1
    return Cells(
        grid(values), grid(kinds), text, row_offsets, column_offsets, *numbers, notes=notes
    )


def _sample(text: pa.Array) -> np.ndarray:
    size = min(len(text), SAMPLED_CELLS)
    return np.sort(np.random.default_rng(0).choice(len(text), size, replace=False))


def _sole_mark(text: pa.Array, known: np.ndarray | None) -> str | None:
    """The decimal mark, if cells from all over the file prove one and none proves the other."""
    proven = set(_Written(text, _sample(text), known).marks.tolist()) - {0}
    return chr(proven.pop()) if len(proven) == 1 else None


class _Written:
    """Cells that are not plain numbers, each read with both decimal marks."""

    def __init__(self, text: pa.Array, which: np.ndarray, known: np.ndarray | None) -> None:
        self.text = trimmed(text.take(which))
        # Taking 100,000 names apart, only to find no number in them, would take a while.
        encoded = pc.if_else(matches(self.text, NAME), "name", self.text).dictionary_encode()
        where = _to_numpy(encoded.indices)
        clean = pc.utf8_lower(pc.utf8_normalize(encoded.dictionary, "NFKC"))
        clean = _replace(_replace(clean, "[−–‐‑]", "-"), "’", "'")
        clean = _replace(clean, r"""^="(.*)"$|^'(.*)$""", r"\1\2")  # a spreadsheet's text marks
        parts = pc.extract_regex(_replace(clean, RATING, r"\1*"), WRITTEN)
        part = {name: pc.struct_field(parts, name).fill_null("") for name in parts.type.names}
        digits = part["digits"]
        exponent = _replace(part["exponent"], "d", "e")
        signs = _join(part["before"], part["sign"], part["close"], part["after"])
        sign = np.select([matches(signs, r"^\+?$"), matches(signs, r"^(-|\(\))$")], [1, -1], np.nan)
        point, comma = (sign * _read(digits, exponent, mark) for mark in ".,")
        is_number = ~(np.isnan(point) & np.isnan(comma))
        units = _join(part["currency"], pc.utf8_trim_whitespace(part["unit"]))

        kinds = np.full(len(clean), Kind.TEXT, np.uint8)
        kinds[matches(clean, "^$")] = Kind.BLANK
        kinds[matches(clean, MISSING)] = Kind.MISSING
        kinds[is_number] = Kind.NUMBER
        kinds[is_number & _is_padded(digits)] = Kind.PADDED
        kinds[is_number & matches(_join(units, part["footnote"]), ".")] = Kind.SIGNED
        kinds[is_number & matches(part["bound"], ".")] = Kind.BOUND
        infinite = matches(clean, r"^[-+]?(inf|infinity|∞|1\.#inf)$")
        kinds[infinite], point[infinite], comma[infinite] = Kind.NUMBER, np.inf, np.inf
        flag = _to_numpy(pc.index_in(clean, pa.array(FLAGS)).fill_null(-1))
        kinds[flag >= 0] = Kind.FLAG
        point[flag >= 0] = comma[flag >= 0] = np.array([*FLAGS.values()])[flag[flag >= 0]]

        self.kinds, self.point, self.comma = kinds[where], point[where], comma[where]
        self.is_rating = matches(clean, RATING)[where]
        self.units = pc.if_else(is_number, units, "").dictionary_encode().take(encoded.indices)
        if known is not None:
            self.comma = np.where(np.isnan(known[which]), self.comma, self.point)

    @property
    def marks(self) -> np.ndarray:
        """The code of the decimal mark that each cell proves, or 0."""
        lacks_point, lacks_comma = np.isnan(self.point), np.isnan(self.comma)
        return (lacks_comma & ~lacks_point) * ord(".") + (lacks_point & ~lacks_comma) * ord(",")

    @property
    def is_ambiguous(self) -> np.ndarray:
        return (self.point > self.comma) | (self.point < self.comma)

    @property
    def has_commas(self) -> bool:
        return bool(((self.marks == ord(",")) | self.is_ambiguous).any())

    def resolve(
        self, columns: np.ndarray, decimal: str | None, delimiter: str
    ) -> tuple[np.ndarray, np.ndarray, tuple[str, ...]]:
        """Settle 1,234 by the other numbers in its column, or else in the file."""
        marks, ambiguous = self.marks, self.is_ambiguous
        votes = np.bincount(columns, (marks == ord(",")) * 1.0 - (marks == ord(".")))
        leaning = votes[columns] * (decimal is None)
        unsettled = ambiguous & (leaning == 0)
        if unsettled.any():
            example = self.text[int(np.argmax(unsettled))].as_py()
            mark = decimal or _file_mark(np.sign(votes).sum(), example, delimiter)
            leaning[unsettled] = 1 if mark == "," else -1
        is_comma = (marks == ord(",")) | (ambiguous & (leaning > 0))
        values = np.where(is_comma, self.comma, self.point)
        kinds = self.kinds.copy()
        mixed = self._in_mixed_units(columns)
        if len(np.unique(columns[self.is_rating])) < FEWEST_QUESTIONS:
            mixed |= self.is_rating  # Outside a questionnaire, "1 - control" is a class.
        kinds[mixed], values[mixed] = Kind.TEXT, np.nan

        is_thousand = ambiguous & (values == np.fmax(abs(self.point), abs(self.comma)))
        notes = tuple(
            f"Read {what}: {quoted(self.text[first].as_py())} is {values[first]:.10g}."
            for what, which in (
                ("commas as decimal marks", is_comma & ~is_thousand & ~mixed),
                ("thousands separators", is_thousand),
            )
            for first in np.flatnonzero(which)[:1].tolist()
        )
        return values, kinds, notes

    def _in_mixed_units(self, columns: np.ndarray) -> np.ndarray:
        """5 kg and 300 g cannot share a column of numbers."""
        has_unit = matches(self.units.dictionary, ".")[_to_numpy(self.units.indices)]
        pairs = np.unique([columns[has_unit], _to_numpy(self.units.indices)[has_unit]], axis=1)
        return has_unit & np.isin(columns, np.flatnonzero(np.bincount(pairs[0]) > 1))


def _file_mark(comma_votes: float, example: str, delimiter: str) -> str:
    if comma_votes:
        return "," if comma_votes > 0 else "."
    usual = "," if delimiter == ";" else "."
    if usual in example or delimiter == ",":
        return usual
    mark = MARK_NAMES["," if usual == "." else "."]
    raise DataError(
        f"Nothing in the file tells whether the {mark} in {quoted(example)} marks decimals or "
        "thousands. Choose the decimal mark, or save the file as xlsx.",
        Remedy("decimal"),
    )


def _read(digits: pa.Array, exponent: pa.Array, mark: str) -> np.ndarray:
    """The values if `mark` is the decimal mark, and NaN where it cannot be."""
    separator = "[,' ]" if mark == "." else "[.' ]"
    indian = r"|[1-9]\d?(,\d\d)+,\d{3}" if mark == "." else ""
    whole = rf"\d*|[1-9]\d{{0,2}}({separator}\d{{3}})+{indian}"
    valid = matches(digits, rf"^({whole})([{mark}]\d*)?$") & matches(digits, r"\d")
    plain = pc.replace_substring(_replace(digits, separator, ""), ",", ".")
    return _to_numpy(pc.if_else(valid, _join(plain, exponent), None).cast(pa.float64()))


def _is_padded(text: pa.Array) -> np.ndarray:
    is_digits = pc.and_(pc.starts_with(text, "0"), pc.ascii_is_decimal(text))
    return _to_numpy(pc.and_(is_digits, pc.greater(pc.binary_length(text), 1)))


def _replace(text: pa.Array, pattern: str, replacement: str) -> pa.Array:
    return pc.replace_substring_regex(text, pattern, replacement)


def _join(*texts: pa.Array) -> pa.Array:
    return pc.binary_join_element_wise(*texts, "")


def _to_numpy(array: pa.Array) -> np.ndarray:
    return array.to_numpy(zero_copy_only=False, writable=True)
