"""Open a file by what it holds, whatever it is called, and parse it once."""

import gzip
import io
import os
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import IO, TypeAlias

import pandas as pd

from agfrr.core.errors import DataError
from agfrr.io import images, limits
from agfrr.io.cells import Cells
from agfrr.io.formats import recognise
from agfrr.io.frames import Frame
from agfrr.io.options import ReadOptions
from agfrr.io.table import Content, Table
from agfrr.io.wording import listed, quoted

Source: TypeAlias = str | os.PathLike[str] | bytes | IO[bytes] | pd.DataFrame
TABLE = re.compile(
    r"(?i)(?!.*(read_?me|licen[cs]e)).*\.(csv|tsv|txt|tab|data?|xls[xmb]?|ods|np[yz]|mat|h5ad|mtx"
    r"|(lib)?svm|parquet|z?sav|dta|arff|gct)(\.gz)?"
)
"""The names of the files in a ZIP file that may be its data."""


class Document:
    """A file that was opened. Asking for its table again repeats only the steps that changed."""

    def __init__(self, source: Source) -> None:
        self.notes: tuple[str, ...] = ()
        if isinstance(source, pd.DataFrame):
            self.name, self.size = "data", 8 * source.size
            self._content: Content = Frame(source.copy(deep=False))
        else:
            self.name, content = _load(source)
            self.size = len(content)
            with self._explained():
                self._content = self._open(content)
        self.has_text, self.can_turn = self._content.has_text, self._content.can_turn
        self.parts, self.default_part = self._content.parts, self._content.default_part
        self._table = lru_cache(1)(self._lay_out)

    def table(self, options: ReadOptions) -> Table:
        if options.part is not None and options.part not in self.parts:
            choices = f"Choose one of {listed(self.parts, 10)}" if self.parts else "Name none"
            raise DataError(f"The file has no sheet or matrix {quoted(options.part)}. {choices}.")
        return self._table(replace(options, roles=(), missing=()))

    def grids(self) -> list[Cells]:
        with self._explained():
            return self._content.grids()

    def _lay_out(self, options: ReadOptions) -> Table:
        with self._explained():
            table = self._content.table(options)
        if not table.cells.shape[0]:
            raise DataError("The table has no rows. Check that it was saved with its data.")
        return replace(table, notes=self.notes + table.notes)

    def _open(self, content: bytes, depth: int = 0) -> Content:
        limits.check_bytes(len(content))
        if not content:
            raise DataError("The file is empty. Check that it was saved completely, and try again.")
        if depth > 2:
            raise DataError("The file is an archive within archives. Unpack it first.")
        if content.startswith(b"\x1f\x8b"):
            unpacked = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limits.MAX_BYTES + 1)
            limits.check_unpacked(len(unpacked), self.size)
            return self._open(unpacked, depth + 1)
        found = recognise(content[: 2**20])
        if content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            archive = zipfile.ZipFile(io.BytesIO(content))
            limits.check_unpacked(sum(info.file_size for info in archive.infolist()), self.size)
            members = [name for name in archive.namelist() if not images.CLUTTER.search(name)]
            found = recognise("\n".join(["PK", *members, ""]).encode())
            tables = list(filter(TABLE.fullmatch, members))
            n_pictures = len(list(filter(images.SUFFIX.search, members)))
            if found is images.read_images and tables and n_pictures <= 2:
                if len(tables) > 1:
                    raise DataError(f"The ZIP file has {listed(tables)}. Unpack it and choose one.")
                self.notes += (f"Read {quoted(tables[0])} from the ZIP file.",)
                return self._open(archive.read(tables[0]), depth + 1)
        if isinstance(found, str):
            raise DataError(f"{quoted(self.name)} is {found}. Save its table as CSV or xlsx.")
        return found(content)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """The libraries report a damaged file with errors of every kind."""
        try:
            yield
        except DataError:
            raise
        except Exception as error:
            is_locked = "password" in str(error).lower()
            cause = "is locked with a password" if is_locked else "is damaged or cut off"
            raise DataError(
                f"{quoted(self.name)} cannot be read, probably because it {cause}. "
                "Download it again, or open it and save a fresh copy."
            ) from error


def _load(source: str | os.PathLike[str] | bytes | IO[bytes]) -> tuple[str, bytes]:
    if isinstance(source, bytes):
        return "data", source
    if isinstance(source, str | os.PathLike):
        try:
            with Path(source).expanduser().open("rb") as file:
                return _load(file)
        except OSError as error:
            raise DataError(
                f"“{source}” cannot be opened: {error.strerror}. Check its name and folder."
            ) from error
    if source.seekable():
        source.seek(0)
    content = source.read(limits.MAX_BYTES + 1)
    name = Path(str(getattr(source, "name", "data"))).name
    return name, content.encode() if isinstance(content, str) else content
