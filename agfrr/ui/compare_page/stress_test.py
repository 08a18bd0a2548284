"""Accuracy against noise, corruption or curvature, for generated data."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from agfrr import pipeline, stress
from agfrr.comparison import METHODS, verdict
from agfrr.data.dataset import DataError
from agfrr.data.gallery import GALLERY, Recipe
from agfrr.plots.comparison import stress_figure
from agfrr.settings import Parameter
from agfrr.ui import charts, state
from agfrr.ui.compare_page.lams import current_lams
from agfrr.ui.jobs import job
from agfrr.ui.text import show_problem


def draw_stress_test() -> None:
    source = state.source()
    with st.container(border=True):
        st.subheader("As the data gets harder", anchor=False)
        if not isinstance(source, Recipe) or not stress.hardships(source):
            st.markdown("This test needs generated data with classes, which it can make harder.")
            example = GALLERY["curved"]
            st.button(
                f"Switch to “{example.title}”", on_click=state.use, args=[Recipe(example.key)]
            )
        elif len(state.dataset().X) > stress.MOST_SAMPLES:
            st.markdown(
                f"This test makes {stress.N_SEEDS * stress.N_LEVELS * len(METHODS)} runs, so it "
                f"takes at most {stress.MOST_SAMPLES:,} samples."
            )
            st.button("Use 500 samples", on_click=state.use, args=[source.changed(n_samples=500)])
        else:
            _draw_test(source)


def _draw_test(recipe: Recipe) -> None:
    hardships = {hardship.label: hardship for hardship in stress.hardships(recipe)}
    row = st.container(horizontal=True, vertical_alignment="bottom")
    label = row.segmented_control(
        "What to increase",
        list(hardships),
        default=next(iter(hardships)),
        required=True,
        key=f"compare-hardship-{recipe.key}",
        persist_state="session",
    )
    hardship, settings, lams = hardships[label], state.settings(), current_lams()
    # The test sets these two itself, so their sliders need not undo it.
    recipe = recipe.changed(seed=0, **{hardship.name: hardship.minimum})
    keys = [
        ("stress", hardship.name, seed, settings, tuple(lams.items()))
        for seed in range(stress.N_SEEDS)
    ]
    done = [table for key in keys if (table := state.peek(key, recipe)) is not None]
    button, status, chart = row.empty(), st.container(), st.empty()
    _draw_curves(chart, hardship, done)
    if len(done) == len(keys) or not button.button(
        "Run the test", icon=":material/play_arrow:", type="primary"
    ):
        return
    memory = pipeline.memory_needed(state.dataset().X.shape, settings)
    try:
        with status, job("Testing", memory=memory, slow=True) as report:
            for seed, key in enumerate(keys):
                if state.peek(key, recipe) is None:
                    report(text=f"Seed {seed + 1} of {len(keys)}")
                    compute = partial(
                        stress.accuracies, recipe, hardship, seed, settings, lams,
                        lambda share: report((len(done) + share) / len(keys)),
                    )  # fmt: skip
                    done.append(state.cached(key, compute, recipe))
                    _draw_curves(chart, hardship, done)
    except DataError as error:
        show_problem(error, "The test cannot be run")
    button.empty()


def _draw_curves(slot: Any, hardship: Parameter, tables: list[np.ndarray]) -> None:
    if not tables:
        slot.caption(
            f"Every method runs on this kind of data at {stress.N_LEVELS} levels, from "
            f"{hardship.minimum:g} to {hardship.maximum:g}, with {stress.N_SEEDS} seeds each."
        )
        return
    accuracies = np.array(tables)
    summary = verdict(dict(zip(METHODS, accuracies.mean(axis=(0, 1)), strict=True)))
    figure = stress_figure(list(METHODS), hardship.label, stress.levels(hardship), accuracies)
    with slot.container():
        st.markdown(f"**Averaged over all levels, {summary}**")
        alt = f"Each method's accuracy against {hardship.label.lower()}. {summary}"
        charts.show(figure, alt, key=f"compare-stress-{len(tables)}")
        st.caption(
            f"Seeds run: {len(tables)} of {stress.N_SEEDS}. A line is their mean, and its band "
            "runs from the worst seed to the best. Automatic settings are chosen afresh at each "
            "level; the others stay as they are. Click a name to hide its line."
        )
