"""Every format that the reader knows: how it is recognised, and what opens it."""

import re
from collections.abc import Callable

from agfrr.io import frames, grids, images, matrices
from agfrr.io.table import Content

_ZIP, _BOM = rb"(?s)PK.*\n", rb"(\xef\xbb\xbf)?"
_MATLAB_4 = rb"[\x00-\x34]\x00\x00\x00.{8}[\x00\x01]\x00{3}.\x00{3}[A-Za-z]"
_LIBSVM = (
    rb"(#.*\n)*([-+\d.]+ *\r?\n)*(?!\S+( \d+:[0-5]\d){1,9}\r?\n)"  # not times such as 1:30
    rb"[-+\d.e]+( qid:\d+)?( +\d+:[-+.\deE]+)+ *(#.*)?\r?\n"
)
_TYPE = rb"(c|d|s|t|continuous|discrete|string|time|[^\t\n]+ [^\t\n]+|)"
_FLAG = rb"(class|meta|ignore|weight|[cmiw]|[^\t\n]*=[^\t\n]*|)"
_ORANGE = rb"[^\n]+\n(?=[^\n]*\b(c|d|continuous|discrete)\b)%b(\t%b)+\r?\n%b(\t%b)*\r?\n"

Opener = Callable[[bytes], Content]
# A pattern for the file's start, and what opens it or else the name by which it is refused.
# The start of a ZIP file is "PK", then each member's name on a line. The first that fits is used.
FORMATS: dict[bytes, Opener | str] = {
    _ZIP + rb"(xl/workbook\.|content\.xml)|\xd0\xcf\x11\xe0": grids.Workbook,
    rb"\x93NUMPY|PK(\n[^\n]*\.npy)+\n$": matrices.read_numpy,
    _ZIP + rb"(word/document|ppt/slides|Index/Doc)": "a Word, PowerPoint or Numbers document",
    rb"PK\n": images.read_images,
    rb"(?s)MATLAB \d\.\d MAT-file|" + _MATLAB_4: matrices.read_matlab,
    rb"\x89HDF": matrices.read_h5ad,
    rb"%%MatrixMarket": matrices.read_matrix_market,
    _LIBSVM: matrices.read_libsvm,
    rb"PAR1": frames.read_parquet,
    rb"\$FL[23]|<stata_dta>|[\x68-\x73][\x01\x02]\x01\x00": frames.read_statistics,
    rb"(?i)" + _BOM + rb"\s*(%.*\n\s*)*@relation\s": frames.read_arff,
    rb"#1\.[23]\s*\n\d+\t\d+": frames.read_gct,
    _ORANGE % (_TYPE, _TYPE, _FLAG, _FLAG): frames.read_orange,
    rb"II\*\x00|MM\x00\*": images.read_bands,
    rb"%PDF": "a PDF document",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a single image (put several into a ZIP file)",
    rb"\x80[\x02-\x05]": "a Python pickle, which could run code and is never opened",
    rb"Rar!|7z\xbc\xaf|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd": "an archive other than ZIP and gzip",
    rb"RD[XA]\d\n|X\n\x00\x00": "an R data file",
    rb"# Created by Octave|# name: \w+\s+# type: ": "in Octave's text format",
    rb"\x00{12}\xc2\xea\x81\x60|HEADER RECORD\*": "a SAS file",
    rb"ARROW1|FEA1": "an Arrow or Feather file",
    rb"SQLite format|\x00\x01\x00\x00Standard": "a database",
    rb"\{\\rtf": "a rich-text document",
    rb"(?i)" + _BOM + rb"\s*<(!doctype|html|\?xml|table|head|meta)": "a web page or XML",
    _BOM + rb'\s*(\{\s*"|\[\s*[\[{])': "JSON",
    rb"": grids.Text,
}


def recognise(start: bytes) -> Opener | str:
    return next(found for pattern, found in FORMATS.items() if re.match(pattern, start))
