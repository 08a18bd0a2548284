"""The scores and the verdict at the top of the page."""

from __future__ import annotations

import streamlit as st

from agfrr.analysis.verdict import judge
from agfrr.cluster.scores import percent, score_labels
from agfrr.core.dataset import Dataset
from agfrr.inspection.relation import relation
from agfrr.pipeline.result import Result
from agfrr.settings import AUTO
from agfrr.ui import cards, naming, state
from agfrr.ui.cluster_cards import draw_cluster_cards
from agfrr.ui.counts import offer_counts
from agfrr.ui.downloads import draw_own_clusters
from agfrr.ui.text import explain, literal
from agfrr.ui.verdicts import show_verdict

_HELP = {
    "Accuracy": explain("accuracy"),
    "NMI": explain("nmi"),
    "ARI": explain("nmi"),
    "Separation": explain("separation"),
    "Clusters": "How many groups were found.",
    "Iterations": "How many steps the solver took.",
    "Time": "How long solving and clustering took when they were first run.",
}


def draw_summary(data: Dataset, result: Result) -> None:
    with st.container(horizontal=True, gap="medium", key="scores"):
        for name, value in _scores(data, result).items():
            st.metric(name, value, help=_HELP[name], width="content")
        draw_own_clusters()
    show_verdict(judge(data, result))
    if data.truth is None or state.settings().n_clusters == AUTO:
        offer_counts(result)
    is_own = isinstance(state.source(), state.Upload)
    if result.labels.any() and (is_own or data.truth is None):
        draw_cluster_cards(data, result, is_brief=True)
    if data.y is not None and data.y_is_guess:
        _offer_classes(data, result)


def _offer_classes(data: Dataset, result: Result) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="relation"):
        st.text(relation(data, result.labels), width="stretch")
        if data.y_name and state.source() is state.visit().upload:
            label = f"{literal(data.y_name)} holds the true classes"
            st.button(label, on_click=_confirm_classes, help="Score the clusters against it.")


def _confirm_classes() -> None:
    from agfrr.ui.data_page.desk import confirm_classes

    names = naming.own().names
    confirm_classes()
    naming.own().names = names


def _scores(data: Dataset, result: Result) -> dict[str, str]:
    scores = {"Clusters": str(result.labels.max() + 1)}
    if data.truth is not None:
        known = score_labels(data.truth, result.labels)
        scores = {
            "Accuracy": percent(known.accuracy),
            "NMI": f"{known.nmi:.3f}",
            "ARI": f"{known.ari:.3f}",
        }
    scores["Separation"] = f"{result.separation:.2f}" if result.labels.max() else "–"
    if "history" in result.method.shows:
        scores["Iterations"] = str(len(result.solution.history))
    return scores | {"Time": cards.SECONDS % result.seconds}
