"""The Explore page: how the run went, and four views of it."""

from __future__ import annotations

import streamlit as st

from agfrr.data.gallery import Recipe
from agfrr.ui import naming, results, state
from agfrr.ui.explore_page.summary import draw_summary
from agfrr.ui.explore_page.views import draw_views
from agfrr.ui.text import literal


def draw_explore() -> None:
    _heading()
    results.current_result()
    # While new settings wait for the Run button, the views of the last ones stay.
    if latest := state.latest():
        data = naming.named(state.dataset(), latest.result)
        draw_summary(data, latest.result)
        draw_views(data, latest.settings, latest.result)


def _heading() -> None:
    source, data = state.source(), state.dataset()
    size = "{:,} samples × {:,} features.".format(*data.X.shape)
    with st.container(gap=None):
        if isinstance(source, Recipe):
            credit = f" Data: {source.entry.credit}." if source.entry.credit else ""
            st.title(data.name, anchor=False)
            st.caption(f"{source.entry.sentence} {size}{credit}")
        else:
            st.title("A closer look" if source.whole else "Your data", anchor=False)
            st.caption(f"{literal(data.name)} {size}")
