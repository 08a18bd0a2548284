"""Where a command's file goes."""

from __future__ import annotations

import codecs
import os
import sys
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from agfrr.core.errors import DataError
from agfrr.core.files import write_whole


def check_output(output: Path | None, suffixes: Collection[str], *inputs: Path | None) -> str:
    """The kind of file to write. Whatever can be known to fail does so before the work."""
    if output is None:
        return ".csv"
    for source in filter(None, inputs):
        if _is_same_file(output, source):
            raise DataError(f"Writing “{output}” would overwrite the input. Choose another name.")
    if output.is_dir():
        raise DataError(f"“{output}” is a folder. Give a file's name, such as result.csv.")
    if not output.parent.is_dir():
        raise DataError(f"There is no folder “{output.parent}” to write into. Create it first.")
    suffix = output.suffix.lower() or ".csv"
    if suffix not in suffixes:
        raise DataError(f"Cannot write {suffix} files. End the name in {', '.join(suffixes)}.")
    return suffix


def _is_same_file(output: Path, source: Path) -> bool:
    with suppress(OSError):  # One of the two is no file.
        read = os.fstat(sys.stdin.fileno()) if str(source) == "-" else source.stat()
        return output.is_file() and os.path.samestat(output.stat(), read)
    return False


def write_output(content: bytes, output: Path | None) -> None:
    if output is not None:
        write_whole(output, content)
        return
    # The byte-order mark is for Excel, and would trip the next command in a pipe.
    sys.stdout.buffer.write(content.removeprefix(codecs.BOM_UTF8))
    sys.stdout.flush()
