"""Figures that set methods side by side."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from agfrr.plots import style
from agfrr.plots.figure import Figure

# A shape as well as a colour for each method, since their lines often run together.
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "triangle-down", "star", "x")


def agreement_figure(names: Sequence[str], matrix: np.ndarray) -> Figure:
    cells = {
        "type": "heatmap",
        "x": list(names),
        "y": list(names),
        "z": matrix.clip(min=0).round(2),
        "zmin": 0,
        "zmax": 1,
        "colorscale": style.HEAT,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
        "texttemplate": "%{z:.2f}",
        "hovertemplate": "%{y} and %{x}: %{z:.2f}<extra></extra>",
    }
    return style.figure(
        [cells],
        height=120 + 34 * len(names),
        xaxis={"showgrid": False, "side": "top"},
        yaxis={"showgrid": False, "autorange": "reversed"},
    )


def stress_figure(
    names: Sequence[str], title: str, levels: Sequence[float], accuracies: np.ndarray
) -> Figure:
    """From accuracies of shape (seeds, levels, methods): the mean, in a band from worst to best."""
    bands, lines = [], []
    for number, name in enumerate(names):
        values = accuracies[..., number]
        low, high, colour = values.min(axis=0), values.max(axis=0), _colour(number)
        common = {"type": "scatter", "legendgroup": name}
        bands.append(
            common
            | {
                "x": [*levels, *reversed(levels)],
                "y": np.concatenate([low, high[::-1]]),
                "mode": "none",
                "fill": "toself",
                "fillcolor": colour,
                "opacity": 0.14,
                "hoverinfo": "skip",
                "showlegend": False,
            }
        )
        lines.append(
            common
            | {
                "name": name,
                "x": list(levels),
                "y": values.mean(axis=0),
                "customdata": np.column_stack([low, high]),
                "mode": "lines+markers",
                "line": {"color": colour, "width": 4 if number == 0 else 1.5},
                "marker": {"symbol": _SYMBOLS[number % len(_SYMBOLS)], "size": 9},
                "zorder": int(number == 0),
                "hovertemplate": "%{y:.1%} (%{customdata[0]:.0%} to %{customdata[1]:.0%})",
            }
        )
    return style.figure(
        [*bands, *lines],
        height=440,
        hovermode="x unified",
        xaxis=style.axis(title, tickvals=list(levels)),
        yaxis=style.axis("Accuracy", tickformat=".0%", range=[0, 1.04]),
    )


def _colour(number: int) -> str:
    return style.colour(number - 1) if number else style.ACCENT
