"""Open a file by what it holds, whatever it is called, and parse it once."""

from __future__ import annotations

import gzip
import io
import os
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import IO

from agfrr.core.errors import DataError
from agfrr.io import limits, variables
from agfrr.io.arrays import Arrays
from agfrr.io.cells import Cells
from agfrr.io.delimited import read_delimited
from agfrr.io.layout import find_table
from agfrr.io.options import ReadOptions
from agfrr.io.table import Table
from agfrr.io.wording import listed, quoted
from agfrr.io.workbook import Workbook

Source = str | os.PathLike[str] | bytes | IO[bytes]

TEXT, WORKBOOK, NUMPY, MATLAB, IMAGES = "text", "a workbook", "NumPy data", "MATLAB data", "images"
SUFFIXES = {
    TEXT: (".csv", ".tsv", ".txt", ".tab", ".dat", ".data"),
    WORKBOOK: (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    NUMPY: (".npy", ".npz"),
    MATLAB: (".mat",),
    IMAGES: (".zip",),
}
FOREIGN = {
    rb"%PDF": "a PDF document",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00": "a single image (put several into a ZIP file)",
    rb"\x80[\x02-\x05]": "a Python pickle, which could run code and is never opened",
    rb"[-+]?\d+( \d+:[-+.\de]+){2}\s": "in LIBSVM's format",
    rb"PAR1": "a Parquet file",
    rb"\x89HDF": "an HDF5 file",
    rb"Rar!|7z\xbc\xaf": "an archive other than ZIP",
    rb"RD[XA]\d\n|X\n\x00\x00": "an R data file",
    rb"\$FL[23]": "an SPSS file",
    rb"\{\\rtf": "a rich-text document",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml|table|head|meta)": "a web page or XML",
    rb'(\xef\xbb\xbf)?\s*(\{\s*"|\[\s*[\[{])': "JSON",
}


