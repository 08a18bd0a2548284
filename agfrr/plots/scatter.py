"""Samples as points, coloured by cluster."""

from __future__ import annotations

import numpy as np
import plotly.graph_objects as go

from agfrr.data.dataset import Dataset
from agfrr.plots import style
from agfrr.plots.labelling import Labelling, sample_of
from agfrr.result import Result

MOST_POINTS = 1000
LONGEST_LEGEND = 10


def point_traces(
    labelling: Labelling, samples: np.ndarray, positions: np.ndarray, selected: int | None = None
) -> list[style.Trace]:
    """`samples` at 2-D or 3-D `positions`, mistakes crossed. `customdata` holds their numbers."""
    clusters = labelling.labels[samples]
    hover = np.array(labelling.describe(samples), dtype=object)
    solid = positions.shape[1] == 3
    size = float(np.clip(130 / np.sqrt(len(samples)), 5, 9)) * (0.6 if solid else 1)

    def trace(chosen: np.ndarray, name: str, marker: dict, legend: bool) -> style.Trace:
        return {
            "type": "scatter3d" if solid else "scatter",
            "mode": "markers",
            **dict(zip("xyz", positions[chosen].T.astype(np.float32, order="C"), strict=False)),
            "name": name,
            "marker": marker,
            "showlegend": legend,
            "customdata": samples[chosen].tolist(),
            "text": hover[chosen].tolist(),
            "hovertemplate": "%{text}<extra></extra>",
        }

    listed = labelling.labels.max() < LONGEST_LEGEND
    traces = [
        trace(
            clusters == cluster,
            str(cluster + 1),
            {"color": style.colour(cluster), "symbol": style.symbol(cluster), "size": size},
            bool(listed),
        )
        for cluster in np.unique(clusters).tolist()
    ]
    if (wrong := labelling.wrong[samples]).any():
        cross = {"symbol": "x", "size": size * 0.6, "color": style.WRONG}
        if not solid:
            cross |= {"symbol": "x-thin", "size": size + 1, "line": _outline(style.WRONG, 1.3)}
        traces.append(trace(wrong, "Mistake", cross, True))
    if selected is not None:
        ring = {"symbol": "circle-open", "size": 3 * size, "color": style.ACCENT}
        ring["line"] = _outline(style.ACCENT, 3)
        traces.append(trace(samples == selected, "Selected", ring, True))
    return traces


def _outline(colour: str, width: float) -> dict:
    return {"color": colour, "width": width}


def cluster_legend(labelling: Labelling) -> dict:
    title = "Cluster" if labelling.labels.max() < LONGEST_LEGEND else ""
    return style.LEGEND | {"title": {"text": title}, "itemsizing": "constant"}


def shown_samples(count: int, most: int, selected: int | None) -> np.ndarray:
    samples = sample_of(count, most)
    return samples if selected is None else np.union1d(samples, [selected])


def scatter_figure(
    data: Dataset,
    result: Result,
    dimensions: int = 2,
    *,
    selected: int | None = None,
    height: int = 360,
) -> go.Figure:
    """The data as given if it has that few features, or else on its leading principal axes."""
    labelling = Labelling(data, result.labels)
    samples = shown_samples(len(data.X), MOST_POINTS, selected)
    if data.X.shape[1] <= dimensions:
        known = data.X[samples]
        names = [style.plain(name) for name in data.feature_names or ()]
        titles = names + [f"Feature {number + 1}" for number in range(len(names), dimensions)]
    else:
        basis = result.basis
        known = basis.Q[samples, :dimensions] * basis.singular_values[:dimensions]
        titles = [f"Component {number + 1}" for number in range(dimensions)]
    positions = np.pad(known, ((0, 0), (0, dimensions - known.shape[1])))
    axes = {
        f"{letter}axis": style.axis(title, showticklabels=False, gridcolor=style.GRID)
        for letter, title in zip("xyz", titles, strict=False)
    }
    if dimensions == 3:
        walls = {name: axis | {"showbackground": False} for name, axis in axes.items()}
        axes = {"scene": walls | {"aspectmode": "cube"}}
    traces = point_traces(labelling, samples, positions, selected)
    return style.figure(traces, height=height, legend=cluster_legend(labelling), **axes)


def scatter_note(count: int) -> str:
    return f"Showing {MOST_POINTS:,} of the {count:,} samples." if count > MOST_POINTS else ""
