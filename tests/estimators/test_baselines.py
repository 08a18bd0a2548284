import numpy as np
import pytest
from sklearn.utils.estimator_checks import parametrize_with_checks

from agfrr import LRR, LSR, SSC, EnSC, clustering_accuracy
from agfrr.data.generators import lines_and_planes, subspaces
from agfrr.data.real import wine
from agfrr.data.scenes import rigid_motions
from agfrr.settings import PARAMETERS

each_baseline = pytest.mark.parametrize("Baseline", [LRR, LSR, SSC, EnSC])
DATA = subspaces(n_subspaces=3, n_samples=150)


@parametrize_with_checks([LRR(3), LSR(3), SSC(3), EnSC(3)])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@each_baseline
@pytest.mark.parametrize(
    "affinity", sorted(PARAMETERS["affinity"].choices.keys() - {"distances", "wide"})
)
def test_defaults_find_noisy_subspaces_with_every_affinity(Baseline, affinity):
    model = Baseline(3, affinity=affinity).fit(DATA.X)
    assert model.converged_
    assert clustering_accuracy(DATA.y, model.labels_) >= 0.97


@each_baseline
def test_defaults_separate_moving_objects(Baseline):
    data = rigid_motions(n_samples=150)
    assert clustering_accuracy(data.y, Baseline(3, scale="global").fit_predict(data.X)) >= 0.97


@each_baseline
def test_defaults_separate_shapes_that_fill_all_their_dimensions(Baseline):
    data = lines_and_planes()
    assert clustering_accuracy(data.y, Baseline(3).fit_predict(data.X)) >= 0.9


@each_baseline
def test_defaults_separate_a_table_of_mixed_units(Baseline):
    data = wine()
    assert clustering_accuracy(data.y, Baseline(3).fit_predict(data.X)) >= 0.9


@each_baseline
def test_new_samples_are_assigned(Baseline):
    data = subspaces(n_subspaces=3, n_samples=300)
    model = Baseline(3).fit(data.X[:200])
    labels = np.concatenate([model.labels_, model.predict(data.X[200:])])
    assert clustering_accuracy(data.y, labels) >= 0.97


@each_baseline
def test_units_do_not_matter_and_the_reported_lam_reproduces_the_fit(Baseline):
    model = Baseline(3).fit(DATA.X)
    again = Baseline(3, lam=model.result_.settings.lam).fit(DATA.X * 1e6)
    np.testing.assert_allclose(again.representation(), model.representation(), atol=1e-6)


@each_baseline
def test_a_higher_lam_leaves_less_error(Baseline):
    low, high = (Baseline(3, lam=lam).fit(DATA.X).outlier_scores_.sum() for lam in (0.1, 50))
    assert high < low / 2


@each_baseline
@pytest.mark.parametrize("lam", [1e-9, "auto", 1e6])
@pytest.mark.parametrize("scale", ["unit", "global", "standard"])
@pytest.mark.parametrize(
    "X",
    [np.zeros((8, 3)), np.ones((8, 3)), np.tile(DATA.X[:3], (80, 1)), DATA.X[:9], DATA.X[:, :1]],
    ids=["zero", "constant", "duplicates", "wide", "one feature"],
)
def test_degenerate_data_and_extreme_lam_give_finite_results(Baseline, X, lam, scale):
    model = Baseline(2, lam=lam, scale=scale).fit(X)
    assert set(model.labels_) <= {0, 1}
    assert np.isfinite(model.representation()).all()
    assert np.isfinite(model.outlier_scores_).all()
