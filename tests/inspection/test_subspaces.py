import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.linalg import subspace_angles

from agfrr.data import generators
from agfrr.inspection.subspaces import basis_table, describe_cluster, fit_flat, principal_angles


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    dimension=st.integers(1, 8),
    noise=st.sampled_from([0, 0.05, 0.3]),
    corruption=st.sampled_from([0, 0.1]),
    offset=st.sampled_from([0, 2]),
    strays=st.sampled_from([0, 5]),
    seed=st.integers(0, 999),
)
def test_the_dimension_is_the_generators(dimension, strays, **options):
    data = generators.subspaces(n_subspaces=2, dimension=dimension, n_samples=200, **options)
    flat = fit_flat(np.vstack([data.X[data.y == 0], data.X[data.y == 1][:strays]]))
    assert (flat.dimension, flat.is_sharp) == (dimension, True)
    assert flat.directions @ flat.directions.T == pytest.approx(np.eye(dimension), abs=1e-8)


def test_lines_and_planes_in_three_dimensions():
    data = generators.lines_and_planes(n_planes=1, n_lines=2)
    assert [fit_flat(data.X[data.y == shape]).dimension for shape in range(3)] == [2, 1, 1]


def test_wide_data_and_one_huge_stray():
    data = generators.subspaces(n_subspaces=1, dimension=4, ambient_dimension=5000, n_samples=40)
    data.X[3] = 1e6
    assert fit_flat(data.X).dimension == 4


@pytest.mark.parametrize("shape", [(200, 10), (30, 30), (12, 500), (300, 3)])
def test_noise_has_no_sharp_edge(shape):
    assert not fit_flat(np.random.default_rng(0).standard_normal(shape)).is_sharp


@pytest.mark.parametrize(("rows", "dimension"), [([0], 0), ([0] * 30, 0), ([0, 1], 1)])
def test_the_smallest_clusters(rows, dimension):
    assert fit_flat(np.random.default_rng(0).random((2, 6))[rows]).dimension == dimension


@pytest.mark.parametrize(("first", "second"), [(1, 1), (2, 5), (6, 3), (7, 7)])
def test_angles_are_scipys(first, second):
    random = np.random.default_rng(first)
    bases = [np.linalg.qr(random.standard_normal((10, size)))[0] for size in (first, second)]
    flats = [fit_flat(random.standard_normal((80, b.shape[1])) @ b.T + 3) for b in bases]
    expected = np.degrees(subspace_angles(*bases))[::-1]
    assert principal_angles(*flats) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("scale", ["unit", "global", "standard"])
def test_the_saved_basis_spans_the_cluster_in_the_datas_own_units(solve, scale):
    data = generators.subspaces(n_subspaces=3, dimension=3, angle=70, noise=0, offset=0.5)
    data.X[:] *= 1000
    result = solve(data, n_clusters=3, rank=13, scale=scale)
    subspace = describe_cluster(data, result, 1)
    table = basis_table(data, result, subspace.flat)
    members = data.X[data.y == data.y[subspace.typical[0]]]
    offsets = ((members - table["Centre"].to_numpy()) / np.asarray(table.get("Unit", 1))).T
    directions = table.filter(like="Direction").to_numpy()
    assert directions.shape == (30, 3)
    assert directions @ (directions.T @ offsets) == pytest.approx(offsets, abs=1e-6)


def test_found_clusters_have_the_generators_angle_and_clean_typical_members(solve):
    data = generators.subspaces(n_subspaces=3, dimension=3, angle=50, noise=0.05, corruption=0.1)
    result = solve(data, n_clusters=3, rank=10, scale="unit")
    first, second = (describe_cluster(data, result, cluster) for cluster in (0, 1))
    assert principal_angles(first.flat, second.flat) == pytest.approx([50] * 3, abs=2)
    assert first.size == np.count_nonzero(result.labels == 0)
    assert not data.corrupted[first.typical].any()
    assert not result.labels[first.typical].any()
