"""Simulated data whose samples have neighbours: fields seen from the air, and a person's moves."""

from __future__ import annotations

import numpy as np

from agfrr.core import places
from agfrr.core.dataset import Dataset
from agfrr.data.sampling import Random, numbered, orthonormal, streams

WAVELENGTHS = np.arange(400, 1000, 10)
FIELDS_PER_CROP = 2
N_SENSORS = 6
BOUTS_PER_ACTIVITY = 2


def fields(*, n_crops: int = 5, side: int = 48, noise: float = 0.3, seed: int = 0) -> Dataset:
    """A square of farmland with a spectrum at each pixel.

    All crops are green plants, so their spectra differ little. Each pixel mixes its crop with some
    soil, and `noise` is how much the plants of one field vary, where two crops differ by about 1.
    """
    layout, spectra, errors = streams(seed, 3)
    centres = _spread_points(FIELDS_PER_CROP * n_crops, layout) * side
    offsets = np.argwhere(np.ones((side, side)))[:, None] - centres
    y = np.linalg.norm(offsets, axis=2).argmin(axis=1) % n_crops

    leaf = 0.08 + 0.06 * _bump(550, 35) + 0.4 / (1 + np.exp((715 - WAVELENGTHS) / 14))
    soil = np.linspace(0.12, 0.32, len(WAVELENGTHS))
    pigments = np.array([_bump(centre, 35) for centre in np.linspace(430, 960, 8)])
    crops = orthonormal(spectra.normal(size=(len(pigments), n_crops))).T / np.sqrt(2)
    plants = crops[y] + noise * errors.normal(size=(len(y), len(pigments)))
    bare = errors.uniform(0, 0.15, (len(y), 1))
    X = (1 - bare) * leaf * np.exp(0.4 * plants @ pigments) + bare * soil
    pixels = places.pixel_map(np.ones((side, side), bool))
    return Dataset(
        X + 0.002 * errors.normal(size=X.shape),
        y,
        feature_names=tuple(f"{wavelength} nm" for wavelength in WAVELENGTHS),
        sample_names=places.pixel_names(side, side),
        class_names=numbered("Crop", n_crops),
        connectivity=places.grid(pixels),
        pixel_map=pixels,
    )


def _bump(centre: float, width: float) -> np.ndarray:
    return np.exp(-(((WAVELENGTHS - centre) / width) ** 2) / 2)


def _spread_points(count: int, random: Random) -> np.ndarray:
    """Points in the unit square, each the farthest of a few tries from those before it."""
    points = random.random((1, 2))
    for _ in range(count - 1):
        tries = random.random((8, 2))
        gaps = np.linalg.norm(tries[:, None] - points, axis=2).min(axis=1)
        points = np.vstack([points, tries[gaps.argmax()]])
    return points


def activities(
    *, n_activities: int = 4, n_samples: int = 800, noise: float = 0.3, seed: int = 0
) -> Dataset:
    """Sensors on a person who does each activity twice.

    An activity swings the sensors to and fro in a plane of its own, about a posture of its own.
    Swings are wider than postures are apart, so one moment says little about the activity.
    """
    layout, moves, errors = streams(seed, 3)
    order = np.tile(np.arange(n_activities), BOUTS_PER_ACTIVITY)
    layout.shuffle(order[n_activities + 1 :])  # One activity never follows itself.
    ends = np.cumsum(layout.uniform(1, 2, len(order)))
    y = order[np.searchsorted(ends, np.arange(n_samples) / n_samples * ends[-1], side="right")]

    phase = np.cumsum(2 * np.pi / moves.uniform(8, 16, n_activities)[y])
    swing = np.column_stack([np.cos(phase), np.sin(phase)])
    planes = moves.normal(size=(n_activities, 2, N_SENSORS))
    postures = 0.4 * moves.normal(size=(n_activities, N_SENSORS))
    X = postures[y] + np.einsum("ij,ijk->ik", swing, planes[y])
    return Dataset(
        X + noise * errors.normal(size=X.shape),
        y,
        feature_names=numbered("Sensor", N_SENSORS),
        class_names=numbered("Activity", n_activities),
        connectivity=places.chain(n_samples),
    )
