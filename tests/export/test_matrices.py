import io

import numpy as np
import pytest
from scipy.io import loadmat

from agfrr.data.gallery import build
from agfrr.export import matrices
from agfrr.settings import Settings
from tests.export.runs import HARD, hard_run, run

FORMATS = pytest.mark.parametrize(
    ("write", "load"), [(matrices.npz_bytes, np.load), (matrices.mat_bytes, loadmat)]
)


@FORMATS
def test_the_matrices_satisfy_the_model(write, load):
    result = hard_run().result
    file = load(io.BytesIO(write(result)))
    X, Z, W, V, E = (file[name] for name in "XZWVE")
    assert (X.shape, W.shape, V.shape) == ((60, 120), (120, 9), (9, 120))
    np.testing.assert_allclose(X @ Z + E, X, atol=1e-6)
    np.testing.assert_allclose(Z.sum(axis=0), 1, atol=1e-4)
    np.testing.assert_allclose(file["Z_left"] @ file["Z_right"], Z, atol=1e-6)
    rank_term = result.solution.history[-1].rank_term
    assert np.sum((Z - W @ V) ** 2) == pytest.approx(rank_term, rel=0.05)
    np.testing.assert_allclose(np.linalg.norm(E, axis=0), result.error_lengths, atol=0.02)
    np.testing.assert_array_equal(file["outlier_score"].ravel(), result.outlier_scores)
    assert file["cluster"].ravel().tolist() == (result.labels + 1).tolist()


@FORMATS
def test_a_large_z_comes_as_factors_and_says_so(write, load):
    count = matrices.LARGEST_SQUARE + 1
    data = build(HARD.changed(n_samples=count, ambient_dimension=12))
    content = write(run(data, Settings(n_clusters=5, max_iter=3)).result)
    file = load(io.BytesIO(content))
    assert "Z" not in file
    assert "two factors" in str(file["readme"])
    assert len(content) < count**2
    X = file["X"]
    np.testing.assert_allclose(X @ file["Z_left"] @ file["Z_right"] + file["E"], X, atol=1e-5)
