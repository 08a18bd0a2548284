"""The three cards that explain one sample."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
import streamlit as st

from agfrr.analysis.verdict import caveat
from agfrr.core.dataset import UNLABELLED, Dataset
from agfrr.export.summary import CONFIDENCE_MEANING
from agfrr.inspection.sample import (
    Belonging,
    Rebuilding,
    belonging,
    is_standardised,
    rebuild,
    worst_features,
)
from agfrr.inspection.tables import rebuilding_table, samples_table
from agfrr.pipeline.result import Result
from agfrr.plots import inspection
from agfrr.plots.images import thumbnails
from agfrr.plots.labelling import Labelling
from agfrr.ui import charts
from agfrr.ui.cards import switch
from agfrr.ui.inspect_page import layout
from agfrr.ui.text import explain

HELPERS = 10
_ODD = 3  # Times the median outlier score.
_ROUNDING = 1e-3  # Of a usual sample's length.
_FORMS = {"chart": "Chart", "numbers": "Numbers"}


def draw_sample(
    data: Dataset, result: Result, sample: int, on_pick: Callable[[int], None], key: str
) -> None:
    """`on_pick` gets a sample that the visitor clicks in these cards."""
    labelling, parts = Labelling(data, result.labels), rebuild(data, result, sample)
    _verdict(labelling, result, sample, key)
    if "Z" in result.method.shows:
        _helpers(labelling, parts, on_pick, key)
    _rebuilding(data, result, parts, key)


def _verdict(labelling: Labelling, result: Result, sample: int, key: str) -> None:
    data, found = labelling.data, belonging(result, sample)
    with layout.card(
        layout.sample_title(data, sample),
        "Similar samples are linked, and a sample belongs clearly to its cluster when most of "
        "its links lead to other members.",
    ):
        _scores(data, result, sample)
        finding = _finding(found) if result.labels.max() else "All samples are in one cluster."
        oddity = _oddity(result, sample)
        alert = (
            st.success
            if found.clarity == "clear" and not oddity and not caveat(data, result)
            else st.info
        )
        alert = st.warning if labelling.wrong[sample] else alert
        alert(f"{finding} {_truth(labelling, sample)} {oddity}")
        alt = finding.replace("*", "")
        if result.labels.max():
            charts.show(inspection.links_figure(data, result, sample), alt, key=f"{key}-links")


def _scores(data: Dataset, result: Result, sample: int) -> None:
    scores = result.outlier_scores
    place = f"{np.count_nonzero(scores > scores[sample]) + 1:,} of {len(scores):,}"
    with st.container(horizontal=True, gap="medium"):
        for picture in thumbnails(data, [sample], 128):
            st.image(picture, width=64, alt="The sample's picture")
        st.metric("Cluster", result.labels[sample] + 1, width="content")
        confidence = f"{result.trust.confidence[sample]:.0%}"
        st.metric("Confidence", confidence, help=CONFIDENCE_MEANING, width="content")
        score = f"{scores[sample]:.3g}"
        st.metric("Outlier score", score, help=explain("outlier-score"), width="content")
        st.metric("Outlier place", place, help="1 is the most unusual sample.", width="content")


def _percent(share: float) -> str:
    return "under 1%" if 0 < share < 0.01 else "over 99%" if 0.99 < share < 1 else f"{share:.0%}"


def _finding(found: Belonging) -> str:
    own = f"cluster {found.cluster + 1}"
    if found.rival is None:
        if not found.share:
            return f"**Doubtful:** it has no links at all, so it is in {own} almost by chance."
        return f"**Clearly in {own}:** all its links stay there."
    start = {"clear": "Clearly in", "borderline": "Only just in", "doubtful": "Doubtfully in"}
    return (
        f"**{start[found.clarity]} {own}:** {_percent(found.share)} of its links stay there, and "
        f"{_percent(found.rival_share)} go to cluster {found.rival + 1}."
    )


def stand_out(result: Result) -> np.ndarray:
    """(n,) whether each sample's outlier score is far above the usual."""
    scores = result.outlier_scores
    return scores > max(_ODD * np.median(scores), _ROUNDING * result.basis.centred_lengths.mean())


