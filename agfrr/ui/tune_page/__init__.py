"""The Tune page."""

import streamlit as st

from agfrr.ui import results, verdicts
from agfrr.ui.tune_page.history import draw_history
from agfrr.ui.tune_page.search import draw_search
from agfrr.ui.tune_page.splits import draw_splits
from agfrr.ui.tune_page.sweep import draw_sweep


def draw_tune() -> None:
    result = results.current_result()
    verdicts.show_caveat(result)
    if result and not result.labels.max():
        verdicts.offer_clusters("With one cluster, every setting gives the same result.")
        with st.container(border=True):
            draw_splits(result)
        with st.container(border=True):
            draw_history()
        return
    search, splits, sweep, history = (st.container(border=True) for _ in range(4))
    with search:
        draw_search()
    with splits:
        draw_splits(result)
    with history:  # Before the map, which may take a while to fill.
        draw_history()
    with sweep:
        draw_sweep()
