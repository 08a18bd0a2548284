"""Scores for rival clusterings of the same data, from 0 to 1. None needs the true classes."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy.special import entr

from agfrr.clustering.scores import normalized_mutual_information
from agfrr.solvers.basis import Basis

_COMPONENTS_PER_CLUSTER = 4


def agreement(labellings: Sequence[np.ndarray]) -> np.ndarray:
    """Each labelling's mean NMI with all of them, times how evenly it fills its clusters.

    Wrong settings go wrong in different ways, but share the same splinters: hence the evenness.
    """
    shared = np.eye(len(labellings))
    for i, j in combinations(range(len(labellings)), 2):
        shared[i, j] = shared[j, i] = normalized_mutual_information(labellings[i], labellings[j])
    entropies = np.array([entr(np.bincount(labels) / len(labels)).sum() for labels in labellings])
    most = max(labels.max() for labels in labellings) + 1
    return shared.mean(axis=1) * (entropies / np.log(most) if most > 1 else 1)


def flatness(labellings: Sequence[np.ndarray], basis: Basis) -> np.ndarray:
    """The share of the data's description that each labelling saves, as clusters of flat shape.

    The description is the lossy coding length of Ma, Derksen, Hong and Wright (2007).
    """
    count = _COMPONENTS_PER_CLUSTER * (max(labels.max() for labels in labellings) + 1)
    points = basis.scores[:, :count]
    if not points.size:
        return np.zeros(len(labellings))
    spreads = points.var(axis=0)
    noise = spreads[-1] if basis.n_components > count else 1e-3 * spreads[-1]
    lengths = [
        sum(_length(points[labels == number], len(points), noise) for number in np.unique(labels))
        for labels in labellings
    ]
    return 1 - np.array(lengths) / _length(points, len(points), noise)


def _length(members: np.ndarray, n_samples: int, noise: float) -> float:
    """The nats that describe one cluster to within `noise`: its shape, its place and its members."""
    size, dimension = members.shape
    mean = members.mean(axis=0)
    centred = members - mean
    shape = np.linalg.slogdet(np.eye(dimension) + centred.T @ centred / (size * noise))[1]
    place = np.log1p(mean @ mean / noise)
    return float((size + dimension) * shape + dimension * place) / 2 - size * np.log(
        size / n_samples
    )