def _oddity(result: Result, sample: int) -> str:
    if not stand_out(result)[sample]:
        return ""
    score, usual = result.outlier_scores[sample], np.median(result.outlier_scores)
    times = f"{score / usual:.0f}" if score < 100 * usual else "over 100"
    return f"**It stands out:** its outlier score is {times} times that of a usual sample."


def _truth(labelling: Labelling, sample: int) -> str:
    data = labelling.data
    if data.y is None or data.y[sample] == UNLABELLED:
        return ""
    name = layout.quote(data.class_name(data.y[sample]))
    if data.truth is None:
        return f"Its {layout.quote(data.y_name or 'group')} is {name}."
    if not labelling.wrong[sample]:
        return f"That agrees with its true class, {name}."
    homes = np.flatnonzero(labelling.matches == data.y[sample])
    home = f"is mostly in cluster {homes[0] + 1}" if len(homes) else "has no cluster of its own"
    return f"**This is a mistake:** its true class, {name}, {home}."


def _helpers(
    labelling: Labelling, parts: Rebuilding, on_pick: Callable[[int], None], key: str
) -> None:
    data, labels = labelling.data, labelling.labels
    with layout.card(
        "Who rebuilds it",
        "The sample is written as a mix of all samples, with weights z: its "
        "column of Z. A negative weight takes a sample away, and counts as much as a positive one.",
    ):
        is_chart = switch("Weights as", _FORMS, "inspect-weights") == "chart"
        helpers = parts.helpers(HELPERS if is_chart else layout.MOST_ROWS)
        is_member = labels == labels[parts.sample]
        finding = (
            f"Its own cluster has {_percent(is_member.mean())} of the samples and gives "
            f"{_percent(parts.share_of(is_member))} of the weight. These {len(helpers)} give "
            f"{_percent(parts.share_of(helpers))}. Its weight on itself, "
            f"{parts.weights[parts.sample]:.2g}, is not counted."
        )
        alt = f"The samples with the largest weights. {finding}"
        weights = parts.weights[helpers]
        if is_chart:
            figure = inspection.weights_figure(labelling, helpers, weights, height=layout.HEIGHT)
            charts.pick(figure, alt, key=f"{key}-weights", on_pick=on_pick)
        else:
            layout.show_table(
                samples_table(data, labels, helpers).assign(Weight=weights),
                alt,
                key=f"{key}-helpers-{parts.sample}",
                on_pick=lambda row: on_pick(int(helpers[row])),
                pictures=thumbnails(data, helpers),
                formats={"Weight": "%.3g"},
            )
        key_note = "Their clusters are in brackets. " * is_chart
        st.caption(f"{finding} {key_note}Click one to inspect it.")


def _rebuilding(data: Dataset, result: Result, parts: Rebuilding, key: str) -> None:
    model = "x = Xz + e: the sample is its mix of samples"
    if "Z" not in result.method.shows:
        model = "The sample is the mean of its cluster"
    with layout.card(
        "How well it is rebuilt",
        f"{model}, plus an error. The length of the error gives the outlier score.",
    ):
        if switch("Rebuilding as", _FORMS, "inspect-parts") == "chart":
            reading = _reading(data, result)
            figure = inspection.rebuilding_figure(data, result, parts, height=layout.HEIGHT)
            alt = f"The sample, its rebuilt form and the error. {reading}"
            charts.show(figure, alt, key=f"{key}-rebuilding")
        else:
            reading = "In the data's own units, with the features that add most to the error first."
            table = rebuilding_table(
                data, parts, worst_features(data, result, parts, layout.MOST_ROWS)
            )
            formats = dict.fromkeys(table.columns[1:], "%.5g")
            layout.show_table(table, reading, key=f"{key}-parts", formats=formats)
        st.caption(reading)


def _reading(data: Dataset, result: Result) -> str:
    if data.image_shape:
        return "Orange is where the sample is brighter than its mix, and blue where it is darker."
    if data.is_tracks:
        return "The point's path and its rebuilt path, and how far apart they are in each frame."
    reading = "In the data's own units."
    if is_standardised(result):
        reading = "In standard deviations from the mean. Point at a value for its own units."
    if (count := data.X.shape[1]) > inspection.MOST_FEATURES:
        reading += f" Showing {inspection.MOST_FEATURES} of the {count:,} features, and the worst."
    return reading
