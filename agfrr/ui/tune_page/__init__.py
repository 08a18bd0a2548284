"""The Tune page."""

import streamlit as st

from agfrr.ui import results
from agfrr.ui.tune_page.history import draw_history
from agfrr.ui.tune_page.search import draw_search
from agfrr.ui.tune_page.sweep import draw_sweep


def draw_tune() -> None:
    results.current_result()
    search, sweep, history = (st.container(border=True) for _ in range(3))
    with search:
        draw_search()
    with history:  # Before the map, which may take a while to fill.
        draw_history()
    with sweep:
        draw_sweep()
