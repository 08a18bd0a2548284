"""Ordinary tables, and small changes to data that must not change its clusters."""

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import load_digits, load_iris, load_wine, make_blobs

from agfrr import AGFRR, LSR, clustering_accuracy, pipeline
from agfrr.data.generators import lines_and_planes, rings
from agfrr.data.scenes import lit_objects
from agfrr.settings import Settings

Y = np.arange(300) % 3
DIGITS = tuple(part[:700] for part in load_digits(return_X_y=True))
TABLES = {"wine": load_wine(return_X_y=True), "iris": load_iris(return_X_y=True)}


def noise(*shape, seed=0):
    return np.random.default_rng(seed).normal(size=shape)


def accuracy(X, y, **settings):
    return clustering_accuracy(y, AGFRR(y.max() + 1, **settings).fit_predict(X))


def marks(subjects):
    return np.round(45 + 20 * Y[:, None] + 6 * noise(300, subjects))


@pytest.mark.parametrize("subjects", [8, 12, 13, 30])
def test_low_middle_and_high_marks_are_three_firm_clusters(subjects):
    model = AGFRR().fit(marks(subjects))
    assert (clustering_accuracy(Y, model.labels_), model.reliability_) == (1, "firm")


def test_answers_from_one_to_five():
    typical = np.array([[2, 2, 4, 5], [5, 1, 2, 3], [4, 5, 5, 2]])
    X = np.clip(np.round(typical[Y] + 0.5 * noise(300, 4)), 1, 5)
    assert clustering_accuracy(Y, AGFRR().fit_predict(X)) == 1


@pytest.mark.parametrize("centre", [0, 50])
@pytest.mark.parametrize("direction", [[1, 0, 0, 0, 0], [5**-0.5] * 5])
def test_two_groups_four_deviations_apart(centre, direction):
    y = np.arange(300) % 2
    X = centre + noise(300, 5) + np.outer(4 * y - 2, direction)
    assert clustering_accuracy(y, AGFRR().fit_predict(X)) > 0.96


@pytest.mark.parametrize("sizes", [[3000, 500, 30], [1000, 10]])
@pytest.mark.parametrize("is_counted", [False, True])
def test_a_small_cluster_is_found(sizes, is_counted):
    X, y = make_blobs(sizes, centers=15 * np.eye(len(sizes), 4), random_state=0)
    assert clustering_accuracy(y, AGFRR(len(sizes) if is_counted else "auto").fit_predict(X)) == 1


def test_rings():
    data = rings()
    assert accuracy(data.X, data.y) == 1


def test_whitening_helps_under_changing_light_and_hurts_on_marks():
    lit = lit_objects()
    assert accuracy(lit.X, lit.y, whitening=1) > 0.95 > accuracy(lit.X, lit.y, whitening=0)
    view = {"scale": "global", "affinity": "distances", "refine": "off"}
    assert accuracy(marks(13), Y, whitening=0, **view) == 1
    assert accuracy(marks(13), Y, whitening=1, **view) < 0.9


def test_centring_leaves_crossing_lines_alone():
    data = lines_and_planes(n_lines=3, n_planes=0)
    assert accuracy(data.X - data.X.mean(axis=0), data.y) > accuracy(data.X, data.y) - 0.02 > 0.95


@pytest.mark.parametrize("X", [DIGITS[0], TABLES["wine"][0]], ids=["digits", "wine"])
def test_repeating_every_row_changes_nothing(X):
    once, often = AGFRR().fit(X), AGFRR().fit(np.repeat(X, 10, axis=0))
    np.testing.assert_array_equal(often.labels_, np.repeat(once.labels_, 10))
    assert often.reliability_ == once.reliability_


@pytest.mark.parametrize("Model", [AGFRR, LSR])
@pytest.mark.parametrize("distinct", [1, 2, 3, 7])
def test_identical_rows_share_a_cluster(Model, distinct):
    labels = Model(4).fit_predict(np.tile(noise(distinct, 3), (10, 1))).reshape(10, distinct)
    assert (labels == labels[0]).all()


