"""The one shape that all data takes, wherever it came from."""

from __future__ import annotations

import copy
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

UNLABELLED = -1
"""The number in `y` of a sample without a class."""


@dataclass(frozen=True)
class Category:
    """How a column of categories became features: for each level, a column of 0 and 1 in `X`."""

    start: int
    levels: tuple[str, ...]
    """Of two levels, only the second has a column and is listed. A blank cell is the level ""."""

    @property
    def columns(self) -> slice:
        return slice(self.start, self.start + len(self.levels))


@dataclass(frozen=True, eq=False)
class Dataset:
    """Samples in rows, with whatever else is known about them."""

    X: Any
    """(n_samples, n_features), finite float64: a NumPy array, or a SciPy CSR array."""
    y: np.ndarray | None = None
    """(n_samples,) classes from 0, or `UNLABELLED`. They never reach a fit. Score with `truth`."""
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
    """The user's own table: one row a sample, every column kept, and nothing filled."""
    variables: pd.DataFrame | None = None
    """The columns that describe the samples, clustered or not, in their own units: numbers as
    floats and categories as pandas categoricals, NaN where a cell is missing. Names, dates and
    free text are not among them. A feature that is not here is its column of `X`."""
    categories: Mapping[str, Category] = field(default_factory=dict)
    """The columns of `variables` that are categories and were clustered."""
    y_name: str | None = None
    """The column that `y` came from."""
    y_is_guess: bool = False
    """Whether nobody has called `y` the truth: not the user, the heading or the format."""
    connectivity: Any = None
    """(n_samples, n_samples) sparse: which samples are neighbours in space or time."""
    pixel_map: np.ndarray | None = None
    """(rows, columns) for a scene: the sample at each pixel, or −1 where there is none."""
    time_name: str | None = None
    """The column of `rows` that holds rising times, if there is one."""

    @property
    def is_ordered(self) -> bool:
        """Whether the rows follow one another in time."""
        return self.connectivity is not None and self.pixel_map is None

    original: Any = None
    """The `agfrr.io.table.Table` that the data came from, which the download is made of."""
    cluster_names: tuple[str, ...] = ()
    """What the clusters of one run are called, for its figures and downloads. "" is no name."""

    @property
    def truth(self) -> np.ndarray | None:
        """`y`, if a cluster can be called right or wrong by it."""
        return None if self.y_is_guess else self.y

    @cached_property
    def digest(self) -> str:
        """A fingerprint of every number in `X`, and of `connectivity`, for cache keys."""
        fingerprint = hashlib.sha256(repr(self.X.shape).encode())
        for part in (*_parts(self.X), *_parts(self.connectivity)):
            fingerprint.update(np.ascontiguousarray(part).data)
        return fingerprint.hexdigest()

    def sample_name(self, index: int) -> str:
        return self.sample_names[index] if self.sample_names else f"Sample {index + 1}"

    def class_name(self, number: int) -> str:
        if number == UNLABELLED:
            return "(no class)"
        return self.class_names[number] if self.class_names else f"Class {number + 1}"

    def cluster_name(self, cluster: int) -> str:
        name = self.cluster_names[cluster] if cluster < len(self.cluster_names) else ""
        return f"{cluster + 1} · {name}" if name else f"Cluster {cluster + 1}"

    def with_cluster_names(self, names: tuple[str, ...]) -> Dataset:
        """Unlike `replace`, this keeps a `digest` that has been worked out."""
        named = copy.copy(self)
        object.__setattr__(named, "cluster_names", names)
        return named


def _parts(matrix: Any) -> tuple[np.ndarray, ...]:
    if matrix is None:
        return ()
    if isinstance(matrix, np.ndarray):
        return (matrix,)
    matrix = matrix.tocsr()
    return matrix.indptr.astype(np.int64), matrix.indices.astype(np.int64), matrix.data
