"""Simulated versions of the field's two classic tasks: moving objects, and changing light."""

from __future__ import annotations

import numpy as np

from agfrr.core.dataset import Dataset
from agfrr.core.errors import DataError
from agfrr.data.sampling import Random, by_class, numbered, shuffled_classes, spoil, streams

PICTURE_CENTRE = np.array([320.0, 240.0])
FOCAL_LENGTH = 1500.0
CAMERA_DISTANCE = 20.0

IMAGE_SIDE = 32
# Rendering at twice the size and averaging gives smooth edges.
RENDER_SIDE = 2 * IMAGE_SIDE
OBJECTS = ("Ball", "Ring", "Pyramid", "Star", "Face", "Cross", "Shell", "Eggs")


def rigid_motions(
    *,
    n_motions: int = 3,
    n_frames: int = 30,
    n_samples: int = 300,
    noise: float = 0.5,
    corruption: float = 0.0,
    seed: int = 0,
) -> Dataset:
    """Points on boxes that tumble past one another, tracked by a 640 × 480 pinhole camera.

    The tracks of one box lie close to a 3-dimensional affine subspace. `noise` is the tracking
    error in pixels, and `corruption` the share of tracks that are off by about 20 pixels.
    """
    layout, order, places, errors = streams(seed, 4)
    y = shuffled_classes(n_samples, n_motions, order)
    parts = (
        _film(_box_surface(size, places), 2 * np.pi * number / n_motions, n_frames, layout)
        for number, size in enumerate(np.bincount(y))
    )
    X = by_class(y, 2 * n_frames, parts)
    pixel = np.sqrt(X.shape[1])
    corrupted = spoil(X, noise * pixel, corruption, 20 * pixel, errors)
    return Dataset(
        X,
        y,
        name="Moving objects",
        feature_names=tuple(f"{axis}{frame + 1}" for frame in range(n_frames) for axis in "xy"),
        class_names=numbered("Object", n_motions),
        is_tracks=True,
        corrupted=corrupted,
    )


def lit_objects(
    *,
    n_objects: int = 5,
    n_samples: int = 300,
    light_angle: float = 75.0,
    noise: float = 0.01,
    corruption: float = 0.0,
    seed: int = 0,
) -> Dataset:
    """Pictures of matt objects on a wall, each lit by a lamp up to `light_angle` degrees aside.

    Without shadows, one object's pictures would span just 3 dimensions. Pixels run from 0 to 1;
    `noise` is the grain of each, and `corruption` the share of pictures lost in heavy grain.
    """
    if n_objects > len(OBJECTS):
        raise DataError(f"There are only {len(OBJECTS)} objects to draw. Ask for fewer.")
    order, lamps, errors = streams(seed, 3)
    y = shuffled_classes(n_samples, n_objects, order)
    parts = (
        _render(relief, _lamp_directions(size, light_angle, lamps))
        for relief, size in zip(_reliefs(), np.bincount(y), strict=False)
    )
    X = by_class(y, IMAGE_SIDE**2, parts)
    corrupted = spoil(X, noise * IMAGE_SIDE, corruption, 0.4 * IMAGE_SIDE, errors)
    return Dataset(
        X.clip(0, 1),
        y,
        name="Objects under changing light",
        class_names=OBJECTS[:n_objects],
        image_shape=(IMAGE_SIDE, IMAGE_SIDE),
        corrupted=corrupted,
    )


def _box_surface(count: int, random: Random) -> np.ndarray:
    points = random.uniform(-1, 1, (count, 3))
    return points / np.abs(points).max(axis=1, keepdims=True) * [0.9, 0.6, 0.5]


def _film(points: np.ndarray, bearing: float, n_frames: int, random: Random) -> np.ndarray:
    """The tracks of one rigid body that starts at `bearing` and swings through the middle."""
    from scipy.spatial.transform import Rotation

    time = np.linspace(0, 1, n_frames)[:, None]
    spin, wobble, sway = random.standard_normal((3, 3))
    turns = Rotation.from_rotvec(
        1.5 * time * spin / np.linalg.norm(spin) + 0.2 * np.sin(2 * np.pi * time) * wobble
    )
    start = np.array([1.3 * np.cos(bearing), 0.9 * np.sin(bearing), 0.0])
    path = start * (1 - 1.6 * time) + 0.25 * np.sin(np.pi * time) * sway
    scene = np.einsum("fij,pj->pfi", turns.as_matrix(), points) + path
    picture = FOCAL_LENGTH * scene[..., :2] / (CAMERA_DISTANCE + scene[..., 2:]) + PICTURE_CENTRE
    return picture.reshape(len(points), -1)


