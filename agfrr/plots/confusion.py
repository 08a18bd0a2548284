"""Which classes ended up in which clusters."""

from __future__ import annotations

import numpy as np

from agfrr.cluster.scores import confusion
from agfrr.core.dataset import UNLABELLED, Dataset
from agfrr.plots import style
from agfrr.plots.figure import Figure
from agfrr.plots.labelling import Labelling, short

MOST_GROUPS = 100
_MOST_NUMBERED = 12
_SHADES = [[0, "rgba(113,102,232,0.04)"], [1, "rgba(113,102,232,0.7)"]]


def confusion_figure(data: Dataset, labels: np.ndarray, *, height: int = 360) -> Figure:
    """Counts by class and cluster, the matched pairs on the diagonal; without classes, sizes."""
    if data.y is None:
        return _sizes_figure(data, labels, height)
    present = np.unique(labels)
    labelling = Labelling(data, labels)
    order = labelling.cluster_order
    clusters = order[np.isin(order, present)][:MOST_GROUPS]
    # The unlabelled samples come last, so that the matched pairs stay on the diagonal.
    groups = np.unique(data.y)
    last = np.argsort(groups == UNLABELLED, kind="stable")[:MOST_GROUPS]
    counts = confusion(data.y, labels)[np.ix_(last, np.searchsorted(present, clusters))]
    # Two classes may share a shortened name, so the cells are placed by number.
    classes = [short(data.class_name(number), 14) for number in groups[last]]
    few = max(counts.shape) <= _MOST_NUMBERED
    cells = {
        "type": "heatmap",
        "z": counts,
        "zmin": 0,
        "colorscale": _SHADES,
        "showscale": False,
        "xgap": 2 * few,
        "ygap": 2 * few,
        "hovertemplate": "%{y} in cluster %{x}: %{z}<extra></extra>",
    }
    rows, columns = np.nonzero(counts * few)
    numbers = {
        "type": "scatter",
        "mode": "text",
        "x": columns,
        "y": rows,
        "text": [f"{count:,}" for count in counts[rows, columns]],
        "hoverinfo": "skip",
    }
    key = {
        "type": "heatmap",
        "z": (clusters % len(style.PALETTE))[None],
        "y": [-0.5 - 0.06 * len(counts), -0.5 - 0.015 * len(counts)],
        "xgap": 2 * few,
        "showscale": False,
        "hoverinfo": "skip",
        **style.by_number(min(int(clusters.max()) + 1, len(style.PALETTE))),
    }
    names = [labelling.cluster_tick(cluster, 18) for cluster in clusters]
    title = short(data.y_name or "Group") if data.y_is_guess else "Class (true)"
    return style.figure(
        [cells, key, numbers],
        height=height,
        showlegend=False,
        xaxis=_named("Cluster (found)", names) | {"side": "top", "range": [-0.5, len(names) - 0.5]},
        yaxis=_named(title, classes) | {"range": [len(classes) - 0.5, key["y"][0]]},
    )


def _named(title: str, names: list[str]) -> dict:
    ticks = list(range(0, len(names), 1 + len(names) // 16))
    return style.axis(
        title,
        tickvals=ticks,
        ticktext=[names[tick] for tick in ticks],
        labelalias={str(number): name for number, name in enumerate(names) if number not in ticks},
        showgrid=False,
        fixedrange=True,
    )


def _sizes_figure(data: Dataset, labels: np.ndarray, height: int) -> Figure:
    sizes = np.bincount(labels)
    bars = {
        "type": "bar",
        "x": np.arange(1, len(sizes) + 1),
        "y": sizes,
        "marker": {"color": [style.colour(cluster) for cluster in range(len(sizes))]},
        "hovertext": [short(data.cluster_name(cluster)) for cluster in range(len(sizes))],
        "hovertemplate": "%{hovertext}: %{y:,} samples<extra></extra>",
    }
    xaxis = style.axis("Cluster", dtick=1 + len(sizes) // 16)
    return style.figure([bars], height=height, xaxis=xaxis, yaxis=style.axis("Samples"))
