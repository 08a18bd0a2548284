"""Z and its relatives as pictures, drawn from the factors so that no n×n array is needed."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse

from agfrr.core.dataset import Dataset
from agfrr.core.threads import single_thread
from agfrr.pipeline.result import Result
from agfrr.plots import style
from agfrr.plots.figure import Figure
from agfrr.plots.labelling import Labelling, sample_of

MATRICES = {
    "Z": "Bright: one sample helps to rebuild another. Each bright block is a group.",
    "WV": "The rank-m matrix that Z is pulled towards.",
    "V": "Column j is sample j's short description. Similar columns become neighbours.",
    "E": "Column j is the part of sample j that is left unexplained.",
    "Affinity": "The links that are cut into clusters.",
}
CELLS = 200
MOST_SAMPLES = 1000
"""Beyond this, a dense matrix is drawn from a fair sample of its rows and columns."""
_ROW_TITLES = {"V": "Patterns", "E": "Features"}
_STRIP = 0.035


def pool(values: np.ndarray, cells: int) -> np.ndarray:
    """Mean magnitudes over a grid of at most `cells` × `cells`."""
    values = np.abs(values, dtype=np.float32)
    return (_pooling(values.shape[1], cells) @ (_pooling(len(values), cells) @ values).T).T


def _pooling(count: int, cells: int) -> sparse.csr_array:
    # Cells of one size, as nearly as can be: a mix of sizes shows as stripes.
    cells = math.ceil(count / math.ceil(count / cells))
    cell = np.arange(count) * cells // count
    weights = (1 / np.bincount(cell)[cell]).astype(np.float32)
    return sparse.csr_array((weights, (cell, np.arange(count))))


@single_thread()
def pooled_matrix(result: Result, matrix: str, order: np.ndarray, cells: int = CELLS) -> np.ndarray:
    """The magnitudes of one of the `MATRICES`, with the samples in `order`."""
    solution = result.solution
    if matrix == "Affinity" and sparse.issparse(result.affinity):
        pooling = _pooling(len(order), cells)[:, np.argsort(order)]
        return (pooling @ result.affinity @ pooling.T).toarray()
    shown = order[sample_of(len(order), MOST_SAMPLES)]
    if matrix == "V":
        return pool(solution.codes[shown].T, cells)
    if matrix == "E":
        samples = result.basis.samples
        if samples.shape[1] > MOST_SAMPLES:
            samples = samples[:, sample_of(samples.shape[1], MOST_SAMPLES)]
        return pool(solution.unexplained(samples, shown).T, cells)
    if matrix == "Affinity":
        values = result.affinity[np.ix_(shown, shown)]
    elif matrix == "WV" and solution.W is not None:
        values = solution.W[shown] @ solution.codes[shown].T
    else:
        values = solution.block(shown, shown)
    if len(shown) > cells:  # Pooled, the diagonal would brighten its neighbours' cells.
        np.fill_diagonal(values, 0)
    return pool(values, cells)


def colour_limit(values: np.ndarray) -> float:
    """The top of a colour range that neither the diagonal nor a few outliers can wash out."""
    if values.shape[0] == values.shape[1]:
        values = values[~np.eye(len(values), dtype=bool)]
    lit = values[values > 0]
    return float(np.quantile(lit, 0.99)) if lit.size else 1.0


def heat_trace(values: np.ndarray, **options: Any) -> style.Trace:
    """Magnitudes in the house colours."""
    return {
        "type": "heatmap",
        "z": np.ascontiguousarray(values, dtype=np.float32),
        "zmin": 0,
        "zmax": colour_limit(values),
        "colorscale": style.HEAT,
        "colorbar": {"thickness": 8, "outlinewidth": 0, "xpad": 4, "tickformat": ".2~g"}
        | style.UNMEASURED_TICKS,
        "hovertemplate": "Magnitude %{z:.3~g}<extra></extra>",
        **options,
    }


def heatmap_figure(
    data: Dataset,
    result: Result,
    matrix: str = "Z",
    order: str | np.ndarray = "true",
    *,
    cells: int = CELLS,
    height: int = 360,
    colour_bar: bool = True,
) -> Figure:
    """One of the `MATRICES` with strips of class and cluster colours. Sends 5.4 × `cells`² bytes.

    `order` is one of the `ORDERS`, or the samples themselves in order.
    """
    labelling = Labelling(data, result.labels)
    samples = labelling.order(order) if isinstance(order, str) else order
    values = pooled_matrix(result, matrix, samples, cells)
    square = matrix not in _ROW_TITLES
    # Both axes run from 0 to 1, and the strips lie just outside.
    grid = _grid("x", values.shape[1]) | _grid("y", len(values))
    strips, names = _strips(labelling, samples[sample_of(len(samples), MOST_SAMPLES)])
    top = -_STRIP * 1.5 * len(strips)
    bare = {"showgrid": False, "zeroline": False, "ticks": "", "constrain": "domain"}
    rows = {_ROW_TITLES.get(matrix, "Samples"): 0.5} | names
    return style.figure(
        [heat_trace(values, showscale=colour_bar, **grid), *strips],
        height=height,
        margin=style.MARGIN | ({"r": 58} if colour_bar else {}),
        xaxis=bare | {"range": [0, 1], "tickvals": [0.5], "ticktext": ["Samples"]},
        yaxis=bare
        | {"range": [1, top], "tickvals": list(rows.values()), "ticktext": list(rows)}
        | ({"scaleanchor": "x", "constraintoward": "top"} if square and not colour_bar else {}),
    )


def _grid(axis: str, count: int) -> dict[str, float]:
    return {f"{axis}0": 0.5 / count, f"d{axis}": 1 / count}


def _strips(
    labelling: Labelling, samples: np.ndarray
) -> tuple[list[style.Trace], dict[str, float]]:
    clusters = labelling.labels[samples]
    rows: dict[str, tuple[np.ndarray, np.ndarray, Callable[[int], str]]]
    rows = {"Cluster": (clusters, clusters, labelling.cluster_name)}
    if labelling.data.y is not None:
        classes = labelling.data.y[samples]
        title = "Group" if labelling.data.y_is_guess else "Class"
        rows[title] = (classes, labelling.class_colours[classes], labelling.class_name)
    traces, positions = [], {}
    for row, (title, (groups, colours, name)) in enumerate(rows.items()):
        positions[title] = middle = -_STRIP * (1.5 * row + 1)
        names = {group: name(group) for group in set(groups.tolist())}
        traces.append(
            {
                "type": "heatmap",
                "z": (colours % len(style.PALETTE)).astype(np.uint8)[None],
                "y": [middle - _STRIP * 0.6, middle + _STRIP * 0.6],
                "text": np.array([[names[group] for group in groups.tolist()]]),
                "hovertemplate": "%{text}<extra></extra>",
                "showscale": False,
                **style.by_number(min(int(colours.max()) + 1, len(style.PALETTE))),
                **_grid("x", len(samples)),
            }
        )
    return traces, positions


def heatmap_note(result: Result, matrix: str, cells: int = CELLS) -> str:
    """What was left out or merged to draw the matrix, if anything."""
    count = len(result.labels)
    whole = count <= MOST_SAMPLES or (matrix == "Affinity" and sparse.issparse(result.affinity))
    if not whole:
        return f"Drawn from {MOST_SAMPLES:,} of the {count:,} samples, a few to a cell."
    return "Each cell averages a few samples." if count > cells else ""
