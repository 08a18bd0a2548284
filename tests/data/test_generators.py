from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import orth, subspace_angles

from agfrr.core.errors import DataError
from agfrr.data.generators import lines_and_planes, pure_noise, rings, subspaces
from agfrr.data.scenes import lit_objects, rigid_motions


def classes(data):
    return [data.X[data.y == number] for number in np.unique(data.y)]


def spans(data):
    return [orth(samples.T, 1e-9) for samples in classes(data)]


def share_beyond(samples, dimension):
    values = np.linalg.svdvals(samples)
    return np.linalg.norm(values[dimension:]) / np.linalg.norm(values)


@given(st.integers(2, 6), st.integers(1, 5), st.floats(5, 90), st.integers(0, 999))
def test_every_principal_angle_is_the_one_asked_for(count, dimension, angle, seed):
    data = subspaces(n_subspaces=count, dimension=dimension, angle=angle, noise=0, seed=seed)
    for one, other in combinations(spans(data), 2):
        assert one.shape == (30, dimension)
        np.testing.assert_allclose(np.degrees(subspace_angles(one, other)), angle, atol=1e-4)
    assert not data.notes


def test_crowded_subspaces_report_their_true_angles():
    data = subspaces(n_subspaces=4, dimension=3, ambient_dimension=8, noise=0)
    angles = np.degrees([subspace_angles(*pair) for pair in combinations(spans(data), 2)])
    assert data.X.shape[1] == 8
    assert f"from {angles.min():.0f}° to {angles.max():.0f}°" in data.notes[0]


def test_affine_subspaces_are_flat_and_at_their_distance_from_the_origin():
    for samples in classes(subspaces(dimension=3, offset=2, noise=0)):
        directions = orth((samples - samples[0]).T, 1e-9)
        assert directions.shape[1] == 3
        assert np.linalg.norm(samples[0] - directions @ directions.T @ samples[0]) == pytest.approx(
            2
        )


def test_curvature_bends_samples_at_right_angles_to_their_subspace():
    flat, bent = (subspaces(dimension=2, curvature=value, noise=0) for value in (0, 0.5))
    for before, after in zip(classes(flat), classes(bent), strict=True):
        np.testing.assert_allclose((after - before) @ before.T, 0, atol=1e-12)
        assert np.linalg.norm(after - before, axis=1).mean() == pytest.approx(0.5, rel=0.2)


def test_noise_and_corruption_change_only_what_they_say():
    clean, noisy, spoiled = (
        subspaces(noise=0),
        subspaces(noise=0.3),
        subspaces(noise=0, corruption=0.1),
    )
    assert np.linalg.norm(noisy.X - clean.X, axis=1).mean() == pytest.approx(0.3, rel=0.05)
    np.testing.assert_array_equal((spoiled.X != clean.X).any(axis=1), spoiled.corrupted)
    assert spoiled.corrupted.sum() == 40


@pytest.mark.parametrize(("n_lines", "n_planes"), [(2, 1), (3, 0), (1, 2), (2, 0)])
def test_neighbouring_lines_and_planes_are_at_the_angle(n_lines, n_planes):
    shapes = spans(lines_and_planes(n_lines=n_lines, n_planes=n_planes, angle=40, noise=0))
    assert [shape.shape[1] for shape in shapes] == [2] * n_planes + [1] * n_lines
    assert np.degrees(subspace_angles(*shapes[:2]).max()) == pytest.approx(40)
    assert np.degrees(subspace_angles(*shapes[-2:]).max()) == pytest.approx(40)


def test_rings_have_one_radius_each_and_noise_has_no_classes():
    radii = [np.linalg.norm(ring, axis=1) for ring in classes(rings(n_rings=3, noise=0))]
    np.testing.assert_allclose(radii, np.repeat([[0.5], [1], [1.5]], 100, axis=1))
    assert pure_noise().y is None


def test_each_motion_is_nearly_a_3_dimensional_affine_subspace():
    data = rigid_motions(noise=0)
    assert data.is_tracks
    assert all(share_beyond(tracks - tracks.mean(axis=0), 3) < 0.03 for tracks in classes(data))
    assert share_beyond(data.X - data.X.mean(axis=0), 3) > 0.15


def test_shadows_take_pictures_out_of_their_3_dimensions():
    frontal, aside = (lit_objects(n_objects=8, light_angle=angle, noise=0) for angle in (10, 85))
    assert all(share_beyond(pictures, 3) < 0.02 for pictures in classes(frontal))
    assert all(0.05 < share_beyond(pictures, 3) < 0.3 for pictures in classes(aside))


def test_a_ball_casts_its_shadow_away_from_its_bright_side():
    balls = classes(lit_objects(light_angle=85, noise=0))[0].reshape(-1, 32, 32)
    brighter_right = balls[:, 16, 23] - balls[:, 16, 8]
    lit_from_right = balls[brighter_right.argmax()]
    assert lit_from_right[16, 3] < lit_from_right[16, 29] / 2


@pytest.mark.parametrize(
    "generate", [subspaces, lines_and_planes, rings, rigid_motions, lit_objects]
)
def test_classes_are_shuffled_and_need_a_sample_each(generate):
    assert np.mean(np.diff(generate().y) != 0) > 0.4
    with pytest.raises(DataError, match="no more classes than samples"):
        generate(n_samples=1)
