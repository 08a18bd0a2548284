import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics.pairwise import cosine_similarity

from agfrr.cluster.graph import laplacian, neighbor_graph
from agfrr.cluster.neighbors import nearest_cosines
from agfrr.data.generators import subspaces


@given(st.integers(0, 99), st.integers(2, 60), st.integers(1, 70), st.booleans())
def test_small_searches_are_exact(seed, n, count, signed):
    points = np.random.default_rng(seed).normal(size=(n, 4))
    cosines, neighbors = nearest_cosines(points, count, signed=signed)
    truth = cosine_similarity(points)
    truth = truth.clip(0) if signed else np.abs(truth)
    np.fill_diagonal(truth, -1)
    assert np.allclose(cosines, -np.sort(-truth)[:, : min(count, n - 1)], atol=1e-6)
    assert np.allclose(cosines, np.take_along_axis(truth, neighbors, axis=1), atol=1e-6)


@pytest.mark.parametrize("signed", [True, False])
def test_large_searches_find_nearly_all_neighbours(signed):
    points = subspaces(n_samples=8000).X
    found = nearest_cosines(points, 10, signed=signed)[1][:200]
    truth = cosine_similarity(points[:200], points)
    nearest = np.argsort(-(truth if signed else np.abs(truth)))[:, 1:11]
    assert np.mean([np.isin(*pair) for pair in zip(nearest, found, strict=True)]) > 0.95


def test_heaps_of_duplicates_find_one_another():
    points = np.repeat(np.eye(2), 5000, axis=0)
    cosines, neighbors = nearest_cosines(points, 5, signed=False)
    assert np.allclose(cosines, 1)
    assert not np.any(neighbors == np.arange(len(points))[:, None])


def test_the_laplacian_sums_squared_differences_along_the_edges():
    random = np.random.default_rng(0)
    graph, signal = neighbor_graph(random.normal(size=(30, 3)), 4), random.normal(size=30)
    differences = np.subtract.outer(signal, signal) ** 2
    expected = np.sum(graph.toarray() * differences) / 2
    assert signal @ laplacian(graph) @ signal == pytest.approx(expected)
