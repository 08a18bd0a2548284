"""Groups that are not subspaces."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from scipy.spatial import KDTree

from agfrr.cluster.graph import symmetrise
from agfrr.cluster.neighbors import rows_to_sparse
from agfrr.cluster.scores import clustering_accuracy
from agfrr.cluster.spectral import spectral_partition
from agfrr.data.controls import N_RINGS
from agfrr.data.gallery import Recipe
from agfrr.lessons.figures import EQUAL_AXES, cluster_figure
from agfrr.lessons.lesson import Lesson, Panel, Question, Scene, Solve, fixed_settings, setting

_NEIGHBORS = 10


def draw(solve: Solve, n_rings: int, beta: float) -> Scene:
    fit = solve(
        Recipe("rings", {"n_rings": n_rings, "n_samples": 200 * n_rings, "noise": 0.04}),
        fixed_settings(
            n_clusters=n_rings, beta=beta, lam=1, rank=3, affinity="symmetric", scale="global"
        ),
    )
    chained = _by_chains(fit.data.X, n_rings)
    facts = {"agfrr": fit.accuracy, "chains": clustering_accuracy(fit.classes, chained)}
    ways = {
        "By subspace: AGFRR": (fit.result.labels, facts["agfrr"]),
        "By chains of near neighbours": (chained, facts["chains"]),
    }
    return Scene(
        fit,
        facts,
        f"AGFRR gets **{facts['agfrr']:.0%}** right, where guessing gets {1 / n_rings:.0%}. "
        f"Spectral clustering on plain distances gets **{facts['chains']:.0%}**.",
        tuple(
            Panel(
                title,
                cluster_figure(fit.data, labels, **EQUAL_AXES),
                f"{n_rings} rings round one centre, clustered {accuracy:.0%} right.",
            )
            for title, (labels, accuracy) in ways.items()
        ),
    )


def _by_chains(points: np.ndarray, count: int) -> np.ndarray:
    nearest = KDTree(points).query(points, _NEIGHBORS + 1)[1][:, 1:]
    links = symmetrise(rows_to_sparse(np.ones(nearest.shape), nearest))
    return spectral_partition(links, count, points).labels


LESSON = Lesson(
    "rings",
    "Rings",
    "Not every group is a subspace",
    "Anyone can see these rings. But every ring spans the same plane, so a sample can be mixed "
    "from another ring just as well as from its own.\n\n"
    "Lesson 1 was data on which nearness fails and mixing works. This is the reverse.",
    (replace(N_RINGS, maximum=3), setting("beta", 0.0, minimum=0.1, maximum=10)),
    draw,
    Question(
        "The graph links near neighbours, and those lie on one ring. Will β = 3 rescue AGFRR?",
        ("Yes, it will find the rings", "No, it will still cut across them"),
        right=1,
        trial={"beta": 3.0},
        why="Accuracy was {before[agfrr]:.0%}, and is now {after[agfrr]:.0%}. The graph can only "
        "nudge Z, which must still rebuild the data, and in one plane that leaves no room for "
        "blocks.",
    ),
    "Every method assumes a shape. The Compare page shows when another suits your data better.",
)
