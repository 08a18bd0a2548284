"""The palette and the look of every figure. All of it reads on light and on dark."""

from __future__ import annotations

import html
from typing import Any

from agfrr.plots.figure import Figure

Trace = dict[str, Any]

# Okabe and Ito's colours come first. Each later one is the farthest in OKLab from those before it,
# under normal vision and three simulated kinds of colour blindness.
PALETTE = (
    "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#9078FC", "#9CB484",
    "#784878", "#C0D830", "#9C5418", "#78E4A8", "#A80C48", "#4848C0", "#A8CCF0", "#9C6084",
    "#D8A8C0", "#6C84CC", "#607854", "#7860D8", "#FC6C48", "#E4C078", "#789CFC", "#CC3C48",
    "#6CA860", "#A83C9C", "#F084D8", "#843090", "#CC909C", "#84CC9C", "#8478A8", "#CCC048",
    "#00786C", "#9C9C0C", "#84C0FC", "#9090C0", "#84A8CC", "#B47860", "#9C54C0", "#60900C",
)  # fmt: skip
# Shapes repeat the colours' message. These exist in 3-D too; the cross is kept for mistakes.
SYMBOLS = ("circle", "square", "diamond")
ONE_SHAPE = "one shape"
"""The `meta` of many like markers, or of a line with many gaps, which the app then draws faster."""
ACCENT = "#7166E8"
WRONG = "#F0384F"
MUTED = "#868BA1"
FAINT = "rgba(134,139,161,0.4)"
GRID = "rgba(134,139,161,0.18)"
CLEAR = "rgba(0,0,0,0)"
HEAT = [
    [0.0, "#14122E"],
    [0.25, "#2F2470"],
    [0.45, "#8339A0"],
    [0.65, "#DB5C7B"],
    [0.83, "#FB9F5B"],
    [1.0, "#FCF3B5"],
]
HIDDEN_AXIS = {"visible": False}
LEGEND = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "bgcolor": CLEAR}
MARGIN = {"l": 4, "r": 4, "t": 8, "b": 4}
"""Grows to fit the labels, at the cost of a second drawing whenever their width changes."""
UNMEASURED_TICKS = {"ticklabeloverflow": "allow"}
"""The margins make room, so the browser need not measure each label to see if it must be hidden."""

_TITLE_FONT = {"size": 13}
_AXIS = {
    "gridcolor": GRID,
    "zeroline": False,
    "automargin": True,
    "ticks": "",
    "ticklabelstandoff": 4,
    **UNMEASURED_TICKS,
    "title": {"standoff": 8, "font": _TITLE_FONT},
}
_TEMPLATE = {
    "layout": {
        "colorway": PALETTE[:10],
        "font": {"family": "Source Sans, system-ui, sans-serif", "size": 12},
        "legend": {"title": {"font": _TITLE_FONT}},
        "xaxis": _AXIS,
        "yaxis": _AXIS,
    }
}
_LAYOUT = {
    "template": _TEMPLATE,
    "height": 360,
    "margin": MARGIN,
    "paper_bgcolor": CLEAR,
    "plot_bgcolor": CLEAR,
    "hovermode": "closest",
    "legend": LEGEND,
}


def figure(traces: list[Trace], **layout: Any) -> Figure:
    """A figure in the house style."""
    return Figure(traces, _LAYOUT | layout)


def axis(title: str, **options: Any) -> dict[str, Any]:
    return {"title": {"text": title}, **options}


def colour(cluster: int) -> str:
    return PALETTE[cluster % len(PALETTE)]


def symbol(cluster: int) -> str:
    return SYMBOLS[cluster % len(SYMBOLS)]


def by_number(count: int) -> Trace:
    """The options that make a heatmap give each number below `count` its `colour`."""
    scale = [[(number + end) / count, colour(number)] for number in range(count) for end in (0, 1)]
    return {"colorscale": scale, "zmin": -0.5, "zmax": count - 0.5}


def plain(text: object) -> str:
    """A user's text, safe in titles, ticks, legends and hover labels."""
    # Plotly would fill in %{…} in a hover template, and does not decode &quot;.
    return html.escape(str(text), quote=False).replace("%{", "%&#123;")
