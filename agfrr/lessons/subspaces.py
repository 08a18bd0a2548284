"""Lesson 1: why nearness fails where subspaces cross."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from agfrr.cluster.kmeans import kmeans
from agfrr.cluster.scores import clustering_accuracy
from agfrr.data.controls import ANGLE
from agfrr.data.gallery import Recipe
from agfrr.lessons.figures import cluster_figure
from agfrr.lessons.lesson import Lesson, Panel, Question, Scene, Solve, fixed_settings
from agfrr.plots import style
from agfrr.settings import Parameter

_SHAPES = {"lines": {"n_lines": 3, "n_planes": 0}, "plane": {"n_lines": 1, "n_planes": 1}}
_WALL = {
    "title": {"text": ""},
    "range": [-1.8, 1.8],
    "showticklabels": False,
    "showbackground": False,
    "showspikes": False,
    "zeroline": False,
    "gridcolor": "#9A9EB1",
    "nticks": 4,
}
_SPACE = {f"{letter}axis": _WALL for letter in "xyz"} | {
    "aspectmode": "cube",
    "camera": {"eye": {"x": -0.95, "y": -1.05, "z": 0.6}},
    "uirevision": "kept",
}


def draw(solve: Solve, shapes: str, angle: float) -> Scene:
    options = _SHAPES[shapes]
    count = sum(options.values())
    fit = solve(
        Recipe("lines-and-planes", options | {"angle": angle, "n_samples": 240, "noise": 0.01}),
        fixed_settings(n_clusters=count, beta=0, lam=10, rank=4, affinity="cosine"),
    )
    nearest = kmeans(fit.data.X, count, 0)
    facts = {"kmeans": clustering_accuracy(fit.classes, nearest), "agfrr": fit.accuracy}
    by_nearness = cluster_figure(fit.data, nearest, [_centres(fit.data.X, nearest)], scene=_SPACE)
    return Scene(
        fit,
        facts,
        f"Grouping by nearness gets **{facts['kmeans']:.0%}** of the samples right. Grouping by "
        f"subspace gets **{facts['agfrr']:.0%}**. Drag a picture to turn it.",
        (
            Panel(
                "By nearness: k-means",
                by_nearness,
                f"{count} crossing shapes in 3-D. k-means cuts across them into clumps, and is "
                f"{facts['kmeans']:.0%} right.",
            ),
            Panel(
                "By subspace: AGFRR",
                cluster_figure(fit.data, fit.result.labels, scene=_SPACE),
                f"The same shapes. AGFRR follows each one, and is {facts['agfrr']:.0%} right.",
            ),
        ),
    )


def _centres(points: np.ndarray, labels: np.ndarray) -> style.Trace:
    centres = np.array([points[labels == label].mean(axis=0) for label in np.unique(labels)])
    return {
        "type": "scatter3d",
        "mode": "markers",
        **dict(zip("xyz", centres.T.tolist(), strict=True)),
        "name": "Centre",
        "hoverinfo": "name",
        "marker": {"symbol": "cross", "size": 12, "color": style.ACCENT},
    }


LESSON = Lesson(
    "subspaces",
    "Subspaces",
    "Near is not the same as related",
    "Each dot is a **sample**: a vector of three numbers. These samples lie on lines or planes "
    "through the origin, which are called **subspaces**. Pictures of one face under different "
    "lamps do much the same, in thousands of dimensions.\n\n"
    "The task is to find which samples share a subspace. The usual tool, k-means, groups samples "
    "that are *near* each other. But the two ends of one line are far apart, and where lines "
    "cross, strangers touch.",
    (
        Parameter(
            "shapes",
            "Shapes",
            "Which subspaces the samples lie on.",
            default="lines",
            choices={"lines": "Three lines", "plane": "A line and a plane"},
        ),
        replace(ANGLE, default=40.0, minimum=20, step=10),
    ),
    draw,
    Question(
        "Open the three lines out to right angles, as far apart as lines can be. Will k-means "
        "find them then?",
        ("Yes, nearly every sample", "No, it will still cut them up"),
        right=1,
        trial={"angle": 90.0},
        why="k-means gets {after[kmeans]:.0%} right, and AGFRR {after[agfrr]:.0%}. Every line has "
        "its middle at the origin, so no three centres can tell the lines apart, at any angle.",
    ),
    "Distance is the wrong question. We need another test of belonging together.",
)
