"""Every method on the current data. The page fills in as each one ends."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from agfrr import pipeline
from agfrr.analysis.comparison import Trial, contenders, count_classes, row_name, run_seed
from agfrr.analysis.standings import Trials, agreement, score_table
from agfrr.core.errors import DataError, SettingError
from agfrr.core.progress import Progress, part
from agfrr.pipeline.result import Result
from agfrr.plots.comparison import agreement_figure
from agfrr.plots.figure import Figure
from agfrr.settings import PARAMETERS
from agfrr.ui import cards, charts, state
from agfrr.ui.compare_page import table
from agfrr.ui.compare_page.pictures import Pictures
from agfrr.ui.jobs import Report, job
from agfrr.ui.text import explain, show_problem

_SEEDS = (1, 3, 10, 30)
_MOST_SAMPLES_FOR_TEN_SEEDS = 2000

Run = tuple[Trial, Figure | None]
"""The first seed of a method with a Z comes with its picture."""


@dataclass
class _Pause:
    situation: int | None = None


def draw_contest(result: Result) -> None:
    truth = state.dataset().truth
    with st.container(border=True):
        with st.container(horizontal=True, horizontal_alignment="distribute"):
            cards.title(
                "Scores and times",
                "Each method runs with its own settings, once for each seed. A score is the mean, "
                "± its standard deviation. If you tune one method, give the others the same care.",
            )
            seeds = _choose_seeds(len(result.labels))
        headline, advice, scores, below = st.empty(), st.container(), st.empty(), st.container()
    if truth is not None:
        with advice:
            _offer_true_count(count_classes(truth), result.settings.n_clusters)
    agreement_slot = st.container()
    contest = _Contest(result, seeds, scores)
    with below:
        table.draw_notes(result.settings.n_clusters, contest.notes)
    try:
        with headline:
            contest.run()
    except DataError as error:
        with headline:
            show_problem(error, "The methods cannot be compared")
        return
    contest.finish(below)
    done = {name: trials for name, trials in contest.trials.items() if trials}
    if contest.waiting():
        with headline.container(horizontal=True, vertical_alignment="center"):
            st.button("Run the rest", type="primary", on_click=_set_paused, args=[None])
            st.markdown("The comparison was cancelled.")
        return
    headline.markdown(table.headline(done, contest.own, result))
    if truth is None:
        with agreement_slot:
            _draw_agreement(done)


def _choose_seeds(n_samples: int) -> int:
    default = 10 if n_samples <= _MOST_SAMPLES_FOR_TEN_SEEDS else 1
    return st.segmented_control(
        "Seeds",
        _SEEDS,
        format_func=lambda count: "1 seed" if count == 1 else f"{count} seeds",
        default=default,
        required=True,
        key=f"compare-seeds-{default}",
        label_visibility="collapsed",
        persist_state="session",
    )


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
    def __init__(self, result: Result, seeds: int, slot: DeltaGenerator) -> None:
        self.data, self.result, self.seeds, self.slot = state.dataset(), result, seeds, slot
        rows, asked = contenders(), state.settings()
        self.own = row_name(asked)
        self.settings = {
            name: row.settings(asked, state.own_settings()) for name, row in rows.items()
        }
        self.trials: dict[str, list[Trial]] = {name: [] for name in rows}
        size = len(result.labels), result.basis.n_components
        self.notes = {
            name: f"Skipped. {reason}"
            for name, row in rows.items()
            if name != self.own and (reason := row.reason_to_skip(*size))
        }
        self.pictures = Pictures(result, self.settings, self.notes)

    def waiting(self) -> list[tuple[str, int]]:
        """Rows and seeds. Every row gets its first seed before any gets a second."""
        names = sorted(self.trials, key=lambda name: name != self.own)
        firsts = [(name, 0) for name in names]
        others = [(name, seed) for name in names for seed in range(1, self.seeds)]
        return [
            (name, seed)
            for name, seed in firsts + others
            if name not in self.notes and seed >= len(self.trials[name])
        ]

    def run(self) -> None:
        for name, seed in self.waiting():
            if seed == len(self.trials[name]) and (known := state.peek(self._key(name, seed))):
                self._add(name, known)
        situation = hash((state.source(), self.seeds, *self.settings.values()))
        if not self.waiting() or state.kept_with_data(_Pause).situation == situation:
            return
        memory = pipeline.memory_needed(self.data.X, self.result.settings)
        with job("Comparing", memory=memory, on_cancel=partial(_set_paused, situation)) as report:
            self._run_waiting(report)

    def _run_waiting(self, report: Report) -> None:
        waiting, drawn = self.waiting(), None
        for number, (name, seed) in enumerate(waiting):
            if name in self.notes:
                continue
            if drawn != (name, seed > 0):  # A row has ended.
                drawn = name, seed > 0
                with self.slot:
                    table.draw_table(self._table(), self.own)
            report(number / len(waiting), f"{name}, seed {seed + 1} of {self.seeds}")
            compute = partial(self._compute, name, seed, part(report, number, len(waiting)))
            try:
                self._add(name, state.cached(self._key(name, seed), compute))
            except (DataError, SettingError) as error:
                self.notes[name] = f"Failed: {error}"

    def finish(self, below: DeltaGenerator) -> None:
        scores = self._table()
        with self.slot:
            table.draw_table(scores, self.own, self.settings)
        with below:
            table.offer_downloads(scores)
        for name, trials in self.trials.items():
            if not trials:
                self.pictures.show_none(name, self.notes.get(name, ""))

    def _key(self, name: str, seed: int) -> tuple[object, ...]:
        order = self.pictures.order_digest if self._has_picture(name, seed) else None
        return "compare", self.settings[name], seed, order

    def _has_picture(self, name: str, seed: int) -> bool:
        return seed == 0 and name in self.pictures.names

    def _compute(self, name: str, seed: int, progress: Progress) -> Run:
        result, settings = self.result, self.settings[name]
        if (name, seed) != (self.own, 0):
            result = run_seed(result.prepared, settings, seed, progress, state.cached)
        figure = self.pictures.figure(result) if self._has_picture(name, seed) else None
        return Trial.of(result, self.data.truth), figure

    def _add(self, name: str, run: Run) -> None:
        trial, figure = run
        self.trials[name].append(trial)
        if figure is not None:
            self.pictures.show(name, figure, trial.settings)

    def _table(self) -> pd.DataFrame:
        waiting = {name: "Not run yet" for name, trials in self.trials.items() if not trials}
        return score_table(self.data.name, self.trials, waiting | self.notes)


def _set_paused(situation: int | None) -> None:
    state.kept_with_data(_Pause).situation = situation


def _draw_agreement(trials: Trials) -> None:
    matrix = agreement(trials).mean(axis=0)
    with st.container(border=True):
        cards.title("Do the methods agree?", explain("agreement"))
        alt = f"The agreement of every pair of methods. The lowest is {max(matrix.min(), 0):.2f}."
        charts.show(agreement_figure(list(trials), matrix), alt, key="compare-agreement")
        st.caption(
            "Each cell is the agreement of two methods: 1 is the same clusters, and 0 is "
            "chance. Clusters that unlike methods agree on are probably real. Close relatives, "
            "such as AGFRR and FRR, can agree even on noise."
        )
