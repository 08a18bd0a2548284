"""A tab each for samples, profiles, clusters, outliers and new samples."""

from __future__ import annotations

import streamlit as st

from agfrr.ui import naming, results, state, verdicts
from agfrr.ui.inspect_page import selection
from agfrr.ui.inspect_page.clusters import draw_clusters
from agfrr.ui.inspect_page.layout import STYLES
from agfrr.ui.inspect_page.new_samples import draw_new_samples
from agfrr.ui.inspect_page.outliers import draw_outliers
from agfrr.ui.inspect_page.picker import draw_samples
from agfrr.ui.inspect_page.profiles import draw_profiles

_TABS = {
    selection.SAMPLES_TAB: draw_samples,
    selection.PROFILES_TAB: draw_profiles,
    "Clusters": draw_clusters,
    "Outliers and mistakes": draw_outliers,
    "New samples": draw_new_samples,
}


def draw_inspect() -> None:
    st.html(STYLES)
    results.current_result()
    if not (latest := state.latest()):
        return
    data = naming.named(state.dataset(), latest.result)
    verdicts.show_caveat(latest.result)
    tabs = st.tabs(list(_TABS), key=selection.TAB_KEY, on_change="rerun")
    for tab, draw in zip(tabs, _TABS.values(), strict=True):
        if tab.open:
            with tab:
                draw(data, latest.result)
