"""The tab of outliers and mistakes: a ranked list, and the chosen sample beside it."""

from __future__ import annotations

import numpy as np
import pandas as pd
import streamlit as st

from agfrr.core.dataset import Dataset
from agfrr.inspection.sample import largest, own_shares
from agfrr.inspection.tables import samples_table
from agfrr.pipeline.result import Result
from agfrr.plots.images import thumbnails
from agfrr.plots.inspection import outliers_figure
from agfrr.plots.labelling import Labelling
from agfrr.ui.cards import switch
from agfrr.ui.inspect_page import layout, selection
from agfrr.ui.inspect_page.sample import draw_sample, stand_out

_SCORE, _LINKS, _CONFIDENCE = "Outlier score", "Links inside", "Confidence"


def draw_outliers(data: Dataset, result: Result) -> None:
    labelling = Labelling(data, result.labels)
    with layout.cards("outliers"):
        with layout.card(
            "Samples to look at",
            "**Outliers** are rebuilt worst by the others. **Borderline** samples have the fewest "
            "links in their own cluster. **Mistakes** are in another cluster than most of their "
            "true class: the most confident come first, and may be wrongly labelled.",
        ):
            kinds = {"outliers": "Outliers", "borderline": "Borderline"}
            if data.truth is not None:
                kinds["mistakes"] = "Mistakes"
            kind = switch("List", kinds, f"inspect-list-{len(kinds)}")
            chosen = selection.current()
            if chosen.outlier_list != kind:
                chosen.outlier_list, chosen.outlier = kind, None
            ranking, order = _rank(kind, labelling, result)
            if not len(ranking):
                st.success("There are no mistakes: every sample is in the right cluster.")
                return
            sample = int(ranking[0]) if chosen.outlier is None else chosen.outlier
            if kind == "outliers":
                _scores(labelling, result, ranking, sample)
            _list(data, result, kind, ranking, order)
        draw_sample(data, result, sample, selection.choose_outlier, "outlier")


def _rank(kind: str, labelling: Labelling, result: Result) -> tuple[np.ndarray, str]:
    """The samples of a list, and what they are."""
    count = len(result.labels)
    if kind == "outliers":
        return largest(result.outlier_scores, count), "samples, the worst rebuilt first"
    by_links = largest(own_shares(result, np.arange(count)), count)
    if kind == "borderline":
        return by_links[::-1], "samples, the least clear first"
    return by_links[labelling.wrong[by_links]], "mistakes, the most confident first"


def _scores(labelling: Labelling, result: Result, ranking: np.ndarray, sample: int) -> None:
    figure = outliers_figure(labelling, result.outlier_scores, ranking, sample, height=150)
    count = int(stand_out(result).sum())
    odd = {0: "No sample is", 1: "1 sample is"}.get(count, f"{count:,} samples are")
    reading = f"{odd} far above the usual score. Real outliers stand above a step in this curve."
    layout.show_chart(figure, reading, "inspect-scores", selection.choose_outlier)


def _list(data: Dataset, result: Result, kind: str, ranking: np.ndarray, order: str) -> None:
    def table(samples: np.ndarray) -> pd.DataFrame:
        measures = {_SCORE: result.outlier_scores[samples], _LINKS: own_shares(result, samples)}
        measures[_CONFIDENCE] = result.trust.confidence[samples].round(2)
        return samples_table(data, result.labels, samples).assign(**measures)

    top = ranking[: layout.MOST_ROWS]
    summary = f"Showing {len(top):,} of {len(ranking):,} {order}."
    layout.show_table(
        table(top).round({_LINKS: 2}).drop(columns=_LINKS if kind == "outliers" else _SCORE),
        summary,
        key=f"inspect-{kind}-{hash(top.tobytes())}",  # Another list starts with no cell marked.
        on_pick=lambda row: selection.choose_outlier(int(top[row])),
        pictures=thumbnails(data, top),
        formats={_SCORE: "%.3g", _LINKS: "percent", _CONFIDENCE: "percent"},
        most_height=230 if kind == "outliers" else 405,
    )
    st.caption(f"{summary} Click one to inspect it.")
    layout.downloads("Whole list", kind, lambda: table(ranking))
