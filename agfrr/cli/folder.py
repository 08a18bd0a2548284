"""`agfrr --data FOLDER`: a teacher's files as examples in the gallery."""

from __future__ import annotations

import re
from pathlib import Path

from agfrr.cli.terminal import say
from agfrr.core.errors import DataError, SettingError
from agfrr.data.gallery import GALLERY, FileEntry
from agfrr.export.rereading import reread
from agfrr.export.saved import Saved
from agfrr.export.settings_file import read_settings
from agfrr.io import Document
from agfrr.settings import Settings


def add_folder(folder: Path) -> None:
    """All is read now, so a link can only pick from the gallery, and never names a path."""
    files = [
        path
        for path in sorted(folder.iterdir())
        if path.is_file() and path.resolve().parent == folder.resolve() and path.name[0] not in ".~"
    ]
    stored: dict[str | None, Saved] = {}
    # Settings files come first, as each says how the file that it names is to be read.
    for path in sorted(files, key=lambda path: path.suffix != ".json"):
        try:
            if path.suffix == ".json":
                saved = read_settings(path.read_bytes())
                stored[saved.data_name] = saved
            elif path.name in GALLERY:
                raise DataError("A built-in example has that name.")
            else:
                GALLERY[path.name] = _entry(path, stored.get(path.name, Saved(Settings())))
        except (DataError, SettingError, OSError) as error:
            say(f"agfrr: “{path.name}” is left out. {error}")


def _entry(path: Path, saved: Saved) -> FileEntry:
    reading, _ = reread(Document(path), saved)
    data, count = reading.read(), saved.settings.as_dict()["n_clusters"]
    return FileEntry(
        key=path.name,
        title=re.sub(r"[^\w .,()-]", " ", path.name),  # Titles are shown as Markdown.
        sentence="One of this class's own files.",
        make=lambda: data,
        n_clusters=lambda _: count,
        reading=reading.options,
    )
