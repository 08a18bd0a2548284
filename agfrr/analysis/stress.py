"""Every method's accuracy as generated data gets harder."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from agfrr import pipeline
from agfrr.analysis.comparison import contenders
from agfrr.cluster.scores import clustering_accuracy
from agfrr.core.progress import Progress, part, unwatched
from agfrr.data.gallery import Recipe, build
from agfrr.settings import Parameter, Settings

N_LEVELS = 6
N_SEEDS = 5
MOST_SAMPLES = 2000


def difficulty_controls(recipe: Recipe) -> dict[str, Parameter]:
    """The controls that make this data harder, by name."""
    controls = {control.name: control for control in recipe.entry.controls}
    names = ("noise", "corruption", "curvature")
    return {name: controls[name] for name in names if name in controls}


@dataclass(frozen=True)
class StressTest:
    """Moves one of the `difficulty_controls` from one end of its slider to the other."""

    control: str
    settings: Settings
    """What is automatic here is chosen afresh at each level."""
    methods: tuple[str, ...]
    own: tuple[tuple[str, Settings], ...] = ()
    """Each method's own settings, by its key."""

    def levels(self, recipe: Recipe) -> list[float]:
        control = difficulty_controls(recipe)[self.control]
        return np.linspace(control.minimum, control.maximum, N_LEVELS).round(6).tolist()

    def accuracies(
        self, recipe: Recipe, seed: int, on_progress: Progress = unwatched
    ) -> np.ndarray:
        """(levels, methods) for one seed of the data."""
        table = np.empty((N_LEVELS, len(self.methods)))
        for row, level in enumerate(self.levels(recipe)):
            data = build(recipe.changed(seed=seed, **{self.control: level}))
            assert data.truth is not None
            prepared = pipeline.prepare(data.X, self.settings.scale, connectivity=data.connectivity)
            for column, name in enumerate(self.methods):
                method, done = contenders()[name], row * len(self.methods) + column
                settings = method.settings(self.settings, dict(self.own))
                result = pipeline.run(prepared, settings, part(on_progress, done, table.size))
                table[row, column] = clustering_accuracy(data.truth, result.labels)
        return table
