"""Putting a figure on the page."""

from __future__ import annotations

from collections.abc import Callable

import plotly.graph_objects as go
import streamlit as st

_CONFIG = {
    "displaylogo": False,
    "modeBarButtonsToRemove": ["select2d", "lasso2d", "autoScale2d", "zoomIn2d", "zoomOut2d"],
    "toImageButtonOptions": {"scale": 3},
}


def show(figure: go.Figure, alt: str, *, key: str) -> None:
    """Draw `figure`. `alt` says in plain text what it shows, for those who cannot see it."""
    st.plotly_chart(figure, key=key, alt=alt, config=_CONFIG)


def pick(
    figure: go.Figure, alt: str, *, key: str, on_pick: Callable[[int], None] | None = None
) -> int | None:
    """Draw `figure`, and return the `customdata` of a point in the one rerun after its click.

    `on_pick` gets the same number before that rerun.
    """

    def remember() -> None:
        for point in st.session_state[key].selection.points[:1]:
            st.session_state[f"{key}-click"] = number = point.get("customdata")
            if on_pick and number is not None:
                on_pick(number)

    st.plotly_chart(
        figure, key=key, alt=alt, config=_CONFIG, on_select=remember, selection_mode="points"
    )
    return st.session_state.pop(f"{key}-click", None)