class Document:
    """A file that was opened. Asking for its table again repeats only the steps that changed."""

    def __init__(self, source: Source) -> None:
        self.name, content = _load(source)
        self.size = len(content)
        self.notes: tuple[str, ...] = ()
        with _explained(self.name):
            self._content = self._open(content, self.name)
        self.has_text = isinstance(self._content, bytes | Workbook)
        """Whether headers, decimal marks and the like apply."""
        self.can_turn = not isinstance(self._content, Table)
        """Whether the samples could be in columns."""
        self.parts: tuple[str, ...] = getattr(self._content, "parts", ())
        self.default_part: str | None = getattr(self._content, "default_part", None)
        self._cells = lru_cache(1)(self._parse)
        self._table = lru_cache(1)(self._lay_out)

    def table(self, options: ReadOptions) -> Table:
        if options.part is not None and options.part not in self.parts:
            choices = f"Choose one of {listed(self.parts, 10)}" if self.parts else "Name none"
            raise DataError(f"The file has no sheet or matrix {quoted(options.part)}. {choices}.")
        with _explained(self.name):
            return self._table(replace(options, roles=()))

    def labels(self) -> Cells:
        """The file as a second file of labels."""
        with _explained(self.name):
            if isinstance(self._content, bytes):
                return read_delimited(self._content, ReadOptions(decimal="."), numeric=False)
            if isinstance(self._content, Table):
                raise DataError("Labels cannot come from images. Give a list, one label a line.")
            if isinstance(self._content, Arrays):
                return self._content.labels()
            return self._content.cells(ReadOptions(decimal="."))

    def _parse(self, options: ReadOptions) -> Cells:
        if isinstance(self._content, Workbook):
            cells = self._content.cells(options)
        else:
            assert isinstance(self._content, bytes)
            cells = read_delimited(self._content, options)
        if cells.shape[1] == 1 and not cells.is_number.any() and cells.is_text.any():
            # A spreadsheet that expects another delimiter puts each line of a CSV into one cell.
            lines = "\n".join(cells.column_text(0)) + "\n"
            cells = read_delimited(lines.encode(), replace(options, encoding=None))
        return cells

    def _lay_out(self, options: ReadOptions) -> Table:
        if isinstance(self._content, Table):
            table = self._content
        elif isinstance(self._content, Arrays):
            table = self._content.table(options)
        else:
            table = find_table(self._cells(replace(options, transpose=None, header=None)), options)
        return replace(table, notes=self.notes + table.notes)

    def _open(self, content: bytes, name: str, depth: int = 0) -> bytes | Workbook | Arrays | Table:
        limits.check_bytes(len(content), variables.UNPACKED if depth else "The file")
        if not content:
            raise DataError("The file is empty. Check that it was saved completely, and try again.")
        if depth > 2:
            raise DataError("The file is an archive within archives. Unpack it first.")
        if content.startswith(b"\x1f\x8b"):
            unpacked = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limits.MAX_BYTES + 1)
            return self._open(unpacked, Path(name).stem, depth + 1)
        if content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            return self._open_zip(content, name, depth)
        if content.startswith(b"\xd0\xcf\x11\xe0"):
            self._compare(name, WORKBOOK)
            return Workbook(content)
        if content.startswith(b"\x93NUMPY"):
            self._compare(name, NUMPY)
            return Arrays(variables.load_npy(content))
        is_version_4 = name.lower().endswith(".mat") and b"\x00" in content[:4]
        if re.match(rb"MATLAB \d\.\d MAT-file", content) or is_version_4:
            self._compare(name, MATLAB)
            return Arrays(variables.load_mat(content), from_matlab=True)
        for pattern, kind in FOREIGN.items():
            if re.match(pattern, content[:200]):
                raise _foreign(name, kind)
        self._compare(name, TEXT)
        return content

    def _open_zip(self, content: bytes, name: str, depth: int) -> bytes | Workbook | Arrays | Table:
        archive = zipfile.ZipFile(io.BytesIO(content))
        limits.check_bytes(sum(info.file_size for info in archive.infolist()), variables.UNPACKED)
        if any(info.flag_bits & 1 for info in archive.infolist()):
            raise DataError("The file is locked with a password. Save it again without one.")
        members = [
            m for m in archive.namelist() if not re.search(r"/$|(^|/)(\.\w|__MACOSX|Thumbs\.db)", m)
        ]
        if any(
            member.startswith(("word/document", "ppt/slides", "Index/Doc")) for member in members
        ):
            raise _foreign(name, "a Word, PowerPoint or Numbers document")
        if any(member.startswith(("xl/workbook.", "content.xml")) for member in members):
            self._compare(name, WORKBOOK)
            return Workbook(content)
        if members and all(member.endswith(".npy") for member in members):
            return Arrays(variables.load_npz({member: archive.read(member) for member in members}))
        tables = [
            m for m in members if _kind_of(m) and not re.search(r"(?i)read_?me|licen[cs]e", m)
        ]
        if len(tables) == 1 and len(members) < 4:
            self.notes += (f"Read {quoted(tables[0])} from the ZIP file.",)
            return self._open(archive.read(tables[0]), tables[0], depth + 1)
        if 2 * len(tables) > len(members):
            raise DataError(f"The ZIP file holds {listed(tables)}. Unpack it and choose one.")
        from agfrr.io.images import read_images  # Pillow is slow to import

        self._compare(name, IMAGES)
        return read_images(archive, members)

    def _compare(self, name: str, kind: str) -> None:
        if _kind_of(name) not in (None, kind):
            suffix = PurePosixPath(name).suffix
            self.notes += (f"The file's name ends in {suffix}, but it holds {kind}: read as such.",)


def _kind_of(name: str) -> str | None:
    return next((kind for kind, ends in SUFFIXES.items() if name.lower().endswith(ends)), None)


def _foreign(name: str, kind: str) -> DataError:
    return DataError(f"{quoted(name)} is {kind}. Save the table in it as CSV or xlsx instead.")


def _load(source: Source) -> tuple[str, bytes]:
    if isinstance(source, bytes):
        return "data", source
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        try:
            with path.open("rb") as file:
                limits.check_bytes(path.stat().st_size)
                return _load(file)
        except OSError as error:
            raise DataError(
                f"“{path}” cannot be opened: {error.strerror}. Check its name and folder."
            ) from error
    if source.seekable():
        source.seek(0)
    content = source.read(limits.MAX_BYTES + 1)
    name = Path(str(getattr(source, "name", "data"))).name
    return name, content.encode() if isinstance(content, str) else content


@contextmanager
def _explained(name: str) -> Iterator[None]:
    """The libraries report a damaged file with errors of every kind."""
    try:
        yield
    except DataError:
        raise
    except Exception as error:
        is_locked = type(error).__name__ == "PasswordError"
        cause = "is locked with a password" if is_locked else "is damaged or cut off"
        raise DataError(
            f"{quoted(name)} cannot be read, probably because it {cause}. "
            "Download it again, or open it and save a fresh copy."
        ) from error
