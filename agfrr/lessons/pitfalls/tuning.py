"""Settings chosen with the true classes score better than they are."""

from __future__ import annotations

from itertools import product

import numpy as np

from agfrr.data.gallery import Recipe
from agfrr.lessons.figures import TALL
from agfrr.lessons.lesson import Lesson, Panel, Question, Scene, Solve, fixed_settings
from agfrr.plots import style
from agfrr.plots.figure import Figure
from agfrr.settings import Parameter

RECIPE = Recipe(
    "subspaces",
    {
        "n_subspaces": 3,
        "dimension": 2,
        "ambient_dimension": 20,
        "n_samples": 45,
        "noise": 1.0,
        "corruption": 0.1,
    },
)
DRAWS = 6
CANDIDATES = [
    fixed_settings(n_clusters=3, beta=beta, lam=1, rank=rank, n_neighbors=neighbors)
    for neighbors, beta, rank in product((4, 2), (0, 3), (7, 6, 8, 9, 10))
]


def draw(solve: Solve, tries: int) -> Scene:
    fits = [
        [solve(RECIPE.changed(seed=seed), settings) for settings in CANDIDATES[:tries]]
        for seed in range(DRAWS)
    ]
    scores = np.array([[fit.accuracy for fit in row] for row in fits])
    claimed, fresh = np.transpose([_best_of(scores[:, : count + 1]) for count in range(tries)])
    facts = {"claimed": claimed[-1], "fresh": fresh[-1]}
    finding = (
        f"The best of {tries} scores **{claimed[-1]:.0%}** on the data that chose it, and "
        f"**{fresh[-1]:.0%}** on fresh data of the same kind."
    )
    return Scene(
        fits[0][scores[0].argmax()],
        facts,
        finding,
        (
            Panel(
                f"Every setting on {DRAWS} draws of the data",
                _scores_figure(scores),
                f"Accuracies from {scores.min():.0%} to {scores.max():.0%}, with the best on each "
                "draw starred.",
            ),
            Panel("The winners' mean score", _curves(claimed, fresh), finding.replace("**", "")),
        ),
    )


def _best_of(scores: np.ndarray) -> tuple[float, float]:
    """The mean score of each draw's winner: on that draw, and on the others."""
    winners = scores[:, scores.argmax(axis=1)]
    own = np.eye(len(scores), dtype=bool)
    return winners[own].mean(), winners[~own].mean()


def _axes(across: str, low: float, high: float) -> dict[str, object]:
    return {
        "height": TALL,
        "xaxis": style.axis(across, range=[0.3, len(CANDIDATES) + 0.7], showgrid=False),
        "yaxis": style.axis(
            "Accuracy", autorangeoptions={"include": [low, high]}, tickformat=".0%"
        ),
    }


def _scores_figure(scores: np.ndarray) -> Figure:
    numbers = np.arange(scores.shape[1]) + 1
    dots = {"mode": "markers", "hovertemplate": "Setting %{x}: %{y:.0%}<extra></extra>"}
    tries = {"x": np.tile(numbers, DRAWS), "y": scores.ravel(), "name": "A try"}
    best = {"x": scores.argmax(axis=1) + 1, "y": scores.max(axis=1), "name": "Best on its draw"}
    traces = [
        dots | tries | {"marker": {"color": style.MUTED, "size": 5}},
        dots | best | {"marker": {"color": style.ACCENT, "size": 13, "symbol": "star"}},
    ]
    return style.figure(traces, **_axes("Setting", 0.3, 0.8))


def _curves(claimed: np.ndarray, fresh: np.ndarray) -> Figure:
    curves = {
        "On the same data": (claimed, style.ACCENT, "solid", "star"),
        "On fresh data": (fresh, style.MUTED, "dash", "circle"),
    }
    traces = [
        {
            "mode": "lines+markers",
            "x0": 1,
            "y": np.ascontiguousarray(scores),
            "name": name,
            "line": {"color": colour, "dash": dash},
            "marker": {"symbol": symbol, "size": 8},
            "hovertemplate": "Best of %{x}: %{y:.0%}",
        }
        for name, (scores, colour, dash, symbol) in curves.items()
    ]
    return style.figure(traces, **_axes("Settings tried", 0.4, 0.7))


LESSON = Lesson(
    "tuning-on-labels",
    "Tuning on labels",
    "The best of many tries flatters",
    "It is tempting to try many settings, score each against the true classes, and report the "
    "best. But every score is part skill and part luck, and picking the highest picks the luck "
    "too.\n\n"
    f"Here are {DRAWS} small, noisy draws of one kind of data. Each picks its winner, and the "
    "winner is then tried on the other draws.",
    (
        Parameter(
            "tries",
            "Settings tried",
            "How many mixes of rank, β and neighbours to choose from.",
            default=2,
            integer=True,
            minimum=1,
            maximum=len(CANDIDATES),
        ),
    ),
    draw,
    Question(
        f"Trying all {len(CANDIDATES)} settings will raise the best score. What about the winner's "
        "score on fresh data?",
        ("It rises just as much", "It lags well behind"),
        right=1,
        trial={"tries": len(CANDIDATES)},
        why="The score you would report goes from {before[claimed]:.0%} to {after[claimed]:.0%}. "
        "On fresh data it goes from {before[fresh]:.0%} to {after[fresh]:.0%}. The difference was "
        "luck, which small data like this has a lot of.",
    ),
    "Choose settings without the classes, as the Tune page does, or score them on other data.",
)
