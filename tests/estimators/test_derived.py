"""Sparse data, counts, and neighbours in space and time."""

import tracemalloc

import numpy as np
import pytest
from scipy import sparse
from scipy.linalg import expm
from scipy.ndimage import gaussian_filter1d
from scipy.sparse.csgraph import laplacian
from sklearn.datasets import load_digits

from agfrr import AGFRR, LSR, AutoAGFRR, DataError, clustering_accuracy
from agfrr.core.places import chain, grid, pixel_map, segments
from agfrr.data.places import activities, fields
from agfrr.prepare.counts import are_counts, log_shares
from agfrr.prepare.derived import reduce_sparse
from agfrr.prepare.neighbourhoods import local_means
from agfrr.prepare.scaling import fit_scaling


def cells(n=300, genes=400):
    """Three types, and totals that differ far more than the types do."""
    random, y = np.random.default_rng(0), np.arange(n) % 3
    rates = random.lognormal(-2, 1.3, genes) * random.lognormal(0, 0.7, (3, genes))
    return random.poisson(rates[y] * random.lognormal(0, 0.6, (n, 1))).astype(float), y


@pytest.mark.parametrize("width", [0.5, 2, 9])
def test_local_means_are_the_flow_of_heat_on_any_graph(width):
    random = np.random.default_rng(0)
    links = grid(pixel_map(random.random((9, 9)) > 0.3))
    values = random.normal(size=(links.shape[0], 2))
    exact = expm(-(width**2) / 2 * laplacian(links.toarray())) @ values
    np.testing.assert_allclose(local_means(values, links, width), exact, atol=1e-3)


def test_on_a_chain_the_width_is_that_of_a_gaussian_window():
    values = np.random.default_rng(0).normal(size=(200, 1))
    expected = gaussian_filter1d(values, 6, axis=0)
    np.testing.assert_allclose(local_means(values, chain(200), 6), expected, atol=5e-3)


@pytest.mark.parametrize("data", [fields(side=30, n_crops=3, noise=0.8), activities(seed=3)])
def test_neighbours_find_what_single_samples_cannot(data):
    count = data.y.max() + 1
    alone = AGFRR(count, connectivity=data.connectivity, context=0).fit(data.X)
    model = AGFRR(count, connectivity=data.connectivity).fit(data.X)
    without, with_them = (clustering_accuracy(data.y, each.labels_) for each in (alone, model))
    assert with_them > max(0.9, without + 0.03)
    np.testing.assert_array_equal(alone.labels_, AGFRR(count).fit_predict(data.X))
    assert np.mean(model.predict(data.X) == model.labels_) > 0.98


@pytest.mark.parametrize("estimator", [AutoAGFRR, LSR])
def test_tuning_and_other_methods_use_the_neighbours(estimator):
    data = activities(n_samples=400, n_activities=2)
    labels = estimator(2, connectivity=data.connectivity).fit_predict(data.X)
    assert len(segments(labels)[0]) == 4


def test_the_automatic_width_follows_the_rate_of_recording():
    def width(X):
        return AGFRR(4, connectivity=chain(len(X))).fit(X).result_.settings.context

    X = activities().X
    assert 2.5 < width(X.repeat(4, axis=0)) / width(X) < 6


def test_an_order_that_means_nothing_is_not_used_and_makes_no_structure():
    X = np.random.default_rng(0).normal(size=(300, 5))
    assert AGFRR(3, connectivity=chain(300)).fit(X).result_.settings.context == 0
    forced = AGFRR(3, connectivity=chain(300), context=8).fit(X)
    assert (forced.has_structure_, forced.reliability_) == (False, "none")


def test_connectivity_of_another_size_is_refused():
    with pytest.raises(DataError, match="each of the 20 samples"):
        AGFRR(connectivity=chain(19)).fit(np.eye(20))


def test_counts_are_told_from_grey_levels_and_ratings():
    counts = cells()[0]
    assert are_counts(counts)
    assert not are_counts(np.log1p(counts))
    assert not are_counts(np.tile(load_digits().data, 2))
    assert not are_counts(np.random.default_rng(0).choice([1.0, 1, 1, 2, 5], (100, 200)))
    assert not are_counts(np.column_stack([counts > 0, np.arange(len(counts)) % 60 + 18]))


def test_log_shares_by_their_formula():
    counts = np.array([[1.0, 3], [0, 0], [20, 0], [4, 4]])
    expected = np.log1p([[2, 6], [0, 0], [8, 0], [4, 4]])
    np.testing.assert_allclose(log_shares(counts).toarray(), expected)
    with pytest.raises(DataError, match="negative"):
        log_shares(-counts)


def test_counts_give_the_same_clusters_sparse_or_dense():
    X, y = cells()
    model = AGFRR(3).fit(sparse.csc_matrix(X))
    assert model.result_.settings.scale == "counts"
    assert clustering_accuracy(y, model.labels_) > 0.97
    np.testing.assert_array_equal(model.labels_, AGFRR(3).fit_predict(X))
    np.testing.assert_array_equal(model.predict(sparse.csr_array(X)), model.labels_)


@pytest.mark.parametrize("scale", ["unit", "standard", "global", "none"])
def test_sparse_features_keep_the_lengths_and_angles_of_the_dense_scaling(scale):
    X = cells(n=20)[0]
    scaled, features = fit_scaling(X, scale).apply(X), reduce_sparse(X, scale, 30).X
    np.testing.assert_allclose(features @ features.T, scaled @ scaled.T, atol=1e-6)


def test_sparse_data_is_never_made_dense():
    counts = sparse.csr_array(cells()[0])
    X = sparse.csr_array((counts.data, counts.indices * 250, counts.indptr), (300, 100_000))
    tracemalloc.start()
    model = AGFRR().fit(X)
    assert model.outlier_scores_.shape == model.confidence_.shape == model.predict(X).shape
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 0.6 * 8 * 300 * 100_000
