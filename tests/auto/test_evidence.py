import numpy as np
import pytest

from agfrr import AGFRR
from agfrr.data.generators import lines_and_planes, subspaces


def test_the_number_of_subspaces_is_found():
    cases = [(count, seed) for count in range(2, 11) for seed in range(2)]
    options = {"dimension": 3, "ambient_dimension": 40, "noise": 0.2}
    right = [
        AGFRR().fit(subspaces(n_subspaces=k, n_samples=40 * k, seed=seed, **options).X).n_clusters_
        == k
        for k, seed in cases
    ]
    assert np.mean(right) >= 0.9


def test_lines_and_planes_are_counted():
    assert AGFRR().fit(lines_and_planes().X).n_clusters_ == 3


@pytest.mark.parametrize("shape", [(30, 5), (300, 2), (300, 30), (100, 500)])
@pytest.mark.parametrize("kind", ["normal", "uniform"])
def test_noise_has_no_structure_however_it_is_smoothed(kind, shape):
    X = getattr(np.random.default_rng(1), kind)(size=shape)
    assert AGFRR().fit(X).n_clusters_ == 1
    assert not AGFRR(4, beta=30).fit(X).has_structure_
