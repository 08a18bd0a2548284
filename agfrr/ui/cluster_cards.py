"""What each cluster is, with the ways to rename it and to look closer. For Explore and Inspect."""

from __future__ import annotations

from functools import partial

import streamlit as st

from agfrr.analysis.closer import FEWEST_MEMBERS, cluster_as_data
from agfrr.analysis.naming import LONGEST_NAME, own_names
from agfrr.core.dataset import Dataset
from agfrr.export.cards import CARD_STYLES, CARDS_READING, cards_html
from agfrr.pipeline.result import Result
from agfrr.ui import naming, page, session, state
from agfrr.ui.inspect_page import selection

MOST_CARDS = 12
_MOST_RENAMED = 100


def draw_cluster_cards(data: Dataset, result: Result, *, is_brief: bool) -> None:
    """The cards are one element, and closed menus draw nothing, so that a slider stays quick."""
    summaries = naming.summaries(data, result)
    most = MOST_CARDS if is_brief else len(summaries)
    with st.container(gap="xsmall", key="clusters"):
        st.html(f"<style>{CARD_STYLES}</style>{cards_html(data, result, summaries, most)}")
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            menus = {"Rename": ("edit", _rename), "Look closer": ("zoom_in", _look_closer)}
            for label, (icon, draw) in menus.items():
                key = f"cards-{icon}"
                menu = st.popover(label, icon=f":material/{icon}:", key=key, on_change="rerun")
                if menu.open:
                    with menu, st.container(width=380, gap="xsmall"):
                        draw(data, result)
            if is_brief and st.button(
                "All profiles", icon=":material/bar_chart:", on_click=selection.open_profiles
            ):
                page.switch("inspect")
            more = f"The {most} largest of {len(summaries)}. " * (len(summaries) > most)
            st.caption(more + CARDS_READING, width="stretch")


def _rename(data: Dataset, result: Result) -> None:
    st.caption("A name follows its cluster when a slider moves it. Clear it for the suggestion.")
    given = own_names(naming.own().names, result.labels)
    for cluster, summary in list(naming.summaries(data, result).items())[:_MOST_RENAMED]:
        # Other clusters get new boxes, which start from the names that followed them.
        key = f"name-{cluster}-{naming.labels_key(result).hex()[:8]}"
        if session.widget(key) is None:
            session.set_widget(key, given.get(cluster, ""))
        st.text_input(
            f"Name of cluster {cluster + 1}",
            placeholder=summary.name,
            max_chars=LONGEST_NAME,
            key=key,
            on_change=session.passing(key, partial(naming.rename, result, cluster)),
        )


def _look_closer(data: Dataset, result: Result) -> None:
    st.caption(
        "Open one cluster as data of its own, and cluster it again. “Back to all samples” in the "
        "sidebar returns here."
    )
    summaries = naming.summaries(data, result)
    large = [cluster for cluster, summary in summaries.items() if summary.size >= FEWEST_MEMBERS]
    if not large:
        st.markdown(f"No cluster has the {FEWEST_MEMBERS} samples that this needs.")
        return
    cluster = st.selectbox("Cluster to open", large, format_func=data.cluster_name)

    def open_it() -> None:
        session.set_widget("cards-zoom_in", False)
        state.look_closer(cluster_as_data(data, result.labels, cluster))

    st.button("Open this cluster", type="primary", on_click=open_it)
