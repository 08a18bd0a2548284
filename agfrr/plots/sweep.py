"""The map of a score over two settings."""

from __future__ import annotations

import numpy as np

from agfrr.cluster.scores import percent
from agfrr.plots import style
from agfrr.plots.figure import Figure
from agfrr.settings import PARAMETERS
from agfrr.tuning.sweep import Sweep

_LEAST_RANGE = 0.1  # A map that is all alike should look it.


def sweep_figure(sweep: Sweep, scores: np.ndarray, as_percent: bool, current: int | None) -> Figure:
    """`scores` are those of the first cells. A click gives the number of a cell."""
    grid = np.full(len(sweep), np.nan)
    grid[: len(scores)] = scores
    top = float(max(scores, default=1.0))
    cells = {
        "type": "heatmap",
        "z": grid.reshape(len(sweep.rows), -1),
        "customdata": np.arange(len(sweep)).reshape(len(sweep.rows), -1).tolist(),
        "text": _grid_of(sweep, [_text(score, as_percent) for score in grid]),
        "hovertext": _grid_of(sweep, [_place(sweep, cell) for cell in range(len(sweep))]),
        "zmin": min(float(min(scores, default=0.0)), top - _LEAST_RANGE),
        "zmax": top,
        "colorscale": style.HEAT,
        "showscale": False,
        "xgap": 3,
        "ygap": 3,
        "texttemplate": "%{text}",
        "textfont": {"size": 13},
        "hovertemplate": "%{hovertext}<br>Click to use<extra></extra>",
    }
    across, up = sweep.names
    return style.figure(
        [cells],
        height=400,
        xaxis=_axis(across, sweep.columns),
        yaxis=_axis(up, sweep.rows),
        shapes=[] if current is None else _frame(*divmod(current, len(sweep.columns))),
    )


def _grid_of(sweep: Sweep, texts: list[str]) -> list[list[str]]:
    return np.reshape(texts, (len(sweep.rows), -1)).tolist()


def _text(score: float, as_percent: bool) -> str:
    if np.isnan(score):
        return ""
    return percent(score, 0) if as_percent else f"{score:.2f}"


def _place(sweep: Sweep, cell: int) -> str:
    return "<br>".join(f"{PARAMETERS[k].label}: {v:g}" for k, v in sweep.values(cell).items())


def _axis(name: str, values: tuple[float, ...]) -> dict:
    return style.axis(
        PARAMETERS[name].label,
        tickvals=list(range(len(values))),
        ticktext=[f"{value:g}" for value in values],
        range=[-0.55, len(values) - 0.45],
        showgrid=False,
        fixedrange=True,
    )


def _frame(row: int, column: int) -> list[dict]:
    box = {"type": "rect", "x0": column - 0.5, "x1": column + 0.5, "y0": row - 0.5, "y1": row + 0.5}
    return [box | {"line": {"color": style.PALETTE[4], "width": 4}}]
