"""Groups that are not subspaces."""

from __future__ import annotations

from dataclasses import replace

from agfrr.data.controls import N_RINGS
from agfrr.data.gallery import Recipe
from agfrr.lessons.figures import EQUAL_AXES, cluster_figure
from agfrr.lessons.lesson import Lesson, Panel, Question, Scene, Solve, fixed_settings, setting

_WAYS = {"By mixing: links from Z": "symmetric", "By chains of near neighbours in V": "distances"}


def draw(solve: Solve, n_rings: int, beta: float) -> Scene:
    recipe = Recipe("rings", {"n_rings": n_rings, "n_samples": 200 * n_rings, "noise": 0.04})
    settings = fixed_settings(
        n_clusters=n_rings, beta=beta, lam=1, rank=3, n_neighbors=10, scale="global"
    )
    fits = {way: solve(recipe, replace(settings, affinity=kind)) for way, kind in _WAYS.items()}
    mixed, chained = fits.values()
    return Scene(
        mixed,
        {"mixing": mixed.accuracy, "chains": chained.accuracy},
        f"Links from Z get **{mixed.accuracy:.0%}** right, where guessing gets {1 / n_rings:.0%}. "
        f"Links to each sample's nearest neighbours get **{chained.accuracy:.0%}**.",
        tuple(
            Panel(
                way,
                cluster_figure(fit.data, fit.result.labels, **EQUAL_AXES),
                f"{n_rings} rings round one centre, clustered {fit.accuracy:.0%} right.",
            )
            for way, fit in fits.items()
        ),
    )


LESSON = Lesson(
    "rings",
    "Rings",
    "Not every group is a subspace",
    "Anyone can see these rings. But every ring spans the same plane, so a sample can be mixed "
    "from another ring just as well as from its own.\n\n"
    "Lesson 1 was data on which nearness fails and mixing works. This is the reverse. "
    "Both pictures come from one solve, and differ only in their **affinity**.",
    (replace(N_RINGS, maximum=3), setting("beta", 0.0, minimum=0.1, maximum=10)),
    draw,
    Question(
        "The graph links near neighbours, and those lie on one ring. Will β = 3 rescue Z?",
        ("Yes, its links will find the rings", "No, they will still cut across them"),
        right=1,
        trial={"beta": 3.0},
        why="Its accuracy was {before[mixing]:.0%}, and is now {after[mixing]:.0%}. The graph can "
        "only nudge Z, which must still rebuild the data, and in one plane that leaves no room "
        "for blocks.",
    ),
    "Every kind of link assumes a shape. Left on automatic, Affinity tries several.",
)
