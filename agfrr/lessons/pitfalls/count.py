"""The method returns as many clusters as it is asked for."""

from __future__ import annotations

import numpy as np

from agfrr.data.gallery import Recipe
from agfrr.lessons.figures import TALL, blind_graph
from agfrr.lessons.lesson import Lesson, Panel, Question, Scene, Solve, fixed_settings, setting
from agfrr.plots.convergence import eigengap_figure

SUBSPACES = 4
RECIPE = Recipe(
    "subspaces",
    {"n_subspaces": SUBSPACES, "dimension": 3, "n_samples": 200, "noise": 0.3, "corruption": 0},
)


def draw(solve: Solve, n_clusters: int) -> Scene:
    fit = solve(RECIPE, fixed_settings(n_clusters=n_clusters, beta=0.3, lam=1, rank=13))
    values, sizes = fit.result.partition.eigenvalues, np.bincount(fit.result.labels)
    facts = {
        "found": len(sizes),
        "smallest": int(sizes.min()),
        "gap": values[n_clusters] - values[n_clusters - 1],
        "separation": fit.result.separation,
    }
    gap = f"The gap after eigenvalue {n_clusters} is {facts['gap']:.2f}."
    return Scene(
        fit,
        facts,
        f"**{len(sizes)} clusters**, with a separation of {facts['separation']:.2f}. {gap}",
        (
            Panel(
                "The links between samples",
                blind_graph(fit),
                f"The affinity graph of {SUBSPACES} subspaces, cut into {len(sizes)} clusters.",
            ),
            Panel(
                "Is there a gap where you cut?",
                eigengap_figure(values, n_clusters, height=TALL),
                gap,
            ),
        ),
    )


LESSON = Lesson(
    "wrong-count",
    "Wrong count",
    "You get as many clusters as you ask for",
    f"This data has {SUBSPACES} subspaces. The solver never hears how many you expect: that number "
    "is used only in the last step, which cuts the affinity into pieces.\n\n"
    "Ask for too few, and whole islands share a cluster, with no link cut and so nothing to lower "
    "the separation.",
    (setting("n_clusters", SUBSPACES, maximum=8),),
    draw,
    Question(
        "Ask for seven clusters. What will you get?",
        ("Four clusters and three empty ones", "Seven, by splitting real groups", "An error"),
        right=1,
        trial={"n_clusters": 7},
        why="You get {after[found]} clusters, the smallest with {after[smallest]} samples, and a "
        "separation of {after[separation]:.2f} that still looks good. The eigenvalues give it "
        "away: the gap is {before[gap]:.2f} after the fourth, and {after[gap]:.2f} after the "
        "seventh.",
    ),
    "Check the count against the eigengap, or leave Number of clusters on automatic.",
)
