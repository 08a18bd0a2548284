import numpy as np
import pytest
from joblib import parallel_config
from sklearn.datasets import load_breast_cancer, load_iris, load_wine, make_blobs

from agfrr import AGFRR, AutoAGFRR, clustering_accuracy, pipeline
from agfrr.data.generators import subspaces
from agfrr.data.scenes import lit_objects, rigid_motions
from agfrr.settings import Settings
from agfrr.tuning.criteria import agreement, flatness
from agfrr.tuning.reasons import reason, shortlist
from agfrr.tuning.search import find_settings
from agfrr.tuning.sweep import PAIRS, plan_sweep

NOISY = subspaces(n_samples=150, noise=0.8)


@pytest.mark.parametrize("data", [NOISY, rigid_motions(noise=3), lit_objects(n_samples=80)])
def test_every_candidate_is_reproduced_by_a_plain_run(data):
    tuned = AutoAGFRR(data.y.max() + 1, random_state=3).fit(data.X)
    assert np.array_equal(AGFRR(**tuned.best_params_).fit_predict(data.X), tuned.labels_)
    for candidate in tuned.candidates_:
        result = pipeline.run(
            pipeline.prepare(data.X, candidate.settings.scale), candidate.settings
        )
        assert np.array_equal(result.labels, candidate.labels)


@pytest.mark.parametrize("backend", ["threading", "loky"])
def test_joblibs_back_ends_give_the_same_choice(backend):
    with parallel_config(backend):
        parallel = AutoAGFRR(5, n_jobs=2).fit(NOISY.X)
    assert parallel.best_params_ == AutoAGFRR(5).fit(NOISY.X).best_params_


def test_small_clusters_survive_tuning():
    data = subspaces(n_subspaces=4, dimension=4, n_samples=1200)
    kept = np.random.default_rng(0).random(1200) < np.array([1, 0.33, 0.1, 0.07])[data.y]
    assert clustering_accuracy(data.y[kept], AutoAGFRR(4).fit_predict(data.X[kept])) > 0.97


def test_both_criteria_prefer_the_true_classes_to_spoilt_ones():
    data, random = subspaces(), np.random.default_rng(0)
    rivals = [
        np.where(random.random(400) < 0.1, random.integers(5, size=400), data.y) for _ in "abc"
    ]
    assert agreement([*rivals, data.y]).argmax() == 3
    assert flatness([*rivals, data.y], pipeline.prepare(data.X).basis, True).argmax() == 3


def test_agreement_marks_down_a_splinter_that_many_share():
    even, splinter = np.arange(100) // 50, (np.arange(100) == 0).astype(int)
    assert agreement([splinter] * 3 + [even] * 2).argmax() == 3


def test_a_search_reports_progress_and_can_be_cancelled():
    shares = []

    def on_progress(share):
        shares.append(share)
        if share > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        find_settings(NOISY.X, Settings(n_clusters=5), on_progress)
    assert shares == sorted(shares) and shares[0] == 0 and shares[-1] < 0.7


def test_the_shortlist_has_distinct_clusters_and_says_how_they_differ():
    found = find_settings(NOISY.X, Settings(n_clusters=5, beta=77))
    best = shortlist(found)
    assert len({candidate.labels.tobytes() for candidate in best}) == 3
    assert "differs from the first" in reason(best[1], found)
    for candidate in found:
        assert reason(candidate, found).startswith("The automatic") == candidate.is_default
    assert all(candidate.settings.beta != 77 for candidate in found)


@pytest.mark.parametrize("names", PAIRS)
def test_a_map_holds_the_defaults_and_stays_put_when_a_cell_is_chosen(names):
    prepared, settings = pipeline.prepare(NOISY.X), Settings(n_clusters=5)
    sweep = plan_sweep(prepared, settings, names)
    resolved = pipeline.resolve(prepared, settings)
    assert pipeline.resolve(prepared, sweep.settings(sweep.cell_of(resolved))) == resolved
    assert plan_sweep(prepared, sweep.settings(len(sweep) - 1), names) == sweep


def test_round_clusters_are_judged_by_agreement():
    X, _ = make_blobs(80, 8, centers=4, cluster_std=5, center_box=(20, 32), random_state=0)
    assert find_settings(X, Settings(n_clusters=4))[0].criterion == "agreement"


@pytest.mark.parametrize("load", [load_iris, load_wine, load_breast_cancer])
def test_tuning_does_not_spoil_a_plain_table(load):
    X, y = load(return_X_y=True)
    plain, tuned = (Model(y.max() + 1).fit_predict(X) for Model in (AGFRR, AutoAGFRR))
    assert clustering_accuracy(y, tuned) > clustering_accuracy(y, plain) - 0.02