def test_z_still_rebuilds_repeated_rows():
    copies = np.random.default_rng(0).integers(178, size=300)
    result = AGFRR(3, n_components=None).fit(TABLES["wine"][0][copies]).result_
    np.testing.assert_allclose(result.solution.block().sum(axis=0), 1, atol=1e-6)
    lengths = np.linalg.norm(result.error_matrix(), axis=1)
    np.testing.assert_allclose(lengths, result.error_lengths, atol=1e-5)
    np.testing.assert_array_equal(result.predict(TABLES["wine"][0][copies]), result.labels)


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("seed", range(3))
def test_an_unrelated_yes_or_no_column_is_muted(name, seed):
    X, y = TABLES[name]
    assert accuracy(np.column_stack([X, noise(len(X), seed=seed) > 0]), y) > accuracy(X, y) - 0.02


def test_a_yes_or_no_column_that_goes_with_another_is_kept():
    X, y = TABLES["iris"]
    limits = pipeline.prepare(np.column_stack([X, y == 1])).screened.limits
    assert (limits.low < limits.high).all()


def test_one_wild_row_changes_little_and_is_the_top_outlier():
    X, y = DIGITS
    model = AGFRR(10).fit(X * np.where(np.arange(700) == 5, 1000, 1)[:, None])
    assert clustering_accuracy(y, model.labels_) > accuracy(X, y) - 0.03
    assert model.outlier_scores_.argmax() == 5


@pytest.mark.parametrize("factor", [0, 0.1])
@pytest.mark.parametrize("scale", ["auto", "unit", "standard"])
def test_a_faint_row_is_the_top_outlier(factor, scale):
    X = 50 + 5 * noise(300, 20)
    X[7] *= factor
    assert AGFRR(2, scale=scale).fit(X).outlier_scores_.argmax() == 7


def test_samples_between_clusters_and_the_cluster_that_was_cut_in_two_are_doubted():
    X, y = make_blobs(300, centers=[[0, 0], [4.5, 0], [0, 30]], random_state=0)
    right, split = AGFRR(3).fit(X), AGFRR(5).fit(X)
    is_between = (np.abs(X[:, 0] - 2.25) < 0.4) & (y < 2)
    assert right.confidence_[is_between].mean() < 0.9 < 0.99 < right.confidence_[y == 2].min()
    assert (right.reliability_, split.reliability_) == ("firm", "tentative")
    assert split.cluster_stability_.min() < 0.85 < right.cluster_stability_.min()


def test_given_settings_need_no_survey_and_a_slider_needs_no_second_one():
    prepared = pipeline.prepare(marks(13))
    resolved = pipeline.run(prepared, Settings()).settings
    surveys = dict(prepared._surveys)
    pipeline.run(prepared, Settings(beta=3, rank=5))
    assert prepared._surveys == surveys
    assert not pipeline.run(pipeline.prepare(marks(13)), resolved).prepared._surveys


@pytest.mark.parametrize("seed", range(3))
def test_weak_signs_in_many_coarse_columns_add_up(seed):
    """Neighbours share a value of every coarse column, so links between them miss the groups."""
    random, y = np.random.default_rng(seed), np.arange(900) % 3
    odds = random.dirichlet([6] * 4, size=(3, 50))[y].cumsum(axis=2)
    answers = (random.random((900, 50, 1)) > odds).sum(axis=2)
    X = np.eye(4)[answers].reshape(900, -1)
    assert (
        accuracy(X, y)
        > clustering_accuracy(y, KMeans(3, n_init=5, random_state=0).fit_predict(X)) - 0.02
    )


@pytest.mark.parametrize(("n", "count", "d"), [(900, 3, 600), (400, 2, 100), (600, 6, 100)])
def test_groups_that_no_neighbour_shows_are_found_and_counted(n, count, d):
    random, y = np.random.default_rng(1), np.arange(n) % count
    centres = np.linalg.qr(random.normal(size=(d, count)))[0].T * 5 / np.sqrt(2)  # 5 apart
    model = AGFRR().fit(centres[y] + random.normal(size=(n, d)))
    assert (model.n_clusters_, model.has_structure_) == (count, True)
    assert clustering_accuracy(y, model.labels_) > 0.93


def test_setting_a_few_samples_apart_is_not_firm():
    X, _ = make_blobs([500, 12], centers=[[0, 0], [20, 0]], random_state=0)
    assert AGFRR(2).fit(X).reliability_ == "tentative"
