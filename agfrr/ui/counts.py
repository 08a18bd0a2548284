"""The next best numbers of clusters, one click each."""

from __future__ import annotations

import streamlit as st

from agfrr.pipeline.result import Result
from agfrr.ui import state


def offer_counts(result: Result, key: str = "counts") -> None:
    counts = sorted(result.other_counts) if result.has_structure else []
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key=key):
        if counts:
            st.caption("Also worth a look:", width="content")
        for count in counts:
            st.button(
                f"{count} clusters",
                type="tertiary",
                icon=":material/category:",
                on_click=state.change_settings,
                kwargs={"n_clusters": count},
                key=f"{key}-{count}",
            )