def _reliefs() -> list[np.ndarray]:
    """How far each of `OBJECTS` stands out from the wall, on a square from −1 to 1."""
    x, y = np.meshgrid(*[np.linspace(-1, 1, RENDER_SIDE)] * 2)
    radius, turn = np.hypot(x, y), np.arctan2(x, -y)

    def dome(distance: np.ndarray, size: float) -> np.ndarray:
        return np.sqrt((size**2 - distance**2).clip(min=0))

    def bump(across: float, down: float, width: float, height: float) -> np.ndarray:
        return np.exp(-(((np.abs(x) - across) / width) ** 2) - ((y - down) / height) ** 2)

    from_star_tip = np.abs((turn + np.pi / 5) % (2 * np.pi / 5) - np.pi / 5)
    features = 0.22 * bump(0, 0.05, 0.11, 0.2) - 0.16 * bump(0.26, -0.2, 0.14, 0.09)
    features -= 0.12 * bump(0, 0.44, 0.26, 0.06)
    head = dome(np.hypot(1.3 * x, y), 0.85)
    bar = np.minimum(np.abs(x), np.abs(y))
    shapes = [
        dome(radius, 0.72),
        1.3 * dome(radius - 0.55, 0.25),
        0.72 - np.maximum(np.abs(x), np.abs(y)),
        0.5 * (0.95 - radius * (np.cos(from_star_tip) + 3 * np.sin(from_star_tip))),
        (0.7 * head + features) * (head > 0),
        np.minimum(1.3 * dome(bar, 0.26), 2 * (0.85 - radius)),
        0.6 * dome(radius, 0.8) * (1 + 0.18 * np.cos(2 * turn + 14 * radius)),
        dome(np.hypot(np.abs(x) - 0.4, np.abs(y) - 0.4), 0.36),
    ]
    return [shape.clip(min=0) for shape in shapes]


def _lamp_directions(count: int, light_angle: float, random: Random) -> np.ndarray:
    """Unit vectors (right, down, towards the camera), even over a cap round the camera."""
    height, turn = random.uniform(
        [np.cos(np.radians(light_angle)), 0], [1, 2 * np.pi], (count, 2)
    ).T
    aside = np.sqrt(1 - height**2)
    return np.column_stack([aside * np.cos(turn), aside * np.sin(turn), height])


def _render(relief: np.ndarray, lamps: np.ndarray) -> np.ndarray:
    """One row of pixels for each lamp: Lambert's law, with attached and cast shadows."""
    down, right = np.gradient(relief, 2 / (RENDER_SIDE - 1))
    normals = np.stack([-right, -down, np.ones_like(relief)]).reshape(3, -1)
    normals /= np.linalg.norm(normals, axis=0)
    paint = np.where(relief > 0, 0.95, 0.4).ravel()
    skyline = _skyline(relief)
    pictures = []
    for batch in np.array_split(lamps, len(lamps) // 64 + 1):
        bearing = np.arctan2(batch[:, 1], batch[:, 0]) / (2 * np.pi)
        horizon = skyline[np.rint(bearing * len(skyline)).astype(int)]
        unshadowed = ((np.arcsin(batch[:, 2:]) - horizon) / 0.15 + 1).clip(0, 1)
        light = paint * (0.05 + (batch @ normals).clip(min=0) * unshadowed)
        pictures.append(light.reshape(-1, IMAGE_SIDE, 2, IMAGE_SIDE, 2).mean(axis=(2, 4)))
    return np.concatenate(pictures).reshape(len(lamps), -1)


def _skyline(relief: np.ndarray, n_bearings: int = 48) -> np.ndarray:
    """(n_bearings, n_pixels): how high a lamp must stand, in radians, to be seen from a pixel."""
    side = RENDER_SIDE
    padded = np.pad(relief, side)
    slopes = np.zeros((n_bearings, side, side))
    for slope, turn in zip(slopes, np.arange(n_bearings) * 2 * np.pi / n_bearings, strict=True):
        # The 0.1 keeps steps off exact half pixels, which machines could round differently.
        for distance in np.arange(2.1, side * 0.7, 2):
            top, left = side + round(distance * np.sin(turn)), side + round(distance * np.cos(turn))
            rise = padded[top : top + side, left : left + side] - relief
            np.maximum(slope, rise / (distance * 2 / (side - 1)), out=slope)
    return np.arctan(slopes).reshape(n_bearings, -1)
