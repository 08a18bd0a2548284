"""Lesson 9: samples that lie next to each other, in a scene or a recording."""

from __future__ import annotations

from agfrr.data.gallery import Recipe
from agfrr.lessons.figures import TALL
from agfrr.lessons.lesson import Lesson, Panel, Question, Scene, Solve, fixed_settings, setting
from agfrr.plots.places import class_map, cluster_map, timeline
from agfrr.settings import Parameter

_RECIPES = {
    "scene": Recipe("fields", {"n_crops": 4, "side": 32, "noise": 0.5}),
    "recording": Recipe("activities", {"n_activities": 4, "n_samples": 400, "noise": 1.0}),
}
_SETTINGS = fixed_settings(
    n_clusters=4, beta=0, lam=1, rank=8, n_neighbors=10, affinity="distances", scale="standard",
    whitening=0.0,
)  # fmt: skip


def draw(solve: Solve, data: str, context: float) -> Scene:
    fit, alone = (solve(_RECIPES[data], _SETTINGS.changed(context=w)) for w in (context, 0.0))
    shown, alt = (fit.data, fit.result.labels, TALL), f"The clusters, {fit.accuracy:.0%} right."
    panels: tuple[Panel, ...]
    if data == "scene":
        truth = Panel("What grows there", class_map(*shown), "Fields of four crops, from above.")
        panels = (Panel("The clusters found", cluster_map(*shown), alt), truth)
    else:
        panels = (Panel("The clusters, over the sensors' signals", timeline(*shown), alt),)
    return Scene(
        fit,
        {"accuracy": fit.accuracy, "alone": alone.accuracy},
        f"Accuracy **{fit.accuracy:.0%}**, against {alone.accuracy:.0%} with each sample alone.",
        panels,
    )


LESSON = Lesson(
    "places",
    "Space and time",
    "What lies next door is a hint",
    "A sample can be a pixel of a scene, or a moment of a recording. One alone is too noisy to "
    "tell its crop or its activity, but those next to it mostly belong to the same one.\n\n"
    "So describe each sample by its **neighbourhood**: the mean of what lies around it, and how "
    "much that varies. Slide it to 0 to see each sample on its own. (This is our extension of "
    "the paper.)",
    (
        Parameter(
            "data",
            "Data",
            "Fields seen from the air, or sensors on someone who exercises.",
            default="scene",
            choices={"scene": "A scene", "recording": "A recording"},
        ),
        setting("context", 1.5, maximum=20),
    ),
    draw,
    Question(
        "A small neighbourhood averages noise away. What will one of 10 pixels do?",
        ("Get every pixel right", "Change nothing more", "Lose the fields' borders"),
        right=2,
        trial={"context": 10.0},
        why="Accuracy falls from {before[accuracy]:.0%} to {after[accuracy]:.0%}. The map is calm, "
        "but each neighbourhood now reaches into other fields, and blends their crops.",
    ),
    "Look around far enough to quiet the noise, and not as far as the next field.",
)
