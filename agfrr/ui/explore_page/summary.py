"""The scores and the verdict at the top of the page."""

from __future__ import annotations

import streamlit as st

from agfrr.clustering.scores import percent, score_labels
from agfrr.data.dataset import Dataset
from agfrr.result import Result
from agfrr.verdict import judge

_HELP = {
    "Accuracy": "The share of samples in the right cluster, once clusters are matched to classes.",
    "NMI": "Normalised mutual information: how much the clusters tell about the classes, 0 to 1.",
    "ARI": "Adjusted Rand index: agreement on pairs of samples. Chance gives 0 and a match 1.",
    "Separation": "How much of each sample's links stay in its own cluster: 0 for no more than "
    "chance, 1 for all. It needs no true classes.",
    "Clusters": "How many groups were found.",
    "Iterations": "How many steps the solver took.",
    "Time": "How long solving and clustering took when they were first run.",
}
_ICONS = {"success": "check_circle", "info": "lightbulb", "warning": "warning"}


def draw_summary(data: Dataset, result: Result) -> None:
    with st.container(horizontal=True, gap="medium", key="scores"):
        for name, value in _scores(data, result).items():
            st.metric(name, value, help=_HELP[name], width="content")
    verdict = judge(data, result)
    sentence = f"**{verdict.finding}:** {verdict.advice}."
    if verdict.lesson:
        sentence += f" [See why](learn?lesson={verdict.lesson})"
    getattr(st, verdict.tone)(sentence, icon=f":material/{_ICONS[verdict.tone]}:")


def _scores(data: Dataset, result: Result) -> dict[str, str]:
    scores = {"Clusters": str(result.labels.max() + 1)}
    if data.y is not None:
        known = score_labels(data.y, result.labels)
        scores = {
            "Accuracy": percent(known.accuracy),
            "NMI": f"{known.nmi:.3f}",
            "ARI": f"{known.ari:.3f}",
        }
    seconds = result.seconds
    return scores | {
        "Separation": f"{result.separation:.2f}",
        "Iterations": str(len(result.solution.history)),
        "Time": f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms",
    }
