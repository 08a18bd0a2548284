"""Lesson 4: λ decides what moves into E."""

from __future__ import annotations

import numpy as np

from agfrr.data.gallery import Recipe
from agfrr.lessons.figures import TALL, picture_grid
from agfrr.lessons.lesson import Fit, Lesson, Panel, Question, Scene, Solve, fixed_settings, setting
from agfrr.plots import style
from agfrr.plots.figure import Figure

RECIPE = Recipe(
    "light", {"n_objects": 4, "n_samples": 120, "light_angle": 60, "noise": 0.01, "corruption": 0.1}
)


def draw(solve: Solve, lam: float) -> Scene:
    fit = solve(RECIPE, fixed_settings(n_clusters=4, beta=1, lam=lam, rank=13))
    lengths, corrupted = fit.result.error_lengths, np.asarray(fit.data.corrupted)
    facts = {
        "count": int(corrupted.sum()),
        "caught": int(np.sum(lengths[corrupted] > lengths[~corrupted].max())),
        "corrupted": lengths[corrupted].mean(),
        "sound": lengths[~corrupted].mean(),
        "longest_sound": lengths[~corrupted].max(),
    }
    finding = (
        f"**{facts['caught']} of the {facts['count']}** corrupted pictures have a longer error "
        f"than every sound one (mean {facts['corrupted']:.2f} against {facts['sound']:.2f})."
    )
    return Scene(
        fit,
        facts,
        finding,
        (
            Panel(
                "Picture = rebuilt + error (flat grey is no error)",
                _split_figure(fit, corrupted),
                "Two corrupted pictures and a sound one, each beside its rebuilt part and its "
                f"error. The corrupted pictures' errors average {facts['corrupted']:.2f}.",
            ),
            Panel(
                "The length of each picture's error",
                _lengths_figure(lengths, corrupted),
                finding.replace("**", ""),
            ),
        ),
    )


def _split_figure(fit: Fit, corrupted: np.ndarray) -> Figure:
    spoiled = np.flatnonzero(corrupted)
    of_another_object = spoiled[fit.classes[spoiled] != fit.classes[spoiled[0]]]
    shown = [spoiled[0], of_another_object[0], np.flatnonzero(~corrupted)[0]]
    pictures = fit.data.X[shown]
    # The solver saw each picture at length one, so its error is scaled back to match.
    errors = fit.result.error_matrix()[shown] * np.linalg.norm(pictures, axis=1, keepdims=True)
    parts = np.stack([pictures, pictures - errors, errors + 0.5], axis=1)
    return picture_grid(
        parts.reshape(3, 3, *fit.data.image_shape or ()),
        ("Corrupted", "Corrupted", "Sound"),
        ("x", "= Xz", "+ e"),
        height=TALL,
    )


def _lengths_figure(lengths: np.ndarray, corrupted: np.ndarray) -> Figure:
    kinds = {
        "Sound": (~corrupted, {"color": style.MUTED, "size": 6}),
        "Corrupted": (corrupted, {"color": style.WRONG, "size": 11, "symbol": "triangle-up"}),
    }
    traces = [
        {
            "mode": "markers",
            "x": np.flatnonzero(chosen) + 1,
            "y": lengths[chosen],
            "name": name,
            "marker": marker,
            "hovertemplate": "Sample %{x}: %{y:.2f}",
        }
        for name, (chosen, marker) in kinds.items()
    ]
    return style.figure(
        traces,
        height=TALL,
        xaxis=style.axis("Picture", showgrid=False),
        yaxis=style.axis("Length of e (a picture's is 1)", range=[-0.03, 0.75]),
    )


LESSON = Lesson(
    "errors",
    "Errors λ",
    "Give damage somewhere to go",
    "A picture is a vector too, with a number for each pixel. Pictures of one object under a "
    "moving lamp lie close to a subspace. But some of these are **corrupted**, and fit none.\n\n"
    "So AGFRR lets each sample leave a remainder, its **error**, and charges $\\lambda$ for each "
    "unit of its length:\n\n"
    "$$\nX = XZ + E\n$$\n\n"
    "At a high price, Z must rebuild everything, speckles and all.",
    (setting("lam", 30.0, minimum=0.01, maximum=30),),
    draw,
    Question(
        "Nobody tells the solver which pictures are corrupted. If errors become cheap, at λ = 0.3, "
        "what will move into E?",
        ("Mostly the speckles", "An equal share of every picture", "The corrupted pictures, whole"),
        right=0,
        trial={"lam": 0.3},
        why="The corrupted pictures' mean error grows from {before[corrupted]:.2f} to "
        "{after[corrupted]:.2f}. No sound one's is above {after[longest_sound]:.2f}. Speckles fit "
        "no shared pattern, so they are the first to go, and the object comes out from under "
        "them. Go far lower, and sound pictures lose their shadows to E as well.",
    ),
    "A fair price for errors keeps damage out of Z, and points out the damaged samples.",
)
