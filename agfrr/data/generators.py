"""Seeded geometric data: subspaces (flat, shifted or bent), shapes in 3-D, rings, pure noise.

Everywhere, a typical clean sample has length 1, `noise` is the typical length of the noise added
to every sample, and `corruption` is the share of samples that get a further error of length 1.
"""

from __future__ import annotations

from itertools import combinations

import numpy as np

from agfrr.core.dataset import Dataset
from agfrr.data.sampling import (
    Random,
    by_class,
    jitter,
    numbered,
    orthonormal,
    shuffled_classes,
    spoil,
    streams,
)


def subspaces(
    *,
    n_subspaces: int = 5,
    dimension: int = 5,
    ambient_dimension: int = 30,
    angle: float = 60.0,
    n_samples: int = 400,
    noise: float = 0.1,
    corruption: float = 0.0,
    offset: float = 0.0,
    curvature: float = 0.0,
    seed: int = 0,
) -> Dataset:
    """Samples from linear subspaces, affine ones (`offset` > 0) or curved ones (`curvature` > 0).

    Every principal angle between any two subspaces is `angle` degrees. That takes
    `n_subspaces × dimension` features: with fewer they crowd together, and a note says how far.
    `offset` is each subspace's distance from the origin, and `curvature` is about how far a
    typical sample is bent out of its subspace.
    """
    layout, order, places, errors = streams(seed, 4)
    y = shuffled_classes(n_samples, n_subspaces, order)
    n_features = max(ambient_dimension, dimension + 1)
    bases = _bases_at_angle(n_subspaces, dimension, n_features, angle, layout)
    parts = (
        _bent(_fill(size, dimension, places), basis, offset, curvature, layout)
        for basis, size in zip(bases, np.bincount(y), strict=True)
    )
    X = by_class(y, n_features, parts)
    corrupted = spoil(X, noise, corruption, 1.0, errors)
    kind = "Curved" if curvature else "Affine" if offset else "Linear"
    return Dataset(
        X,
        y,
        name=f"{kind} subspaces",
        class_names=numbered("Subspace", n_subspaces),
        notes=_room_notes(bases, ambient_dimension),
        corrupted=corrupted,
    )


def lines_and_planes(
    *,
    n_lines: int = 2,
    n_planes: int = 1,
    angle: float = 60.0,
    n_samples: int = 300,
    noise: float = 0.02,
    corruption: float = 0.0,
    seed: int = 0,
) -> Dataset:
    """Lines and planes that cross at the origin of 3-D space, neighbours `angle` degrees apart."""
    order, places, errors = streams(seed, 3)
    count = n_planes + n_lines
    y = shuffled_classes(n_samples, count, order)
    if n_planes == 0 and n_lines <= 3:
        step, bases = angle, [np.pad(row, (0, 3 - count))[:, None] for row in _spokes(count, angle)]
    else:
        step = min(angle, 180 / count)
        bases = [_fan_leaf(number * step, is_plane=number < n_planes) for number in range(count)]
    parts = (
        _fill(size, basis.shape[1], places) @ basis.T
        for basis, size in zip(bases, np.bincount(y), strict=True)
    )
    X = by_class(y, 3, parts)
    corrupted = spoil(X, noise, corruption, 1.0, errors)
    return Dataset(
        X,
        y,
        name="Lines and planes",
        feature_names=("x", "y", "z"),
        class_names=numbered("Plane", n_planes) + numbered("Line", n_lines),
        notes=(f"{count} shapes fit only {step:.0f}° apart.",) if step < angle else (),
        corrupted=corrupted,
    )


def rings(
    *,
    n_rings: int = 2,
    n_samples: int = 300,
    noise: float = 0.04,
    corruption: float = 0.0,
    seed: int = 0,
) -> Dataset:
    """Rings round one centre: clear groups that are not subspaces."""
    order, places, errors = streams(seed, 3)
    y = shuffled_classes(n_samples, n_rings, order)
    turn = places.uniform(0, 2 * np.pi, n_samples)
    radius = 2 * (y + 1) / (n_rings + 1)
    X = radius[:, None] * np.column_stack([np.cos(turn), np.sin(turn)])
    corrupted = spoil(X, noise, corruption, 1.0, errors)
    return Dataset(
        X,
        y,
        name="Rings",
        feature_names=("x", "y"),
        class_names=numbered("Ring", n_rings),
        corrupted=corrupted,
    )


def pure_noise(*, n_samples: int = 300, ambient_dimension: int = 30, seed: int = 0) -> Dataset:
    """Gaussian noise, with no classes to find."""
    (random,) = streams(seed, 1)
    return Dataset(jitter((n_samples, ambient_dimension), 1.0, random), name="Pure noise")


def _spokes(count: int, angle: float) -> np.ndarray:
    """`count` unit rows, any two of them `angle` degrees apart: the root of their Gram matrix."""
    cosine = np.cos(np.radians(angle))
    apart, together = np.sqrt(1 - cosine), np.sqrt(1 + (count - 1) * cosine)
    return apart * np.eye(count) + (together - apart) / count


def _bases_at_angle(
    count: int, dimension: int, n_features: int, angle: float, random: Random
) -> list[np.ndarray]:
    spanned = count * dimension
    frame = random.standard_normal((n_features, spanned))
    frame = orthonormal(frame) if spanned <= n_features else orthonormal(frame.T).T
    columns = frame @ np.kron(_spokes(count, angle), np.eye(dimension))
    return [orthonormal(basis) for basis in np.hsplit(columns, count)]


def _fan_leaf(angle: float, *, is_plane: bool) -> np.ndarray:
    """A line turned about the x axis, or the plane through that line and the axis."""
    line = [0.0, np.cos(np.radians(angle)), np.sin(np.radians(angle))]
    return np.array([line, [1.0, 0.0, 0.0]] if is_plane else [line]).T


def _fill(count: int, dimension: int, random: Random) -> np.ndarray:
    """Points spread evenly through a cube, with root mean square length 1."""
    return random.uniform(-1, 1, (count, dimension)) * np.sqrt(3 / dimension)


def _bent(
    points: np.ndarray, basis: np.ndarray, offset: float, curvature: float, random: Random
) -> np.ndarray:
    """Lay points on a subspace, then shift and bend them at right angles to it."""
    n_features, dimension = basis.shape
    outwards = random.standard_normal((1 + 2 * dimension, n_features))
    outwards -= outwards @ basis @ basis.T
    outwards /= np.linalg.norm(outwards, axis=1, keepdims=True)
    phase = points * np.pi * np.sqrt(dimension / 3)
    waves = np.hstack([np.cos(phase), np.sin(1.5 * phase)]) / np.sqrt(dimension)
    return points @ basis.T + offset * outwards[0] + curvature * waves @ outwards[1:]


def _room_notes(bases: list[np.ndarray], ambient_dimension: int) -> tuple[str, ...]:
    n_features, dimension = bases[0].shape
    notes = []
    if n_features > ambient_dimension:
        notes.append(
            f"A subspace of dimension {dimension} needs more features than that, "
            f"so there are {n_features}."
        )
    if len(bases) * dimension > n_features:
        cosines = np.linalg.svdvals([one.T @ other for one, other in combinations(bases, 2)])
        angles = np.degrees(np.arccos(cosines.clip(max=1)))
        notes.append(
            f"The subspaces need {len(bases) * dimension} features to keep the chosen angle. "
            f"In {n_features} they are crowded, at angles from {angles.min():.0f}° "
            f"to {angles.max():.0f}°."
        )
    return tuple(notes)
