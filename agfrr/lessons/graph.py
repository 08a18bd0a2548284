"""Lesson 5: the graph from X beside the graph from V."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from scipy import sparse

from agfrr.data.controls import SEED
from agfrr.data.gallery import Recipe
from agfrr.lessons.figures import (
    EQUAL_AXES,
    HEIGHT,
    STRIP_HEIGHT,
    islands,
    links_of,
    picture_grid,
)
from agfrr.lessons.lesson import Fit, Lesson, Panel, Question, Scene, Solve, fixed_settings, setting
from agfrr.plots import style
from agfrr.plots.figure import Figure
from agfrr.plots.graph import edge_traces

RECIPE = Recipe("light", {"n_objects": 6, "n_samples": 120, "light_angle": 90, "noise": 0.05})
NEIGHBORS = 5
# The textbook affinity reads Z itself, which is what β changes. The rank leaves room for shadows.
SETTINGS = fixed_settings(
    n_clusters=6, lam=1, rank=50, n_neighbors=NEIGHBORS, affinity="symmetric", n_components=80
)


def draw(solve: Solve, beta: float, seed: int) -> Scene:
    recipe = RECIPE.changed(seed=seed)
    fits = {
        "X": solve(recipe, replace(SETTINGS, beta=beta, graph="data")),
        "V": solve(recipe, replace(SETTINGS, beta=beta, graph="adaptive")),
    }
    facts = {
        "none": solve(recipe, replace(SETTINGS, beta=0)).accuracy,
        "none_by_neighbors": solve(
            recipe, replace(SETTINGS, beta=0, affinity="neighbors")
        ).accuracy,
        **{name: fit.accuracy for name, fit in fits.items()},
        **{f"inside_{name}": 1 - _crossing(fit).mean() for name, fit in fits.items()},
    }
    graphs = [
        Panel(
            f"Graph from {name}: {facts[f'inside_{name}']:.0%} of links are right",
            _graph_figure(fit),
            f"The pictures in six circles, one for each object. In the graph from {name}, "
            f"{_crossing(fit).sum()} of {len(_crossing(fit))} links join different objects.",
        )
        for name, fit in fits.items()
    ]
    return Scene(
        fits["V"],
        facts,
        f"Accuracy is **{facts['none']:.0%}** with no graph, **{facts['X']:.0%}** with the graph "
        f"from X, and **{facts['V']:.0%}** with the graph from V."
        + (" Here, better links did not give better clusters." if facts["V"] <= facts["X"] else ""),
        (*graphs, _neighbours_panel(fits)),
    )


def _links(fit: Fit) -> np.ndarray:
    return links_of(fit.result.solution.graph)


def _crossing(fit: Fit) -> np.ndarray:
    return np.not_equal(*fit.classes[_links(fit)].T)


def _graph_figure(fit: Fit) -> Figure:
    positions = islands(fit.classes)
    nodes = {
        "mode": "markers",
        "x": positions[:, 0],
        "y": positions[:, 1],
        "marker": {"color": style.ACCENT, "size": 5},
        "hoverinfo": "skip",
        "showlegend": False,
    }
    names = []
    for number in np.unique(fit.classes):
        x, y = positions[fit.classes == number].mean(axis=0)
        place = {"x": x, "y": y + (0.5 if y > -0.1 else -0.5)}
        names.append({"text": fit.data.class_name(number), "showarrow": False, **place})
    return style.figure(
        [*edge_traces(positions, _links(fit), fit.classes), nodes],
        height=HEIGHT - 30,
        annotations=names,
        showlegend=True,
        legend2=style.LEGEND | {"y": 0, "yref": "container"},
        **EQUAL_AXES,
    )


def _neighbours_panel(fits: dict[str, Fit]) -> Panel:
    data, classes = fits["X"].data, fits["X"].classes
    strongest = [
        np.argsort(-sparse.csr_array(fit.result.solution.graph).toarray())[:, :NEIGHBORS]
        for fit in fits.values()
    ]
    chosen = np.argmax((classes[strongest[0]] != classes[:, None]).sum(axis=1))
    shown = np.array([[chosen, *neighbours[chosen]] for neighbours in strongest])
    wrong = classes[shown] != classes[chosen]
    pictures = data.X[shown] / data.X[shown].max(axis=2, keepdims=True)
    figure = picture_grid(
        pictures.reshape(*shown.shape, *data.image_shape or ()),
        [f"In {name}" for name in fits],
        ["Picture", *(str(place + 1) for place in range(NEIGHBORS))],
        height=STRIP_HEIGHT,
    )
    cross = {"text": "✕", "showarrow": False, "bgcolor": style.WRONG, "font": {"color": "#FFF"}}
    figure.layout["annotations"] = [
        cross | {"x": x + 0.3, "y": y - 0.28} for y, x in np.argwhere(wrong).tolist()
    ]
    return Panel(
        "The picture that X serves worst, and its neighbours (✕ is another object)",
        figure,
        f"Of one picture's {NEIGHBORS} neighbours, {wrong[0].sum()} show another object in X, and "
        f"{wrong[1].sum()} in V.",
        wide=True,
    )


LESSON = Lesson(
    "graph",
    "Graph β",
    "Give neighbours similar recipes",
    "One more hint helps: similar samples should have similar recipes. Link each sample to its "
    "nearest few in a **graph**, and charge $\\beta$ when linked recipes differ:\n\n"
    "$$\n\\beta \\sum_{\\text{links}} g_{ij}\\,\\lVert z_i - z_j \\rVert^2\n$$\n\n"
    "But who is similar? In the pixels $X$, two objects lit from the same side look alike. "
    "**The paper's idea** is to look in $V$ instead, and to look again as $V$ improves. That is "
    "the *adaptive graph* in AGFRR's name. (How the links are chosen is our reading of the paper.)",
    (
        setting("beta", 0.3, minimum=0.2, maximum=2, lowest=None),
        replace(SEED, default=1, maximum=9),
    ),
    draw,
    Question(
        "Trust both graphs more, with β = 1. What becomes of the gap between their accuracies?",
        ("It closes: any graph helps", "It widens", "The graph from X takes the lead"),
        right=1,
        trial={"beta": 1.0},
        why="The graph from V gives {after[V]:.0%}, and the graph from X falls to {after[X]:.0%}: "
        "β pulls along wrong links as hard as along right ones. Move the seed to see that it is "
        "not luck.\n\nIt is no cure-all. At a gentle β either graph can win. And "
        "these clusters are cut from all of Z: cut from the nearest neighbours in V, they reach "
        "{after[none_by_neighbors]:.0%} with no smoothing at all.",
    ),
    "Smoothing is only as good as its graph, and under changing light V gives the better graph.",
)
