"""The tree of clusters as their number grows, after Zappia and Oshlack's clustree."""

from __future__ import annotations

from itertools import pairwise
from typing import Any

import numpy as np

from agfrr.auto.splits import HOLDS, Level
from agfrr.cluster.scores import confusion
from agfrr.plots import style
from agfrr.plots.figure import Figure

# The least share of a cluster that a line of each width brings to it.
_LINES = ((0.6, 3.0), (0.15, 1.0))
_ROW_HEIGHT, _LARGEST_MARKER = 44, 32


def splits_figure(levels: list[Level], current: int) -> Figure:
    """One row a number of clusters. A click gives that number."""
    counts = [level.count for level in levels]
    rows = [row for row, count in enumerate(counts) if count == current]
    band = {"type": "rect", "xref": "paper", "x0": 0, "x1": 1, "layer": "below"}
    band |= {"fillcolor": style.GRID, "line": {"width": 0}}
    return style.figure(
        [*_flows(levels), _clusters(levels, holding=True), _clusters(levels, holding=False)],
        height=_ROW_HEIGHT * len(levels) + 50,
        showlegend=True,
        xaxis=style.HIDDEN_AXIS | {"range": [-0.03, 1.03], "fixedrange": True},
        yaxis=style.axis(
            "Number of clusters",
            tickvals=list(range(len(levels))),
            ticktext=counts,
            range=[len(levels) - 0.5, -0.5],
            showgrid=False,
            zeroline=False,
            fixedrange=True,
        ),
        shapes=[band | {"y0": row - 0.5, "y1": row + 0.5} for row in rows],
    )


def _shares(level: Level) -> np.ndarray:
    return np.bincount(level.labels) / len(level.labels)


def _places(level: Level) -> np.ndarray:
    """A cluster that stays as it is keeps about its place, and a small one still has room."""
    widths = (2 * _shares(level) + 1 / len(level.stability)) / 3
    return np.cumsum(widths) - widths / 2


def _flows(levels: list[Level]) -> list[dict[str, Any]]:
    ends: dict[float, list[tuple[Any, Any]]] = {width: [] for _, width in _LINES}
    for row, (above, below) in enumerate(pairwise(levels)):
        moved = confusion(above.labels, below.labels)
        brought, starts, stops = moved / moved.sum(axis=0), _places(above), _places(below)
        for parent, child in np.argwhere(brought >= _LINES[-1][0]):
            width = next(width for least, width in _LINES if brought[parent, child] >= least)
            ends[width] += [(starts[parent], row), (stops[child], row + 1), (None, None)]
    return [
        {
            "type": "scatter",
            "mode": "lines",
            "x": [x for x, _ in points],
            "y": [y for _, y in points],
            "line": {"color": style.FAINT, "width": width},
            "hoverinfo": "skip",
            "showlegend": False,
        }
        for width, points in ends.items()
    ]


def _clusters(levels: list[Level], holding: bool) -> dict[str, Any]:
    drawn = [
        (place, row, level.count, share, stability)
        for row, level in enumerate(levels)
        for place, share, stability in zip(
            _places(level), _shares(level), level.stability, strict=True
        )
        if (stability >= HOLDS) == holding
    ]
    places, rows, counts, shares, stability = np.reshape(drawn, (-1, 5)).T
    return {
        "type": "scatter",
        "mode": "markers",
        "name": "Holds" if holding else "Does not hold",
        "x": places,
        "y": rows,
        "customdata": counts.astype(int).tolist(),
        "hovertext": [
            f"{share:.0%} of the samples<br>Stability {held:.2f}"
            for share, held in zip(shares, stability, strict=True)
        ],
        "hovertemplate": "%{hovertext}<br>Click to use %{customdata} clusters<extra></extra>",
        "marker": {
            "size": np.maximum(_LARGEST_MARKER * np.sqrt(shares), 7),
            "color": style.ACCENT if holding else style.MUTED,
            "symbol": "circle" if holding else "circle-open",
            "opacity": 1,
            "line": {"width": 0 if holding else 2},
        },
    }
