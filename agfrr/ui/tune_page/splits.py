"""How many clusters: the next best numbers, and the tree of splits."""

from __future__ import annotations

import streamlit as st

from agfrr.auto.splits import HOLDS, find_splits
from agfrr.core.threads import single_thread
from agfrr.pipeline.result import Result
from agfrr.plots.splits import splits_figure
from agfrr.ui import cards, charts, state
from agfrr.ui.counts import offer_counts
from agfrr.ui.tune_page import changes


def draw_splits(result: Result | None) -> None:
    cards.title(
        "How many clusters?",
        "Each row cuts the data into one more cluster, and lines follow the samples down. A "
        "cluster holds if other views of the data, and random parts of it, find it again.",
    )
    if result is None or result.prepared.is_smeared or not result.prepared.can_be_surveyed:
        st.caption("The tree appears once six or more different samples have been clustered.")
        return
    count = result.settings.n_clusters
    with single_thread():
        levels = state.cached(
            ("splits", result.settings),
            lambda: find_splits(result.survey, result.labels[result.surveyed_rows], count),
        )
    holding = [str(level.count) for level in levels[1:] if level.stability.min() >= HOLDS]
    finding = "At no number here do all clusters hold."
    if not result.has_structure:
        finding = "No structure was found, so even a split that holds only cuts up one cloud."
    elif holding:
        finding = f"All clusters hold at {', '.join(holding)}."
    charts.pick(
        splits_figure(levels, count),
        f"A tree of clusters as their number grows to {levels[-1].count}. {finding}",
        key="tune-splits",
        on_pick=lambda picked: changes.apply(state.settings().changed(n_clusters=picked)),
    )
    st.caption(
        f"**{finding}** The shaded row is your result, and the others are quick previews on "
        f"{len(levels[0].labels):,} samples. Click a circle to use its number."
    )
    offer_counts(result, key="tune-counts")
