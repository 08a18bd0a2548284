from dataclasses import replace

import numpy as np
from scipy import sparse

from agfrr import Dataset


def test_a_guess_is_not_the_truth():
    data = Dataset(np.eye(3), np.array([0, 1, -1]), class_names=("a", "b"))
    assert data.truth is data.y
    assert replace(data, y_is_guess=True).truth is None
    assert [data.class_name(number) for number in data.y] == ["a", "b", "(no class)"]


def test_the_digest_follows_sparse_numbers_their_places_and_the_neighbours():
    eye = sparse.eye_array(3, format="csr")
    sets = [Dataset(X) for X in (eye, 2 * eye, eye[[1, 0, 2]])] + [Dataset(eye, connectivity=eye)]
    assert len({data.digest for data in sets}) == 4
    assert Dataset(eye.copy()).digest == sets[0].digest
