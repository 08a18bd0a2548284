"""Every setting, and how the data was read or built, as JSON. docs/results.md has the format.

People keep these: any change to what is written needs a new version, and the old ones must open.
"""

from __future__ import annotations

import json
from dataclasses import fields, replace
from typing import Any

from agfrr import methods
from agfrr.analysis.naming import ClusterName
from agfrr.core.errors import DataError, SettingError
from agfrr.export.saved import Saved, StoredReader, quote
from agfrr.io import ReadOptions

FORMAT = "agfrr-settings"
VERSION = 2
_SECTIONS = ("format", "version", "settings", "automatic", "data")
_DATA = ("name", "sha256", "built_in", "options", "reading", "left_out")


def write_settings(saved: Saved) -> bytes:
    data: dict[str, Any] = {"name": saved.data_name, "sha256": saved.digest}
    if saved.recipe:
        data |= {"built_in": saved.recipe.key, "options": dict(saved.recipe.options)}
    else:
        data |= {"reading": (saved.reading or ReadOptions()).to_dict(), "left_out": saved.left_out}
    sections = FORMAT, VERSION, methods.values_of(saved.settings), dict(saved.automatic), data
    stored = dict(zip(_SECTIONS, sections, strict=True))
    if saved.names:
        stored["names"] = [name.to_dict() for name in saved.names]
    return json.dumps(stored, indent=2).encode() + b"\n"


def read_settings(content: bytes) -> Saved:
    """What cannot be used is listed in `ignored`. Raises `SettingError` if nothing can."""
    stored = _parse(content)
    reader = StoredReader(stored.get("version"), VERSION)
    data = _entry(stored, "data", dict, reader) or {}
    reader.unknown([*(stored.keys() - {*_SECTIONS, "names"}), *(data.keys() - _DATA)])
    recipe = None
    if "built_in" in data:
        recipe = reader.recipe(data["built_in"], _entry(data, "options", dict, reader) or {})
    automatic = _entry(stored, "automatic", dict, reader) or {}
    left_out = _entry(data, "left_out", list, reader)
    reading = _entry(data, "reading", dict, reader)
    return replace(
        reader.settings(stored["settings"], automatic, recipe),
        reading=None if reading is None else _reading(reading, reader),
        data_name=_entry(data, "name", str, reader),
        digest=_entry(data, "sha256", str, reader),
        left_out=None if left_out is None else tuple(map(str, left_out)),
        names=_names(_entry(stored, "names", list, reader) or [], reader),
        ignored=tuple(reader.ignored),
    )


def _parse(content: bytes) -> dict[str, Any]:
    remedy = "Save it again under “Download and share” in the app."
    try:
        stored = json.loads(content)
    except (ValueError, RecursionError) as error:
        where = f" (see line {error.lineno})" if isinstance(error, json.JSONDecodeError) else ""
        raise SettingError(
            f"The settings file is damaged, cut off or of another kind{where}. {remedy}"
        ) from error
    if not isinstance(stored, dict) or not isinstance(stored.get("settings"), dict):
        raise SettingError(f"That file holds no agfrr settings. {remedy}")
    return stored


def _entry(section: dict[str, Any], name: str, kind: type, reader: StoredReader) -> Any:
    if isinstance(section.get(name), kind | None):
        return section.get(name)
    reader.ignored.append(f"Ignored {quote(name)}: it is damaged.")
    return None


def _names(stored: list[Any], reader: StoredReader) -> tuple[ClusterName, ...]:
    try:
        return tuple(map(ClusterName.from_dict, stored))
    except ValueError:
        reader.ignored.append("Ignored the clusters' names: they are damaged.")
        return ()


def _reading(stored: dict[str, Any], reader: StoredReader) -> ReadOptions:
    reader.unknown(stored.keys() - {option.name for option in fields(ReadOptions)})
    usable = {}
    for name, value in stored.items():
        try:
            ReadOptions.from_dict({name: value})
            usable[name] = value
        except DataError:
            reader.ignored.append(f"Ignored {quote(value)} for the reading option {quote(name)}.")
    return ReadOptions.from_dict(usable)
