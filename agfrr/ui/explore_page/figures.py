"""Putting one of Explore's figures on the page, made afresh only if what it shows has changed."""

from __future__ import annotations

from collections.abc import Callable, Hashable

from agfrr.core.dataset import Dataset
from agfrr.pipeline.result import Result
from agfrr.plots.figure import Figure
from agfrr.ui import charts, naming, page, state
from agfrr.ui.inspect_page.selection import open_sample

HEIGHT = 330


def show_figure(
    data: Dataset,
    result: Result,
    view: tuple[Hashable, ...],
    draw: Callable[[], Figure],
    alt: str,
    *,
    clickable: bool = False,
    by_labels: bool = False,
) -> None:
    """`by_labels` if the figure needs nothing of the result but its clusters."""
    run = naming.labels_key(result) if by_labels else result.settings
    figure = state.cached(("figure", run, data.cluster_names, view), lambda: charts.pack(draw()))
    key = f"explore-{view[0]}"
    if not clickable:
        charts.show(figure, alt, key=key)
    elif charts.pick(figure, alt, key=key, on_pick=open_sample) is not None:
        page.switch("inspect")
