"""The cards: the matrix, the graph, the data, convergence, confusion and the eigengap."""

from __future__ import annotations

from collections.abc import Callable, Mapping

import streamlit as st

from agfrr import methods
from agfrr.analysis.verdict import looks_like_noise
from agfrr.core.dataset import Dataset
from agfrr.pipeline.result import Result
from agfrr.plots import confusion, convergence, graph, heatmap, profiles
from agfrr.plots.labelling import ORDERS
from agfrr.settings import AUTO, Settings
from agfrr.ui import cards, naming, session, state
from agfrr.ui.explore_page.figures import HEIGHT, show_figure
from agfrr.ui.explore_page.places import place_views
from agfrr.ui.explore_page.samples import draw_samples

_PROFILE_ROWS = 10


def draw_views(data: Dataset, settings: Settings, result: Result) -> None:
    if places := place_views(data):
        _draw_cards("places", places, data, result)
    shows = result.method.shows
    views: dict[str, Callable[[Dataset, Result], None]] = {}
    if "Z" in shows:
        views |= {"matrix": _matrix, "graph": _graph}
    if data.truth is None:  # What the clusters are comes before how they were found.
        has_profile = profiles.has_overview(data, result.labels)
        first = {"samples": draw_samples} | ({"profiles": _profiles} if has_profile else {})
        _draw_cards("findings", first, data, result)
    else:
        views["samples"] = draw_samples
    if "history" in shows:
        views["convergence"] = _convergence
    if data.y is not None:
        views["confusion"] = _confusion
    needed = settings.n_clusters == AUTO or looks_like_noise(data, result)
    if needed or session.widget("explore-evidence"):
        views["eigengap"] = _eigengap
    _draw_cards("cards", views, data, result)
    if not needed:
        label = "Show the evidence for the number of clusters"
        st.toggle(label, key="explore-evidence", persist_state="session")


def _draw_cards(key: str, views: Mapping[str, Callable], data: Dataset, result: Result) -> None:
    with st.container(horizontal=True, key=key):
        for name, view in views.items():
            with st.container(border=True, gap="xsmall", height="stretch", key=f"card_{name}"):
                view(data, result)


def _profiles(data: Dataset, result: Result) -> None:
    cards.title(
        "What sets them apart",
        "The features that tell most about each cluster. Inspect has all of them, under Profiles.",
    )
    show_figure(
        data,
        result,
        ("profiles",),
        lambda: profiles.overview(
            data, result.labels, naming.profiles(data, result), _PROFILE_ROWS, height=HEIGHT + 190
        ),
        f"Features by cluster. {profiles.overview_reading(data)}",
        by_labels=True,
    )
    st.caption(profiles.overview_reading(data))


def _matrix(data: Dataset, result: Result) -> None:
    cards.title(
        "Who rebuilds whom",
        "Each sample is written as a mix of the others, and Z holds the amounts. Samples of one "
        "subspace use each other, so a good Z shows a bright block for each cluster.",
    )
    orders = {kind: kind.title() for kind in ORDERS if kind != "true" or data.truth is not None}
    needs = {"V": "WV", "Affinity": "Z"}
    matrices = {
        name: name for name in heatmap.MATRICES if needs.get(name, name) in result.method.shows
    }
    matrix = cards.switch("Matrix", matrices, f"explore-matrix-{len(matrices)}")
    picture = st.container()
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption("Order", width="content")
        order = cards.switch("Order", orders, "explore-order")
    with picture:
        show_figure(
            data,
            result,
            ("matrix", matrix, order),
            lambda: heatmap.heatmap_figure(data, result, matrix, order, height=HEIGHT - 20),
            f"Heatmap of {matrix}, with the samples in {order} order. {heatmap.MATRICES[matrix]}",
        )
    st.caption(f"{heatmap.MATRICES[matrix]} {heatmap.heatmap_note(result, matrix)}")


