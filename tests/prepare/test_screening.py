import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from agfrr.prepare.screening import distinct_rows, fit_limits

tables = given(st.integers(2, 400), st.integers(1, 5), st.integers(0, 99))
seeded = settings(derandomize=True, deadline=None, max_examples=40)


@seeded
@tables
def test_limits_lie_one_range_beyond_all_but_the_wildest_values(n, d, seed):
    X = np.random.default_rng(seed).standard_cauchy((n, d))
    wild = min(n // 30, 5)
    low, high = np.sort(X, axis=0)[[wild, -1 - wild]]
    limits = fit_limits(X)
    np.testing.assert_allclose([limits.low, limits.high], [2 * low - high, 2 * high - low])


@seeded
@tables
def test_repeats_are_found_whatever_the_sign_of_zero(n, d, seed):
    X = np.random.default_rng(seed).normal(size=(n, 2 * d)).round()
    rows, copies = distinct_rows(np.asfortranarray(X))
    assert len(rows) == len({tuple(row) for row in X.tolist()})
    np.testing.assert_array_equal(rows if copies is None else rows[copies], X)
