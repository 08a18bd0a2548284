"""One sample: who rebuilds it, how well, and how clearly it belongs to its cluster."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from agfrr.core.dataset import Dataset
from agfrr.core.vectors import row_lengths
from agfrr.pipeline.result import Result

CLEAR_LEAD = 0.5
"""A sample is clearly in its cluster if that gets this much more of its links than any other."""


@dataclass(frozen=True, eq=False)
class Rebuilding:
    """x = Xz + e for one sample, in the units of the original data."""

    sample: int
    weights: np.ndarray
    """(n,) z, the sample's column of Z."""
    values: np.ndarray
    """(d,) x"""
    error: np.ndarray
    """(d,) e"""

    @property
    def rebuilt(self) -> np.ndarray:
        return self.values - self.error

    def helpers(self, count: int) -> np.ndarray:
        """The other samples with the largest weights, whatever their sign, largest first."""
        ranked = largest(np.abs(self.weights), count + 1)
        return ranked[ranked != self.sample][:count]

    def share_of(self, samples: np.ndarray) -> float:
        """How much of the others' weight, whatever its sign, comes from these (or this mask)."""
        sizes = np.abs(self.weights)
        sizes[self.sample] = 0
        return float(sizes[samples].sum() / (sizes.sum() or 1))


@dataclass(frozen=True)
class Belonging:
    cluster: int
    share: float
    """Of the sample's links, in its own cluster."""
    rival: int | None
    """The other cluster that gets most of them, if any gets some."""
    rival_share: float

    @property
    def clarity(self) -> Literal["clear", "borderline", "doubtful"]:
        lead = self.share - self.rival_share
        return "clear" if lead >= CLEAR_LEAD else "borderline" if lead > 0 else "doubtful"


def largest(values: np.ndarray, count: int) -> np.ndarray:
    """The places of the `count` largest values, largest first."""
    return np.argsort(-values, kind="stable")[:count]


def dense(rows: Any) -> np.ndarray:
    """A few rows of an `X` that may be sparse."""
    return rows if isinstance(rows, np.ndarray) else rows.toarray()


def typical_members(result: Result, cluster: int, count: int) -> np.ndarray:
    """The members closest to the cluster's middle, the closest first."""
    members = np.flatnonzero(result.labels == cluster)
    points = result.basis.scores[members]
    return members[largest(-row_lengths(points - np.median(points, axis=0)), count)]


def rebuild(data: Dataset, result: Result, sample: int) -> Rebuilding:
    weights = result.solution.block(columns=[sample])[:, 0]
    scaled, values = result.basis.samples, dense(data.X[[sample]])[0]
    if not result.sees_features:
        return Rebuilding(sample, weights, values, values - weights @ data.X)
    error = (scaled[sample] - weights @ scaled) * feature_units(data, result)
    if result.scaling.kind == "unit":
        error *= np.linalg.norm(values / result.scaling.divisor) or 1
    return Rebuilding(sample, weights, values, error)


def feature_units(data: Dataset, result: Result) -> np.ndarray:
    """(d,) what each feature was divided by; 0 for one that was left out as constant."""
    if not result.sees_features:
        return np.ones(data.X.shape[1])
    return np.broadcast_to(np.nan_to_num(result.scaling.divisor, posinf=0), data.X.shape[1])


def is_standardised(result: Result) -> bool:
    """Whether the data's own columns were each given a spread of one."""
    return result.sees_features and result.scaling.kind == "standard"


def worst_features(data: Dataset, result: Result, parts: Rebuilding, count: int) -> np.ndarray:
    """The features that add most to ‖e‖."""
    units = feature_units(data, result)
    return largest(abs(parts.error) / np.where(units > 0, units, np.inf), count)


def belonging(result: Result, sample: int) -> Belonging:
    shares, cluster = result.link_shares[sample], int(result.labels[sample])
    others = np.where(np.arange(len(shares)) == cluster, 0, shares)
    rival = int(others.argmax()) if others.any() else None
    return Belonging(cluster, float(shares[cluster]), rival, float(others.max()))


def own_shares(result: Result, samples: np.ndarray) -> np.ndarray:
    """The share of each sample's links that stays in its own cluster."""
    return result.link_shares[samples, result.labels[samples]]
