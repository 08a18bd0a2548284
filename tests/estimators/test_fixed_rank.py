import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_wine, make_blobs
from sklearn.exceptions import NotFittedError
from sklearn.metrics import roc_auc_score
from sklearn.utils.estimator_checks import parametrize_with_checks

from agfrr import AGFRR, FRR, AutoAGFRR, DataError, clustering_accuracy
from agfrr.cluster.scores import matched_classes
from agfrr.core.errors import SettingError
from agfrr.data.generators import lines_and_planes, subspaces
from agfrr.data.scenes import lit_objects, rigid_motions
from agfrr.settings import PARAMETERS
from tests.runs import arguments_of

DATA = subspaces(n_subspaces=3, dimension=3, ambient_dimension=15, n_samples=90, noise=0.3)
RANDOM = np.random.default_rng(0)


@parametrize_with_checks([AGFRR(), FRR(), AutoAGFRR()])
def test_scikit_learns_conventions(estimator, check):
    check(estimator)


def test_the_same_seed_and_the_resolved_settings_give_the_same_result():
    first = AGFRR(random_state=4).fit(DATA.X)
    for again in (AGFRR(random_state=4), AGFRR(**arguments_of(first.result_.settings))):
        assert np.array_equal(again.fit(DATA.X).labels_, first.labels_)
        assert np.array_equal(again.representation(), first.representation())


def test_labels_never_reach_the_fit():
    blind, told = AGFRR().fit(DATA.X), AGFRR().fit(DATA.X, RANDOM.permutation(DATA.y))
    assert np.array_equal(blind.representation(), told.representation())


def test_frr_is_agfrr_without_the_graph():
    frr, plain = FRR(3).fit(DATA.X), AGFRR(3, beta=0).fit(DATA.X)
    assert np.array_equal(frr.representation(), plain.representation())
    assert not np.allclose(frr.representation(), AGFRR(3).fit(DATA.X).representation(), atol=1e-3)


@given(st.integers(-200, 200), st.sampled_from(["auto", "unit", "standard", "global"]))
def test_the_datas_units_do_not_matter(power, scale):
    first, second = (AGFRR(3, scale=scale).fit(DATA.X * unit) for unit in (1, 10.0**power))
    assert np.array_equal(first.labels_, second.labels_)
    assert np.allclose(first.representation(), second.representation(), atol=1e-5)


@pytest.mark.parametrize("n_samples", [90, 600, 5000])
def test_row_order_does_not_matter(n_samples):
    X = subspaces(n_samples=n_samples, noise=0.7).X
    order = np.random.default_rng(1).permutation(n_samples)
    first, second = (AGFRR(5).fit_predict(rows) for rows in (X, X[order]))
    assert clustering_accuracy(first[order], second) >= 0.995


SLIDER_ENDS = [
    {name: value}
    for name, parameter in PARAMETERS.items()
    for value in parameter.choices
    or (parameter.minimum, parameter.maximum, *parameter.special, parameter.lowest or 0)
    if (value != 0 or parameter.lowest == 0) and value != "counts"  # which refuses negative data
]


def assert_sound(model, n_samples):
    assert model.labels_.shape == (n_samples,)
    assert set(model.labels_) == set(range(model.labels_.max() + 1))
    assert np.allclose(model.representation().sum(axis=0), 1, atol=0.02)
    assert np.isfinite(model.outlier_scores_).all()
    assert np.isfinite([step.objective for step in model.history_]).all()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("end", SLIDER_ENDS, ids=str)
def test_every_end_of_every_slider(end):
    assert_sound(AGFRR(**{"n_clusters": 3} | end).fit(DATA.X), len(DATA.X))


ODD = {
    "duplicates": np.tile(DATA.X, (3, 1)),
    "a few zero samples": np.vstack([DATA.X, np.zeros((3, 15))]),
    "a constant sample": np.vstack([DATA.X, np.ones((1, 15))]),
    "constant features": np.hstack([DATA.X, np.full((90, 2), 0.1)]),
    "more features than samples": DATA.X @ RANDOM.normal(size=(15, 400)),
}
EMPTY_OF_PATTERN = {
    "all zero": np.zeros((12, 4)),
    "all alike": np.full((12, 4), 0.1),
    "one feature": RANDOM.normal(size=(12, 1)),
    "three samples": RANDOM.normal(size=(3, 5)),
    "two values": np.repeat(np.eye(2), 6, axis=0),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ODD)
def test_odd_samples_leave_the_rest_well_clustered(name):
    model = AGFRR(3).fit(ODD[name])
    assert_sound(model, len(ODD[name]))
    assert clustering_accuracy(DATA.y, model.labels_[:90]) > 0.95


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("model", [AGFRR(), AGFRR(3), FRR(2), AutoAGFRR(2), AutoAGFRR()], ids=str)
@pytest.mark.parametrize("name", EMPTY_OF_PATTERN)
def test_degenerate_data(model, name):
    X = EMPTY_OF_PATTERN[name]
    assert_sound(model.fit(X), len(X))
    assert set(model.predict(X)) <= set(model.labels_)


