"""The cards: the matrix, the graph, the data, convergence, confusion and the eigengap."""

from __future__ import annotations

from collections.abc import Callable, Hashable

import plotly.graph_objects as go
import streamlit as st

from agfrr import methods
from agfrr.analysis.verdict import looks_like_noise
from agfrr.core.dataset import Dataset
from agfrr.pipeline.result import Result
from agfrr.plots import confusion, convergence, graph, heatmap, scatter
from agfrr.plots.labelling import ORDERS
from agfrr.settings import AUTO, Settings
from agfrr.ui import cards, charts, page, session, state
from agfrr.ui.inspect_page.selection import open_sample

HEIGHT = 330


def draw_views(data: Dataset, settings: Settings, result: Result) -> None:
    shows = result.method.shows
    views = [_matrix, _graph, _samples] if "Z" in shows else [_samples]
    views += [_convergence, _confusion] if "history" in shows else [_confusion]
    needed = settings.n_clusters == AUTO or looks_like_noise(data, result)
    if needed or session.widget("explore-evidence"):
        views.append(_eigengap)
    with st.container(horizontal=True, key="cards"):
        for view in views:
            with st.container(
                border=True, gap="xsmall", height="stretch", key=f"card{view.__name__}"
            ):
                view(data, result)
    if not needed:
        label = "Show the evidence for the number of clusters"
        st.toggle(label, key="explore-evidence", persist_state="session")


def _show(
    result: Result,
    view: tuple[Hashable, ...],
    draw: Callable[[], go.Figure],
    alt: str,
    *,
    clickable: bool = False,
) -> None:
    figure = state.cached(("figure", result.settings, view), lambda: charts.pack(draw()))
    key = f"explore-{view[0]}"
    if not clickable:
        charts.show(figure, alt, key=key)
    elif charts.pick(figure, alt, key=key, on_pick=open_sample) is not None:
        page.switch("inspect")


def _matrix(data: Dataset, result: Result) -> None:
    cards.title(
        "Who rebuilds whom",
        "Each sample is written as a mix of the others, and Z holds the amounts. Samples of one "
        "subspace use each other, so a good Z shows a bright block for each cluster.",
    )
    orders = {kind: kind.title() for kind in ORDERS if kind != "true" or data.y is not None}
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
        _show(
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
    groups, kind = (result.labels, "clusters") if data.y is None else (data.y, "true classes")
    inside = state.cached(
        ("inside", result.settings), lambda: graph.weight_inside(result.affinity, groups)
    )
    finding = f"{inside:.1%} of all link weight stays inside the {kind}." if groups.any() else ""
    _show(
        result,
        ("graph",),
        lambda: graph.graph_figure(data, result, height=HEIGHT + 40),
        f"The affinity graph as nodes and edges. {finding}",
        clickable=True,
    )
    st.caption(f"{finding} {graph.graph_note(len(data.X))}")


def _samples(data: Dataset, result: Result) -> None:
    cards.title(
        "The data, by cluster",
        "A shadow of the data. **Best angle** turns and stretches it to lay each found cluster "
        "along a line. **Widest spread** shows the principal components and ignores the clusters.",
    )
    features = data.X.shape[1]
    counts = (3, 2) if features == 3 else (2, 3)
    with st.container(horizontal=True, gap="xsmall"):
        dimensions = cards.switch("Dimensions", {n: f"{n}-D" for n in counts}, "explore-axes")
        projected = features > dimensions
        view = cards.switch("View", scatter.VIEWS, "explore-view") if projected else None
    _show(
        result,
        ("samples", dimensions, view),
        lambda: scatter.scatter_figure(data, result, dimensions, view or "", height=HEIGHT),
        f"The samples in {dimensions}-D, coloured by their {result.labels.max() + 1} clusters.",
        clickable=dimensions == 2,  # In 3-D, a turn that begins on a point would count as a click.
    )
    if view == "clusters" and not result.labels.any():
        view = "spread"  # One cluster has no best angle, so that is what was drawn.
    reading = {
        "clusters": "Seen from the angle that best parts the found clusters, which flatters them.",
        "spread": f"Clusters that overlap here may be far apart in all {features:,} features.",
        None: "The samples as they were given.",
    }[view]
    turn = "Drag to turn it." if dimensions == 3 else "Click a sample to inspect it."
    st.caption(f"{reading} {scatter.scatter_note(len(data.X))} {turn}")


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
    _show(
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
    if data.y is None:
        cards.title(
            "Cluster sizes", "With a column of true classes, this shows where each class went."
        )
        reading = "The number of samples in each cluster."
    else:
        cards.title("Classes against clusters", "The confusion matrix: where each true class went.")
        reading = "Samples on the diagonal are in the right cluster; all others are mistakes."
        if data.y.max() >= confusion.MOST_GROUPS:
            reading += f" Only the first {confusion.MOST_GROUPS} classes are shown."
    _show(
        result,
        ("confusion",),
        lambda: confusion.confusion_figure(data, result.labels, height=HEIGHT),
        reading,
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
    _show(
        result,
        ("eigengap",),
        lambda: convergence.eigengap_figure(
            evidence.eigenvalues, count, evidence.noise_eigenvalues, height=HEIGHT
        ),
        f"The graph's lowest eigenvalues, beside those of pure noise. {reading}",
    )
    st.caption(reading)
