"""Strong smoothing makes blocks of its own: out of real structure, and out of none."""

from __future__ import annotations

import numpy as np

from agfrr.data.gallery import Recipe
from agfrr.lessons.figures import TALL, blind_graph, matrix_panel
from agfrr.lessons.lesson import Fit, Lesson, Panel, Question, Scene, Solve, fixed_settings, setting
from agfrr.plots.confusion import confusion_figure


def _links(fit: Fit, title: str) -> Panel:
    alt = f"The affinity graph, whose clusters have a separation of {fit.result.separation:.2f}."
    return Panel(title, blind_graph(fit), alt)


def _contrast(fit: Fit) -> float:
    """How many times brighter Z is inside the found blocks than outside, its diagonal apart."""
    Z, labels = np.abs(fit.result.solution.block()), fit.result.labels
    same = labels[:, None] == labels
    return float(Z[same & ~np.eye(len(Z), dtype=bool)].mean() / Z[~same].mean())


def draw_curves(solve: Solve, beta: float) -> Scene:
    fit = solve(
        Recipe("curved", {"n_samples": 200}),
        fixed_settings(n_clusters=4, beta=beta, lam=0.3, rank=13),
    )
    facts = {"accuracy": fit.accuracy, "separation": fit.result.separation}
    truth = Panel(
        "What is true: where each class went",
        confusion_figure(fit.data, fit.result.labels, height=TALL),
        f"Classes against clusters: {fit.accuracy:.0%} of the samples lie on the diagonal.",
    )
    return Scene(
        fit,
        facts,
        f"How clean it looks: a separation of **{facts['separation']:.2f}**. How right it is: an "
        f"accuracy of **{fit.accuracy:.0%}**.",
        (_links(fit, "What you would see: the links"), truth),
    )


def draw_noise(solve: Solve, beta: float) -> Scene:
    fit = solve(
        Recipe("noise", {"n_samples": 160, "ambient_dimension": 10}),
        fixed_settings(n_clusters=4, beta=beta, lam=0.3, rank=4, n_neighbors=15),
    )
    facts = {
        "separation": fit.result.separation,
        "structure": fit.result.has_structure,
        "contrast": _contrast(fit),
    }
    alt = f"Z's four blocks are {facts['contrast']:.1f} times as bright as the rest."
    blocks = matrix_panel(fit, "Z, sorted by the clusters found", "found", alt, height=TALL)
    return Scene(
        fit,
        facts,
        f"Separation is **{facts['separation']:.2f}**. Explore's check of the data, before any "
        f"smoothing, finds **{'some' if facts['structure'] else 'no'} structure**.",
        (blocks, _links(fit, "The links between samples")),
    )


TOO_MUCH_BETA = Lesson(
    "too-much-beta",
    "Too much β",
    "Cleaner is not always truer",
    "These samples lie on four bent sheets that cross. Without true classes "
    "you would judge a result by its looks, or by its **separation**: how much of the affinity "
    "stays inside the clusters, from 0 to 1.\n\n"
    "The adaptive graph feeds on itself. β makes linked samples alike, and samples that are alike "
    "get linked.",
    (setting("beta", 0.3, minimum=0.1),),
    draw_curves,
    Question(
        "Turn β up to 50. What will happen to separation and accuracy?",
        ("Both rise", "Both fall", "Separation rises, and accuracy falls"),
        right=2,
        trial={"beta": 50.0},
        why="Separation goes from {before[separation]:.2f} to {after[separation]:.2f}, while "
        "accuracy drops from {before[accuracy]:.0%} to {after[accuracy]:.0%}. The graph now "
        "outweighs the data, so the clusters are its own clumps, mistakes and all.",
    ),
    "Trust clusters that stay the same over a range of β, not the β with the cleanest picture.",
)

NOISE = Lesson(
    "noise",
    "Pure noise",
    "Blocks from nothing",
    "These samples are random numbers. There are no subspaces in them, and no groups of any "
    "kind.\n\n"
    "We ask for four clusters all the same, and sort Z by what comes back. Sorting alone puts "
    "samples that happen to be alike side by side.",
    (setting("beta", 0.0, minimum=0.1),),
    draw_noise,
    Question(
        "Smooth this noise hard, with β = 70. What will Z show?",
        ("An even blur", "Four plain blocks", "The same as now"),
        right=1,
        trial={"beta": 70.0},
        why="The blocks are {after[contrast]:.1f} times as bright as the rest, and separation "
        "climbs from {before[separation]:.2f} to {after[separation]:.2f}, on data with nothing in "
        "it. Chance neighbours were pulled together until they became islands. "
        "That is why Explore tests for structure before it smooths.",
    ),
    "Blocks alone prove nothing. Ask whether noise would have given them too.",
)