def test_a_rank_above_the_datas_switches_the_first_term_off():
    model = AGFRR(3, rank=200).fit(DATA.X)
    assert model.converged_ and model.history_[-1].rank_term < 1e-12


def test_bad_requests_name_their_cause():
    with pytest.raises(DataError, match="more clusters"):
        AGFRR(91).fit(DATA.X)
    for bad in ({"beta": -1}, {"beta": 1e308}, {"lam": np.nan}, {"rank": 2.5}, {"scale": "big"}):
        with pytest.raises(SettingError, match=next(iter(bad))):
            AGFRR(**bad).fit(DATA.X)


def blobs(centres, sizes=300):
    return make_blobs(sizes, centers=np.array(centres, float), random_state=0)


KINDS = {
    "lines": lambda: subspaces(dimension=1, noise=0.02),
    "small angles": lambda: subspaces(angle=15, noise=0.05),
    "crowded": lambda: subspaces(dimension=20, ambient_dimension=60, noise=0.2),
    "heavy noise": lambda: subspaces(n_subspaces=3, dimension=3, ambient_dimension=100, noise=1.2),
    "affine": lambda: subspaces(offset=1),
    "curved": lambda: subspaces(dimension=2, curvature=0.5),
    "lines and planes": lines_and_planes,
    "clean lines and planes": lambda: lines_and_planes(noise=0),
    "motions": rigid_motions,
    "light": lit_objects,
    "mixed units": lambda: load_wine(return_X_y=True),
    "blobs either side of the origin": lambda: blobs([[-4, 0], [4, 0]]),
    "blobs at the corners": lambda: blobs([[5, 5], [5, -5], [-5, 5], [-5, -5]]),
    "blobs of unlike sizes": lambda: blobs(10 * np.eye(3), [400, 60, 20]),
}


@pytest.mark.parametrize("kind", KINDS)
def test_the_defaults_suit_many_kinds_of_data(kind):
    made = KINDS[kind]()
    X, y = made if isinstance(made, tuple) else (made.X, made.y)
    assert clustering_accuracy(y, AGFRR(y.max() + 1).fit_predict(X)) > 0.94


@pytest.mark.parametrize("generate", [subspaces, lines_and_planes, rigid_motions, lit_objects])
def test_corrupted_samples_top_the_outlier_ranking(generate):
    data = generate(corruption=0.1, seed=7)
    assert roc_auc_score(data.corrupted, AGFRR(data.y.max() + 1).fit(data.X).outlier_scores_) > 0.95


def test_outliers_are_ranked_even_where_z_rebuilds_every_sample():
    X = load_wine().data
    X[5, :4] = X[:, :4].mean(axis=0) + X[:, :4].std(axis=0) * [4, -4, 4, -4]
    assert AGFRR(3, lam=100).fit(X).outlier_scores_.argmax() == 5


@pytest.mark.parametrize("generate", [subspaces, lines_and_planes, rigid_motions, lit_objects])
def test_new_samples_are_assigned_as_well_as_the_fitted_ones(generate):
    data = generate(n_samples=700, seed=7)
    (X, new), (y, new_y) = np.split(data.X, 2), np.split(data.y, 2)
    model = AGFRR(y.max() + 1).fit(X)
    held_out = np.mean(matched_classes(y, model.labels_)[model.predict(new)] == new_y)
    assert held_out >= clustering_accuracy(y, model.labels_) - 0.02
    assert np.array_equal(model.predict(X), model.labels_)


def test_a_large_fit_builds_no_square_matrix():
    data = subspaces(n_samples=20_000)
    tracemalloc.start()
    labels = AGFRR(5).fit_predict(data.X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(labels) ** 2 / 2
    assert clustering_accuracy(data.y, labels) > 0.99


def test_large_data_keeps_its_leading_components_unless_more_are_asked_for(monkeypatch):
    monkeypatch.setattr("agfrr.prepare.scaled._USUAL", 7)
    quick, exact = (AGFRR(3, rank=7, n_components=count).fit(DATA.X) for count in (7, None))
    assert [model.result_.scaled.basis.n_components for model in (quick, exact)] == [7, 7]
    assert exact.result_.basis.n_components == 15
    assert AGFRR(3).fit(DATA.X).result_.settings.rank > 8


@pytest.mark.parametrize("name", ["outlier_scores_", "reliability_", "confidence_", "graph_"])
def test_before_a_fit_an_attribute_says_so(name):
    with pytest.raises(NotFittedError):
        getattr(AGFRR(), name)
