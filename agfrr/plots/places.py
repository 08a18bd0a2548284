"""Clusters where they lie: on the map of a scene, or along a recording."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
import pandas as pd

from agfrr.core.dataset import UNLABELLED, Dataset
from agfrr.core.places import NO_SAMPLE, paint
from agfrr.core.vectors import nonzero
from agfrr.inspection.names import feature_name
from agfrr.inspection.sample import dense
from agfrr.plots import style
from agfrr.plots.figure import Figure
from agfrr.plots.images import png_uri
from agfrr.plots.inspection import ring
from agfrr.plots.labelling import Labelling, short

MOST_SIGNALS = 12
_MOST_MOMENTS = 2500
_MOST_NAMED = 12
_PIXEL = "Row %{y}, column %{x}"


def cluster_map(
    data: Dataset, labels: np.ndarray, height: int = 360, selected: int | None = None
) -> Figure:
    tick = Labelling(data, labels).cluster_tick
    figure = _map(data, labels, {each: tick(each, 24) for each in range(labels.max() + 1)}, height)
    if selected is not None:
        rows, columns = np.nonzero(np.asarray(data.pixel_map) == selected)
        figure.data.append(ring(columns + 1, rows + 1, "white"))
    return figure


def class_map(data: Dataset, labels: np.ndarray, height: int = 360) -> Figure:
    """Each class has the colour of its cluster."""
    numbers, names = _class_colours(Labelling(data, labels))
    return _map(data, numbers, names, height)


def false_colours(data: Dataset) -> np.ndarray:
    """(rows, columns, 4) the scene, with red, green and blue from three stretches of its bands."""
    bands = np.arange(data.X.shape[1])
    thirds = np.array_split(bands[::-1], 3) if len(bands) > 3 else np.resize(bands, (3, 1))
    channels = np.column_stack([data.X[:, third].mean(axis=1) for third in thirds])
    low, high = np.quantile(channels, (0.02, 0.98), axis=0)
    shares = np.clip((channels - low) / nonzero(high - low), 0, 1)
    return paint(_pixels(data), np.insert(255 * shares, 3, 255, axis=1).astype(np.uint8), 0)


def scene(data: Dataset, height: int = 360) -> Figure:
    pixels = _pixels(data)
    picture = {"type": "image", "source": png_uri(false_colours(data)), "hoverinfo": "skip"}
    # An image takes no clicks, so a clear layer lies on it.
    layer = _layer(pixels, np.zeros(data.X.shape[0]), 1) | {"opacity": 0}
    return _on_pixels([picture | {"x0": 1, "y0": 1}, layer], pixels, height)


def _map(data: Dataset, numbers: np.ndarray, names: dict[int, str], height: int) -> Figure:
    pixels = _pixels(data)
    return _on_pixels([_layer(pixels, numbers, max(names) + 1), *_legend(names)], pixels, height)


def _pixels(data: Dataset) -> np.ndarray:
    assert data.pixel_map is not None
    return data.pixel_map


def _layer(pixels: np.ndarray, numbers: np.ndarray, count: int) -> style.Trace:
    colours = paint(pixels, numbers.astype(np.float32), np.nan)
    return _cells(colours, np.where(pixels == NO_SAMPLE, 0, pixels), count) | {
        "x0": 1,
        "y0": 1,
        "hovertemplate": f"{_PIXEL}<extra></extra>",
    }


def _cells(colours: np.ndarray, samples: np.ndarray, count: int) -> style.Trace:
    return {
        "type": "heatmap",
        "z": colours,
        "customdata": samples.astype(np.int32),
        "hoverongaps": False,
        "showscale": False,
        **style.by_number(count),
    }


def _on_pixels(traces: list[style.Trace], pixels: np.ndarray, height: int) -> Figure:
    rows, columns = pixels.shape
    fixed = {**style.HIDDEN_AXIS, "constrain": "domain"}
    return style.figure(
        traces,
        height=height,
        xaxis=fixed | {"range": [0.5, columns + 0.5]},
        yaxis=fixed | {"range": [rows + 0.5, 0.5], "scaleanchor": "x", "constraintoward": "top"},
        legend=style.LEGEND | {"y": 0, "yanchor": "top", "itemclick": False},
        margin=style.MARGIN | {"b": 64},
    )


def _legend(names: dict[int, str]) -> list[style.Trace]:
    return [
        {
            "type": "scatter",
            "x": [None],
            "y": [None],
            "mode": "markers",
            "name": name,
            "showlegend": len(names) <= _MOST_NAMED,
            "marker": {"color": style.colour(number), "symbol": "square", "size": 11},
        }
        for number, name in names.items()
    ]


def _class_colours(labelling: Labelling) -> tuple[np.ndarray, dict[int, str]]:
    """Each sample's number in the palette, NaN if it has no class, and the name of each number."""
    y, colours = labelling.data.y, labelling.class_colours
    assert y is not None
    names = {int(colours[each]): labelling.class_name(each) for each in range(y.max() + 1)}
    return np.where(y == UNLABELLED, np.nan, colours[y]), names


