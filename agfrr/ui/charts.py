"""Putting a figure on the page.

`st.plotly_chart` builds its chart afresh whenever the figure changes, which flickers, loses the
3-D camera and takes twice as long. The component in chart.js updates it in place.
"""

from __future__ import annotations

from collections.abc import Callable
from importlib.resources import files
from typing import NamedTuple

import plotly.graph_objects as go
import streamlit as st
from streamlit.components.v1 import declare_component

_SCRIPT = files("agfrr.ui").joinpath("chart.js").read_text(encoding="utf-8")
_DEFAULT_HEIGHT = 400


class Packed(NamedTuple):
    """A figure as it is sent: the form to cache, as packing takes as long as plotting."""

    spec: str
    height: int


def pack(figure: go.Figure) -> Packed:
    return Packed(figure.to_json(validate=False), figure.layout.height or _DEFAULT_HEIGHT)


def show(figure: go.Figure | Packed, alt: str, *, key: str) -> None:
    """Draw `figure`. `alt` says in plain text what it shows, for those who cannot see it."""
    _mount(figure, alt, key, None)


def pick(
    figure: go.Figure | Packed, alt: str, *, key: str, on_pick: Callable[[int], None] | None = None
) -> int | None:
    """Draw `figure`, and return the `customdata` of a point in the one rerun after its click.

    `on_pick` gets the same number before that rerun.
    """

    def picked() -> None:
        if on_pick:
            on_pick(st.session_state[key]["pick"])

    return _mount(figure, alt, key, picked)


def _mount(
    figure: go.Figure | Packed, alt: str, key: str, picked: Callable[[], None] | None
) -> int | None:
    if "chart_component" not in st.session_state:
        # Declaring a folder is how Streamlit is told to serve it: here, Plotly's own script.
        library = declare_component("plotly", path=str(files("plotly") / "package_data"))
        st.session_state.chart_component = (
            st.components.v2.component("chart", js=_SCRIPT, isolate_styles=False),
            f"component/{library.name}/plotly.min.js",
        )
    component, source = st.session_state.chart_component
    data = {
        **(figure if isinstance(figure, Packed) else pack(figure))._asdict(),
        "alt": alt,
        "key": key,
        "library": source,
        "picks": picked is not None,
    }
    return component(key=key, data=data, on_pick_change=picked).get("pick")
