"""The map over two settings, which fills in as it runs."""

from __future__ import annotations

import time
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from agfrr import methods, pipeline
from agfrr.cluster.scores import score_labels
from agfrr.core.errors import DataError
from agfrr.pipeline.prepared import Prepared
from agfrr.plots.sweep import sweep_figure
from agfrr.settings import PARAMETERS
from agfrr.tuning.criteria import judge
from agfrr.tuning.reasons import CRITERIA
from agfrr.tuning.sweep import PAIRS, Sweep, plan_sweep
from agfrr.ui import cards, charts, state
from agfrr.ui.jobs import Report, job
from agfrr.ui.text import show_problem
from agfrr.ui.tune_page import changes

_REDRAW_SECONDS = 0.6
# A map that would take longer than this, to judge by the last run, waits to be asked for.
_UNASKED_SECONDS = 6


class _Wanted(dict[Sweep, bool]):
    """The maps that were asked for, or cancelled."""


def mapped_pairs() -> list[tuple[str, str]]:
    """The pairs of settings that the current method has."""
    own = methods.parameters_of(state.settings().method)
    return [pair for pair in PAIRS if set(pair) <= own.keys()]


def draw_sweep() -> None:
    cards.title(
        "How each setting matters",
        "Each cell is a full run, with all other settings as in the sidebar. A broad bright area "
        "is safer to trust than a single bright cell. Compare its scores with each other only, "
        "not with those of the search above.",
    )
    if not (latest := state.latest()) or latest.settings != state.settings():
        st.caption("The map appears once the current settings have been run.")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        pairs = {
            " and ".join(changes.SYMBOLS[name] for name in pair): pair for pair in mapped_pairs()
        }
        names = pairs[cards.switch("Settings", {text: text for text in pairs}, "tune-pair")]
        colours = {False: "Tuning score", True: "Accuracy"}
        by_accuracy = state.dataset().truth is not None and cards.switch(
            "Colour", colours, "tune-hue"
        )
        changes.draw_undo("undo-map")
    prepared = latest.result.prepared
    sweep = plan_sweep(prepared, latest.settings, names)
    view = _Map(sweep, prepared, by_accuracy, sweep.cell_of(latest.result.settings))
    try:
        view.fill(unasked=latest.result.seconds * len(sweep) < _UNASKED_SECONDS)
    except DataError as error:
        show_problem(error, "The map cannot be drawn")


class _Map:
    def __init__(
        self, sweep: Sweep, prepared: Prepared, by_accuracy: bool, current: int | None
    ) -> None:
        self.sweep, self.prepared = sweep, prepared
        self.by_accuracy, self.current = by_accuracy, current
        self.status, self.picture = st.container(), st.empty()
        self.labellings: list[np.ndarray] = []

    def fill(self, unasked: bool) -> None:
        while (known := self._known()) is not None:
            self.labellings.append(known)
        if not self._is_full():
            with self.status:
                self._run_or_offer(state.kept_with_data(_Wanted).get(self.sweep, unasked))
        self._draw("tune-map-chart")

    def _run_or_offer(self, is_wanted: bool) -> None:
        if is_wanted:
            self._run()
        else:
            label = "Fill in the rest" if self.labellings else "Draw the map"
            st.button(label, type="primary", on_click=self._want, args=[True])

    def _is_full(self) -> bool:
        return len(self.labellings) == len(self.sweep)

    def _key(self) -> tuple[Any, ...]:
        return "labels", self.sweep.settings(len(self.labellings))

    def _known(self) -> np.ndarray | None:
        return None if self._is_full() else state.peek(self._key())

    def _want(self, wanted: bool) -> None:
        state.kept_with_data(_Wanted)[self.sweep] = wanted

    def _run(self) -> None:
        largest = self.sweep.settings(len(self.sweep) - 1)
        memory, due = pipeline.memory_needed(state.dataset().X, largest), 0.0
        with job("Drawing the map", memory=memory, on_cancel=partial(self._want, False)) as report:
            while not self._is_full():
                if time.monotonic() > due:
                    # A key may be used only once in a run of the page.
                    self._draw(f"tune-map-{len(self.labellings)}")
                    due = time.monotonic() + _REDRAW_SECONDS
                self.labellings.append(state.cached(self._key(), partial(self._solve, report)))

    def _solve(self, report: Report) -> np.ndarray:
        cell = len(self.labellings)
        done = cell / len(self.sweep)
        labels = pipeline.run(
            self.prepared, self.sweep.settings(cell), lambda _: report(done)
        ).labels
        return labels.astype(np.min_scalar_type(-labels.max() - 1))

    def _scores(self) -> tuple[np.ndarray, str]:
        classes = state.dataset().truth
        if self.by_accuracy and classes is not None:
            accuracies = [score_labels(classes, labels).accuracy for labels in self.labellings]
            return np.array(accuracies), (
                "**Picking the brightest cell flatters the method:** it uses the true classes, "
                "which real data does not come with."
            )
        if not self.labellings:
            return np.zeros(0), ""
        criterion, scores = judge(self.labellings, self.prepared, self.sweep.base)
        return scores, CRITERIA[criterion]

    def _draw(self, key: str) -> None:
        scored = "map", self.sweep, self.by_accuracy, len(self.labellings)
        scores, meaning = state.cached(scored, self._scores)
        across, up = (PARAMETERS[name].label for name in self.sweep.names)
        alt = f"A map of scores over {across} and {up}."
        if len(scores):
            best = self.sweep.values(int(scores.argmax())).values()
            alt += " The highest is at {:g} and {:g}.".format(*best)
        with self.picture.container(gap="xsmall"):
            figure = sweep_figure(self.sweep, scores, self.by_accuracy, self.current)
            charts.pick(figure, alt, key=key, on_pick=self._move_sliders)
            frame = "" if self.current is None else " The frame marks where they are."
            st.caption(f"{meaning} Click a cell to move the sliders there.{frame}")

    def _move_sliders(self, cell: int) -> None:
        changes.apply(state.settings().changed(**self.sweep.values(cell)))
