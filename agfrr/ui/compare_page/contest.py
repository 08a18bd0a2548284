"""Every method on the current data. The page fills in as each one ends."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from agfrr import pipeline
from agfrr.baselines import Progress, automatic_lam
from agfrr.comparison import METHODS, Method, Outcome, agreement, run_method
from agfrr.data.dataset import DataError
from agfrr.plots.comparison import agreement_figure
from agfrr.plots.heatmap import heatmap_figure, heatmap_note
from agfrr.plots.labelling import Labelling
from agfrr.result import Result
from agfrr.settings import Settings
from agfrr.ui import charts, results, state
from agfrr.ui.compare_page import table
from agfrr.ui.compare_page.lams import current_lams, lam_slider
from agfrr.ui.jobs import Report, job
from agfrr.ui.text import show_problem

_CELLS = 140
Finish = tuple[Outcome, go.Figure | None]


def draw_contest(result: Result) -> None:
    data, shared = state.dataset(), result.settings
    with st.container(border=True):
        st.subheader("Scores and times", anchor=False)
        headline, status, scores, notes = st.empty(), st.container(), st.empty(), st.container()
        st.caption(table.ground_rules(shared))
    agreement_slot = st.container() if data.y is None else None
    contest = _Contest(result, scores, notes, _draw_panels(result))
    headline.markdown("Running the methods…")
    try:
        with status:
            contest.run()
    except DataError as error:
        with headline:
            show_problem(error, "The methods cannot be compared")
        return
    if not contest.is_complete:
        with headline.container(horizontal=True, vertical_alignment="center"):
            st.button("Run the rest", type="primary", on_click=_set_paused, args=[None])
            st.markdown("The comparison was cancelled.")
        return
    headline.markdown(f"**{table.headline(data.y, contest.outcomes)}**")
    if agreement_slot:
        with agreement_slot:
            _draw_agreement(contest.outcomes)


def _draw_panels(result: Result) -> dict[str, tuple[Any, Any]]:
    """For each method that has a Z, a place for its picture and one for its slider."""
    methods = [method for method in METHODS.values() if method.has_representation]
    order = "AGFRR's clusters" if state.dataset().y is None else "their true classes"
    panels = {}
    with st.container(border=True):
        st.subheader("Z, side by side", anchor=False)
        for method, column in zip(methods, [*st.columns(3), *st.columns(3)], strict=True):
            column.markdown(f"**{method.name}**", help=method.sentence)
            panels[method.name] = column.empty(), column.container()
        st.caption(
            f"The samples are in one order throughout, by {order}. A good Z has bright blocks on "
            "the diagonal and is dark elsewhere. The strip marked Cluster is what that method "
            f"found. Each picture has its own colour range. {heatmap_note(result, 'Z', _CELLS)}"
        )
    return panels


class _Contest:
    def __init__(self, result: Result, scores: Any, notes: Any, panels: Mapping[str, Any]) -> None:
        self.data, self.shared = state.dataset(), result.settings
        self.scores, self.notes, self.panels = scores, notes, panels
        self.order = Labelling(self.data, result.labels).order("true")
        self.order_digest = hashlib.sha256(np.ascontiguousarray(self.order)).digest()
        self.outcomes: dict[str, Outcome] = {}
        self.skipped: dict[str, str] = {}

    @property
    def is_complete(self) -> bool:
        return len(self.outcomes) + len(self.skipped) == len(METHODS)

    def run(self) -> None:
        situation = hash((state.source(), self.shared, tuple(current_lams().items())))
        paused = st.session_state.get("compare-paused") == situation
        memory = pipeline.memory_needed(self.data.X.shape, self.shared)
        with job("Comparing", memory=memory, on_cancel=partial(_set_paused, situation)) as report:
            self.prepared = results.prepared(state.settings().scale)
            waiting = [method for method in METHODS.values() if not self._settle(method)]
            self._draw_table()
            for number, method in enumerate([] if paused else waiting):
                report(number / len(waiting), f"Running {method.name}")
                progress = partial(_report_share, report, number, len(waiting))
                self._show(
                    method, state.cached(self._key(method), partial(self._finish, method, progress))
                )
                self._draw_table()

    def _settle(self, method: Method) -> bool:
        """Draw all that needs no run, and say whether that was everything."""
        if reason := method.reason_to_skip(self.prepared, self.shared):
            self.skipped[method.name] = reason
            self.notes.markdown(f":material/timer_off: **{method.name} was skipped.** {reason}")
            if method.has_representation:
                self.panels[method.name][0].caption(f"Skipped. {reason}")
            return True
        if method.baseline:
            automatic = automatic_lam(method.baseline, self.prepared, self.shared)
            with self.panels[method.name][1]:
                lam_slider(method.name, method.baseline, automatic)
        if known := state.peek(self._key(method)):
            self._show(method, known)
        return bool(known)

    def _settings(self, method: Method) -> Settings:
        return method.settings(self.shared, current_lams())

    def _key(self, method: Method) -> tuple[object, ...]:
        order = self.order_digest if method.has_representation else None
        return "compare", method.name, self._settings(method), order

    def _finish(self, method: Method, progress: Progress) -> Finish:
        settings = self._settings(method)
        run = partial(run_method, method, self.prepared, settings, progress)
        # Without classes, a small result is kept whole: AGFRR's sliders change its picture's order.
        keep = self.data.y is None and not results.is_large(self.data, settings)
        outcome = state.cached(("compare", method.name, settings), run) if keep else run()
        figure = outcome.result and heatmap_figure(
            self.data, outcome.result, order=self.order, cells=_CELLS, height=290, colour_bar=False
        )
        return replace(outcome, result=None), figure

    def _show(self, method: Method, finish: Finish) -> None:
        self.outcomes[method.name], figure = finish
        if figure is not None:
            with self.panels[method.name][0]:
                alt = f"The matrix Z of {method.name}, where blocks on the diagonal are clusters."
                charts.show(figure, alt, key=f"compare-z-{method.name}")

    def _draw_table(self) -> None:
        with self.scores:
            table.draw_table(self.data.y, self.outcomes, self.skipped)


def _report_share(report: Report, done: int, total: int, share: float) -> None:
    report((done + share) / total)


def _set_paused(situation: int | None) -> None:
    st.session_state["compare-paused"] = situation


def _draw_agreement(outcomes: Mapping[str, Outcome]) -> None:
    names = [name for name in METHODS if name in outcomes]
    matrix = agreement([outcomes[name].labels for name in names])
    with st.container(border=True):
        st.subheader("Do the methods agree?", anchor=False)
        alt = f"The agreement of every pair of methods. The lowest is {max(matrix.min(), 0):.2f}."
        charts.show(agreement_figure(names, matrix), alt, key="compare-agreement")
        st.caption(
            "Each cell is the ARI of two methods: 1 is the same clusters, 0 is no better than "
            "chance. Clusters that unlike methods agree on are probably real. Close relatives, "
            "such as the first three, can agree even on noise."
        )
