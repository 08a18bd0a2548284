"""Lesson 6: both solvers, iteration by iteration."""

from __future__ import annotations

import base64
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageColor

from agfrr.core.solution import Solution
from agfrr.core.threads import single_thread
from agfrr.data.gallery import Recipe
from agfrr.lessons.figures import islands, links_of
from agfrr.lessons.lesson import Fit, Lesson, Question, Scene, Solve, fixed_settings, setting
from agfrr.methods.agfrr import start_solver
from agfrr.plots import style
from agfrr.plots.heatmap import colour_limit
from agfrr.plots.images import image_uri

RECIPE = Recipe(
    "subspaces",
    {
        "n_subspaces": 3,
        "dimension": 2,
        "ambient_dimension": 20,
        "n_samples": 48,
        "angle": 80,
        "noise": 0.15,
        "corruption": 0.08,
    },
)
SETTINGS = fixed_settings(n_clusters=3, lam=0.5, rank=7, n_neighbors=4, max_iter=300)

_GRAPH = "W ← orth(ZVᵀ)\nV ← WᵀZ\nL ← links in V"
# Solver → its name, and the updates that change Z, the graph, E and the residuals.
_SOLVERS = {
    "reference": (
        "The paper's algorithm",
        "[2I + μXᵀX + μ11ᵀ]Z + 2βZL\n= 2WV + Xᵀ(μX − μE + Y₁)\n+ 1(μ1ᵀ − Y₂)",
        f"{_GRAPH}, until settled",
        "E ← X − XZ + Y₁/μ, with each column cut shorter by λ/μ",
        "Y₁ ← Y₁ + μ(X − XZ − E)\nY₂ ← Y₂ + μ(1ᵀZ − 1ᵀ)\nμ starts tiny and creeps up",
    ),
    "fast": (
        "The fast solver",
        "X = PΣQᵀ, centred, once\nZ = 11ᵀ/n + QC\nSolve for the thin C alone",
        f"{_GRAPH}, now and then",
        "E ← ΣQᵀ − ΣC + Y/μ, with each column cut shorter by λ/μ",
        "Y ← Y + μ(ΣQᵀ − ΣC − E)\nμ starts near its best, and moves either way",
    ),
}


class Frame(NamedTuple):
    solution: Solution
    error_lengths: np.ndarray
    """Of the solver's own E, which equals X − XZ only once it has converged."""


def draw(solve: Solve, beta: float) -> Scene:
    fit = solve(RECIPE, replace(SETTINGS, beta=beta))
    runs = {solver: _frames(fit, solver) for solver in _SOLVERS}
    slow, fast = runs["reference"][-1].solution, runs["fast"][-1].solution
    facts = {
        "slow_steps": len(slow.history),
        "fast_steps": len(fast.history),
        "slow_objective": slow.history[-1].objective,
        "fast_objective": fast.history[-1].objective,
        "difference": np.linalg.norm(slow.block() - fast.block()) / np.linalg.norm(slow.block()),
        "converged": slow.converged and fast.converged,
    }
    finding = (
        f"The paper's algorithm takes **{facts['slow_steps']}** iterations, and the fast solver "
        f"**{facts['fast_steps']}**. Both start from a guess that breaks the rule, so the "
        "objective has to climb before it settles."
    )
    return Scene(fit, facts, finding, film=_film(fit, runs))


@single_thread()
def _frames(fit: Fit, kind: str) -> list[Frame]:
    solver: Any = start_solver(fit.result.basis, replace(fit.result.settings, solver=kind))
    across_features = 0 if kind == "reference" else 1  # The paper has its samples in columns.
    return [
        Frame(solver.solution(), np.linalg.norm(solver.E, axis=across_features))
        for _ in solver.iterate(SETTINGS.max_iter)
    ]


