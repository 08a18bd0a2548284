from dataclasses import replace

import numpy as np
import pytest

from agfrr import pipeline
from agfrr.analysis.verdict import judge
from agfrr.core.dataset import Dataset
from agfrr.data import generators
from agfrr.settings import Settings

DATA = generators.subspaces(n_subspaces=4, dimension=3, n_samples=200, noise=0.02, angle=90)
GOOD = Settings(n_clusters=4, rank=13, affinity="sharp", scale="unit")


@pytest.mark.parametrize(
    ("changes", "tone", "words"),
    [
        ({}, "success", "Every sample is in the right cluster"),
        ({"n_clusters": 1}, "info", "in one cluster"),
        ({"n_clusters": 2}, "info", "4 classes but 2 clusters"),
        ({"rank": 2}, "info", "Rank m is below the number of clusters"),
        ({"max_iter": 1, "tol": 1e-9}, "warning", "stopped before it converged"),
    ],
)
def test_the_verdict_names_what_is_wrong(changes, tone, words):
    verdict = judge(DATA, pipeline.run(pipeline.prepare(DATA.X, "unit"), replace(GOOD, **changes)))
    assert verdict.tone == tone
    assert words in f"{verdict.finding} {verdict.advice}"


def test_the_count_of_mistakes_is_exact():
    result = pipeline.run(pipeline.prepare(DATA.X, "unit"), GOOD)
    classes = DATA.y.copy()
    classes[:3] = (classes[:3] + 1) % 4
    assert judge(replace(DATA, y=classes), result).finding.startswith("197 of 200 samples")


def blobs(spread):
    random = np.random.default_rng(0)
    return np.vstack(
        [random.normal(mean, 1, (20, 8)) for mean in random.normal(10, spread, (4, 8))]
    )


def unlabelled(X, **settings):
    return judge(Dataset(X), pipeline.run(pipeline.prepare(X), Settings(**settings)))


def test_small_clear_clusters_are_called_clear_but_not_when_they_are_split():
    assert unlabelled(blobs(3)).finding == "The 4 clusters are firm"
    assert unlabelled(blobs(3), n_clusters=7).finding == "The 7 clusters are tentative"


@pytest.mark.parametrize(
    ("rows", "n_clusters", "words"),
    [(80, "auto", "left in one cluster"), (80, 3, "do not rely"), (12, "auto", "too few")],
)
def test_noise_is_called_noise_with_advice_that_fits(rows, n_clusters, words):
    verdict = unlabelled(blobs(0)[:rows], n_clusters=n_clusters)
    assert verdict.finding == "No structure found"
    assert words in verdict.advice
