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
from pathlib import Path
from typing import IO, Any, TypeAlias

import pandas as pd

from agfrr.core.errors import DataError
from agfrr.io import limits
from agfrr.io.formats import named_format, recognise
from agfrr.io.frames import Turnable
from agfrr.io.options import ReadOptions
from agfrr.io.table import Content, Table
from agfrr.io.wording import listed, quoted

Source: TypeAlias = str | os.PathLike[str] | bytes | IO[bytes] | pd.DataFrame
CLUTTER = re.compile(r"/$|(^|/)(\.\w|__MACOSX|Thumbs\.db)")


class Document:
    """A file that was opened. Asking for its table again repeats only the steps that changed."""

    def __init__(self, source: Source) -> None:
        self.notes: tuple[str, ...] = ()
        if isinstance(source, pd.DataFrame):
            self.name, self.size = "data", 8 * source.size
            self._content: Content = Turnable(source.copy(deep=False))
        else:
            self.name, content = _load(source)
            self.size = len(content)
            with _explained(self.name):
                self._content = self._open(content, self.name)
        self.has_text, self.can_turn = self._content.has_text, self._content.can_turn
        self.parts, self.default_part = self._content.parts, self._content.default_part
        self._table = lru_cache(1)(self._lay_out)

    def table(self, options: ReadOptions) -> Table:
        if options.part is not None and options.part not in self.parts:
            choices = f"Choose one of {listed(self.parts, 10)}" if self.parts else "Name none"
            raise DataError(f"The file has no sheet or matrix {quoted(options.part)}. {choices}.")
        with _explained(self.name):
            return self._table(replace(options, roles=(), missing=()))

    def class_maps(self) -> list[Any]:
        with _explained(self.name):
            return self._content.class_maps()

    def lists(self) -> list[list[str]]:
        with _explained(self.name):
            return self._content.lists()

    def _lay_out(self, options: ReadOptions) -> Table:
        table = self._content.table(options)
        if not table.cells.shape[0]:
            raise DataError("The table has no rows. Check that it was saved with its data.")
        return replace(table, notes=self.notes + table.notes)

    def _open(self, content: bytes, name: str, depth: int = 0) -> Content:
        limits.check_bytes(len(content))
        if not content:
            raise DataError("The file is empty. Check that it was saved completely, and try again.")
        if depth > 2:
            raise DataError("The file is an archive within archives. Unpack it first.")
        if content.startswith(b"\x1f\x8b"):
            unpacked = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limits.MAX_BYTES + 1)
            limits.check_unpacked(len(unpacked), self.size)
            return self._open(unpacked, Path(name).stem, depth + 1)
        found = recognise(content[: 2**20])
        if content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            archive = zipfile.ZipFile(io.BytesIO(content))
            limits.check_unpacked(sum(info.file_size for info in archive.infolist()), self.size)
            if any(info.flag_bits & 1 for info in archive.infolist()):
                raise DataError("The file is locked with a password. Save it again without one.")
            members = [member for member in archive.namelist() if not CLUTTER.search(member)]
            found = recognise("\n".join(["PK", *members, ""]).encode())
            if found.name == "images" and (member := _only_table(members)):
                self.notes += (f"Read {quoted(member)} from the ZIP file.",)
                return self._open(archive.read(member), member, depth + 1)
        if found.open is None:
            raise DataError(
                f"{quoted(name)} is {found.name}. Save its table as CSV or xlsx instead."
            )
        if named_format(name) not in (None, "text", found.name) or (
            named_format(name) == "text" and found.name == "a workbook"
        ):
            self.notes += (
                f"The file's name ends in {Path(name).suffix}, but it holds {found.name}.",
            )
        return found.open(content)


def _only_table(members: list[str]) -> str | None:
    """The table in a ZIP file that is not one of images."""
    tables = [m for m in members if named_format(m.removesuffix(".gz")) or m.endswith(".tab")]
    tables = [m for m in tables if not re.search(r"(?i)read_?me|licen[cs]e", m)]
    is_image = re.compile(r"(?i)\.(png|jpe?g|bmp|gif|tiff?|p[gpb]m|webp)$").search
    if not tables or sum(map(bool, map(is_image, members))) > 2:
        return None
    if len(tables) > 1:
        raise DataError(f"The ZIP file holds {listed(tables)}. Unpack it and choose one.")
    return tables[0]


def _load(source: str | os.PathLike[str] | bytes | IO[bytes]) -> tuple[str, bytes]:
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
        is_locked = str(error).startswith("PasswordError")
        cause = "is locked with a password" if is_locked else "is damaged or cut off"
        raise DataError(
            f"{quoted(name)} cannot be read, probably because it {cause}. "
            "Download it again, or open it and save a fresh copy."
        ) from error
