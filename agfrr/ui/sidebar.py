"""The controls that all pages share."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from agfrr import methods
from agfrr.core.errors import DataError
from agfrr.data import gallery
from agfrr.data.gallery import GALLERY, Recipe
from agfrr.settings import AUTO, Parameter, Settings
from agfrr.ui import kept_work, results, state
from agfrr.ui.controls import parameter_widget
from agfrr.ui.state import UPLOAD, Upload

# The advanced settings, in the order in which they act. The rest are the solver's.
_STEPS = {
    "Preparing the data": ("scale", "screening", "n_components", "whitening"),
    "Linking the samples": ("n_neighbors", "graph", "affinity", "refine"),
}


def draw_sidebar(aside: bool) -> Settings | None:
    """Returns what "auto" came to. `aside` is for a page that does not follow these controls."""
    with st.sidebar:
        if aside:
            st.caption("These are for the other pages. Each lesson has controls of its own.")
        _data_picker()
        _data_tools(state.source())
        resolved = results.resolved_settings()
        parameters = _applicable()
        _controls([each for each in parameters.values() if not each.advanced], resolved)
        st.button(
            "Reset",
            icon=":material/restart_alt:",
            help="Go back to this data set's starting settings.",
            on_click=state.reset_settings,
            disabled=state.settings() == state.starting_point(),
            width="stretch",
        )
        with st.expander("Advanced", key="advanced", on_change="rerun") as advanced:
            if advanced.open:
                _advanced_controls(parameters, resolved)
    return resolved


def _data_picker() -> None:
    visit = state.visit()
    titles = {key: entry.title for key, entry in GALLERY.items()}
    if visit.upload:
        titles = {UPLOAD: f"Yours: {visit.upload.data.name}"} | titles
    if visit.source.key not in titles:
        titles = {visit.source.key: visit.data.name} | titles
    picker = Parameter(
        "data",
        "Data set",
        "The samples to be clustered. Bring your own on the Data page.",
        default=None,
        choices=titles,
    )
    # A new upload may bear a new name, which the browser shows only in a new widget.
    key = f"data-{visit.upload.token}" if visit.upload else "data"
    parameter_widget(picker, visit.source.key, _choose_data, key=key)


def _choose_data(key: str) -> None:
    if key in GALLERY:
        _try_to(state.open_example, key)
    elif key == UPLOAD and (upload := state.visit().upload):
        state.use(upload)


def _try_to(change_data: Callable[..., None], *arguments: Any) -> None:
    try:
        change_data(*arguments)
    except DataError as error:
        state.notify("The data set was not changed", error)


def _data_tools(source: state.Source) -> None:
    if not isinstance(source, Upload):
        if source.entry.controls:
            _data_controls(source)
    elif source.whole:
        back = partial(_try_to, state.use, source.whole)
        st.button("Back to all samples", icon=":material/undo:", type="tertiary", on_click=back)
    else:
        with st.popover("Forget my data", icon=":material/delete:", type="tertiary"):
            st.markdown(
                "Your file stays in the server's memory, for this browser alone, for "
                f"{kept_work.HOURS} hours after you last use it. This removes it now, with its "
                "settings, cluster names and runs."
            )
            st.button("Forget it now", type="primary", on_click=kept_work.forget)


def _data_controls(recipe: Recipe) -> None:
    with st.expander("Shape this data", key="shape", on_change="rerun") as shape:
        for control, (name, value) in zip(recipe.entry.controls, recipe.options, strict=True):
            if shape.open:
                change = partial(_change_data, recipe.key, name)
                parameter_widget(control, value, change, key=f"data-{recipe.key}-{name}")


def _change_data(key: str, name: str, value: Any) -> None:
    old = state.source()
    if not isinstance(old, Recipe) or old.key != key:
        return
    new = old.changed(**{name: value})
    # Settings that follow the data, such as the number of clusters, move with it unless automatic.
    before, after = gallery.starting_settings(old), gallery.starting_settings(new)
    now = state.settings().as_dict()
    moved = {name: to for name, to in after.items() if before.get(name) != to and now[name] != AUTO}
    _try_to(state.use, new, state.settings().changed(**moved))


def _applicable() -> dict[str, Parameter]:
    """The method's settings, without those that could change nothing here."""
    settings = state.settings()
    is_idle = {"context": state.dataset().connectivity is None, "graph": settings.beta == 0}
    parameters = methods.parameters_of(settings.method)
    return {name: each for name, each in parameters.items() if not is_idle.get(name)}


def _advanced_controls(parameters: dict[str, Parameter], resolved: Settings | None) -> None:
    rest = {name: each for name, each in parameters.items() if each.advanced}
    steps = {
        title: [rest.pop(name) for name in names if name in rest] for title, names in _STEPS.items()
    }
    for title, group in (steps | {"Solving": list(rest.values())}).items():
        if group:
            st.markdown(f"**{title}**")
            _controls(group, resolved)


def _controls(parameters: list[Parameter], resolved: Settings | None) -> None:
    values, found = methods.values_of(state.settings()), resolved.as_dict() if resolved else {}
    for parameter in parameters:
        parameter_widget(
            _fitted_to_data(parameter),
            values[parameter.name],
            partial(_change_setting, parameter.name),
            key=f"setting-{parameter.name}",
            resolved=found.get(parameter.name, AUTO),
        )


def _fitted_to_data(parameter: Parameter) -> Parameter:
    """End a slider where going further would change nothing, or could not work."""
    samples, features = state.dataset().X.shape
    ends = {
        "n_clusters": samples,
        "n_neighbors": samples - 1,
        "rank": min(samples, features + 1),
        "n_components": min(samples, features),
    }
    end = min(ends.get(parameter.name, parameter.maximum), parameter.maximum)
    return replace(parameter, maximum=max(end, parameter.minimum))


def _change_setting(name: str, value: Any) -> None:
    if name == "method":
        state.choose_method(value)
    else:
        state.change_settings(**{name: value})
