"""The table of scores and times, and what it adds up to."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from agfrr.analysis.comparison import contenders
from agfrr.analysis.standings import Trials, accuracies_of, verdict, with_deviation
from agfrr.export.comparison import comparison_csv, comparison_latex
from agfrr.pipeline.result import Result
from agfrr.plots import style
from agfrr.settings import Settings
from agfrr.ui import cards, page, session, state
from agfrr.ui.text import explain

_OPEN = "compare-open"
_DEVIATION = "The standard deviation over the seeds."

# Widths are given, as the browser would otherwise keep those of the table while it was empty.
_bar = partial(st.column_config.ProgressColumn, min_value=0, color=style.ACCENT, width=130)
_number = partial(st.column_config.NumberColumn, alignment="left")
_text = st.column_config.TextColumn
_COLUMNS = {
    "name": _text("Method", width=200, help="★ marks the most accurate, and any that tie with it."),
    "accuracy": _bar("Accuracy", help=explain("accuracy"), format="%.1f%%", max_value=100),
    "accuracy_deviation": _number("±", help=_DEVIATION, format="± %.1f", width=55),
    "agreement": _bar(
        "Agreement",
        help=f"{explain('agreement')} This is its mean with all the others.",
        format="%.2f",
        max_value=1,
    ),
    "agreement_deviation": _number("±", help=_DEVIATION, format="± %.2f", width=60),
    "nmi": _text("NMI", help=explain("nmi"), width=85),
    "ari": _text("ARI", help=explain("nmi"), width=85),
    "seconds": _number(
        "Time",
        help="For one seed on one core, after the scaling and the automatic choices.",
        format=cards.SECONDS,
        width=65,
    ),
    "note": _text("What it does", width=350),
}


def draw_table(
    scores: pd.DataFrame, own: str, settings: Mapping[str, Settings] | None = None
) -> None:
    """With each row's `settings`, it opens in Explore. Only a run's last drawing may have them."""
    rows = contenders()
    names = [
        f"{'★ ' if place else ''}{name}{' (your run)' if name == own else ''}"
        for name, place in zip(scores["method"], scores["place"], strict=True)
    ]
    shown: dict[str, Any] = {"name": names}
    if state.dataset().truth is None:
        shown |= {"agreement": scores["agreement"].clip(lower=0)}
        shown |= {"agreement_deviation": scores["agreement_deviation"]}
    else:
        shown |= {"accuracy": scores["accuracy"].map(cards.percent_cell, na_action="ignore")}
        shown |= {"accuracy_deviation": 100 * scores["accuracy_deviation"]}
        shown |= {score: with_deviation(scores, score) for score in ("nmi", "ari")}
    shown["seconds"], shown["open"] = scores["seconds"], "Explore" if settings else None
    shown["note"] = [
        note or rows[name].sentence
        for name, note in zip(scores["method"], scores["note"], strict=True)
    ]
    on_click = session.passing(_OPEN, partial(_open, list((settings or {}).values())))
    clickable: dict[str, Any] = {"key": _OPEN, "on_click": on_click} if settings else {}
    button = st.column_config.ButtonColumn("Open in", width=80, **clickable)
    st.dataframe(
        pd.DataFrame(shown),
        column_config=_COLUMNS | {"open": button},
        hide_index=True,
        placeholder="",
        height="content",
        alt="Each method's scores and time",
    )


class _Opened:
    """A row was opened. A callback cannot change the page, so it leaves this for the next run."""


def _open(rows: list[Settings], click: Any) -> None:
    state.set_settings(rows[click["row"]])
    session.keep(_Opened())


def follow_opened_row() -> None:
    if session.take(_Opened):
        page.switch("explore")


def offer_downloads(scores: pd.DataFrame) -> None:
    files = [
        ("CSV", "comparison.csv", "text/csv", comparison_csv),
        ("LaTeX", "comparison.tex", "application/x-tex", comparison_latex),
    ]
    with st.container(horizontal=True):
        for label, name, kind, write in files:
            st.download_button(
                f"Table as {label}",
                partial(write, scores),
                name,
                kind,
                icon=":material/download:",
                on_click="ignore",
            )


def headline(trials: Trials, own: str, result: Result) -> str:
    if accuracies := accuracies_of(trials):
        caution = " One seed is weak evidence: try more." if len(trials[own]) == 1 else ""
        return f"{verdict(accuracies, own)}{caution}"
    if not result.has_structure:
        return "**With no structure in the data, it means nothing that methods agree.**"
    return (
        "**With no true classes there is no winner.** The table shows how far each method agrees "
        "with the others: 1 is the same clusters, and 0 is chance."
    )


def draw_notes(n_clusters: int, notes: Mapping[str, str]) -> None:
    with st.container(gap="xsmall"):
        st.caption(
            f"**The same for all:** {n_clusters} clusters, and the scaling and components if you "
            "have set them. Each method has its own settings otherwise, as it would in Explore."
        )
        for name, note in notes.items():
            st.markdown(f":material/timer_off: **{name}:** {note}")
