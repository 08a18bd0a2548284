"""Small runs for the tests of exports."""

from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd

from agfrr import pipeline
from agfrr.data.gallery import Recipe, build
from agfrr.export.saved import Saved
from agfrr.settings import Settings

STORED = Path(__file__).parent / "stored"
# So noisy that the labels change with any setting: agreeing on them means something.
HARD = Recipe("subspaces", {"n_samples": 120, "noise": 0.9, "angle": 20.0, "seed": 7})
UNUSUAL = Settings(
    n_clusters=4, beta=0.1 + 0.2, rank=9, graph="data", n_components=None, tol=1e-4, random_state=3
)


def labels_of(data, settings):
    return pipeline.run(pipeline.prepare(data.X, settings.scale), settings).labels


def run(data, settings, source=None):
    result = pipeline.run(pipeline.prepare(data.X, settings.scale), settings)
    saved = Saved.of(data, settings, result.settings, source)
    return SimpleNamespace(data=data, result=result, saved=saved)


def hard_run():
    return run(build(HARD), UNUSUAL, HARD)


def write_table(path, **columns):
    """The hard data as a user's file, after `columns`."""
    numbers = pd.DataFrame(build(HARD).X[:, :12]).add_prefix("m")
    given = pd.DataFrame({name: np.resize(cells, len(numbers)) for name, cells in columns.items()})
    pd.concat([given, numbers], axis=1).to_csv(path, index=False)
    return path