def timeline(data: Dataset, labels: np.ndarray, height: int = 420) -> Figure:
    """Strips of the clusters and the true classes, over the first signals."""
    shown = np.arange(0, len(labels), math.ceil(len(labels) / _MOST_MOMENTS))
    times = _times(data, shown)
    signals = dense(data.X[shown][:, :MOST_SIGNALS])
    signals = (signals - signals.min(axis=0)) / nonzero(np.ptp(signals, axis=0))
    width, labelling = signals.shape[1], Labelling(data, labels)
    names = {each: labelling.cluster_name(each) for each in range(labels.max() + 1)}

    def band(numbers: np.ndarray, texts: list[str], top: float, bottom: float) -> style.Trace:
        cells = _cells(
            numbers[None].astype(np.float32), shown[None], int(np.nanmax([*numbers, 0])) + 1
        )
        hover = {"text": [texts], "hovertemplate": "%{x}<br>%{text}<extra></extra>"}
        return cells | hover | {"x": times, "y": [top, bottom]}

    found = labels[shown], [names[number] for number in labels[shown].tolist()]
    traces = [band(*found, 0, width) | {"opacity": 0.18}, band(*found, -1, -0.1)]
    ticks = {-0.55: "<b>Clusters</b>"}
    if data.truth is not None:
        classes = [labelling.class_name(number) for number in data.truth[shown].tolist()]
        traces.append(band(_class_colours(labelling)[0][shown], classes, -2, -1.1))
        ticks[-1.55] = "<b>True classes</b>"
    line = {"type": "scatter", "mode": "lines", "hoverinfo": "skip", "showlegend": False}
    for place, signal in enumerate(signals.T):
        heights = (place + 0.95 - 0.9 * signal).astype(np.float32)
        traces.append(
            line | {"x": times, "y": heights, "line": {"color": style.MUTED, "width": 1.2}}
        )
        ticks[place + 0.5] = short(feature_name(data, place), 16)
    return style.figure(
        [*traces, *_legend(names)],
        height=height,
        xaxis=style.axis(
            short(data.time_name or "Row"), showgrid=False, range=[times[0], times[-1]]
        ),
        yaxis={
            "range": [width, min(ticks) - 0.45],
            "tickvals": list(ticks),
            "ticktext": list(ticks.values()),
            "showgrid": False,
            "fixedrange": True,
        },
        legend=style.LEGEND | {"itemclick": False},
    )


def _times(data: Dataset, shown: np.ndarray) -> list[Any]:
    if data.time_name is None or data.rows is None:
        return (shown + 1).tolist()
    known = data.variables is not None and data.time_name in data.variables
    times = (data.variables if known else data.rows)[data.time_name].iloc[shown]  # type: ignore[index]
    numbers = pd.to_numeric(times, errors="coerce")
    return (numbers if numbers.notna().all() else times).tolist()
