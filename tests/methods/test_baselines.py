import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import ElasticNet, LassoLars

from agfrr import SSC, EnSC
from agfrr.data.generators import subspaces
from agfrr.methods.lasso import solve_lassos
from agfrr.methods.lrr import solve_lrr
from agfrr.methods.lsr import solve_lsr

seeds = st.integers(0, 999)


def points(seed=0, **options):
    defaults = {"n_subspaces": 3, "dimension": 2, "ambient_dimension": 12, "n_samples": 45}
    return subspaces(seed=seed, **defaults | options).X


def lrr_objective(X, Z, lam):
    return np.linalg.norm(Z, "nuc") + lam * np.linalg.norm(X - Z.T @ X, axis=1).sum()


def textbook_lrr(X, lam):
    """The paper's n×n augmented Lagrangian method, with a fixed penalty and a long run."""
    X, n = X.T, len(X)
    Z, Y2, E, Y1 = np.zeros((n, n)), np.zeros((n, n)), np.zeros_like(X), np.zeros_like(X)
    inverse = np.linalg.inv(np.eye(n) + X.T @ X)
    for _ in range(800):
        U, values, Vt = np.linalg.svd(Z + Y2)
        J = U * np.maximum(values - 1, 0) @ Vt
        rest = X - X @ Z + Y1
        E = rest * np.maximum(1 - lam / np.linalg.norm(rest, axis=0), 0)
        Z = inverse @ (X.T @ (X - E + Y1) + J - Y2)
        Y1 += X - X @ Z - E
        Y2 += Z - J
    return Z


@pytest.mark.parametrize("lam", [0.05, 0.3, 1, 5])
def test_lrr_reaches_the_minimum_of_the_textbook_solver(lam):
    X = points(corruption=0.1)
    solution = solve_lrr(X, lam)
    reached = lrr_objective(X, solution.block(), lam)
    assert solution.converged
    assert reached == pytest.approx(lrr_objective(X, textbook_lrr(X, lam), lam), rel=1.1e-3)
    assert reached == pytest.approx(solution.history[-1].objective, rel=1e-6)


@given(seeds)
def test_lrr_on_clean_data_is_the_shape_interaction_matrix(seed):
    X = points(seed, noise=0)
    np.testing.assert_allclose(solve_lrr(X, 100).block(), X @ np.linalg.pinv(X), atol=1e-5)


def test_lrr_says_when_it_was_stopped_early():
    assert not solve_lrr(points(), 0.3, max_iter=1).converged


@given(seeds, st.floats(0.01, 1000), st.sampled_from([12, 80]))
def test_lsr_is_ridge_regression(seed, lam, n_features):
    X = points(seed, ambient_dimension=n_features)
    expected = np.linalg.solve(X @ X.T + np.eye(len(X)) / lam, X @ X.T)
    np.testing.assert_allclose(solve_lsr(X, lam).block(), expected, atol=1e-9)


@pytest.mark.parametrize("lam", [2, 20, 500])
def test_ssc_matches_scikit_learns_lasso(lam):
    X = points(n_samples=120)
    Z = solve_lassos(X, lam, 6).block()
    assert not Z.diagonal().any()
    for sample in range(0, len(X), 9):
        lasso = LassoLars(alpha=1 / (lam * X.shape[1]), fit_intercept=False)
        lasso.fit(np.delete(X, sample, axis=0).T, X[sample])
        np.testing.assert_allclose(np.delete(Z[:, sample], sample), lasso.coef_, atol=2e-3)


@pytest.mark.parametrize(("lam", "l1_ratio"), [(3, 0.9), (20, 0.5), (50, 0.1)])
def test_ensc_matches_scikit_learns_elastic_net(lam, l1_ratio):
    X = points(n_samples=120)
    Z = EnSC(3, lam=lam, l1_ratio=l1_ratio, scale="none", n_components=None).fit(X).representation()
    net = ElasticNet(1 / (lam * X.shape[1]), l1_ratio=l1_ratio, fit_intercept=False)
    net.set_params(tol=1e-12, max_iter=100_000)
    assert not Z.diagonal().any()
    for sample in range(0, len(X), 9):
        net.fit(np.delete(X, sample, axis=0).T, X[sample])
        assert net.coef_.any()
        np.testing.assert_allclose(np.delete(Z[:, sample], sample), net.coef_, atol=1e-3)


def test_ensc_is_ssc_without_its_ridge_and_uses_more_samples_with_it():
    X = points(n_samples=120)
    Z = SSC(3).fit(X).representation()
    np.testing.assert_allclose(EnSC(3, l1_ratio=1).fit(X).representation(), Z)
    assert np.count_nonzero(EnSC(3, l1_ratio=0.5).fit(X).representation()) > 1.5 * np.count_nonzero(
        Z
    )


@given(seeds, st.floats(0.1, 1e4), st.sampled_from([0, 0.1]), st.sampled_from([0, 0.05, 4]))
def test_the_lassos_are_optimal_with_duplicate_and_zero_samples(seed, lam, noise, ridge):
    X = points(seed, noise=noise)
    X = np.vstack([X, X[:5], -X[:3], np.zeros((2, 12))])
    solution = solve_lassos(X, lam, 6, ridge)
    Z = solution.block()
    pulls = lam * X @ solution.errors.T - ridge * Z
    np.fill_diagonal(pulls, 0)
    assert solution.converged
    assert np.abs(pulls).max() <= 1.001
    np.testing.assert_allclose(pulls[Z != 0], np.sign(Z[Z != 0]), atol=1e-3)


def test_affine_ssc_has_weights_that_sum_to_one_wherever_the_origin_is():
    X = points(offset=1)
    Z = solve_lassos(X, 20, 6, affine=True).block()
    np.testing.assert_allclose(Z.sum(axis=0), 1, atol=0.01)
    np.testing.assert_allclose(solve_lassos(X + 7, 20, 6, affine=True).block(), Z, atol=1e-6)


@pytest.mark.parametrize("solve", [solve_lrr, solve_lsr, lambda X, lam: solve_lassos(X, lam, 6)])
def test_the_errors_complete_the_constraint(solve):
    X = points(corruption=0.1)
    solution = solve(X, 2.0)
    np.testing.assert_allclose(solution.block().T @ X + solution.errors, X, atol=1e-10)