def _graph(data: Dataset, result: Result) -> None:
    cards.title(
        "The links between samples",
        "The affinity graph, which is cut to give the clusters. Good settings make islands with "
        "few links between them. Click a sample to inspect it.",
    )
    groups, kind = result.labels, "clusters"
    if data.truth is not None and data.truth.min() >= 0:
        groups, kind = data.truth, "true classes"
    inside = state.cached(
        ("inside", result.settings), lambda: graph.weight_inside(result.affinity, groups)
    )
    finding = f"{inside:.1%} of all link weight stays inside the {kind}." if groups.any() else ""
    show_figure(
        data,
        result,
        ("graph",),
        lambda: graph.graph_figure(data, result, height=HEIGHT + 40),
        f"The affinity graph as nodes and edges. {finding}",
        clickable=True,
    )
    st.caption(f"{finding} {graph.graph_note(data.X.shape[0])}")


def _convergence(data: Dataset, result: Result) -> None:
    cards.title(
        "How the solver got there",
        "The objective is the sum of its terms. It may climb at first, while X = XZ + E does not "
        "hold yet, and it jumps when a graph is rebuilt. The residuals must become small: the "
        "constraint's says how far X = XZ + E is from holding, and stationarity how far the "
        "minimum is.",
    )
    history = result.solution.history
    ending = "Converged after" if result.solution.converged else "Not converged after"
    finding = (
        f"{ending} {len(history):,} iterations, at an objective of {history[-1].objective:.4g}."
    )
    show_figure(
        data,
        result,
        ("convergence",),
        lambda: convergence.convergence_figure(history, result.settings.tol, height=HEIGHT),
        f"The objective, its terms and both residuals by iteration. {finding}",
    )
    st.caption(f"{finding} {_graph_story(result)}")


def _graph_story(result: Result) -> str:
    if "beta" not in methods.parameters_of(result.settings.method):
        return ""
    if result.settings.beta == 0:
        return "With β at 0, no graph takes part."
    if result.settings.graph != "adaptive":
        return "The graph was built once, from the data."
    rebuilds = sum(step.graph_rebuilt for step in result.solution.history)
    if not rebuilds:
        return "V hardly turned, so the first graph was kept."
    return f"The graph was rebuilt {'once' if rebuilds == 1 else f'{rebuilds} times'}."


def _confusion(data: Dataset, result: Result) -> None:
    assert data.y is not None
    if data.truth is None:
        cards.title("A column against the clusters", "Where each of its values went.")
        reading = "The clusters were not made from this column, and need not follow it."
    else:
        cards.title("Classes against clusters", "The confusion matrix: where each true class went.")
        reading = "Samples on the diagonal are in the right cluster; all others are mistakes."
        if data.y.max() >= confusion.MOST_GROUPS:
            reading += f" Only the first {confusion.MOST_GROUPS} classes are shown."
    show_figure(
        data,
        result,
        ("confusion",),
        lambda: confusion.confusion_figure(data, result.labels, height=HEIGHT),
        reading,
        by_labels=True,
    )
    st.caption(reading)


def _eigengap(data: Dataset, result: Result) -> None:
    evidence = result.prepared.evidence
    count = evidence.n_clusters
    cards.title(
        "How many clusters?" if evidence.has_structure else "Why no structure?",
        "Each island in a graph of similar samples gives one eigenvalue near zero, so a jump in "
        "the eigenvalues counts the islands. The wider the gap, the surer the count.",
    )
    if evidence.has_structure:
        reading = (
            f"The clearest gap comes after eigenvalue {count}, which suggests {count} clusters."
        )
        if count != result.settings.n_clusters:
            reading += f" You asked for {result.settings.n_clusters}."
    else:
        reading = "Clusters would pull the first eigenvalues well below those of pure noise."
    show_figure(
        data,
        result,
        ("eigengap",),
        lambda: convergence.eigengap_figure(
            evidence.eigenvalues, count, evidence.noise_eigenvalues, height=HEIGHT
        ),
        f"The graph's lowest eigenvalues, beside those of pure noise. {reading}",
    )
    st.caption(reading)
