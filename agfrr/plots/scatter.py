"""Samples as points, coloured by cluster."""

from __future__ import annotations

from typing import Any

import numpy as np
import plotly.graph_objects as go

from agfrr.core.dataset import Dataset
from agfrr.core.threads import single_thread
from agfrr.pipeline.result import Result
from agfrr.plots import style
from agfrr.plots.labelling import Labelling, sample_of, short

MOST_POINTS = 1000
LONGEST_LEGEND = 10
_FEW_POINTS = 100
VIEWS = {"clusters": "Best angle", "spread": "Widest spread"}


def point_traces(
    labelling: Labelling, samples: np.ndarray, positions: np.ndarray, selected: int | None = None
) -> list[style.Trace]:
    """`samples` at 2-D or 3-D `positions`, mistakes crossed. `customdata` holds their numbers."""
    clusters = labelling.labels[samples]
    # Plotly copies a list item by item, several times over, and an array at once.
    hover = np.array(labelling.describe(samples), dtype=str)
    solid = positions.shape[1] == 3
    size = float(np.clip(110 / np.sqrt(len(samples)), 4.5, 9)) * (0.6 if solid else 1)

    def trace(chosen: np.ndarray, name: str, marker: dict, **options: Any) -> style.Trace:
        return {
            "type": "scatter3d" if solid else "scatter",
            "mode": "markers",
            **dict(zip("xyz", positions[chosen].T.astype(np.float32, order="C"), strict=False)),
            "name": name,
            "marker": marker,
            "customdata": samples[chosen],
            "text": hover[chosen],
            "hovertemplate": "%{text}<extra></extra>",
            **options,
        }

    meta = style.ONE_SHAPE if len(samples) > _FEW_POINTS else None
    listed = labelling.labels.max() < LONGEST_LEGEND
    traces = [
        trace(
            clusters == cluster,
            str(cluster + 1),
            {"color": style.colour(cluster), "symbol": style.symbol(cluster), "size": size},
            showlegend=bool(listed),
            meta=meta,
        )
        for cluster in np.unique(clusters).tolist()
    ]
    if (wrong := labelling.wrong[samples]).any():
        cross = {"symbol": "x", "size": 3, "color": style.WRONG}
        if not solid:
            cross |= {"symbol": "x-thin", "size": size + 3, "line": _outline(style.WRONG, 1)}
        traces.append(trace(wrong, "Mistake", cross, legend="legend2", meta=meta))
    if selected is not None:
        ring = {"symbol": "circle-open", "size": 3 * size, "color": style.ACCENT}
        ring["line"] = _outline(style.ACCENT, 3)
        traces.append(trace(samples == selected, "Selected", ring, legend="legend2"))
    return traces


def _outline(colour: str, width: float) -> dict:
    return {"color": colour, "width": width}


def legends(labelling: Labelling) -> dict[str, Any]:
    """Layout options: the clusters above the figure, and the marks in a corner of it."""
    # Plotly cuts off a legend that wraps beside its title.
    count = labelling.labels.max() + 1
    title = {
        "text": "Cluster" * int(count <= LONGEST_LEGEND),
        "side": "top" if count > 4 else "left",
    }
    return {
        "showlegend": True,
        "legend": style.LEGEND | {"title": title, "itemsizing": "constant"},
        "legend2": style.LEGEND | {"y": 0, "yref": "container"},
    }


def shown_samples(count: int, most: int, selected: int | None) -> np.ndarray:
    samples = sample_of(count, most)
    return samples if selected is None else np.union1d(samples, [selected])


@single_thread()
def best_angle(result: Result, samples: np.ndarray, dimensions: int) -> np.ndarray:
    """The linear view that comes closest to laying each cluster along a line of its own.

    Independent subspaces become lines exactly, where principal axes would pile them up.
    """
    coordinates = result.basis.uncentred[samples]
    # Only the leading components and the mean's: with many, any labels at all could be lined up.
    kept = min(result.settings.rank, len(samples) // 5, coordinates.shape[1] - 1)
    points = coordinates[:, [*range(kept), -1]]
    clusters, count = result.labels[samples], result.labels.max() + 1
    # An odd number of spokes keeps any two of them off one line.
    turns = 2 * np.pi * np.arange(count) / (count | 1)
    spokes = np.column_stack([np.cos(turns), np.sin(turns), np.cos(2 * turns + 1)])[:, :dimensions]
    targets = np.zeros((len(samples), dimensions))
    for cluster in np.unique(clusters):
        members = points[clusters == cluster]
        along = members @ np.linalg.eigh(members.T @ members)[1][:, -1]
        targets[clusters == cluster] = np.outer(
            along * np.copysign(1, along.sum()), spokes[cluster]
        )
    return points @ np.linalg.lstsq(points, targets, rcond=1e-2)[0]


def _project(
    data: Dataset, result: Result, samples: np.ndarray, dimensions: int, view: str
) -> tuple[np.ndarray, list[str]]:
    if data.X.shape[1] <= dimensions:
        names = [short(name) for name in data.feature_names or ()]
        names += [f"Feature {number + 1}" for number in range(len(names), dimensions)]
        return data.X[samples], names
    if view == "clusters" and result.labels.max() > 0:
        return best_angle(result, samples, dimensions), [""] * dimensions
    scores = result.basis.Q[samples, :dimensions] * result.basis.singular_values[:dimensions]
    return scores, [f"Component {number + 1}" for number in range(dimensions)]


def scatter_figure(
    data: Dataset,
    result: Result,
    dimensions: int = 2,
    view: str = "spread",
    *,
    selected: int | None = None,
    height: int = 360,
) -> go.Figure:
    """The data as given if it has that few features, or else in one of the `VIEWS`."""
    labelling = Labelling(data, result.labels)
    samples = shown_samples(len(data.X), MOST_POINTS, selected)
    known, titles = _project(data, result, samples, dimensions, view)
    positions = np.pad(known, ((0, 0), (0, dimensions - known.shape[1])))
    layout = {
        f"{letter}axis": style.axis(title, showticklabels=False, gridcolor=style.GRID)
        for letter, title in zip("xyz", titles, strict=False)
    }
    if dimensions == 3:
        bare = {"showbackground": False, "showspikes": False, "zeroline": False}
        walls = {name: axis | bare | {"gridcolor": "#9A9EB1"} for name, axis in layout.items()}
        camera = {"eye": {"x": 1.45, "y": 1.45, "z": 0.8}, "center": {"x": 0, "y": 0, "z": -0.1}}
        layout = {"scene": walls | {"aspectmode": "cube", "camera": camera, "uirevision": "kept"}}
    traces = point_traces(labelling, samples, positions, selected)
    return style.figure(traces, height=height, **legends(labelling), **layout)


def scatter_note(count: int) -> str:
    return f"Showing {MOST_POINTS:,} of the {count:,} samples." if count > MOST_POINTS else ""
