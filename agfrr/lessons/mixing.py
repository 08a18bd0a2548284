"""Lesson 2: every sample is a mix of others, and Z holds the amounts."""

from __future__ import annotations

import numpy as np

from agfrr.data.gallery import Recipe
from agfrr.lessons.figures import EQUAL_AXES, HEIGHT, STRIP_HEIGHT, matrix_panel
from agfrr.lessons.lesson import Fit, Lesson, Panel, Question, Scene, Solve, fixed_settings
from agfrr.plots import style
from agfrr.plots.figure import Figure
from agfrr.plots.graph import weight_inside
from agfrr.plots.labelling import Labelling
from agfrr.plots.scatter import legends, point_traces
from agfrr.settings import Parameter

COUNT = 45
_LINES = {"n_subspaces": 3, "dimension": 1, "ambient_dimension": 10, "angle": 90, "offset": 1.0}
RECIPE = Recipe("affine", _LINES | {"n_samples": COUNT, "noise": 0.02})
SETTINGS = fixed_settings(
    n_clusters=3, beta=0, lam=10, rank=6, affinity="symmetric", scale="global", n_components=5
)
_FAINTEST = 0.05  # Of the largest amount: smaller ones get no thread in the picture.


def draw(solve: Solve, sample: int, order: str) -> Scene:
    fit, chosen = solve(RECIPE, SETTINGS), sample - 1
    Z = fit.result.solution.block()
    amounts, own = Z[:, chosen], fit.classes == fit.classes[chosen]
    facts = {
        "own": np.abs(amounts[own]).sum() / np.abs(amounts).sum(),
        "total": amounts.sum(),
        "blocks": weight_inside(np.abs(Z), fit.classes),
    }
    samples = Labelling(fit.data, fit.result.labels).order(order)
    look = "three bright blocks on the diagonal" if order == "true" else "bright cells all over"
    matrix = matrix_panel(fit, "Z: every recipe, side by side", order, f"A heatmap with {look}.")
    matrix.figure.layout["shapes"] = [_column_frame(samples.tolist().index(chosen))]
    share = f"{facts['own']:.0%} of sample {sample}'s recipe comes from its own line."
    return Scene(
        fit,
        facts,
        f"**{facts['own']:.0%}** of sample {sample}'s recipe comes from its own line, although "
        "the solver was never told of any lines.",
        (
            Panel(
                "Click a sample to see its helpers",
                _helpers_figure(fit, chosen, amounts),
                f"Three lines, with threads from sample {sample} to its helpers. {share}",
                picks="sample",
            ),
            matrix,
            Panel(
                f"The recipe for sample {sample}: the framed column of Z, laid on its side",
                _recipe_figure(fit, samples, amounts),
                f"A bar for the amount of each of the {COUNT} samples. {share}",
                wide=True,
            ),
        ),
    )


def _column_frame(place: int) -> dict[str, object]:
    edges = {"x0": place / COUNT, "x1": (place + 1) / COUNT, "y0": 0, "y1": 1}
    return {"type": "rect", **edges, "line": {"color": "#6EE7F9", "width": 2}}


def _shadow(fit: Fit) -> np.ndarray:
    """A linear view in which the three lines cross as a triangle, so that none hides another."""
    design = np.column_stack([np.ones(COUNT), fit.result.basis.scores])
    targets = np.zeros(COUNT, dtype=complex)
    for line in range(3):
        members = fit.data.X[fit.classes == line]
        along = np.linalg.svd(members - members.mean(axis=0))[0][:, 0]
        along *= np.sign(along[0]) / np.abs(along).max()
        targets[fit.classes == line] = np.exp(2j * np.pi * line / 3) * (along - 0.3j)
    return design @ np.linalg.lstsq(design, np.column_stack([targets.real, targets.imag]))[0]


