"""Write a file whole or not at all."""

from __future__ import annotations

import os
import shutil
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """If the writing fails, what was at `path` stays."""
    if path.exists() and not path.is_file():  # a pipe or a device
        path.write_bytes(content)
        return
    target = path.resolve()  # A link keeps pointing at it.
    draft = target.with_name(f".agfrr-{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            if target.exists():
                target.open("ab").close()  # A file that is read-only is not replaced.
                shutil.copymode(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)
