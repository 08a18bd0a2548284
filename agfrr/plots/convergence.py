"""How the solver got there, and the evidence for the number of clusters."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from agfrr.core.solution import Step
from agfrr.plots import style
from agfrr.plots.figure import Figure

# Step attribute → name, colour, dash and panel. The dashes tell the curves apart without colour.
_CURVES = {
    "objective": ("Objective", style.ACCENT, "solid", "y"),
    "rank_term": ("Rank term", "#2F9BD6", "dash", "y"),
    "graph_term": ("Graph term", "#1FA187", "dot", "y"),
    "error_term": ("Error term", "#DB8B0B", "dashdot", "y"),
    "constraint_residual": ("Constraint", "#D1609B", "solid", "y2"),
    "stationarity_residual": ("Stationarity", style.MUTED, "dash", "y2"),
}
_STROKES = {"solid": "—", "dash": "– –", "dot": "···", "dashdot": "–·–"}
_LEFT_MARGIN = 66


def convergence_figure(
    history: Sequence[Step], tol: float | None = None, *, height: int = 360
) -> Figure:
    """The objective and its terms above, both residuals below, and the graph's rebuilds."""
    iterations = np.array([step.iteration for step in history])
    traces: list[style.Trace] = [
        {
            "type": "scatter",
            "mode": "lines" if len(history) > 1 else "markers",
            "x": iterations,
            "y": np.array([getattr(step, field) for step in history], dtype=np.float32),
            "yaxis": panel,
            "name": name,
            "line": {"color": colour, "dash": dash, "width": 3 if field == "objective" else 1.8},
            "hovertemplate": "%{y:.4~g}",
        }
        for field, (name, colour, dash, panel) in _CURVES.items()
        # A term that the method lacks, or that is switched off, is not drawn.
        if field in ("objective", "stationarity_residual")
        or any(getattr(step, field) for step in history)
    ]
    if rebuilds := [step for step in history if step.graph_rebuilt]:
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "x": [step.iteration for step in rebuilds],
                "y": [float(step.objective) for step in rebuilds],
                "name": "Graph rebuilt",
                "marker": {"symbol": "diamond", "size": 10, "color": style.ACCENT},
                "hoverinfo": "name",
            }
        )
    goal = {
        "type": "line",
        "xref": "paper",
        "x0": 0,
        "x1": 1,
        "yref": "y2",
        "y0": tol,
        "y1": tol,
        "line": {"color": style.MUTED, "width": 1},
        # Residuals start above the line, so the room below it is free.
        "label": {
            "text": "Tolerance",
            "textposition": "start",
            "yanchor": "top",
            "font": {"size": 11},
        },
    }
    residuals = np.concatenate([trace["y"] for trace in traces if trace.get("yaxis") == "y2"])
    powers = np.log10(residuals[residuals > 0])
    decades = {"dtick": 1 + int(np.ptp(powers) // 4)} if len(powers) else {}
    return style.figure(
        traces,
        height=height,
        margin=style.MARGIN | {"l": _LEFT_MARGIN, "r": 14, "t": 40},
        hovermode="x unified",
        showlegend=False,
        annotations=[
            _key(traces, ("Objective", "Graph rebuilt"), 1, lift=19),
            _key(traces, ("Rank term", "Graph term", "Error term"), 1),
            _key(traces, ("Constraint", "Stationarity"), 0.39),
        ],
        shapes=[goal] if tol else [],
        xaxis=style.axis("Iteration", anchor="y2", showgrid=False),
        yaxis=style.axis("Objective", domain=[0.53, 0.98], rangemode="tozero"),
        yaxis2=style.axis("Residuals", domain=[0, 0.38], type="log", tickformat="~g", **decades),
    )


def _key(traces: list[style.Trace], names: Sequence[str], y: float, lift: int = 0) -> dict:
    """One line of names above their panel. In a narrow card, a legend takes a row for each."""
    entries = []
    for trace in traces:
        if trace["name"] in names:
            line = trace.get("line") or trace["marker"]
            stroke = _STROKES.get(line.get("dash"), "◆")
            entries.append(f'<b style="color:{line["color"]}">{stroke}</b> {trace["name"]}')
    return {
        "text": "\N{EN SPACE} ".join(entries),
        "showarrow": False,
        "font": {"size": 11},
        "xref": "paper",
        "x": 0,
        "xanchor": "left",
        "xshift": 2 - _LEFT_MARGIN,
        "yref": "paper",
        "y": y,
        "yanchor": "bottom",
        "yshift": lift,
    }


def eigengap_figure(
    eigenvalues: np.ndarray, n_clusters: int, noise: np.ndarray | None = None, *, height: int = 260
) -> Figure:
    """The Laplacian's lowest eigenvalues: one near zero for each cluster, then a jump.

    `noise` holds those that structureless data gives, to compare with.
    """
    count = min(len(eigenvalues), max(2 * n_clusters + 1, 12))
    numbers = np.arange(1, count + 1)
    traces: list[style.Trace] = [
        {
            "type": "scatter",
            "mode": "markers",
            "x": numbers,
            "y": eigenvalues[:count],
            "name": "This data",
            "marker": {
                "color": style.ACCENT,
                "size": 9 if count < 30 else 5,
                "symbol": ["circle" if n <= n_clusters else "circle-open" for n in numbers],
            },
            "hovertemplate": "Eigenvalue %{x}: %{y:.3~g}<extra></extra>",
        }
    ]
    if noise is not None:
        line = {"mode": "lines", "line": {"color": style.MUTED, "dash": "dot"}, "hoverinfo": "skip"}
        traces.append({"x": numbers, "y": noise[:count], "name": "Pure noise", **line})
    gap = {
        "type": "rect",
        "x0": n_clusters + 0.1,
        "x1": n_clusters + 0.9,
        "yref": "paper",
        "y0": 0,
        "y1": 1,
        "fillcolor": style.GRID,
        "line": {"width": 0},
        "label": {"text": "gap", "textposition": "top center"},
    }
    return style.figure(
        traces,
        height=height,
        shapes=[gap] if n_clusters > 1 else [],
        xaxis=style.axis("Eigenvalue number", showgrid=False, tick0=1, dtick=1 + count // 13),
        yaxis=style.axis("Eigenvalue"),
    )
