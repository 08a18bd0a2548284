"""What a link or a settings file holds, and how it applies to data.

"auto" is stored with the value that it came to. The same data gets that value again, whatever the
automatic rules have become; other data gets a fresh one.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from agfrr import methods
from agfrr.core.dataset import Dataset
from agfrr.core.errors import SettingError
from agfrr.data.gallery import GALLERY, Recipe, starting_settings
from agfrr.settings import AUTO, Parameter, Settings

if TYPE_CHECKING:
    from agfrr.analysis.naming import ClusterName
    from agfrr.io import ReadOptions

_LONGEST_QUOTE = 40
_MOST_NAMED = 15


@dataclass(frozen=True)
class Saved:
    settings: Settings
    """As they were chosen, "auto" included."""
    automatic: Mapping[str, Any] = field(default_factory=dict)
    """What each "auto" came to."""
    recipe: Recipe | None = None
    reading: ReadOptions | None = None
    data_name: str | None = None
    digest: str | None = None
    left_out: tuple[str, ...] | None = None
    """The file's columns that were not features, whether chosen or guessed."""
    names: tuple[ClusterName, ...] = ()
    """What the user called the clusters."""
    ignored: tuple[str, ...] = ()
    """What could not be used when this was opened, in plain words."""

    @classmethod
    def of(
        cls,
        data: Dataset,
        settings: Settings,
        resolved: Settings,
        source: Recipe | ReadOptions | None = None,
        names: tuple[ClusterName, ...] = (),
    ) -> Saved:
        """The record of a run on `data`, which was built from a recipe or read with options."""
        automatic = {name: resolved.as_dict()[name] for name in automatic_names(settings)}
        saved = cls(settings, automatic, data_name=data.name, digest=data.digest, names=names)
        if isinstance(source, Recipe):
            return replace(saved, recipe=source)
        return replace(saved, reading=source, left_out=columns_left_out(data))

    @property
    def exact(self) -> Settings:
        """The settings as they were run."""
        return self.settings.changed(**self.automatic)

    def for_data(self, data: Dataset) -> Saved:
        """On data other than that it was saved with, "auto" is chosen afresh."""
        if self.digest in (None, data.digest):
            return self
        note = "The numbers in this data differ from those that the settings were saved with"
        if self.automatic:
            note += f", so {', '.join(self.automatic)} will be chosen afresh"
        if self.names:
            note += ". The clusters' names were left out"
        return replace(self, automatic={}, names=(), ignored=(*self.ignored, f"{note}."))


def automatic_names(settings: Settings) -> list[str]:
    return [name for name, value in methods.values_of(settings).items() if value == AUTO]


def columns_left_out(data: Dataset) -> tuple[str, ...] | None:
    if data.rows is None or data.feature_names is None:
        return None
    features = {*data.feature_names, *data.categories}
    return tuple(name for name in data.rows.columns.tolist() if name not in features)


class StoredReader:
    """Takes what is usable from a link or a settings file, and lists what was not."""

    def __init__(self, version: object, newest: int) -> None:
        self.ignored: list[str] = []
        # Without a version it was written by hand, and need not name every value.
        self._is_complete = version is not None
        self._version = version if isinstance(version, int) else newest
        if version is not None and version not in range(1, newest + 1):
            self.ignored.append(
                f"Its version, {quote(version)}, is not one that this release knows, so the "
                "result may differ. Updating agfrr may help."
            )

    def recipe(self, key: object, options: Mapping[str, Any]) -> Recipe | None:
        if not isinstance(key, str) or key not in GALLERY:
            self.ignored.append(f"Ignored the data set {quote(key)}: there is none of that name.")
            return None
        return Recipe(key, self._checked(options, GALLERY[key].controls, self._is_complete))

    def settings(
        self, values: Mapping[str, Any], automatic: Mapping[str, Any], recipe: Recipe | None
    ) -> Saved:
        start = starting_settings(recipe) if recipe else {}
        choice = methods.method_parameter()
        method = values.get(choice.name, choice.default)
        is_known = isinstance(method, str) and method in choice.choices
        parameters = methods.parameters_of(method if is_known else choice.default).values()
        settings = Settings.of(start | self._checked(values, parameters, self._is_complete))
        names = automatic_names(settings)
        found = self._checked(automatic, parameters, False)
        return Saved(settings, {name: found[name] for name in names if name in found}, recipe)

    def unknown(self, names: Iterable[str]) -> None:
        if quoted := [quote(name) for name in names]:
            more = " and more" * (len(quoted) > _MOST_NAMED)
            self.ignored.append(f"Ignored {', '.join(quoted[:_MOST_NAMED])}{more}: not known.")

    def _checked(
        self, values: Mapping[str, Any], parameters: Iterable[Parameter], is_complete: bool
    ) -> dict[str, Any]:
        known = {parameter.name: parameter for parameter in parameters}
        usable = {
            name: parameter.before[1]
            for name, parameter in known.items()
            if is_complete and parameter.before and self._version < parameter.before[0]
        }
        for name in filter(values.__contains__, known):
            try:
                usable[name] = known[name].check(values[name])
            except (SettingError, OverflowError):
                self.ignored.append(
                    f"Ignored {quote(values[name])} for {known[name].label} ({name}), which "
                    "cannot have that value. It has its starting value instead."
                )
        self.unknown(name for name in values if name not in known)
        if is_complete and (missing := [name for name in known if name not in {*values, *usable}]):
            self.ignored.append(f"Missing, so at their starting values: {', '.join(missing)}.")
        return usable


def quote(value: object) -> str:
    text = str(value)
    return f"“{text[:_LONGEST_QUOTE]}{'…' * (len(text) > _LONGEST_QUOTE)}”"
