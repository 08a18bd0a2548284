"""The Samples tab: choosing a sample, by a click or by its name."""

from __future__ import annotations

import streamlit as st

from agfrr.core.dataset import Dataset
from agfrr.inspection.names import find_samples, searchable_names
from agfrr.pipeline.result import Result
from agfrr.plots import graph, places, scatter
from agfrr.ui import charts, session, state
from agfrr.ui.cards import switch
from agfrr.ui.inspect_page import layout, selection
from agfrr.ui.inspect_page.sample import draw_sample

MOST_MATCHES = 6
_HEIGHT = 330
_SEARCH = "inspect-search"


def draw_samples(data: Dataset, result: Result) -> None:
    sample = selection.current().sample
    with layout.cards("samples"):
        with layout.card(
            "Choose a sample",
            "The same views as on the Explore page. **Best angle** lays each found cluster along "
            "a line, **Widest spread** shows the principal components, and **Links** the graph "
            "that is cut into clusters.",
        ):
            _search(data)
            _map(data, result, sample)
        draw_sample(data, result, sample, selection.open_sample, "sample")


def _matches(data: Dataset) -> list[int]:
    if not (query := session.widget(_SEARCH)):
        return []
    return find_samples(state.cached("names", lambda: searchable_names(data)), query).tolist()


def _open_best_match() -> None:
    if matches := _matches(state.dataset()):
        selection.open_sample(matches[0])


def _search(data: Dataset) -> None:
    query = st.text_input(
        "Find a sample by name",
        type="search",
        placeholder="Find a sample by name" if data.sample_names else "Find a sample by number",
        label_visibility="collapsed",
        max_chars=200,
        live=True,
        key=_SEARCH,
        on_change=_open_best_match,
    )
    matches = _matches(data)
    with st.container(gap="xsmall"):
        if query and not matches:
            example = layout.quote(data.sample_name(0))
            st.caption(f"No name holds that. The first sample is called {example}.")
        elif len(matches) > 1:
            layout.sample_buttons(data, matches[:MOST_MATCHES], selection.open_sample, "match")
            if len(matches) > MOST_MATCHES:
                st.caption(f"{len(matches):,} names match. Type more to narrow them down.")


def _map(data: Dataset, result: Result, sample: int) -> None:
    views = scatter.VIEWS if data.X.shape[1] > 2 else {"given": "As given"}
    if "Z" in result.method.shows:
        views = {**views, "graph": "Links"}
    if data.pixel_map is not None:
        views = {"map": "Map", **views}
    view, count = switch("View", views, f"inspect-view-{len(views)}"), data.X.shape[0]
    if view == "map":
        figure, note = places.cluster_map(data, result.labels, _HEIGHT, sample), ""
    elif view == "graph":
        figure = graph.graph_figure(data, result, selected=sample, height=_HEIGHT)
        note = graph.graph_note(count)
    else:
        figure = scatter.scatter_figure(data, result, 2, view, selected=sample, height=_HEIGHT)
        note = scatter.scatter_note(count)
    alt = "The samples by cluster, with a ring round the chosen one. The search box chooses too."
    charts.pick(figure, alt, key="inspect-map", on_pick=selection.open_sample)
    st.caption(f"Click a point to choose it. {note}")
