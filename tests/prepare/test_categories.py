import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from agfrr.prepare.categories import indicator_blocks, shared_spreads


@given(st.lists(st.sampled_from([0, 2, 3, 5, 12]), min_size=1, max_size=8))
def test_every_column_weighs_the_same_however_many_levels_it_has(levels):
    random = np.random.default_rng(0)
    parts = [
        np.eye(count)[random.integers(count, size=300)][:, int(count == 2) :]
        if count
        else random.normal(50, 20, (300, 1))
        for count in levels
    ]
    X = np.hstack(parts)
    scaled = X / shared_spreads(X, X.std(axis=0))
    starts = np.cumsum([0] + [part.shape[1] for part in parts[:-1]])
    np.testing.assert_allclose(np.add.reduceat(scaled.var(axis=0), starts), 1)


def test_unrelated_answers_are_no_block():
    assert indicator_blocks(np.random.default_rng(0).integers(2, size=(200, 30))) == []
