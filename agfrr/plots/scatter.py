"""Samples as points, coloured by cluster."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from agfrr.core.dataset import Dataset
from agfrr.core.threads import single_thread
from agfrr.inspection.sample import dense
from agfrr.pipeline.result import Result
from agfrr.plots import style
from agfrr.plots.figure import Figure
from agfrr.plots.labelling import Labelling, sample_of, short

MOST_POINTS = 1000
LONGEST_LEGEND = 10
_FEW_POINTS = 100
_LINE = 19
VIEWS = {"clusters": "Best angle", "spread": "Widest spread"}


class Placing(NamedTuple):
    """Where the samples that are shown lie, and what each axis looks like."""

    samples: np.ndarray
    positions: np.ndarray
    axes: list[dict[str, Any]]


def point_size(positions: np.ndarray) -> float:
    size = float(np.clip(110 / np.sqrt(len(positions)), 4.5, 9))
    return size if positions.shape[1] == 2 else max(0.3 * size, 2)


def points_of(
    labelling: Labelling, samples: np.ndarray, positions: np.ndarray
) -> Callable[..., style.Trace]:
    """A maker of traces, each of the `samples` that a mask chooses."""
    # Plotly copies a list item by item, several times over, and an array at once.
    hover = np.array(labelling.describe(samples), dtype=str)

    def trace(chosen: np.ndarray, name: str, marker: dict, **options: Any) -> style.Trace:
        return {
            "type": "scatter3d" if positions.shape[1] == 3 else "scatter",
            "mode": "markers",
            **dict(zip("xyz", positions[chosen].T.astype(np.float32, order="C"), strict=False)),
            "name": name,
            "marker": marker,
            "customdata": samples[chosen],
            "text": hover[chosen],
            "hovertemplate": "%{text}<extra></extra>",
            **options,
        }

    return trace


def point_traces(
    labelling: Labelling, samples: np.ndarray, positions: np.ndarray, selected: int | None = None
) -> list[style.Trace]:
    """`samples` at 2-D or 3-D `positions`, mistakes crossed. `customdata` holds their numbers."""
    clusters, trace = labelling.labels[samples], points_of(labelling, samples, positions)
    solid, size = positions.shape[1] == 3, point_size(positions)
    meta = style.ONE_SHAPE if len(samples) > _FEW_POINTS else None
    listed = labelling.labels.max() < LONGEST_LEGEND
    traces = [
        trace(
            clusters == cluster,
            labelling.cluster_tick(cluster, 44),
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
        "text": "Cluster" * int(count <= LONGEST_LEGEND and not any(labelling.data.cluster_names)),
        "side": "top" if count > 4 else "left",
    }
    return {
        "showlegend": True,
        "legend": style.LEGEND | {"title": title, "itemsizing": "constant", "font": {"size": 11}},
        "legend2": style.LEGEND | {"y": 0, "yref": "container"},
    }


def legend_room(labelling: Labelling) -> int:
    """The height to add for a legend of names, which takes a line for each."""
    names = labelling.data.cluster_names
    return _LINE * max(len(names) - 3, 0) if any(names) and len(names) <= LONGEST_LEGEND else 0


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


def project(
    data: Dataset, result: Result, dimensions: int, view: str, selected: int | None = None
) -> Placing:
    """The data as given if it has that few features, or else in one of the `VIEWS`."""
    samples = shown_samples(data.X.shape[0], MOST_POINTS, selected)
    if data.X.shape[1] <= dimensions:
        titles = [short(name, 20) for name in data.feature_names or ()]
        titles += [f"Feature {number + 1}" for number in range(len(titles), dimensions)]
        known = dense(data.X[samples])
    elif view == "clusters" and result.labels.max() > 0:
        known, titles = best_angle(result, samples, dimensions), [""] * dimensions
    else:
        known = result.basis.Q[samples, :dimensions] * result.basis.singular_values[:dimensions]
        titles = [f"Component {number + 1}" for number in range(dimensions)]
    positions = np.pad(known, ((0, 0), (0, dimensions - known.shape[1])))
    return Placing(samples, positions, [style.axis(text, showticklabels=False) for text in titles])


def axes_layout(axes: list[dict[str, Any]]) -> dict[str, Any]:
    layout = {f"{letter}axis": axis for letter, axis in zip("xyz", axes, strict=False)}
    if len(axes) == 2:
        return layout
    bare = {"showbackground": False, "showspikes": False, "zeroline": False, "gridcolor": "#9A9EB1"}
    small = {"nticks": 4, "tickfont": {"size": 10}}
    walls = {
        name: axis | bare | small | {"title": axis["title"] | {"font": {"size": 11}}}
        for name, axis in layout.items()
    }
    camera = {"eye": {"x": 1.5, "y": 1.5, "z": 0.9}, "center": {"x": 0, "y": 0, "z": -0.2}}
    return {"scene": walls | {"aspectmode": "cube", "camera": camera, "uirevision": "kept"}}


def placed_figure(
    labelling: Labelling, placing: Placing, selected: int | None = None, *, height: int = 360
) -> Figure:
    traces = point_traces(labelling, placing.samples, placing.positions, selected)
    height += legend_room(labelling)
    return style.figure(traces, height=height, **legends(labelling), **axes_layout(placing.axes))


def scatter_figure(
    data: Dataset,
    result: Result,
    dimensions: int = 2,
    view: str = "spread",
    *,
    selected: int | None = None,
    height: int = 360,
) -> Figure:
    placing = project(data, result, dimensions, view, selected)
    return placed_figure(Labelling(data, result.labels), placing, selected, height=height)


def scatter_note(count: int) -> str:
    return f"Showing {MOST_POINTS:,} of the {count:,} samples." if count > MOST_POINTS else ""
