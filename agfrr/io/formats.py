"""Every format that the reader knows: how it is recognised, and what opens it."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from agfrr.io import frames, grids, matrices
from agfrr.io.table import Content


@dataclass(frozen=True)
class Format:
    name: str
    signature: bytes
    """A pattern for the file's start. A ZIP file's is "PK", then each member's name on a line."""
    open: Callable[[bytes], Content] | None = None
    """None for a format that is refused by name."""
    suffixes: tuple[str, ...] = ()


def _read_images(content: bytes) -> Content:
    from agfrr.io.images import read_images  # Pillow is slow to import

    return read_images(content)


_ZIP, _BOM = rb"(?s)PK.*\n", rb"(\xef\xbb\xbf)?"
_TYPE = rb"(c|d|s|t|continuous|discrete|string|time|[^\t\n]+ [^\t\n]+|)"
_FLAG = rb"(class|meta|ignore|weight|[cmiw]|[^\t\n]*=[^\t\n]*|)"
_ORANGE = rb"[^\n]+\n(?=[^\n]*\b(c|d|continuous|discrete)\b)%b(\t%b)+\r?\n%b(\t%b)*\r?\n"
# The first that fits is used.
FORMATS = (
    Format(
        "a workbook",
        _ZIP + rb"(xl/workbook\.|content\.xml)|\xd0\xcf\x11\xe0",
        grids.Workbook,
        (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    ),
    Format("NumPy data", rb"\x93NUMPY", matrices.read_npy, (".npy",)),
    Format("NumPy data", rb"PK(\n[^\n]*\.npy)+\n$", matrices.read_npz, (".npz",)),
    Format(
        "a Word, PowerPoint or Numbers document", _ZIP + rb"(word/document|ppt/slides|Index/Doc)"
    ),
    Format("images", rb"PK\n", _read_images, (".zip",)),
    Format(
        "MATLAB data",
        rb"(?s)MATLAB \d\.\d MAT-file|[\x00-\x34]\x00\x00\x00.{8}[\x00\x01]\x00{3}.\x00{3}[A-Za-z]",
        matrices.read_matlab,
        (".mat",),
    ),
    Format("h5ad data", rb"\x89HDF", matrices.read_h5ad, (".h5ad",)),
    Format("a MatrixMarket matrix", rb"%%MatrixMarket", matrices.read_matrix_market, (".mtx",)),
    Format(
        "LIBSVM data",
        rb"(#.*\n)*([-+\d.]+ *\r?\n)*(?!\S+( \d+:[0-5]\d){1,9}\r?\n)"  # not times such as 1:30
        rb"[-+\d.e]+( qid:\d+)?( +\d+:[-+.\deE]+)+ *(#.*)?\r?\n",
        matrices.read_libsvm,
        (".libsvm", ".svm"),
    ),
    Format("a Parquet table", rb"PAR1", frames.read_parquet, (".parquet",)),
    Format("SPSS data", rb"\$FL[23]", frames.read_statistics, (".sav", ".zsav")),
    Format(
        "Stata data",
        rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01\x00",
        frames.read_statistics,
        (".dta",),
    ),
    Format(
        "ARFF data", rb"(?i)" + _BOM + rb"\s*(%.*\n\s*)*@relation\s", frames.read_arff, (".arff",)
    ),
    Format("a GCT table", rb"#1\.[23]\s*\n\d+\t\d+", frames.read_gct, (".gct",)),
    Format("an Orange table", _ORANGE % (_TYPE, _TYPE, _FLAG, _FLAG), frames.read_orange),
    Format("a TIFF image", rb"II\*\x00|MM\x00\*", matrices.Pages),
    Format("a PDF document", rb"%PDF"),
    Format(
        "a single image (put several into a ZIP file)",
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a",
    ),
    Format("a Python pickle, which could run code and is never opened", rb"\x80[\x02-\x05]"),
    Format(
        "an archive other than ZIP and gzip", rb"Rar!|7z\xbc\xaf|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd"
    ),
    Format("an R data file", rb"RD[XA]\d\n|X\n\x00\x00"),
    Format("in Octave's text format", rb"# Created by Octave|# name: \w+\s+# type: "),
    Format("a SAS file", rb"\x00{12}\xc2\xea\x81\x60|HEADER RECORD\*"),
    Format("an Arrow or Feather file", rb"ARROW1|FEA1"),
    Format("a database", rb"SQLite format|\x00\x01\x00\x00Standard"),
    Format("a rich-text document", rb"\{\\rtf"),
    Format("a web page or XML", rb"(?i)" + _BOM + rb"\s*<(!doctype|html|\?xml|table|head|meta)"),
    Format("JSON", _BOM + rb'\s*(\{\s*"|\[\s*[\[{])'),
    Format("text", rb"", grids.Text, (".csv", ".tsv", ".txt", ".dat", ".data")),
)


def recognise(start: bytes) -> Format:
    return next(known for known in FORMATS if re.match(known.signature, start))


def named_format(name: str) -> str | None:
    """The format that a file's name promises."""
    return next((known.name for known in FORMATS if name.lower().endswith(known.suffixes)), None)
