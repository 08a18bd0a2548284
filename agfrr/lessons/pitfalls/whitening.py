"""Whitening lifts weak directions, whether they hold the classes or noise."""

from __future__ import annotations

from agfrr.data.gallery import Recipe
from agfrr.lessons import graph, rank
from agfrr.lessons.figures import TALL
from agfrr.lessons.lesson import Lesson, Panel, Question, Scene, Solve, fixed_settings, setting
from agfrr.plots import style
from agfrr.plots.graph import graph_figure
from agfrr.prepare.whitening import component_weights
from agfrr.settings import Parameter

# Choice → the data, its number of classes, the rank, and what its directions hold.
_CASES: dict[str, tuple[Recipe, int, int, str]] = {
    "light": (graph.RECIPE, 6, 30, "The widest directions are mostly the lamp's."),
    "noise": (rank.RECIPE, rank.SUBSPACES, 80, f"All but {rank.SIGNAL} directions are noise."),
}


def draw(solve: Solve, data: str, whitening: float) -> Scene:
    recipe, count, patterns, reading = _CASES[data]
    settings = fixed_settings(n_clusters=count, beta=0, lam=0.03, rank=patterns)
    fit, plain = (solve(recipe, settings.changed(whitening=level)) for level in (whitening, 0.0))
    spectrum = fit.result.basis.singular_values
    weights, own = (component_weights(spectrum, w, patterns)[1:patterns] for w in (whitening, 0))
    bars = [
        {"type": "bar", "x0": 1, "y": y, "name": name, "marker": {"color": colour}}
        for name, y, colour in (("Whitened", weights, style.FAINT), ("As given", own, style.ACCENT))
    ]
    axes = {"xaxis": style.axis("Direction, widest first"), "yaxis": style.axis("Weight")}
    return Scene(
        fit,
        {"accuracy": fit.accuracy, "plain": plain.accuracy},
        f"Accuracy **{fit.accuracy:.0%}**, against {plain.accuracy:.0%} unwhitened. {reading}",
        (
            Panel(
                "How much each direction counts",
                style.figure(bars, barmode="overlay", height=TALL, **axes),
                f"The last of {len(weights)} counts {weights[-1]:.0%} as much as the first.",
            ),
            Panel(
                "The links that result",
                graph_figure(fit.data, fit.result, height=TALL),
                f"The affinity graph, whose clusters are {fit.accuracy:.0%} right.",
            ),
        ),
    )


LESSON = Lesson(
    "whitening",
    "Whitening",
    "Whitening lifts whatever is weak",
    "Data spreads far in some directions and little in others, and plain distances listen to the "
    "widest. **Whitening** stretches the weak directions: at 1, all that the rank keeps count "
    "alike. The paper's model does this without saying so.\n\n"
    "That helps with lesson 5's pictures, where the lamp drowns out the objects. Slide it to 0 to "
    "hear the lamp again.",
    (
        Parameter(
            "data",
            "Data",
            "Lesson 5's pictures, or lesson 3's subspaces with every direction kept.",
            default="light",
            choices={"light": "Lit objects", "noise": "Noisy subspaces"},
        ),
        setting("whitening", 1.0, step=0.1),
    ),
    draw,
    Question(
        "Now take lesson 3's noisy subspaces, and keep every direction. What will whitening do?",
        ("Help again", "Nothing", "Hurt"),
        right=2,
        trial={"data": "noise"},
        why="It takes these from {after[plain]:.0%} down to {after[accuracy]:.0%}, where it took "
        "the pictures from {before[plain]:.0%} up to {before[accuracy]:.0%}. Here the weak "
        "directions are noise, as they are in many tables, and whitening makes them all loud.",
    ),
    "Whiten when the strong directions are a nuisance, and not when the weak ones are noise.",
)
