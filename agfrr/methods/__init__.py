"""The registry of methods. Each is one module, which ends in its entry."""

from __future__ import annotations

from typing import Any

from agfrr.core.errors import SettingError
from agfrr.methods import agfrr, ensc, kmeans, lrr, lsr, mixture, spectral, ssc
from agfrr.methods.entry import MethodEntry
from agfrr.settings import PARAMETERS, Parameter, Settings

__all__ = ["METHODS", "MethodEntry", "register"]

METHODS: dict[str, MethodEntry] = {
    module.ENTRY.key: module.ENTRY
    for module in (agfrr, lrr, ssc, ensc, lsr, kmeans, spectral, mixture)
}


def register(entry: MethodEntry) -> None:
    """Offer a method of your own wherever the built-in ones are offered."""
    METHODS[entry.key] = entry


def method_parameter() -> Parameter:
    return Parameter(
        "method",
        "Method",
        "How the clusters are found. Each method has sliders of its own, and the Compare page "
        "runs them all.",
        default=Settings.method,
        choices={key: entry.name for key, entry in METHODS.items()},
        before=(2, "agfrr"),
    )


def entry_of(settings: Settings) -> MethodEntry:
    return METHODS[method_parameter().check(settings.method)]


def parameters_of(method: str) -> dict[str, Parameter]:
    """Every setting that a method takes, in the order of the sidebar."""
    choice = method_parameter()
    declared = {parameter.name: parameter for parameter in METHODS[choice.check(method)].parameters}
    common = {name: each for name, each in PARAMETERS.items() if each.shared or name in declared}
    return {choice.name: choice} | common | declared


def values_of(settings: Settings) -> dict[str, Any]:
    """The settings that decide this method's result, by name and checked."""
    values = settings.as_dict()
    return {
        name: parameter.check(values.get(name, parameter.default))
        for name, parameter in parameters_of(settings.method).items()
    }


def switched(settings: Settings, method: str, own: Settings | None = None) -> Settings:
    """For another method: the shared settings stay, and the rest are its `own` or its defaults."""
    if method == settings.method:
        return settings
    shared = {name: getattr(settings, name) for name, each in PARAMETERS.items() if each.shared}
    return (own or Settings(method=method)).changed(**shared)


def changed(settings: Settings, **changes: Any) -> Settings:
    """Like `Settings.changed`, but the changes are checked against the method, old or new."""
    settings = switched(settings, changes.get("method", settings.method))
    parameters = parameters_of(settings.method)
    for name in changes:
        if name not in parameters:
            raise SettingError(
                f"{entry_of(settings).name} has no setting “{name}”. "
                f"It has {', '.join(parameters)}."
            )
    return settings.changed(**{name: parameters[name].check(changes[name]) for name in changes})
