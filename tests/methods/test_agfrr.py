from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import linalg, optimize

from agfrr import pipeline
from agfrr.cluster.graph import laplacian
from agfrr.core.threads import single_thread
from agfrr.data.generators import subspaces
from agfrr.methods.agfrr import fast, start_solver
from agfrr.methods.shrinkage import shrink_rows
from agfrr.settings import Settings

SMALL = {"n_subspaces": 3, "dimension": 2, "ambient_dimension": 10, "n_samples": 45}


def solved(X, **options):
    prepared, options = pipeline.prepare(X, "unit"), {"whitening": 1} | options
    settings = pipeline.resolve(prepared, Settings(n_clusters=3, n_components=None, **options))
    return (
        pipeline.full_basis(prepared, settings).samples.T,
        settings,
        pipeline.solve(prepared, settings),
    )


def objective(Z, X, L, settings, smoothing=0.0):
    """The model as the paper writes it, with the best WV for this Z, and its gradient."""
    U, values, Vt = np.linalg.svd(Z)
    off_rank = (U[:, settings.rank :] * values[settings.rank :]) @ Vt[settings.rank :]
    E = X - X @ Z
    lengths = np.sqrt((E**2).sum(axis=0) + smoothing**2)
    value = (off_rank**2).sum() + settings.beta * np.sum(Z @ L * Z) + settings.lam * lengths.sum()
    pull = X.T @ (E / np.maximum(lengths, 1e-300))
    return value, 2 * off_rank + 2 * settings.beta * Z @ L - settings.lam * pull


def independent_minimum(X, L, settings):
    """L-BFGS over all n×n matrices whose columns sum to one, as the ℓ2,1 norm gets sharper."""
    n = X.shape[1]
    centring = np.eye(n) - 1 / n
    leading = np.linalg.svd(X @ centring)[2][: settings.rank - 1]
    free = (leading.T @ leading).ravel()

    def measure(free, smoothing):
        value, gradient = objective(
            centring @ free.reshape(n, n) + 1 / n, X, L, settings, smoothing
        )
        return value, (centring @ gradient).ravel()

    for smoothing in (1e-1, 1e-2, 1e-3, 1e-4, 1e-5):
        options = {"maxiter": 400, "ftol": 1e-12}
        free = optimize.minimize(measure, free, (smoothing,), "L-BFGS-B", True, options=options).x
    return measure(free, 0.0)[0]


@pytest.mark.parametrize("lam", [0.1, 1, 10])
@pytest.mark.parametrize("beta", [0.3, 3, 30])
def test_converged_means_a_minimum(beta, lam):
    data = subspaces(**SMALL, noise=0.2, corruption=0.1)
    X, settings, solution = solved(data.X, beta=beta, lam=lam, rank=7, graph="data")
    L = laplacian(solution.graph).toarray()
    with single_thread():
        minimum = independent_minimum(X, L, settings)
    assert solution.converged
    assert objective(solution.block(), X, L, settings)[0] <= 1.005 * minimum
    assert solution.history[-1].objective == pytest.approx(minimum, rel=0.02)


@pytest.mark.parametrize(("beta", "lam"), [(0.3, 10), (3, 1), (30, 0.1)])
def test_single_precision_reaches_the_minimum_too(beta, lam, monkeypatch):
    monkeypatch.setattr(fast, "_precision", lambda problem: np.float32)
    data = subspaces(**SMALL, noise=0.2, corruption=0.1)
    X, settings, solution = solved(data.X, beta=beta, lam=lam, rank=7, graph="data")
    L = laplacian(solution.graph).toarray()
    with single_thread():
        minimum = independent_minimum(X, L, settings)
    assert objective(solution.block(), X, L, settings)[0] <= 1.005 * minimum


def test_where_single_precision_is_chosen_it_gives_the_z_of_double(monkeypatch):
    X = subspaces(n_samples=700, noise=0.3, corruption=0.05).X
    prepared = pipeline.prepare(X)
    settings = pipeline.resolve(prepared, Settings(n_clusters=5, graph="data"))
    assert start_solver(pipeline.kept_basis(prepared, settings), settings).C.dtype == np.float32
    single = pipeline.solve(prepared, settings).block()
    monkeypatch.setattr(fast, "_precision", lambda problem: np.float64)
    double = pipeline.solve(prepared, settings).block()
    assert np.linalg.norm(single - double) < 1e-4 * np.linalg.norm(double)


# The two reach an adaptive graph by different paths, so a few of its edges differ.
@pytest.mark.parametrize(("graph", "slack"), [("data", 0.005), ("adaptive", 0.03)])
def test_the_fast_solver_matches_the_papers(graph, slack):
    data = subspaces(**SMALL)
    quick, slow = (solved(data.X, graph=graph, solver=name)[2] for name in ("fast", "reference"))
    assert slow.converged
    assert quick.history[-1].objective == pytest.approx(slow.history[-1].objective, rel=slack)
    assert np.linalg.norm(quick.block() - slow.block()) < 0.05 * np.linalg.norm(slow.block())


@given(st.integers(0, 99), st.sampled_from([0, 0.1, 10]), st.sampled_from([0.01, 1, 100]))
def test_z_sums_to_one_and_v_is_its_projection_on_w(seed, beta, lam):
    solution = solved(subspaces(**SMALL, seed=seed).X, beta=beta, lam=lam)[2]
    Z = solution.block()
    assert np.allclose(Z.sum(axis=0), 1)
    assert np.allclose(solution.W.T @ solution.W, np.eye(solution.W.shape[1]))
    assert np.allclose(solution.W.T @ Z, solution.codes.T)


@given(st.integers(0, 99), st.sampled_from([0, 0.1, 10]), st.sampled_from([0.01, 1, 100]))
def test_the_solvers_own_error_closes_the_gap_between_x_and_xz(seed, beta, lam):
    prepared = pipeline.prepare(subspaces(**SMALL, noise=0.2, seed=seed).X)
    asked = Settings(n_clusters=3, n_components=None, beta=beta, lam=lam, tol=1e-5)
    settings = pipeline.resolve(prepared, asked)
    basis = pipeline.kept_basis(prepared, settings)
    solver = start_solver(basis, settings)
    list(solver.iterate(5000))
    X = basis.scores.T
    assert np.abs(X - X @ solver.solution().block() - solver.E.T).max() < 1e-3 * np.abs(X).max()


@given(st.integers(0, 99))
def test_frr_on_clean_data_is_the_projection_on_the_row_space(seed):
    X, _, solution = solved(subspaces(**SMALL, noise=0, seed=seed).X, beta=0, rank=7)
    space = linalg.orth(np.vstack([X, np.ones(X.shape[1])]).T)
    assert np.allclose(solution.block(), space @ space.T, atol=1e-6)


def test_a_solver_that_is_cut_short_says_so():
    prepared = pipeline.prepare(subspaces().X)
    settings = pipeline.resolve(prepared, Settings(n_clusters=5))
    assert not pipeline.solve(prepared, replace(settings, max_iter=2)).converged


@given(st.integers(0, 99), st.floats(0.01, 3))
def test_shrinkage_is_the_proximal_step(seed, threshold):
    row = np.random.default_rng(seed).normal(size=3)

    def cost(e):
        return threshold * np.linalg.norm(e) + np.sum((e - row) ** 2) / 2

    searched = optimize.minimize(cost, row, method="Nelder-Mead").fun
    assert cost(shrink_rows(row[None], threshold)[0]) <= searched + 1e-12
