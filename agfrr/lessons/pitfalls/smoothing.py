"""Strong smoothing makes blocks of its own: out of real structure, and out of none."""

from __future__ import annotations

from agfrr.data.gallery import Recipe
from agfrr.lessons.figures import HEIGHT, matrix_panel
from agfrr.lessons.lesson import Fit, Lesson, Panel, Question, Scene, Solve, fixed_settings, setting
from agfrr.plots.confusion import confusion_figure
from agfrr.plots.graph import graph_figure


def _blocks(fit: Fit) -> Panel:
    alt = f"Z, sorted by the clusters found, whose separation is {fit.result.separation:.2f}."
    return matrix_panel(fit, "Z, sorted by the clusters found", "found", alt)


def draw_curves(solve: Solve, beta: float) -> Scene:
    fit = solve(
        Recipe("curved", {"n_samples": 200}),
        fixed_settings(n_clusters=4, beta=beta, lam=0.3, rank=13),
    )
    facts = {"accuracy": fit.accuracy, "separation": fit.result.separation}
    truth = Panel(
        "Where each true class went",
        confusion_figure(fit.data, fit.result.labels, height=HEIGHT),
        f"Classes against clusters: {fit.accuracy:.0%} of the samples lie on the diagonal.",
    )
    return Scene(
        fit,
        facts,
        f"Separation, which is how clean it looks, is **{facts['separation']:.2f}**. Accuracy, "
        f"which is how right it is, is **{fit.accuracy:.0%}**.",
        (_blocks(fit), truth),
    )


def draw_noise(solve: Solve, beta: float) -> Scene:
    fit = solve(
        Recipe("noise", {"n_samples": 200}),
        fixed_settings(n_clusters=4, beta=beta, lam=0.3, rank=8),
    )
    facts = {"separation": fit.result.separation, "structure": fit.result.has_structure}
    links = Panel(
        "The links between samples",
        graph_figure(fit.data, fit.result, height=HEIGHT),
        f"The affinity graph of pure noise, with a separation of {facts['separation']:.2f}.",
    )
    return Scene(
        fit,
        facts,
        f"Separation is **{facts['separation']:.2f}**. The check that Explore makes, before any "
        f"smoothing, finds **{'some' if facts['structure'] else 'no'} structure**.",
        (_blocks(fit), links),
    )


TOO_MUCH_BETA = Lesson(
    "too-much-beta",
    "Too much β",
    "Cleaner is not always truer",
    "These samples lie on four bent sheets, which no setting parts perfectly. Without true classes "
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
        "outweighs the data, and Z shows the graph's own clumps, mistakes included.",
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
        "Smooth this noise hard, with β = 30. What will Z show?",
        ("An even blur", "Crisp blocks", "The same as now"),
        right=1,
        trial={"beta": 30.0},
        why="Separation climbs from {before[separation]:.2f} to {after[separation]:.2f}, on data "
        "with nothing in it. Chance neighbours were pulled together until they became islands. "
        "That is why Explore tests for structure before smoothing, against noise of the same size.",
    ),
    "Blocks alone prove nothing. Ask whether noise would have given them too.",
)
