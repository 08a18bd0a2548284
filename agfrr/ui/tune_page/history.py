"""This visit's runs: restore one, or see two side by side."""

from __future__ import annotations

from functools import partial

import pandas as pd
import streamlit as st

from agfrr import methods
from agfrr.cluster.scores import clustering_accuracy, percent
from agfrr.core.errors import DataError
from agfrr.plots.heatmap import heatmap_figure
from agfrr.plots.scatter import scatter_figure
from agfrr.settings import PARAMETERS
from agfrr.ui import cards, charts, results, state
from agfrr.ui.state import Run
from agfrr.ui.text import explain, literal, show_problem
from agfrr.ui.tune_page import changes

_SHOWN = ("n_clusters", "beta", "lam", "rank")
_number = partial(st.column_config.NumberColumn, alignment="left")
_COLUMNS = {
    **{name: _number() for name in ("Run", *(PARAMETERS[name].label for name in _SHOWN))},
    "Accuracy": _number(format="%.1f%%", help=explain("accuracy")),
    "Separation": _number(format="%.2f", help=explain("separation")),
    "Time": _number(format=cards.SECONDS),
}


def draw_history() -> None:
    cards.title("This visit's runs", "The last 50 runs. They outlast a reload.")
    runs = {run.number: run for run in reversed(state.runs())}
    if len(runs) < 2:
        st.caption("Move a slider, and each run will be listed here to restore or compare.")
        return
    table = pd.DataFrame(map(_row, runs.values())).dropna(axis="columns", how="all")
    height = 35 * min(len(runs), 6) + 38
    st.dataframe(
        table,
        column_config=_COLUMNS,
        hide_index=True,
        placeholder="",
        height=height,
        alt="The runs so far",
    )
    chosen = []
    for index, column in enumerate(st.columns(2)):
        with column, st.container(horizontal=True, vertical_alignment="bottom"):
            number = st.selectbox(
                ("One run", "Another run")[index],
                runs,
                index,
                format_func=lambda n: f"Run {n}: {changes.describe(runs[n].resolved)}",
                key=f"tune-run-{index}-{max(runs)}",
            )
            chosen.append(runs[number])
            _draw_restore(chosen[-1], index)
    if st.toggle("See them side by side", key="tune-side-by-side", persist_state="session"):
        try:
            _draw_pair(chosen)
        except DataError as error:
            show_problem(error, "These runs cannot be shown")


def _row(run: Run) -> dict[str, object]:
    values = methods.values_of(run.resolved)
    return {
        "Run": run.number,
        "Data": run.data_name,
        "Method": methods.entry_of(run.resolved).name,
        **{PARAMETERS[name].label: values.get(name) for name in _SHOWN},
        "Accuracy": None if run.accuracy is None else cards.percent_cell(run.accuracy),
        "Separation": run.separation,
        "Time": run.seconds,
    }


def _draw_restore(run: Run, index: int) -> None:
    in_use = (run.source, run.settings) == (state.source(), state.settings())
    label = "In use" if in_use else "Restore"
    st.button(label, disabled=in_use, on_click=_restore, args=[run], key=f"restore-{index}")


def _restore(run: Run) -> None:
    if run.source != state.source():
        state.use(run.source, run.settings)
    changes.apply(run.settings)


def _draw_pair(runs: list[Run]) -> None:
    labellings = []
    for index, (column, run) in enumerate(zip(st.columns(2), runs, strict=True)):
        with column:
            data, result = state.dataset_of(run.source), results.result_of(run.source, run.settings)
            labellings.append(result.labels)
            score = "" if run.accuracy is None else f"accuracy {percent(run.accuracy)}, "
            summary = f"{score}separation {run.separation:.2f}"
            st.markdown(f"**Run {run.number}** on {literal(run.data_name)}: {summary}")
            has_z = "Z" in result.method.shows
            figure = (heatmap_figure if has_z else scatter_figure)(data, result)
            alt = f"{'Z' if has_z else 'The clusters'} of run {run.number}: {summary}."
            charts.show(figure, alt, key=f"tune-run-chart-{index}")
    first, second = runs
    one, other = (methods.values_of(run.resolved) for run in runs)
    notes = [
        parameter.label
        for name, parameter in methods.parameters_of(first.resolved.method).items()
        if name in other and one[name] != other[name]
    ]
    sentence = f"They differ in: {', '.join(notes)}." if notes else "Their settings are the same."
    if first.source == second.source:
        same = percent(clustering_accuracy(*labellings))
        sentence += f" They put {same} of the samples in the same cluster."
    st.caption(sentence)
