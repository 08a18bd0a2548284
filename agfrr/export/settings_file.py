"""Every setting, and how the data was read or built, as JSON. docs/results.md has the format.

People keep these: any change to what is written needs a new version, and the old ones must open.
"""

from __future__ import annotations

import json
from dataclasses import fields, replace
from typing import Any

from agfrr import methods
from agfrr.core.errors import DataError, SettingError
from agfrr.export.saved import Salvage, Saved, quote
from agfrr.io import ReadOptions

FORMAT = "agfrr-settings"
VERSION = 1
_SECTIONS = ("format", "version", "settings", "automatic", "data")
_DATA = ("name", "sha256", "built_in", "options", "reading", "left_out")


def write_settings(saved: Saved) -> bytes:
    data: dict[str, Any] = {"name": saved.data_name, "sha256": saved.digest}
    if saved.recipe:
        data |= {"built_in": saved.recipe.key, "options": dict(saved.recipe.options)}
    else:
        data |= {"reading": (saved.reading or ReadOptions()).to_dict(), "left_out": saved.left_out}
    sections = FORMAT, VERSION, methods.values_of(saved.settings), dict(saved.automatic), data
    return json.dumps(dict(zip(_SECTIONS, sections, strict=True)), indent=2).encode() + b"\n"


def read_settings(content: bytes) -> Saved:
    """What cannot be used is listed in `ignored`. Raises `SettingError` if nothing can."""
    stored = _parse(content)
    salvage = Salvage(stored.get("version"), VERSION)
    data = _entry(stored, "data", dict, salvage) or {}
    salvage.unknown([*(stored.keys() - _SECTIONS), *(data.keys() - _DATA)])
    recipe = None
    if "built_in" in data:
        recipe = salvage.recipe(data["built_in"], _entry(data, "options", dict, salvage) or {})
    automatic = _entry(stored, "automatic", dict, salvage) or {}
    left_out = _entry(data, "left_out", list, salvage)
    reading = _entry(data, "reading", dict, salvage)
    return replace(
        salvage.settings(stored["settings"], automatic, recipe),
        reading=None if reading is None else _reading(reading, salvage),
        data_name=_entry(data, "name", str, salvage),
        digest=_entry(data, "sha256", str, salvage),
        left_out=None if left_out is None else tuple(map(str, left_out)),
        ignored=tuple(salvage.ignored),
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


def _entry(section: dict[str, Any], name: str, kind: type, salvage: Salvage) -> Any:
    if isinstance(section.get(name), kind | None):
        return section.get(name)
    salvage.ignored.append(f"Ignored {quote(name)}: it is damaged.")
    return None


def _reading(stored: dict[str, Any], salvage: Salvage) -> ReadOptions:
    salvage.unknown(stored.keys() - {option.name for option in fields(ReadOptions)})
    usable = {}
    for name, value in stored.items():
        try:
            ReadOptions.from_dict({name: value})
            usable[name] = value
        except DataError:
            salvage.ignored.append(f"Ignored {quote(value)} for the reading option {quote(name)}.")
    return ReadOptions.from_dict(usable)
