"""The result for the current data and settings. A change redoes only the stages after it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import streamlit as st

from agfrr import methods, pipeline
from agfrr.cluster.scores import score_labels
from agfrr.core.dataset import Dataset
from agfrr.core.errors import DataError, SettingError
from agfrr.pipeline.prepared import Prepared
from agfrr.pipeline.result import Result
from agfrr.settings import Resolved, Settings
from agfrr.ui import state
from agfrr.ui.jobs import SCHEDULER, job
from agfrr.ui.state import Source
from agfrr.ui.text import show_problem

# Past these sizes a solve takes over a second or so, and waits for the Run button.
LARGEST_LIVE = {"fast": 5000, "reference": 100}
MOST_LIVE_CELLS = 12_000_000
_PREPARING = ("scale", "screening", "context")


@dataclass
class _RunButton:
    requested: Settings | None = None
    cancelled: Settings | None = None


def is_large(data: Dataset, settings: Settings) -> bool:
    most = methods.entry_of(settings).most_samples(min(data.X.shape[1], 60)) / 3
    return (
        data.X.shape[0] > min(LARGEST_LIVE[settings.solver], most) or data.X.size > MOST_LIVE_CELLS
    )


def prepared(source: Source | None = None) -> Prepared:
    """What all runs on the data share. Its parts are made on first use, so use it inside a job."""
    source, latest = source or state.source(), state.latest()
    if latest and latest.source == source:
        return latest.result.prepared  # It may be too large for the store.
    data = state.dataset_of(source)
    return state.cached(
        "prepared", lambda: pipeline.prepare(data.X, connectivity=data.connectivity), source
    )


def resolved_settings() -> Resolved | None:
    """The current settings with every "auto" filled in, or None until a Run can tell."""
    data, settings = state.dataset(), state.settings()
    known = state.peek(("resolved", settings))
    latest = state.latest()
    is_prepared = latest is not None and all(
        getattr(latest.settings, name) == getattr(settings, name) for name in _PREPARING
    )
    if known is None and (is_prepared or not is_large(data, settings)):
        # The page, not the sidebar, reports settings that cannot be used.
        with suppress(DataError, SettingError):
            SCHEDULER.check(pipeline.memory_needed(data.X, settings))
            known = pipeline.resolve_with(state.cached, prepared(), settings)
    return known


def result_of(
    source: Source, settings: Settings, on_cancel: Callable[[], None] | None = None
) -> Result:
    """Any data under any settings, as a job. Raises `DataError` or `SettingError`."""

    def compute() -> Result:
        data = state.dataset_of(source)
        memory, slow = pipeline.memory_needed(data.X, settings), is_large(data, settings)
        with job("Preparing the data", memory=memory, on_cancel=on_cancel, slow=slow) as report:
            ready = prepared(source)
            report(text="Finding the clusters")
            return pipeline.run(ready, settings, report, partial(state.cached, of=source))

    return state.cached(("result", settings), compute, source)


def current_result() -> Result | None:
    """The current result; or None, with a Run button or the reason drawn in its place."""
    data, latest = state.dataset(), state.latest()
    source, settings = state.source(), state.settings()
    # One slot whatever happens, so that nothing below it moves.
    with st.container(key="result-status"):
        if latest and latest.settings == settings:
            return latest.result
        try:
            SCHEDULER.check(pipeline.memory_needed(data.X, settings))
            if _must_wait(data, settings):
                _offer_run(data)
                _mark_old()
                return None
            result = result_of(source, settings, on_cancel=lambda: _hold(settings))
        except (DataError, SettingError) as error:
            show_problem(error, "These settings cannot be run")
            _mark_old()
            return None
    _record(data, state.Solved(source, settings, result))
    button = state.kept_with_data(_RunButton)
    was_requested, button.requested = button.requested, None
    if was_requested and is_large(data, settings):
        st.rerun()  # The sidebar can now show what "auto" came to.
    return result


def _mark_old() -> None:
    """address.css greys what follows, and keeps this notice in view."""
    if state.latest():
        st.container(key="outdated").caption("What is greyed out belongs to the earlier settings.")


def _must_wait(data: Dataset, settings: Settings) -> bool:
    button = state.kept_with_data(_RunButton)
    if button.requested == settings:
        return False
    button.requested = None
    waits = button.cancelled == settings or is_large(data, settings)
    return waits and state.peek(("result", settings)) is None


def _hold(settings: Settings) -> None:
    button = state.kept_with_data(_RunButton)
    button.requested, button.cancelled = None, settings


def request_run() -> None:
    """Let the current settings be solved without the Run button, however large the data."""
    state.kept_with_data(_RunButton).requested = state.settings()


def _offer_run(data: Dataset) -> None:
    news = "**The settings have changed since the last run.** " if state.latest() else ""
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.button("Run", icon=":material/play_arrow:", type="primary", on_click=request_run)
        st.markdown(
            f"{news}Solving for {data.X.shape[0]:,} samples this way takes a while, so it waits "
            "until you press Run.",
            width="stretch",
        )


def _record(data: Dataset, solved: state.Solved) -> None:
    visit = state.visit()
    source, settings, result = visit.solved = solved
    if any(run.source == source and run.settings == settings for run in visit.runs):
        return
    run = state.Run(
        number=visit.runs[-1].number + 1 if visit.runs else 1,
        source=source,
        data_name=data.name,
        settings=settings,
        resolved=result.settings,
        accuracy=None if data.truth is None else score_labels(data.truth, result.labels).accuracy,
        separation=result.separation,
        seconds=result.seconds,
    )
    visit.runs = [*visit.runs, run][-state.MOST_RUNS :]
