"""A built-in data set and every setting as a URL's query. docs/results.md has the format.

People keep links: any change to what is written needs a new version, and the old ones must open.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from agfrr import methods
from agfrr.data.gallery import Recipe
from agfrr.export.saved import Saved, StoredReader
from agfrr.settings import AUTO

VERSION = 2
_OPTION = "data."
_AUTOMATIC = f"{AUTO}:"
_ALL = "all"


def write_query(saved: Saved) -> str:
    assert saved.recipe, "Only built-in data can go in a link."
    values: dict[str, Any] = {"v": VERSION, "data": saved.recipe.key}
    values |= {_OPTION + name: value for name, value in saved.recipe.options}
    values |= {name: _text(value) for name, value in methods.values_of(saved.settings).items()}
    values |= {name: _AUTOMATIC + _text(value) for name, value in saved.automatic.items()}
    # A word comes last, as a number that lost its last digit would pass for another number.
    values["method"] = values.pop("method")
    return urlencode(values, safe=":")


def link_part(query: Mapping[str, str]) -> dict[str, str]:
    """The entries that are meant for `read_query`, and not for a page or for someone's tracker."""
    known = {"v", "data"}.union(*map(methods.parameters_of, methods.METHODS))
    return {name: text for name, text in query.items() if name in known or name.startswith(_OPTION)}


def read_query(query: Mapping[str, str], fallback: Recipe) -> Saved:
    """Never fails: what cannot be used is listed in `ignored`. Data defaults to `fallback`."""
    texts = dict(query)
    reader = StoredReader(_value(texts.pop("v")) if "v" in texts else None, VERSION)
    options = {
        name.removeprefix(_OPTION): _value(texts.pop(name))
        for name in query
        if name.startswith(_OPTION)
    }
    if "v" in query and "data" not in query:
        reader.ignored.append("It names no data set.")
    recipe = reader.recipe(texts.pop("data", fallback.key), options)
    automatic = {
        name: _value(text.removeprefix(_AUTOMATIC))
        for name, text in texts.items()
        if text.startswith(_AUTOMATIC)
    }
    values = {name: AUTO if name in automatic else _value(text) for name, text in texts.items()}
    saved = reader.settings(values, automatic if recipe else {}, recipe or fallback)
    return replace(saved, ignored=tuple(reader.ignored))


def _text(value: Any) -> str:
    # A plus sign turns into a space in too many places, and 1e20 needs none.
    return _ALL if value is None else str(value).replace("+", "")


def _value(text: str) -> Any:
    for number in (int, float):
        with suppress(ValueError):
            return number(text)
    return None if text == _ALL else text
