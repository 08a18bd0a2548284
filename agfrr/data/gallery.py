"""Naming and building one built-in data set.

A `Recipe` goes into stored links, so it must give the same data in every release.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from agfrr.core.dataset import Dataset
from agfrr.core.errors import SettingError
from agfrr.data.catalogue import GALLERY, Entry, Options

__all__ = ["GALLERY", "Entry", "FileEntry", "Recipe", "build", "starting_settings"]


@dataclass(frozen=True, eq=False)
class FileEntry(Entry):
    """A file that this server offers as an example. Its key is the file's name."""

    reading: Any = None
    """The `ReadOptions` that it was read with."""


@dataclass(frozen=True, init=False)
class Recipe:
    """One built-in data set. Missing options take their defaults; bad ones raise `SettingError`."""

    key: str
    options: tuple[tuple[str, Any], ...]
    """Every control's (name, value), seed included, in the entry's order."""

    def __init__(self, key: str, options: Options | Iterable[tuple[str, Any]] = ()) -> None:
        if key not in GALLERY:
            raise SettingError(f"The built-in data must be {' or '.join(GALLERY)}, not {key!r}.")
        given = dict(options)
        complete = tuple(
            (control.name, control.check(given.pop(control.name, control.default)))
            for control in GALLERY[key].controls
        )
        if given:
            raise SettingError(f"{GALLERY[key].title} has no option {next(iter(given))!r}.")
        object.__setattr__(self, "key", key)
        object.__setattr__(self, "options", complete)

    @property
    def entry(self) -> Entry:
        return GALLERY[self.key]

    def changed(self, **options: Any) -> Recipe:
        return Recipe(self.key, dict(self.options) | options)


def build(recipe: Recipe) -> Dataset:
    """The data, named after its entry. Raises `DataError` if a download fails."""
    return replace(recipe.entry.make(**dict(recipe.options)), name=recipe.entry.title)


def starting_settings(recipe: Recipe) -> dict[str, Any]:
    """`Settings` overrides for this data. The rest is automatic, so no method starts out tuned."""
    return {"n_clusters": recipe.entry.n_clusters(dict(recipe.options))}
