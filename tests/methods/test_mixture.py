import numpy as np
import pytest
from sklearn.mixture import GaussianMixture

from agfrr import clustering_accuracy, pipeline
from agfrr.settings import Settings

# Two long, tilted clouds side by side, which k-means cuts across.
CLASSES = np.repeat([0, 1], 150)
X = np.random.default_rng(0).normal(size=(300, 2)) * [3, 0.3] + np.outer(CLASSES, [3, 2.5])


def labels(X, method="mixture", **own):
    settings = Settings(n_clusters=2, scale="none", method=method).changed(**own)
    return pipeline.run(pipeline.prepare(X, "none"), settings).labels


def test_it_follows_long_clusters_unless_they_must_be_round():
    assert clustering_accuracy(CLASSES, labels(X)) > 0.99
    assert clustering_accuracy(CLASSES, labels(X, covariance="spherical")) < 0.9
    assert clustering_accuracy(CLASSES, labels(X, "kmeans")) < 0.9


@pytest.mark.parametrize("covariance", ["full", "tied", "diag", "spherical"])
def test_it_agrees_with_scikit_learns_own_start(covariance):
    points = pipeline.prepare(X, "none").basis.scores
    expected = GaussianMixture(2, covariance_type=covariance, random_state=0).fit_predict(points)
    assert clustering_accuracy(expected, labels(X, covariance=covariance)) > 0.97


def test_units_and_the_order_of_rows_do_not_matter():
    assert clustering_accuracy(labels(X), labels(X[::-1] * 1e-6)[::-1]) == 1
