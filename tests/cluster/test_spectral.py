import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.sparse.csgraph import laplacian
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs

from agfrr import AGFRR, clustering_accuracy
from agfrr.cluster.eigenvectors import lowest_eigenpairs
from agfrr.cluster.kmeans import kmeans
from agfrr.cluster.spectral import spectral_partition
from agfrr.data.generators import subspaces
from agfrr.settings import PARAMETERS


def islands(sizes, seed, bridge=0.0):
    random = np.random.default_rng(seed)
    y = random.permutation(np.repeat(range(len(sizes)), sizes))
    inside = np.equal.outer(y, y)
    weights = np.triu(random.random(inside.shape) ** 4 * np.where(inside, 1, bridge), 1)
    return weights + weights.T, y, random.normal(size=(len(y), 8))


@given(st.lists(st.integers(2, 90), min_size=2, max_size=8), st.integers(0, 99), st.booleans())
def test_the_islands_of_a_disconnected_graph_are_the_clusters(sizes, seed, dense):
    weights, y, codes = islands(sizes, seed)
    affinity = weights if dense else sparse.csr_array(weights)
    assert clustering_accuracy(y, spectral_partition(affinity, len(sizes), codes).labels) == 1


def test_more_islands_than_clusters_are_never_split():
    weights, y, codes = islands([40] * 7, seed=0)
    labels = spectral_partition(sparse.csr_array(weights), 3, codes).labels
    assert len(set(labels)) == 3
    assert len(set(zip(y, labels, strict=True))) == 7


@pytest.mark.parametrize("bridge", [0, 1e-3])
def test_repeated_eigenvalues_are_all_found(bridge):
    weights, _, codes = islands([60] * 6, seed=1, bridge=bridge)
    values = lowest_eigenpairs(sparse.csr_array(weights), 9, codes, seed=0)[0]
    assert np.allclose(values, np.linalg.eigvalsh(laplacian(weights, normed=True))[:9], atol=2e-3)


@given(st.integers(0, 99), st.integers(2, 10))
def test_kmeans_is_as_tight_as_scikit_learns(seed, count):
    points = make_blobs(200, 3, centers=count, random_state=seed)[0]
    labels = kmeans(points, count, seed)
    spread = sum(points[labels == n].var(axis=0).sum() * np.sum(labels == n) for n in set(labels))
    assert spread <= 1.03 * KMeans(count, n_init=10, random_state=0).fit(points).inertia_


@pytest.mark.parametrize("n_samples", [200, 4500])
@pytest.mark.parametrize("kind", sorted(PARAMETERS["affinity"].choices.keys() - {"wide"}))
def test_every_affinity_is_a_graph_that_finds_the_subspaces(kind, n_samples):
    data = subspaces(n_subspaces=3, n_samples=n_samples)
    model = AGFRR(3, affinity=kind).fit(data.X)
    affinity = model.affinity_matrix_
    assert abs(affinity - affinity.T).max() < 1e-5
    assert affinity.min() >= 0 and not affinity.diagonal().any()
    assert sparse.issparse(affinity) or n_samples == 200
    assert clustering_accuracy(data.y, model.labels_) > 0.98
