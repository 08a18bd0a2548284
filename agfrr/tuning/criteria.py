"""Scores for rival clusterings of one data set. Higher is better, and none needs the classes."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy.special import entr

from agfrr.auto.defaults import count_above_floor, is_thin
from agfrr.cluster.scores import all_pairs, normalized_mutual_information
from agfrr.pipeline.prepared import Prepared

_COMPONENTS_PER_CLUSTER = 4
EVENNESS = 0.5


def judge(labellings: Sequence[np.ndarray], prepared: Prepared) -> tuple[str, np.ndarray]:
    """The name of the criterion that suits the data, and its scores."""
    if prepared.through_origin or is_thin(prepared.basis) or count_above_floor(prepared.basis):
        scores = flatness(labellings, prepared)
        if scores.max() > 0:  # Otherwise none of the clusterings is flat.
            return "flatness", scores
    return "agreement", agreement(labellings)


def agreement(labellings: Sequence[np.ndarray], evenness: float = EVENNESS) -> np.ndarray:
    """Each labelling's mean NMI with all of them, marked down if it fills its clusters unevenly.

    Wrong settings go wrong in different ways, but share the same splinters: hence the evenness.
    """
    shared = all_pairs(normalized_mutual_information, labellings)
    entropies = np.array([entr(np.bincount(labels) / len(labels)).sum() for labels in labellings])
    most = max(_count(labellings), 2)
    return shared.mean(axis=1) * (entropies / np.log(most)) ** evenness


def flatness(labellings: Sequence[np.ndarray], prepared: Prepared) -> np.ndarray:
    """The share of the data's description that each labelling saves, if its clusters are flat.

    The description is the lossy coding length of Ma, Derksen, Hong and Wright (2007).
    """
    k, floor = _count(labellings), count_above_floor(prepared.basis)
    count = max(_COMPONENTS_PER_CLUSTER * k, prepared.rank_for(k) - 1, floor + 1)
    basis, linear = prepared.basis.leading(count), prepared.through_origin
    if not basis.n_components:
        return np.zeros(len(labellings))
    # The last component counts as noise, unless the data has so few that all are signal.
    noise = basis.scores[:, -1].var() * (1 if basis.n_components == count else 1e-3)
    points = basis.uncentred if linear else basis.scores

    def length(members: np.ndarray) -> float:
        return _coding_length(members, len(points), noise, linear)

    lengths = [sum(length(points[labels == n]) for n in np.unique(labels)) for labels in labellings]
    return 1 - np.array(lengths) / length(points)


def _count(labellings: Sequence[np.ndarray]) -> int:
    return int(max(labels.max() for labels in labellings)) + 1


def _coding_length(members: np.ndarray, n_samples: int, noise: float, linear: bool) -> float:
    """The nats that give one cluster to within `noise`: its shape, its place and who is in it."""
    size, dimension = members.shape
    mean = members.mean(axis=0) * (not linear)
    centred = members - mean
    shape = np.linalg.slogdet(np.eye(dimension) + centred.T @ centred / (size * noise))[1]
    place = np.log1p(mean @ mean / noise)
    membership = -size * np.log(size / n_samples)
    return float(((size + dimension) * shape + dimension * place) / 2 + membership)
