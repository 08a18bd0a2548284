"""Lesson 7: from Z to clusters, by way of the affinity's eigenvectors."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from agfrr.cluster.eigenvectors import lowest_eigenpairs
from agfrr.data.controls import N_SUBSPACES, NOISE
from agfrr.data.gallery import Recipe
from agfrr.lessons.figures import HEIGHT, STRIP_HEIGHT, cluster_points, matrix_panel
from agfrr.lessons.lesson import Fit, Lesson, Panel, Question, Scene, Solve, fixed_settings
from agfrr.plots import style
from agfrr.plots.convergence import eigengap_figure
from agfrr.plots.figure import Figure

DIMENSION = 3
RECIPE = Recipe(
    "subspaces",
    {"dimension": DIMENSION, "ambient_dimension": 30, "n_samples": 180, "corruption": 0},
)
_EIGENVALUES = 12
_LEVEL = 0.8  # An eigenvector is level on the classes if they explain this share of it.


def draw(solve: Solve, n_subspaces: int, noise: float) -> Scene:
    rank = DIMENSION * n_subspaces + 1
    fit = solve(
        RECIPE.changed(n_subspaces=n_subspaces, noise=noise),
        fixed_settings(n_clusters=n_subspaces, beta=0, lam=1, rank=rank, affinity="cosine"),
    )
    affinity = fit.result.affinity
    values, vectors = lowest_eigenpairs(affinity, _EIGENVALUES, fit.result.solution.codes, 0)
    # Undoing the Laplacian's normalisation shows the steps without each sample's own degree.
    vectors = vectors[:, : n_subspaces + 2] / np.sqrt(affinity.sum(axis=1))[:, None]
    count = int(np.diff(values).argmax()) + 1
    facts = {
        "count": count,
        "last": values[count - 1],
        "next": values[count],
        "level": sum(_levelness(vector, fit.classes) > _LEVEL for vector in vectors.T),
        "accuracy": fit.accuracy,
    }
    gap = f"The widest gap comes after eigenvalue {count}"
    verdict = "which counts the subspaces" if count == n_subspaces else "so noise hides the count"
    return Scene(
        fit,
        facts,
        f"{gap}, {verdict}. Asked for {n_subspaces} clusters, k-means on the eigenvectors gets "
        f"**{fit.accuracy:.0%}** right.",
        (
            matrix_panel(
                fit,
                "1. The affinity: how strongly samples are linked",
                "true",
                f"The sorted affinity of {n_subspaces} subspaces, at a noise of {noise:g}.",
                "Affinity",
            ),
            Panel(
                "2. Its eigenvectors: a number for each sample",
                _vectors_figure(fit, vectors),
                f"The first {vectors.shape[1]} eigenvectors, of which {facts['level']} are level "
                "within each subspace.",
            ),
            Panel(
                "3. Their eigenvalues: how much each differs along the links",
                eigengap_figure(values, count, height=STRIP_HEIGHT),
                f"{gap}, from {facts['last']:.2f} to {facts['next']:.2f}.",
                wide=True,
            ),
        ),
    )


def _levelness(vector: np.ndarray, classes: np.ndarray) -> float:
    means = np.bincount(classes, vector) / np.bincount(classes)
    return float(np.sum(means[classes] ** 2) / np.sum(vector**2))


def _vectors_figure(fit: Fit, vectors: np.ndarray) -> Figure:
    """One row for each eigenvector, over the samples in the affinity's order."""
    places = np.argsort(np.argsort(fit.classes, kind="stable"))
    traces = []
    for row, vector in enumerate(vectors.T, start=1):
        positions = np.column_stack([places, row - 0.4 * vector / np.abs(vector).max()])
        for trace in cluster_points(fit.data, fit.result.labels, positions):
            trace["marker"]["size"] = 4
            traces.append(trace | {"showlegend": False, "text": None, "hovertemplate": None})
    rows = vectors.shape[1]
    lanes = {"tick0": 0.5, "dtick": 1, "showgrid": True, "gridcolor": style.FAINT}
    return style.figure(
        traces,
        height=HEIGHT,
        hovermode=False,
        xaxis=style.axis("Samples", showticklabels=False, showgrid=False, range=[-2, len(places)]),
        yaxis=style.axis(
            "Eigenvector", range=[rows + 0.5, 0.5], dtick=1, showgrid=False, minor=lanes
        ),
    )


LESSON = Lesson(
    "clusters",
    "Clusters",
    "From Z to clusters",
    "So far we sorted Z by the true classes, which real data does not come with. To find the "
    "blocks blind, link samples whose recipes are alike. These links are the **affinity**, and "
    "each block is an island in it.\n\n"
    "Now give every sample a number, so that linked samples differ as little as they can. The "
    "best ways to do that are the **eigenvectors**, and what still differs is the **eigenvalue**. "
    "A number that is level on each island costs nothing, so an island's samples land on one "
    "spot, where even k-means can find them.",
    (
        replace(N_SUBSPACES, default=3, maximum=6),
        replace(NOISE, default=0.2, minimum=0.1, maximum=1.2, step=0.1),
    ),
    draw,
    Question(
        "Three subspaces with little noise give three eigenvalues near zero. And five subspaces?",
        ("Still three", "Five", "Fifteen, one for each dimension"),
        right=1,
        trial={"n_subspaces": 5},
        why="Each island can have a level of its own, so there is one cheap eigenvector for each. "
        "Eigenvalue {after[count]} is {after[last]:.2f}, and the next, which has to split an "
        "island, jumps to {after[next]:.2f}. Raise the noise, and watch the gap close.",
    ),
    "Eigenvectors turn blocks into clumps, and the gap in the eigenvalues counts them.",
)
