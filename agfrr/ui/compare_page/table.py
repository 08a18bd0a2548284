"""The table of scores and times, and what it adds up to."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from agfrr.analysis.comparison import Outcome, agreement, contenders, verdict
from agfrr.cluster.scores import score_labels
from agfrr.pipeline.result import Result
from agfrr.plots import style
from agfrr.settings import PARAMETERS, Settings
from agfrr.ui import cards
from agfrr.ui.text import explain

# Widths are given, as the browser would otherwise keep those of the table while it was empty.
_bar = partial(st.column_config.ProgressColumn, min_value=0, color=style.ACCENT, width=150)
_number = partial(st.column_config.NumberColumn, width=70, alignment="left")
_COLUMNS = {
    "name": st.column_config.TextColumn("Method", width=135),
    "accuracy": _bar(
        "Accuracy",
        help=explain("accuracy"),
        format="%.1f%%",
        max_value=100,
    ),
    "agreement": _bar(
        "Agreement",
        help=f"{explain('agreement')} This is its mean with all the others.",
        format="%.2f",
        max_value=1,
    ),
    "nmi": _number("NMI", help=explain("nmi"), format="%.3f"),
    "ari": _number("ARI", help=explain("nmi"), format="%.3f"),
    "seconds": _number(
        "Time", help="On one core, after the shared preparation.", format=cards.SECONDS
    ),
    "note": st.column_config.TextColumn("What it does", width=370),
}


def score_rows(classes: np.ndarray | None, outcomes: Mapping[str, Outcome]) -> dict[str, Any]:
    """Method name → its scores: against the classes, or without them against the other methods."""
    if classes is not None:
        return {name: asdict(score_labels(classes, one.labels)) for name, one in outcomes.items()}
    totals = agreement([one.labels for one in outcomes.values()]).sum(axis=1) - 1
    means = totals / (len(outcomes) - 1) if len(outcomes) > 1 else totals * np.nan
    return {name: {"agreement": mean} for name, mean in zip(outcomes, means.clip(0), strict=True)}


def draw_table(
    classes: np.ndarray | None, outcomes: Mapping[str, Outcome], skipped: Mapping[str, str]
) -> None:
    scores, rows = score_rows(classes, outcomes), []
    for name, method in contenders().items():
        row: dict[str, Any] = {
            "name": name,
            "note": "Skipped" if name in skipped else "Not run yet",
        }
        if outcome := outcomes.get(name):
            note = method.sentence if outcome.converged else "Stopped before it had converged."
            row |= scores[name] | {"seconds": outcome.seconds, "note": note}
        rows.append(row)
    shown = ["agreement"] if classes is None else ["accuracy", "nmi", "ari"]
    table = pd.DataFrame(rows, columns=["name", *shown, "seconds", "note"])
    if classes is not None:
        table["accuracy"] = table["accuracy"].map(cards.percent_cell, na_action="ignore")
    st.dataframe(table, column_config=_COLUMNS, hide_index=True, placeholder="", height="content")


def headline(classes: np.ndarray | None, outcomes: Mapping[str, Outcome], result: Result) -> str:
    scores = score_rows(classes, outcomes)
    if classes is not None:
        accuracies = {name: row["accuracy"] for name, row in scores.items()}
        return verdict(accuracies, result.settings.beta)
    if not result.has_structure:
        return "With no structure in the data, methods that agree are no more right than the rest."
    return (
        "With no true classes there is no winner. AGFRR's agreement with the other methods is "
        f"{scores['AGFRR']['agreement']:.2f}, where 1 is the same clusters and 0 is chance."
    )


def draw_notes(shared: Settings, skipped: Mapping[str, str]) -> None:
    scale, affinity = (
        PARAMETERS[key].choices[getattr(shared, key)] for key in ("scale", "affinity")
    )
    with st.container(gap="xsmall"):
        st.caption(
            f"**The same for all:** {shared.n_clusters} clusters, the scaling (“{scale}”) and "
            f"{shared.n_components or 'all'} components. The six methods that have a Z also share "
            f"the affinity (“{affinity}”)."
        )
        for name, reason in skipped.items():
            st.markdown(f":material/timer_off: **{name} was skipped.** {reason}")
