from dataclasses import replace

import numpy as np
import pytest
from sklearn.cluster import KMeans

from agfrr import AGFRR, LRR, LSR, SSC, EnSC, clustering_accuracy, methods, pipeline
from agfrr.analysis.comparison import Memory, contenders, row_name, run_seed
from agfrr.core.progress import unwatched
from agfrr.data.generators import subspaces
from agfrr.settings import Settings
from tests.runs import arguments_of

DATA = subspaces(n_subspaces=3, n_samples=120, noise=0.5)
GIVEN = {"n_clusters": 3, "scale": "unit", "n_components": 20}
PREPARED = pipeline.prepare(DATA.X, "unit")
SHARED = pipeline.resolve(PREPARED, Settings(beta=2, **GIVEN))
METHODS = contenders()
PARAMETERS = arguments_of(SHARED)
each_method = pytest.mark.parametrize("name", METHODS)


def run(name, own=(), prepared=PREPARED, shared=SHARED, on_progress=unwatched):
    method = METHODS[name]
    return run_seed(prepared, method.settings(shared, dict(own)), 0, on_progress)


@pytest.mark.parametrize(
    ("name", "estimator"),
    [
        ("AGFRR", AGFRR(**PARAMETERS)),
        ("FRR", AGFRR(**PARAMETERS | {"beta": 0})),
        ("FRR, graph from X", AGFRR(**PARAMETERS | {"graph": "data"})),
        ("LRR", LRR(**GIVEN)),
        ("SSC", SSC(**GIVEN)),
        ("EnSC", EnSC(**GIVEN)),
        ("LSR", LSR(**GIVEN)),
    ],
)
def test_each_method_is_the_estimator_of_that_name(name, estimator):
    outcome = run(name)
    np.testing.assert_array_equal(outcome.labels, estimator.fit_predict(DATA.X))
    np.testing.assert_allclose(outcome.solution.block(), estimator.representation(), atol=1e-9)


def test_k_means_is_as_tight_as_scikit_learns_own_starts_on_the_shared_components():
    points = pipeline.kept_basis(PREPARED, SHARED).scores
    tightest = KMeans(3, n_init=10, random_state=0).fit(points).inertia_
    assert np.sum(run("k-means").solution.errors ** 2) < 1.01 * tightest


@pytest.mark.parametrize("name", ["LRR", "SSC", "LSR"])
def test_a_baseline_takes_its_own_lam_and_none_of_agfrrs_sliders(name):
    moved = replace(SHARED, lam=7, beta=9, rank=2)
    assert METHODS[name].settings(moved, {}) == METHODS[name].settings(SHARED, {})
    assert run(name, {name.lower(): Settings(method=name.lower(), lam=3.0)}).settings.lam == 3


@pytest.mark.filterwarnings("ignore::UserWarning")
@each_method
@pytest.mark.parametrize(
    ("X", "n_clusters"),
    [
        (DATA.X[:2], 2),
        (DATA.X[:6], 5),
        (DATA.X[:30], 1),
        (DATA.X[:30, :1], 3),
        (np.zeros((12, 4)), 3),
        (np.tile(DATA.X[:2], (9, 1)), 4),
    ],
    ids=["two", "nearly all alone", "one cluster", "one feature", "zero", "duplicates"],
)
def test_every_method_labels_awkward_data(name, X, n_clusters):
    prepared = pipeline.prepare(X)
    shared = pipeline.resolve(prepared, Settings(n_clusters=n_clusters))
    labels = run(name, prepared=prepared, shared=shared).labels
    assert labels.shape == (len(X),)
    assert set(labels) <= set(range(n_clusters))


@pytest.mark.parametrize(
    "name", [name for name in METHODS if name not in ("LSR", "k-means", "Spectral clustering")]
)
def test_iterative_methods_can_be_cancelled(name):
    def cancel(share):
        assert 0 <= share <= 1
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(name, on_progress=cancel)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_spectral_clustering_stays_right_with_the_eigensolver_for_large_data():
    data = subspaces(n_subspaces=3, n_samples=2500)
    labels = run("Spectral clustering", prepared=pipeline.prepare(data.X, "unit")).labels
    assert clustering_accuracy(data.y, labels) > 0.99


def test_only_methods_that_are_too_slow_are_skipped_and_say_why():
    reasons = {name: method.reason_to_skip(30_000, 20) for name, method in METHODS.items()}
    assert [name for name in reasons if reasons[name]] == ["SSC", "EnSC", "Spectral clustering"]
    assert "square of the number of samples" in reasons["SSC"]
    assert "There are 30,000" in reasons["SSC"]
    assert not any(method.reason_to_skip(120, 20) for method in METHODS.values())


@pytest.mark.parametrize(
    ("changes", "own"),
    [
        ({"beta": 3}, "AGFRR"),
        ({"beta": 0}, "FRR"),
        ({"graph": "data"}, "FRR, graph from X"),
        ({"beta": 0, "graph": "data"}, "FRR"),
    ],
)
def test_every_row_is_what_its_name_says_and_one_is_the_users_own(changes, own):
    current = Settings(rank=7, **changes)
    rows = {name: row.settings(current, {}) for name, row in METHODS.items()}
    assert [name for name in rows if rows[name] == current] == [own]
    assert [row_name(settings) for settings in rows.values()] == list(rows)
    assert rows["AGFRR"].rank == rows["FRR"].rank == 7


@pytest.mark.parametrize(("key", "solves"), [("lsr", 1), ("kmeans", 3)])
def test_another_seed_solves_again_only_if_the_solve_depends_on_it(key, solves, monkeypatch):
    entry, seen, cache = methods.METHODS[key], [], Memory()

    def solve(*arguments):
        seen.append(arguments)
        return entry.solve(*arguments)

    monkeypatch.setitem(methods.METHODS, key, replace(entry, solve=solve))
    settings = Settings(method=key, random_state=5, **GIVEN)
    results = [run_seed(PREPARED, settings, number, cache=cache) for number in range(3)]
    assert [result.settings.random_state for result in results] == [5, 6, 7]
    assert len(seen) == solves
