"""The card of the samples as points, with its choice of view, axes and colour."""

from __future__ import annotations

from functools import partial

import streamlit as st

from agfrr.core.dataset import Dataset
from agfrr.pipeline.result import Result
from agfrr.plots import own_axes, scatter
from agfrr.plots.figure import Figure
from agfrr.plots.labelling import Labelling
from agfrr.ui import cards, naming, state
from agfrr.ui.explore_page.figures import HEIGHT, show_figure
from agfrr.ui.inspect_page import selection

_AXES = ("Across", "Up", "Depth")
_READINGS = {
    "clusters": "Seen from the angle that best parts the found clusters, which flatters them.",
    "spread": "Clusters that overlap here may be far apart in all {features:,} features.",
    "columns": "In your own columns and units.",
    "map": "A t-SNE map, made without the clusters. Neighbours stay close, but the sizes of the "
    "islands and the gaps between them mean little.",
    "": "The samples as they were given.",
}


def draw_samples(data: Dataset, result: Result) -> None:
    cards.title(
        "The data, by cluster",
        "A shadow of the data. **Best angle** turns and stretches it to lay each found cluster "
        "along a line. **Widest spread** shows the principal components, and **Neighbour map** "
        "keeps similar samples together: both ignore the clusters.",
    )
    count, features = data.X.shape
    has_columns = bool(data.feature_names or data.variables is not None) and not data.image_shape
    counts = (3, 2) if features == 3 and not has_columns else (2, 3)
    with st.container(horizontal=True, gap="xsmall"):
        dimensions = cards.switch("Dimensions", {n: f"{n}-D" for n in counts}, "explore-axes")
        views = _views(data, dimensions, has_columns)
        view = next(iter(views), "")
        if len(views) > 1:
            view = cards.switch("View", views, f"explore-view-{len(views)}")
    axes, colour = _choose_columns(data, result, dimensions * (view == "columns"), has_columns)

    def draw() -> Figure:
        if view == "columns":
            placing = own_axes.by_columns(naming.columns(), [axes[0], *axes[2:], axes[1]])
        elif view == "map":
            with st.spinner("Drawing the map"):
                key = ("map", result.settings.scale, result.settings.screening)
                placing = state.cached(key, lambda: own_axes.neighbour_map(result))
        else:
            placing = scatter.project(data, result, dimensions, view)
        labelling, height = Labelling(data, result.labels), HEIGHT + 90 * (data.truth is None)
        if colour is None:
            return scatter.placed_figure(labelling, placing, height=height)
        return own_axes.coloured_figure(labelling, placing, naming.columns(), colour, height=height)

    colours = "a column" if colour else f"their {result.labels.max() + 1} clusters"
    with st.container():
        show_figure(
            data,
            result,
            ("samples", dimensions, view, *axes, colour),
            draw,
            f"The samples in {dimensions}-D, coloured by {colours}.",
            clickable=dimensions == 2,  # In 3-D, a turn that begins on a point would be a click.
            by_labels=view == "columns",
        )
    if view == "clusters" and not result.labels.any():
        view = "spread"  # One cluster has no best angle, so that is what was drawn.
    turn = "Drag to turn it." if dimensions == 3 else "Click a sample to inspect it."
    st.caption(f"{_READINGS[view].format(features=features)} {scatter.scatter_note(count)} {turn}")


def _views(data: Dataset, dimensions: int, has_columns: bool) -> dict[str, str]:
    features = data.X.shape[1]
    views = dict(scatter.VIEWS) if features > dimensions else {}
    if features > 3 and dimensions == 2:
        views["map"] = "Neighbour map"
    if not has_columns:
        return views
    own = {"columns": "Columns"}
    return own | views if data.truth is None and own_axes.suits_columns(data) else views | own


def _choose_columns(
    data: Dataset, result: Result, n_axes: int, has_columns: bool
) -> tuple[list[str], str | None]:
    if not has_columns:
        return [], None
    columns = naming.columns()
    with st.container(horizontal=True, gap="xsmall"):

        def telling(place: int) -> str:
            ranked = own_axes.telling_columns(columns, naming.profiles(data, result))
            return ranked[place % len(ranked)]

        axes = [
            selection.select(label, columns.names, f"explore-{label}", partial(telling, place))
            for place, label in enumerate(_AXES[:n_axes])
        ]
        options = [None, *columns.categories, *columns.side_numbers, *columns.features]
        return axes, selection.select("Colour", options, "explore-colour", lambda: None, "Cluster")
