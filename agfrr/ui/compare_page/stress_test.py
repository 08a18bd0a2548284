"""Accuracy against noise, corruption or curvature, for generated data."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from agfrr import pipeline
from agfrr.analysis.comparison import contenders, row_name
from agfrr.analysis.standings import verdict
from agfrr.analysis.stress import MOST_SAMPLES, N_LEVELS, N_SEEDS, StressTest, difficulty_controls
from agfrr.core.errors import DataError, SettingError
from agfrr.core.progress import part
from agfrr.data.gallery import GALLERY, Recipe
from agfrr.pipeline.result import Result
from agfrr.plots.comparison import stress_figure
from agfrr.ui import cards, charts, state
from agfrr.ui.jobs import job
from agfrr.ui.text import show_problem

_FEWER_SAMPLES = 500


def draw_stress_test(result: Result) -> None:
    source = state.source()
    with st.container(border=True):
        cards.title(
            "As the data gets harder",
            "Each method's accuracy as generated data gets noisier, more corrupted or more curved.",
        )
        if not isinstance(source, Recipe) or not difficulty_controls(source):
            st.markdown("This test needs generated data with classes, which it can make harder.")
            example = GALLERY["curved"]
            st.button(
                f"Switch to “{example.title}”", on_click=state.use, args=[Recipe(example.key)]
            )
        elif len(result.labels) > MOST_SAMPLES:
            st.markdown(
                f"This test makes {N_SEEDS * N_LEVELS * len(contenders())} runs, so it takes at "
                f"most {MOST_SAMPLES:,} samples."
            )
            smaller = source.changed(n_samples=_FEWER_SAMPLES), state.settings()
            st.button(f"Use {_FEWER_SAMPLES} samples", on_click=state.use, args=smaller)
        else:
            _draw_test(source, result)


def _draw_test(recipe: Recipe, result: Result) -> None:
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        test = _choose_test(recipe, result)
    # The test sets these two itself, so their sliders need not undo it.
    recipe = recipe.changed(seed=0, **{test.control: 0})
    button, status, chart = row.empty(), st.container(), st.empty()
    known = [state.peek((test, seed), recipe) for seed in range(N_SEEDS)]
    tables = {seed: table for seed, table in enumerate(known) if table is not None}
    redraw = partial(_draw_curves, chart, test, recipe, tables)
    redraw()
    label = "Run the other seeds" if tables else "Run the test"
    if len(tables) < N_SEEDS and button.button(label, icon=":material/play_arrow:", type="primary"):
        button.empty()
        with status:
            _run_seeds(test, recipe, tables, redraw)


def _choose_test(recipe: Recipe, result: Result) -> StressTest:
    names = {control.label: name for name, control in difficulty_controls(recipe).items()}
    label = st.segmented_control(
        "What to increase",
        list(names),
        default=next(iter(names)),
        required=True,
        key=f"compare-difficulty-{recipe.key}",
        persist_state="session",
    )
    methods = tuple(
        name
        for name, method in contenders().items()
        if not method.reason_to_skip(len(result.labels), result.basis.n_components)
    )
    return StressTest(names[label], state.settings(), methods, tuple(state.own_settings().items()))


def _run_seeds(
    test: StressTest, recipe: Recipe, tables: dict[int, np.ndarray], redraw: Callable[[], None]
) -> None:
    memory = pipeline.memory_needed(state.dataset().X, test.settings)
    try:
        with job("Testing", memory=memory, slow=True) as report:
            for seed in sorted(set(range(N_SEEDS)) - set(tables)):
                report(text=f"Seed {len(tables) + 1} of {N_SEEDS}")
                compute = partial(test.accuracies, recipe, seed, part(report, len(tables), N_SEEDS))
                tables[seed] = state.cached((test, seed), compute, recipe)
                redraw()
    except (DataError, SettingError) as error:
        show_problem(error, "The test cannot be run")


def _draw_curves(
    slot: Any, test: StressTest, recipe: Recipe, tables: dict[int, np.ndarray]
) -> None:
    title, levels = difficulty_controls(recipe)[test.control].label, test.levels(recipe)
    if not tables:
        slot.caption(
            f"Every method runs on this kind of data at {N_LEVELS} levels, from {levels[0]:g} to "
            f"{levels[-1]:g}, with {N_SEEDS} seeds each."
        )
        return
    accuracies = np.array(list(tables.values()))
    means = dict(zip(test.methods, accuracies.mean(axis=1).T, strict=True))
    summary = verdict(means, row_name(test.settings))
    with slot.container():
        st.markdown(f"Averaged over all levels: {summary}")
        charts.show(
            stress_figure(test.methods, title, levels, accuracies),
            f"Each method's accuracy against {title.lower()}. {summary.replace('*', '')}",
            key=f"compare-stress-{len(tables)}",
        )
        st.caption(
            f"Seeds run: {len(tables)} of {N_SEEDS}. A line is their mean, and its band runs from "
            "the worst seed to the best. Automatic settings are chosen afresh at each level; the "
            "others stay as they are. Click a name to hide its line."
        )
