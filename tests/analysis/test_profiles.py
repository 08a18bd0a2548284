import tracemalloc
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from agfrr import DataError, Dataset, describe_clusters, read_dataset
from agfrr.analysis.closer import cluster_as_data
from agfrr.analysis.naming import ClusterName, own_names, renamed, with_names
from agfrr.analysis.wording import summarise
from agfrr.data import real


def shoppers():
    random, labels = np.random.default_rng(0), np.repeat([0, 1, 2], 60)
    table = pd.DataFrame(
        {
            "Income (k$)": random.normal(np.array([20, 50, 90])[labels], 4),
            "Spending": random.normal(np.array([80, 50, 15])[labels], 4),
            "Shoe size": random.normal(40, 3, 180),
            "plan": np.where(labels == 2, "gold", random.choice(["basic", "plus"], 180)),
        }
    )
    return read_dataset(table), labels


@settings(max_examples=40, deadline=None, derandomize=True)
@given(seed=st.integers(0, 999), count=st.integers(2, 5), blanks=st.sampled_from([0, 0.3]))
def test_the_statistics_are_those_of_plain_counting(seed, count, blanks):
    random = np.random.default_rng(seed)
    X = np.column_stack([random.normal(size=40), random.integers(0, 4, 40)])
    own = pd.DataFrame(np.where(random.random(X.shape) < blanks, np.nan, X), columns=["a", "b"])
    labels = 3 * random.integers(0, count, 40) - 1
    table = describe_clusters(Dataset(X, feature_names=("a", "b"), variables=own), labels)
    assert len(table) == 2 * len(set(labels))
    for row in table.itertuples():
        is_member = labels == row.cluster
        inside, rest = (own[row.feature][which].dropna() for which in (is_member, ~is_member))
        found = [row.low_quartile, row.median, row.high_quartile]
        found += [row.rest_low_quartile, row.rest_median, row.rest_high_quartile]
        expected = [*inside.quantile([0.25, 0.5, 0.75]), *rest.quantile([0.25, 0.5, 0.75])]
        assert found == pytest.approx(expected, nan_ok=True)
        assert row.size == is_member.sum()
        if len(inside):
            assert row.effect == pytest.approx(np.sign(inside.values[:, None] - rest.values).mean())


def test_clusters_are_named_and_described_in_the_users_columns():
    data, labels = shoppers()
    table = describe_clusters(data, labels)
    found = summarise(data, table)
    assert set(found[2].name.split(", ")) == {"high Income", "low Spending"}
    assert set(found[1].name.split(", ")) == {"mid Income", "mid Spending"}
    assert "Also (not clustered): plan: “gold” (100% against 0%)" in found[2].sentence
    assert not any("Shoe" in summary.sentence for summary in found.values())
    assert table.groupby("cluster").head(2)["effect"].iloc[:2].abs().tolist() == [1, 1]


def test_a_few_damaged_rows_change_no_clusters_leading_features():
    wine = real.wine()
    damaged = wine.X.copy()
    damaged[[3, 20, 41, 100]] *= np.random.default_rng(0).choice([-50, 0, 1000], (4, 13))
    clean, spoilt = (describe_clusters(replace(wine, X=X), wine.y) for X in (wine.X, damaged))
    assert clean["feature"][0] == spoilt["feature"][0] == "proline"
    both = clean.merge(spoilt, on=["cluster", "feature"])
    assert abs(both["effect_x"] - both["effect_y"]).max() < 0.13


def test_subspaces_that_cross_differ_in_spread():
    X = np.random.default_rng(0).normal(size=(400, 3))
    X[:200, 1] *= 5
    first = describe_clusters(Dataset(X), np.repeat([0, 1], 200)).iloc[0]
    assert (first["feature"], first["difference"]) == ("Feature 2", "varied")


def cells(n_genes):
    random, labels = np.random.default_rng(0), np.repeat([0, 1, 2], [1500, 480, 20])
    noise = sparse.random_array((2000, n_genes), density=0.01, rng=random)
    rows = np.flatnonzero(random.random(2000) < np.array([0.6, 1, 1])[labels])
    marks = sparse.coo_array((np.full(len(rows), 3.0), (rows, 100 * labels[rows])), noise.shape)
    names = tuple(f"G{number}" for number in range(n_genes))
    return Dataset((noise + marks).tocsr(), feature_names=names), labels