def _helpers_figure(fit: Fit, chosen: int, amounts: np.ndarray) -> Figure:
    labelling, positions = Labelling(fit.data, fit.result.labels), _shadow(fit)
    strengths = np.abs(amounts) / np.abs(amounts).max()
    threads = [
        _thread(positions[chosen], positions[helper], strengths[helper], amounts[helper] < 0)
        for helper in np.flatnonzero(strengths > _FAINTEST)
    ]
    points = point_traces(labelling, np.arange(COUNT), positions, chosen)
    for trace in points:  # A click gives the number that the slider shows.
        trace["customdata"] = [index + 1 for index in trace["customdata"]]
    # Fixed ranges keep the samples still while the threads move.
    ranges = np.column_stack([positions.min(axis=0) - 0.15, positions.max(axis=0) + 0.15]).tolist()
    axes = {
        name: EQUAL_AXES[name] | {"range": ends}
        for name, ends in zip(EQUAL_AXES, ranges, strict=True)
    }
    return style.figure(points, height=HEIGHT, shapes=threads, **axes, **legends(labelling))


def _thread(start: np.ndarray, end: np.ndarray, strength: float, negative: bool) -> dict:
    """An arc, as straight threads along one line would hide each other."""
    across, up = end - start
    bend = (start + end) / 2 + (0.35 if negative else -0.35) * np.array([-up, across])
    line = {"color": style.ACCENT, "width": 0.5 + 3.5 * strength}
    return {
        "type": "path",
        "path": "M{:.3f},{:.3f} Q{:.3f},{:.3f} {:.3f},{:.3f}".format(*start, *bend, *end),
        "line": line | {"dash": "dot" if negative else "solid"},
        "opacity": 0.6,
        "layer": "below",
    }


def _recipe_figure(fit: Fit, samples: np.ndarray, amounts: np.ndarray) -> Figure:
    clusters = fit.result.labels[samples].tolist()
    colours = [style.colour(cluster) for cluster in clusters]
    shared = {"x": list(range(COUNT)), "y": amounts[samples].tolist(), "showlegend": False}
    heads = {
        "mode": "markers",
        "marker": {"color": colours, "symbol": list(map(style.symbol, clusters)), "size": 7},
        "text": [fit.data.sample_name(sample) for sample in samples],
        "hovertemplate": "%{y:.2f} × %{text}<extra></extra>",
    }
    stems = {"type": "bar", "width": 0.25, "marker": {"color": colours}, "hoverinfo": "skip"}
    return style.figure(
        [shared | stems, shared | heads],
        height=STRIP_HEIGHT - 50,
        xaxis=style.HIDDEN_AXIS | {"range": [-1, COUNT]},
        yaxis=style.axis("Amount", nticks=4),
    )


LESSON = Lesson(
    "mixing",
    "Mixing",
    "Every sample is a mix of others",
    "Here are three lines in ten dimensions, seen as a flat shadow. Two samples on a line can be "
    "mixed to give any other sample on that line, and none off it. So write each sample $x_j$ as "
    "a **recipe**, with so much of every sample in it:\n\n"
    "$$\nx_j = z_{1j}\\,x_1 + z_{2j}\\,x_2 + \\dots\n$$\n\n"
    "The amounts add up to 1, and may be negative (dotted). Put the samples side by side in a "
    "table $X$, and their recipes in a table $Z$, and all this reads $X = XZ$.",
    (
        Parameter(
            "sample",
            "Sample",
            "Whose recipe to show.",
            default=15,
            integer=True,
            minimum=1,
            maximum=COUNT,
        ),
        Parameter(
            "order",
            "Order of the samples",
            "Sorting moves Z's rows and columns about, and changes none of its numbers.",
            default="original",
            choices={"original": "Shuffled", "true": "Sorted by line"},
        ),
    ),
    draw,
    Question(
        "Bright cells of Z are large amounts. Shuffled, they look like tartan. What will you see "
        "when the samples are sorted by line?",
        ("One thin diagonal stripe", "Three bright blocks", "Tartan again"),
        right=1,
        trial={"order": "true"},
        why="A sample takes its helpers from its own line, so {after[blocks]:.0%} of Z falls in "
        "three blocks. Sorting changed no number: the groups were in Z all along.",
    ),
    "Samples that rebuild each other belong together. Find Z, and you have found the groups.",
)