def _film(fit: Fit, runs: dict[str, list[Frame]]) -> dict[str, Any]:
    """All that player.js draws, with the samples sorted by class and one scale for both solvers."""
    order = np.argsort(fit.classes, kind="stable")
    limit = colour_limit(np.abs(fit.result.solution.block()))
    return {
        "classes": fit.classes[order].tolist(),
        "corrupted": np.asarray(fit.data.corrupted)[order].tolist(),
        "positions": islands(fit.classes[order]).round(2).tolist(),
        "tolerance": SETTINGS.tol,
        "colours": {"accent": style.ACCENT, "wrong": style.WRONG, "muted": style.MUTED},
        "reels": [_reel(solver, frames, order, limit) for solver, frames in runs.items()],
    }


def _reel(solver: str, frames: list[Frame], order: np.ndarray, limit: float) -> dict[str, Any]:
    name, *updates = _SOLVERS[solver]
    solutions, errors = zip(*frames, strict=True)
    history, places = solutions[-1].history, np.argsort(order)
    return {
        "name": name,
        "updates": updates,
        "converged": bool(solutions[-1].converged),
        "Z": _picture(np.vstack([state.block(order, order) for state in solutions]) / limit),
        "links": [_packed(places[links_of(state.graph)]) for state in solutions],
        "errors": [_packed(255 * lengths[order]) for lengths in errors],
        "objective": [float(step.objective) for step in history],
        "constraint": [float(step.constraint_residual) for step in history],
        "stationarity": [float(step.stationarity_residual) for step in history],
        "penalty": [float(step.penalty) for step in history],
        "rebuilt": [bool(step.graph_rebuilt) for step in history],
    }


def _packed(numbers: np.ndarray) -> str:
    """Numbers from 0 to 255, a byte each."""
    return base64.b64encode(numbers.clip(0, 255).astype(np.uint8).tobytes()).decode()


def _picture(values: np.ndarray) -> str:
    """Magnitudes from 0 to 1 as a PNG in the heatmaps' colours."""
    stops, colours = zip(*style.HEAT, strict=True)
    channels = np.transpose([ImageColor.getrgb(str(colour)) for colour in colours])
    palette = np.column_stack([np.interp(np.linspace(0, 1, 256), stops, c) for c in channels])
    image = Image.fromarray((255 * np.abs(values).clip(0, 1)).astype(np.uint8))
    image.putpalette(palette.astype(np.uint8).tobytes())
    return image_uri(image)


LESSON = Lesson(
    "solver",
    "Solver",
    "Watch the solver work",
    "Add up the last three lessons and you have AGFRR. It makes this **objective** as "
    "small as it can, while keeping $X = XZ + E$:\n\n"
    "$\\underbrace{\\lVert Z - WV \\rVert^2}_{\\text{few patterns}}"
    " + \\underbrace{\\beta\\,\\mathrm{tr}(ZLZ^\\top)}_{\\text{like neighbours}}"
    " + \\underbrace{\\lambda \\lVert E \\rVert_{2,1}}_{\\text{small errors}}$\n\n"
    "No formula gives the answer, so the solver improves one table at a time, round and round. "
    "Breaking $X = XZ + E$ costs a fine, $\\mu$, and $Y$ remembers past breaches. It stops when "
    "both **residuals** are small: the rule holds, and no small step would help.",
    (setting("beta", 1.0, minimum=0.1, maximum=2, lowest=None),),
    draw,
    Question(
        "The two solvers take quite different steps. How will their last pictures of Z compare?",
        ("Nearly the same", "The slow one's will be much cleaner", "They will show other blocks"),
        right=0,
        trial={},
        why="They end at objectives of {after[slow_objective]:.3f} and "
        "{after[fast_objective]:.3f}, and the two Z differ by {after[difference]:.1%}. The problem "
        "decides the answer; the solver decides how long you wait. Each builds its own graph on "
        "the way, so they need not agree to the last digit.",
    ),
    "Two roads lead to one answer. The fast one never builds the whole of Z, so it can keep up "
    "with a slider.",
)
