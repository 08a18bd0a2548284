import numpy as np
import pytest
from sklearn.datasets import make_blobs

from agfrr import AGFRR, clustering_accuracy
from agfrr.analysis.verdict import judge
from agfrr.auto.reference import structureless
from agfrr.auto.splits import HOLDS, find_splits
from agfrr.core.dataset import Dataset
from agfrr.data.generators import lines_and_planes, subspaces


def test_the_number_of_subspaces_is_found():
    options = {"dimension": 3, "ambient_dimension": 40, "noise": 0.2}
    found = [
        AGFRR().fit(subspaces(n_subspaces=k, n_samples=40 * k, seed=k, **options).X).n_clusters_
        for k in range(2, 11)
    ]
    assert found == list(range(2, 11))


def test_lines_and_planes_are_counted():
    assert AGFRR().fit(lines_and_planes().X).n_clusters_ == 3


def blobs(count, size):
    return make_blobs(count * size, 10, centers=count, center_box=(-30, 30), random_state=0)


def test_a_hundred_blobs_are_counted():
    X, y = blobs(100, 20)
    assert clustering_accuracy(y, AGFRR().fit_predict(X)) > 0.99


def test_a_count_that_runs_out_says_so():
    X, _ = blobs(170, 12)
    verdict = judge(Dataset(X), AGFRR().fit(X).result_)
    assert (verdict.tone, verdict.finding) == ("info", "The count stopped at 130 clusters")


NOISE = {
    "normal": lambda normal: normal(),
    "lognormal": lambda normal: np.exp(normal()),
    "yes or no": lambda normal: 1.0 * (normal() > 0),
    "answers": lambda normal: np.clip(np.round(3 + 0.8 * normal() + normal()[:, :1]), 1, 5),
    "each row twice": lambda normal: np.repeat(normal(), 2, axis=0),
}


@pytest.mark.parametrize("shape", [(40, 5), (300, 4), (300, 20), (100, 500)])
@pytest.mark.parametrize("kind", NOISE)
def test_noise_has_no_structure_however_it_is_smoothed(kind, shape):
    random = np.random.default_rng(1)
    X = NOISE[kind](lambda: random.normal(size=shape))
    assert AGFRR().fit(X).n_clusters_ == 1
    assert AGFRR(4, beta=30).fit(X).reliability_ == "none"


def test_the_reference_keeps_values_and_correlations_but_not_gaps():
    random = np.random.default_rng(0)
    trend = random.normal(size=(600, 1))
    answers = np.clip(np.round(3 + trend + random.normal(size=(600, 2))), 1, 5)
    X = np.column_stack([answers, random.normal(size=600) + 8 * (np.arange(600) % 2)])
    reference = structureless(X, None, seed=0)
    np.testing.assert_array_equal(np.sort(reference[:, :2], axis=0), np.sort(answers, axis=0))
    np.testing.assert_allclose(np.corrcoef(reference.T), np.corrcoef(X.T), atol=0.1)
    assert np.mean(np.abs(X[:, 2] - 4) < 1) < 0.01 < 0.1 < np.mean(np.abs(reference[:, 2] - 4) < 1)


def test_groups_of_groups_offer_both_counts_and_hold_at_both():
    centres = [[x + step, y] for x, y in [(0, 0), (40, 0), (20, 35)] for step in (0, 8)]
    result = AGFRR().fit(make_blobs(360, centers=centres, random_state=0)[0]).result_
    count = result.settings.n_clusters
    assert {3, 6} <= {count, *result.other_counts}
    levels = find_splits(result.survey, result.labels[result.surveyed_rows], count)
    holds = {level.count: level.stability.min() >= HOLDS for level in levels}
    assert holds[3] and holds[6] and not holds[8]
