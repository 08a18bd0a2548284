"""Every method's accuracy as generated data gets harder."""

from __future__ import annotations

import numpy as np

from agfrr import pipeline
from agfrr.baselines import Progress
from agfrr.clustering.scores import clustering_accuracy
from agfrr.comparison import METHODS, Lams, run_method
from agfrr.data.gallery import Recipe, build
from agfrr.settings import Parameter, Settings

N_LEVELS = 6
N_SEEDS = 5
MOST_SAMPLES = 2000


def hardships(recipe: Recipe) -> list[Parameter]:
    """The controls that make this data harder."""
    controls = {control.name: control for control in recipe.entry.controls}
    return [controls[name] for name in ("noise", "corruption", "curvature") if name in controls]


def levels(hardship: Parameter) -> list[float]:
    return np.linspace(hardship.minimum, hardship.maximum, N_LEVELS).round(6).tolist()


def accuracies(
    recipe: Recipe,
    hardship: Parameter,
    seed: int,
    settings: Settings,
    lams: Lams,
    on_progress: Progress = float,
) -> np.ndarray:
    """(levels, methods) for one seed. What is automatic in `settings` is chosen at each level."""
    table = np.empty((N_LEVELS, len(METHODS)))
    for row, level in enumerate(levels(hardship)):
        data = build(recipe.changed(seed=seed, **{hardship.name: level}))
        assert data.y is not None
        prepared = pipeline.prepare(data.X, settings.scale)
        shared = pipeline.resolve(prepared, settings)
        for column, method in enumerate(METHODS.values()):
            on_progress((row * len(METHODS) + column) / table.size)
            outcome = run_method(method, prepared, method.settings(shared, lams))
            table[row, column] = clustering_accuracy(data.y, outcome.labels)
    return table
