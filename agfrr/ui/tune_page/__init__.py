"""The Tune page."""

import streamlit as st

from agfrr.ui import results, verdicts
from agfrr.ui.tune_page.history import draw_history
from agfrr.ui.tune_page.search import draw_search
from agfrr.ui.tune_page.splits import draw_splits
from agfrr.ui.tune_page.sweep import draw_sweep, mapped_pairs


def draw_tune() -> None:
    result = results.current_result()
    verdicts.show_caveat(result)
    can_tune = not result or result.labels.any()
    if can_tune:
        with st.container(border=True):
            draw_search()
    else:
        verdicts.offer_clusters("With one cluster, every setting gives the same result.")
    with st.container(border=True):
        draw_splits(result)
    sweep = st.container(border=True) if can_tune and mapped_pairs() else None
    with st.container(border=True):  # Before the map, which may take a while to fill.
        draw_history()
    if sweep:
        with sweep:
            draw_sweep()
