from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from agfrr.core.dataset import Dataset
from agfrr.data import generators
from agfrr.inspection.names import find_samples, searchable_names
from agfrr.inspection.sample import Belonging, belonging, rebuild, worst_features

SETTINGS = {"n_clusters": 3, "rank": 10, "lam": 0.2}


@pytest.fixture(scope="module")
def data():
    made = generators.subspaces(n_subspaces=3, dimension=3, n_samples=120, noise=0.1)
    return replace(made, X=np.column_stack([made.X * np.geomspace(1, 3, 30), np.full(120, 7.0)]))


@pytest.mark.parametrize("scale", ["none", "global", "standard", "unit"])
def test_the_parts_are_the_dense_product_in_the_datas_own_units(data, solve, scale):
    result = solve(data, scale=scale, **SETTINGS)
    Z, lengths = result.solution.block(), np.linalg.norm(data.X, axis=1, keepdims=True)
    expected = lengths * (Z.T @ (data.X / lengths)) if scale == "unit" else Z.T @ data.X
    for sample in (0, 57):
        parts = rebuild(data, result, sample)
        assert parts.weights == pytest.approx(Z[:, sample])
        assert parts.rebuilt == pytest.approx(expected[sample], abs=1e-5)
        assert parts.rebuilt + parts.error == pytest.approx(data.X[sample])
        assert abs(parts.error).max() > 1e-3


def test_helpers_are_the_heaviest_others(data, solve):
    result = solve(data, **SETTINGS)
    parts, column = rebuild(data, result, 5), abs(result.solution.block()[:, 5])
    others = sorted(set(range(120)) - {5}, key=lambda other: -column[other])
    assert parts.helpers(7).tolist() == others[:7]
    assert parts.helpers(500).tolist() == others
    assert parts.share_of(parts.helpers(7)) == pytest.approx(
        column[others[:7]].sum() / column[others].sum()
    )


def test_a_spoilt_cell_is_the_worst_feature_however_small_its_unit(data, solve):
    X = data.X.copy()
    X[9, 4] += 8 * X[:, 4].std()
    X[:, 4] *= 1e-6
    spoilt = replace(data, X=X)
    result = solve(spoilt, scale="standard", **SETTINGS)
    assert worst_features(spoilt, result, rebuild(spoilt, result, 9), 1).tolist() == [4]


def test_belonging_adds_up_the_affinity_by_cluster(data, solve):
    result = solve(data, affinity="cosine", **SETTINGS)
    links = sparse.csr_array(result.affinity).toarray()[11]
    shares = np.bincount(result.labels, links) / links.sum()
    found = belonging(result, 11)
    assert found.share == pytest.approx(shares[result.labels[11]], rel=1e-4)
    shares[result.labels[11]] = 0
    assert (found.rival, found.rival_share) == (shares.argmax(), pytest.approx(shares.max(), 1e-4))


@pytest.mark.parametrize(
    ("own", "other", "word"),
    [(0.9, 0.1, "clear"), (0.55, 0.4, "borderline"), (0.3, 0.6, "doubtful")],
)
def test_clarity(own, other, word):
    assert Belonging(0, own, 1, other).clarity == word


@pytest.mark.parametrize(
    ("query", "expected"),
    [("MOUSE  1", [1, 3, 0]), ("(.*", [2]), ("STRASSE", [4]), ("rat", []), ("  ", [])],
)
def test_names_are_found_as_plain_text_with_the_exact_one_first(query, expected):
    names = ("Mouse 12", "mouse 1", "a(.*", "Mouse 1", "Straße")
    named = Dataset(np.zeros((5, 1)), sample_names=names)
    assert find_samples(searchable_names(named), query).tolist() == expected


def test_unnamed_samples_are_found_by_number():
    names = searchable_names(Dataset(np.zeros((100_000, 1))))
    assert [find_samples(names, query)[0] for query in ("12", "100000", "sample 7")] == [
        11,
        99_999,
        6,
    ]
