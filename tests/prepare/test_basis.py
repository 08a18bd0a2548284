import numpy as np
import pytest

from agfrr.prepare.basis import fit_basis


@pytest.mark.parametrize("shape", [(300, 80), (80, 300)])
@pytest.mark.parametrize("decay", [0.8, 0.2], ids=["gentle", "beyond single precision"])
@pytest.mark.parametrize("largest_exact", [2500, 10])
@pytest.mark.parametrize("unit", [1e-30, 1, 1e30])
def test_leading_components_are_those_of_an_svd(monkeypatch, shape, decay, largest_exact, unit):
    monkeypatch.setattr("agfrr.prepare.basis._LARGEST_EXACT", largest_exact)
    X = unit * (np.random.default_rng(0).normal(size=shape) * decay ** np.arange(shape[1]) + 5)
    left, values, _ = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    basis = fit_basis(X, 8).leading(8)
    np.testing.assert_allclose(basis.singular_values, values[:8], rtol=1e-3)
    np.testing.assert_allclose(abs(basis.Q.T @ left[:, :8]), np.eye(8), atol=2e-3)
