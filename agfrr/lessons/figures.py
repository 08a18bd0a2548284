"""Pictures that several lessons draw."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from agfrr.core.dataset import Dataset
from agfrr.lessons.lesson import Fit, Panel
from agfrr.plots import style
from agfrr.plots.figure import Figure
from agfrr.plots.graph import graph_figure
from agfrr.plots.heatmap import heatmap_figure
from agfrr.plots.labelling import Labelling
from agfrr.plots.scatter import legends, point_traces

HEIGHT = 310
TALL = 400
"""For a figure with no second row of panels."""
STRIP_HEIGHT = 170
EQUAL_AXES: dict[str, Any] = {
    "xaxis": style.HIDDEN_AXIS,
    "yaxis": style.HIDDEN_AXIS | {"scaleanchor": "x"},
}
_PICTURE_GAP = 3


def matrix_panel(
    fit: Fit, title: str, order: str, alt: str, matrix: str = "Z", height: int = HEIGHT
) -> Panel:
    figure = heatmap_figure(fit.data, fit.result, matrix, order, height=height, colour_bar=False)
    return Panel(title, figure, alt)


def blind_graph(fit: Fit) -> Figure:
    """The affinity as someone without the true classes would see it."""
    return graph_figure(replace(fit.data, y=None), fit.result, height=TALL)


def cluster_points(data: Dataset, labels: np.ndarray, positions: np.ndarray) -> list[style.Trace]:
    """Every sample in its cluster's colour and shape. Crosses on mistakes would hide the cut."""
    traces = point_traces(Labelling(data, labels), np.arange(len(labels)), positions)
    return traces[: len(np.unique(labels))]


def cluster_figure(
    data: Dataset, labels: np.ndarray, extra: Sequence[style.Trace] = (), **layout: object
) -> Figure:
    """Data of two or three features, as given."""
    traces = [*cluster_points(data, labels, data.X), *extra]
    return style.figure(traces, height=TALL, **legends(Labelling(data, labels)), **layout)


def islands(classes: np.ndarray) -> np.ndarray:
    """(n, 2) each class on a small circle of its own, and those round the unit circle."""
    count = classes.max() + 1
    places = np.zeros(len(classes), dtype=complex)
    for number, size in enumerate(np.bincount(classes)):
        centre = np.exp(2j * np.pi * (number + 0.5) / count)
        turns = np.exp(2j * np.pi * np.arange(size) / size)
        places[classes == number] = centre + 0.7 * np.sin(np.pi / count) * turns
    return np.column_stack([places.real, places.imag])


def links_of(graph: sparse.csr_array) -> np.ndarray:
    """(links, 2) every linked pair, once."""
    return np.column_stack(sparse.triu(graph).nonzero())


def picture_grid(
    pictures: np.ndarray, rows: Sequence[str], columns: Sequence[str], *, height: int
) -> Figure:
    """Grey `pictures` of shape (rows, columns, side, side), from 0 to 1, one to a unit square."""
    side = pictures.shape[-1]
    pixel = 1 / (side + _PICTURE_GAP)
    grey = {"colorscale": [[0, "#000"], [1, "#FFF"]], "zmin": 0, "zmax": 255, "showscale": False}
    traces = [
        {
            "type": "heatmap",
            "z": (255 * pictures[row, column].clip(0, 1)).astype(np.uint8),
            "x0": column - pixel * (side - 1) / 2,
            "y0": row - pixel * (side - 1) / 2,
            "dx": pixel,
            "dy": pixel,
            "hoverinfo": "skip",
            **grey,
        }
        for row, column in np.ndindex(pictures.shape[:2])
    ]
    across = {"side": "top", "tickangle": 0, "range": [-0.5, len(columns) - 0.5]}
    down = {"scaleanchor": "x", "range": [len(rows) - 0.5, -0.5]}
    return style.figure(
        traces, height=height, xaxis=_named(columns) | across, yaxis=_named(rows) | down
    )


def _named(names: Sequence[str]) -> dict[str, object]:
    ticks = {"tickvals": list(range(len(names))), "ticktext": list(names)}
    return {**ticks, "showgrid": False, "constrain": "domain", "fixedrange": True}
