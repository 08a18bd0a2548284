"""Lesson 3: Z ≈ WV, with too few patterns and too many."""

from __future__ import annotations

import numpy as np

from agfrr.data.gallery import Recipe
from agfrr.lessons.figures import HEIGHT, STRIP_HEIGHT
from agfrr.lessons.lesson import Fit, Lesson, Panel, Question, Scene, Solve, fixed_settings, setting
from agfrr.plots import style
from agfrr.plots.figure import Figure
from agfrr.plots.graph import weight_inside
from agfrr.plots.heatmap import heat_trace

SUBSPACES, DIMENSION, COUNT, FEATURES = 4, 3, 160, 80
SIGNAL = SUBSPACES * DIMENSION
RECIPE = Recipe(
    "subspaces",
    {
        "n_subspaces": SUBSPACES,
        "dimension": DIMENSION,
        "ambient_dimension": FEATURES,
        "n_samples": COUNT,
        "angle": 75,
        "noise": 0.3,
        "corruption": 0,
    },
)
_SIGN_WIDTH = 0.18


def draw(solve: Solve, rank: int) -> Scene:
    fit = solve(RECIPE, fixed_settings(n_clusters=SUBSPACES, beta=0, lam=0.03, rank=rank))
    Z = np.abs(fit.result.solution.block())
    facts = {
        "accuracy": fit.accuracy,
        "blocks": weight_inside(Z, fit.classes),
        "diagonal": np.trace(Z) / COUNT,
        "noise": max(rank - 1 - SIGNAL, 0),
    }
    blocks = f"{facts['blocks']:.0%} of Z lies in the {SUBSPACES} blocks"
    return Scene(
        fit,
        facts,
        f"Accuracy **{fit.accuracy:.0%}**, and {blocks}. {_reading(rank - 1)}",
        (
            Panel(
                "Z is pulled towards the product of two thin tables",
                _factors_figure(fit),
                f"Z beside W, with {rank} columns, and V, with {rank} rows. {blocks}.",
                wide=True,
            ),
            Panel(
                "The data's spectrum: how far it spreads in each direction",
                _spectrum_figure(fit.result.basis.singular_values, rank - 1),
                f"{SIGNAL} tall bars, then a low floor of noise. {_reading(rank - 1)}",
                wide=True,
            ),
        ),
    )


def _reading(kept: int) -> str:
    if kept < SIGNAL:
        return f"The patterns miss {SIGNAL - kept} of the {SIGNAL} real directions."
    if kept == SIGNAL:
        return f"The patterns cover all {SIGNAL} real directions, and no noise."
    return f"The patterns cover all {SIGNAL} real directions, and {kept - SIGNAL} of pure noise."


def _factors_figure(fit: Fit) -> Figure:
    """Z ≈ W × V with every cell the same size, so that the factors are as thin as they are."""
    solution, order = fit.result.solution, np.argsort(fit.classes, kind="stable")
    assert solution.W is not None
    parts = {
        "Z": (solution.block(order, order), "≈"),
        "W": (solution.W[order], "×"),
        "V": (solution.codes[order].T, ""),
    }
    traces, words, left, cell = [], [], 0.0, 1 / COUNT
    for name, (values, sign) in parts.items():
        height, width = np.multiply(values.shape, cell)
        grid = {"x0": left + cell / 2, "dx": cell, "y0": (1 - height + cell) / 2, "dy": cell}
        traces.append(heat_trace(np.abs(values), showscale=False, **grid))
        size = "{} × {}".format(*values.shape)
        words.append(_word(f"<b>{name}</b> {size}", left + width / 2, 1.07, 14))
        words.append(_word(sign, left + width + _SIGN_WIDTH / 2, 0.5, 26))
        left += width + _SIGN_WIDTH
    return style.figure(
        traces,
        height=HEIGHT - 30,
        annotations=[word for word in words if word["text"]],
        xaxis=style.HIDDEN_AXIS | {"range": [0, left - _SIGN_WIDTH]},
        yaxis=style.HIDDEN_AXIS | {"range": [1.14, 0], "scaleanchor": "x"},
    )


def _word(text: str, x: float, y: float, size: int) -> dict[str, object]:
    return {"text": text, "x": x, "y": y, "showarrow": False, "font": {"size": size}}


def _spectrum_figure(values: np.ndarray, kept: int) -> Figure:
    bars = {
        "type": "bar",
        "x0": 1,
        "y": values,
        "marker": {
            "color": [style.ACCENT if n < kept else style.FAINT for n in range(len(values))]
        },
        "hovertemplate": "Direction %{x}: %{y:.2f}<extra></extra>",
    }
    side = "left" if kept < len(values) / 2 else "right"
    cut = {"type": "line", "x0": kept + 0.5, "x1": kept + 0.5, "yref": "paper", "y0": 0, "y1": 1}
    note = _word(" ← kept" if side == "left" else "kept up to here ", kept + 0.5, 0.9, 14)
    return style.figure(
        [bars],
        height=STRIP_HEIGHT,
        shapes=[cut | {"line": {"color": style.MUTED, "dash": "dash", "width": 2}}],
        annotations=[note | {"yref": "paper", "xanchor": side}],
        xaxis=style.axis("Direction, widest first", range=[0, len(values) + 1]),
        yaxis=style.axis("Spread", nticks=4),
    )


LESSON = Lesson(
    "rank",
    "Rank",
    "Allow only a few patterns",
    "There is a useless way to get $X = XZ$: let each sample be its own recipe. To rule that out, "
    "AGFRR builds all recipes from just $m$ shared **patterns**. That number is the **rank**.\n\n"
    "$$\nZ \\approx W\\,V\n$$\n\n"
    "$W$ holds the patterns, and a column of $V$ says how much of each one a sample takes. This "
    f"data has {SUBSPACES} subspaces of {DIMENSION} dimensions: {SIGNAL} real directions. One more "
    f"pattern makes the amounts add up to 1, so {SIGNAL + 1} hold it all. Try fewer.",
    (setting("rank", SIGNAL + 1, minimum=2, maximum=FEATURES),),
    draw,
    Question(
        f"More patterns rebuild the data more exactly. What will a rank of {FEATURES} do to the "
        "clusters?",
        ("Make them sharper", "Nothing: spare patterns go unused", "Spoil them"),
        right=2,
        trial={"rank": FEATURES},
        why="Accuracy falls from {before[accuracy]:.0%} to {after[accuracy]:.0%}. The "
        "{after[noise]} spare patterns copy noise, so samples begin to rebuild themselves: their "
        "own share, on Z's diagonal, grows from {before[diagonal]:.2f} to {after[diagonal]:.2f}.",
    ),
    "Far too few patterns merge subspaces, and too many copy noise. Look for the spectrum's cliff.",
)
