"""Scores for rival clusterings of one data set. Higher is better, and none needs the classes."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from agfrr import pipeline
from agfrr.auto.criteria import evenness
from agfrr.auto.defaults import choose_rank, count_above_floor
from agfrr.cluster.scores import all_pairs, normalized_mutual_information
from agfrr.pipeline.prepared import Prepared
from agfrr.prepare.basis import Basis
from agfrr.settings import Settings

_COMPONENTS_PER_CLUSTER = 4
_EVEN_ENOUGH = 0.7  # Real clusters differ in size too.


def has_thin_data(prepared: Prepared) -> bool:
    return not prepared.derived and prepared.can_be_surveyed and prepared.survey(2).is_thin


def judge(
    labellings: Sequence[np.ndarray], prepared: Prepared, settings: Settings
) -> tuple[str, np.ndarray]:
    """The name of the criterion that suits the data, and its scores."""
    resolved = pipeline.resolve(prepared, settings)
    linear, thin = resolved.affinity == "directions", has_thin_data(prepared)
    if linear or thin:
        scale = resolved.scale if linear else "global"
        basis = prepared.scaled(prepared.screened_with_repeats, scale).basis
        scores = flatness(labellings, basis, linear)
        if scores.max() > 0:  # Otherwise none of the clusterings is flat.
            return "flatness", scores
    return "agreement", agreement(labellings)


def agreement(labellings: Sequence[np.ndarray]) -> np.ndarray:
    """Each labelling's mean NMI with all of them, marked down if it has splinters.

    Wrong settings go wrong in different ways, but share the same splinters: hence the evenness.
    """
    shared = all_pairs(normalized_mutual_information, labellings)
    count = _count(labellings)
    evens = np.array([evenness(labels, count) for labels in labellings])
    return shared.mean(axis=1) * np.minimum(evens / _EVEN_ENOUGH, 1)


def flatness(labellings: Sequence[np.ndarray], basis: Basis, linear: bool) -> np.ndarray:
    """The share of the data's description that each labelling saves, if its clusters are flat.

    The description is the lossy coding length of Ma, Derksen, Hong and Wright (2007).
    """
    k, floor = _count(labellings), count_above_floor(basis)
    count = max(_COMPONENTS_PER_CLUSTER * k, choose_rank(basis, k) - 1, floor + 1)
    basis = basis.leading(count)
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
