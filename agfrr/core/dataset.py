"""The one shape that all data takes, wherever it came from."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Dataset:
    """Samples in rows, with whatever else is known about them."""

    X: np.ndarray
    """(n_samples, n_features), finite float64."""
    y: np.ndarray | None = None
    """(n_samples,) true classes, numbered from 0. For scoring only: it never reaches a fit."""
    name: str = "data"
    sample_names: tuple[str, ...] | None = None
    feature_names: tuple[str, ...] | None = None
    class_names: tuple[str, ...] | None = None
    """The name of each number in `y`."""
    notes: tuple[str, ...] = ()
    """All that was dropped, filled or guessed, in plain words."""
    image_shape: tuple[int, int] | None = None
    """Set when `X[i].reshape(image_shape)` is an upright grey image."""
    is_tracks: bool = False
    """Whether a sample is a moving point: x₁, y₁, x₂, y₂, …"""
    corrupted: np.ndarray | None = None
    """(n_samples,) which samples a generator spoiled on purpose."""
    rows: pd.DataFrame | None = None
    """The user's own table, one row a sample and every column kept, for export."""

    @cached_property
    def digest(self) -> str:
        """A fingerprint of every number in `X`, for cache keys."""
        fingerprint = hashlib.sha256(repr(self.X.shape).encode())
        fingerprint.update(np.ascontiguousarray(self.X).data)
        return fingerprint.hexdigest()

    def sample_name(self, index: int) -> str:
        return self.sample_names[index] if self.sample_names else f"Sample {index + 1}"

    def class_name(self, number: int) -> str:
        return self.class_names[number] if self.class_names else f"Class {number + 1}"