def test_a_marker_is_what_its_cells_show_and_not_what_they_lack():
    data, labels = cells(1000)
    table = describe_clusters(data, labels)
    best = table.groupby("cluster").head(1)
    assert best["feature"].tolist() == ["G0", "G100", "G200"]
    assert best["share"].tolist() == pytest.approx([0.6, 1, 1], abs=0.04)
    assert summarise(data, table)[0].name.startswith("G0+")
    as_dense = describe_clusters(replace(data, X=data.X.toarray()), labels)
    assert as_dense.groupby("cluster").head(1)["effect"].tolist() == best["effect"].tolist()


def test_sparse_data_is_not_made_dense():
    data, labels = cells(20_000)
    tracemalloc.start()
    describe_clusters(data, labels)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2000 * 20_000 * 8 / 10


def test_one_cluster_has_a_profile_and_the_wrong_labels_a_message():
    data, labels = shoppers()
    table = describe_clusters(data, labels * 0)
    assert table["effect"].isna().all()
    assert summarise(data, table)[0].name == ""
    with pytest.raises(DataError, match="180 samples"):
        describe_clusters(data, labels[1:])


def test_a_name_follows_its_cluster_and_never_sticks_to_another():
    data, labels = shoppers()
    names = renamed((), labels, 2, "  Savers ")
    moved = (labels + 1) % 3
    moved[::12] = 1
    assert own_names(names, moved) == {0: "Savers"}
    assert with_names(data, moved, names).cluster_name(0) == "1 · Savers"
    assert own_names(names, labels * 0) == own_names(names, np.arange(180) % 3) == {}
    assert renamed(names, moved, 0, "") == ()
    assert ClusterName.from_dict(names[0].to_dict()) == names[0]
    with pytest.raises(ValueError, match="members"):
        ClusterName.from_dict({"text": "a", "size": 3, "members": [-1]})


def test_a_closer_look_keeps_the_members_rows_names_and_classes():
    data, labels = shoppers()
    part = cluster_as_data(data, labels, 1)
    assert np.array_equal(part.X, data.X[60:120])
    assert part.sample_name(0) == data.sample_name(60)
    assert part.variables["plan"].tolist() == data.variables["plan"][60:120].tolist()
    wine = real.wine()
    part = cluster_as_data(wine, (wine.y > 0).astype(int), 1)
    assert list(map(part.class_name, part.y)) == list(map(wine.class_name, wine.y[wine.y > 0]))


def test_those_who_answer_are_not_marked_by_the_commonest_answer():
    labels, random = np.repeat([0, 1], [80, 20]), np.random.default_rng(0)
    answers = {name: random.choice(["no", "yes"], 100, p=[0.9, 0.1]) for name in "abc"}
    own = pd.DataFrame(answers).mask(np.c_[labels, labels, labels] == 1).astype("category")
    data = Dataset(np.ones((100, 1)), feature_names=("x",), variables=own)
    found = summarise(data, describe_clusters(data, labels))
    assert found[0].sentence.endswith(": Seldom blank in 3 columns (0% against 100%).")
    assert found[1].sentence.endswith(": Often blank in 3 columns (100% against 0%).")


def test_the_few_members_who_answered_do_not_speak_for_their_cluster():
    answers = ["no"] * 70 + ["yes"] * 9 + [None] * 21
    data = read_dataset(pd.DataFrame({"a": answers, "b": answers, "c": answers}).assign(x=1.5))
    found = summarise(data, describe_clusters(data, np.repeat([0, 1], 70)[:100]))
    assert [trait.words for trait in found[1].traits] == ["Often blank in 3 columns"]


def test_a_scenes_clusters_are_described_by_stretches_of_their_spectra():
    labels, X = np.repeat([0, 1], 50), np.random.default_rng(0).normal(size=(100, 400))
    X[:50, 10:200] += 9
    X[:50, 300:] -= 9
    names = tuple(f"Band {number + 1}" for number in range(400))
    scene = Dataset(X, feature_names=names, pixel_map=np.arange(100).reshape(10, 10))
    first = summarise(scene, describe_clusters(scene, labels))[0]
    assert "Higher in bands 11 to 200. " in first.sentence
    assert "Lower in bands 301 to 400." in first.sentence
    assert not first.name


def test_a_very_large_table_is_profiled_on_a_sample_that_keeps_a_small_cluster():
    X, labels = np.random.default_rng(0).normal(size=(30_000, 200)), np.zeros(30_000, int)
    labels[:40], X[:40, 7] = 1, np.arange(40) + 10
    best = describe_clusters(Dataset(X), labels).query("cluster == 1").iloc[0]
    assert (best["feature"], best["median"], best["size"]) == ("Feature 8", 29.5, 40)
