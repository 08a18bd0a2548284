"""Every method on the current data. The page fills in as each one ends."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from agfrr import pipeline
from agfrr.analysis.comparison import Contender, Outcome, agreement, contenders, run_method
from agfrr.core.errors import DataError
from agfrr.core.progress import Progress, part
from agfrr.pipeline.result import Result
from agfrr.plots.comparison import agreement_figure
from agfrr.settings import PARAMETERS, Settings
from agfrr.ui import cards, charts, results, state
from agfrr.ui.compare_page import table
from agfrr.ui.compare_page.pictures import Pictures
from agfrr.ui.jobs import job
from agfrr.ui.text import explain, show_problem

Finish = tuple[Outcome, go.Figure | None]


@dataclass
class _Pause:
    situation: int | None = None


def draw_contest(result: Result) -> None:
    classes = state.dataset().y
    reasons = {
        name: method.reason_to_skip(result.prepared, result.settings)
        for name, method in contenders().items()
    }
    skipped = {name: reason for name, reason in reasons.items() if reason}
    with st.container(border=True):
        cards.title(
            "Scores and times",
            "The first three methods take β, λ and rank from the sidebar. LRR, SSC and LSR have "
            "sliders below: if you tune AGFRR, give them the same care.",
        )
        headline, advice, scores = st.empty(), st.container(), st.empty()
        if classes is not None:
            with advice:
                _offer_true_count(len(np.unique(classes)), result.settings.n_clusters)
        table.draw_notes(result.settings, skipped)
    agreement_slot = st.container()
    contest = _Contest(result, skipped, scores, Pictures(result))
    try:
        with headline:
            contest.run()
    except DataError as error:
        with headline:
            show_problem(error, "The methods cannot be compared")
        return
    if contest.waiting():
        with headline.container(horizontal=True, vertical_alignment="center"):
            st.button("Run the rest", type="primary", on_click=_set_paused, args=[None])
            st.markdown("The comparison was cancelled.")
        return
    headline.markdown(f"**{table.headline(classes, contest.outcomes, result)}**")
    if classes is None:
        with agreement_slot:
            _draw_agreement(contest.outcomes)


def _offer_true_count(n_classes: int, n_clusters: int) -> None:
    if n_classes != n_clusters and n_classes <= PARAMETERS["n_clusters"].maximum:
        with st.container(horizontal=True, vertical_alignment="center"):
            change = partial(state.change_settings, n_clusters=n_classes)
            st.button(f"Use {n_classes} clusters", on_click=change)
            st.markdown(
                f"There are {n_classes} classes, so with {n_clusters} clusters no method can "
                "get them all right.",
                width="stretch",
            )


class _Contest:
    def __init__(
        self, result: Result, skipped: Mapping[str, str], scores: Any, pictures: Pictures
    ) -> None:
        self.data, self.result, self.shared = state.dataset(), result, result.settings
        self.skipped, self.scores, self.pictures = skipped, scores, pictures
        self.outcomes: dict[str, Outcome] = {}

    def waiting(self) -> list[Contender]:
        settled = {*self.outcomes, *self.skipped}
        return [method for name, method in contenders().items() if name not in settled]

    def run(self) -> None:
        for method in self.waiting():
            if known := state.peek(self._key(method)):
                self._show(method, known)
        self._draw_table()
        situation = hash((state.source(), self.shared, tuple(state.own_settings().items())))
        waiting = self.waiting()
        if not waiting or state.kept_with_data(_Pause).situation == situation:
            return
        memory = pipeline.memory_needed(self.data.X.shape, self.shared)
        with job("Comparing", memory=memory, on_cancel=partial(_set_paused, situation)) as report:
            for number, method in enumerate(waiting):
                report(number / len(waiting), f"Running {method.name}")
                finish = partial(self._finish, method, part(report, number, len(waiting)))
                self._show(method, state.cached(self._key(method), finish))
                self._draw_table()

    def _settings(self, method: Contender) -> Settings:
        return method.settings(self.shared, state.own_settings())

    def _key(self, method: Contender) -> tuple[object, ...]:
        order = self.pictures.order_digest if "Z" in method.method.shows else None
        return "compare", method.name, self._settings(method), order

    def _finish(self, method: Contender, progress: Progress) -> Finish:
        outcome = self._outcome(method, progress)
        figure = (
            self.pictures.figure(outcome.result)
            if outcome.result and "Z" in method.method.shows
            else None
        )
        return replace(outcome, result=None), figure

    def _outcome(self, method: Contender, progress: Progress) -> Outcome:
        settings = self._settings(method)
        run = partial(run_method, self.result.prepared, settings, progress)
        if results.is_large(self.data, settings):
            solved = settings == self.shared
            return Outcome.of(self.result, self.result.seconds) if solved else run()
        if self.data.y is None:  # Kept whole, as AGFRR's sliders change its picture's order.
            return state.cached(("compare", method.name, settings), run)
        return run()

    def _show(self, method: Contender, finish: Finish) -> None:
        self.outcomes[method.name], figure = finish
        if figure is not None:
            self.pictures.show(method.name, figure)

    def _draw_table(self) -> None:
        with self.scores:
            table.draw_table(self.data.y, self.outcomes, self.skipped)


def _set_paused(situation: int | None) -> None:
    state.kept_with_data(_Pause).situation = situation


def _draw_agreement(outcomes: Mapping[str, Outcome]) -> None:
    names = [name for name in contenders() if name in outcomes]
    matrix = agreement([outcomes[name].labels for name in names])
    with st.container(border=True):
        cards.title("Do the methods agree?", explain("agreement"))
        alt = f"The agreement of every pair of methods. The lowest is {max(matrix.min(), 0):.2f}."
        charts.show(agreement_figure(names, matrix), alt, key="compare-agreement")
        st.caption(
            "Each cell is the agreement of two methods: 1 is the same clusters, and 0 is "
            "chance. Clusters that unlike methods agree on are probably real. Close relatives, "
            "such as the first three, can agree even on noise."
        )
