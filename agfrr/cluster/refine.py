"""Second thoughts on a spectral cut, each kept only if the graph bears it out."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from agfrr.cluster.graph import Affinity
from agfrr.cluster.mixture import mixture_labels
from agfrr.cluster.spectral import Partition, leak, pivoted_cut
from agfrr.core.vectors import in_order_of_appearance

_MOST_DIMENSIONS = 15
_MOST_WORK = 3e6  # samples times clusters
_MOST_MOVED = 0.25
_TIGHTER, _LEAKIER = 0.5, 4
_SPLINTER = 10


def refine(
    partition: Partition, affinity: Affinity, points: np.ndarray, counts: np.ndarray | None
) -> Partition:
    labels, count = partition.labels, partition.labels.max() + 1
    if count < 2 or len(labels) * count > _MOST_WORK or points.shape[1] > _MOST_DIMENSIONS + 1:
        return partition
    # k-means would rather halve a large cluster than part two small ones.
    pivoted = pivoted_cut(partition.vectors)
    is_tighter = leak(affinity, pivoted) < _TIGHTER * leak(affinity, labels)
    if is_tighter and np.bincount(pivoted, minlength=count).min() >= _SPLINTER:
        labels = pivoted
    # A graph cuts where samples are sparsest, which chance decides where clusters overlap.
    centred = points - points.mean(axis=0)
    weights = np.ones(len(labels)) if counts is None else counts / counts.min()
    mixed = mixture_labels(centred / (centred.std() or 1.0), labels, weights)
    is_close = len(np.unique(mixed)) == count and np.mean(mixed != labels) <= _MOST_MOVED
    if is_close and leak(affinity, mixed) <= _LEAKIER * leak(affinity, labels):
        labels = mixed
    return replace(partition, labels=in_order_of_appearance(labels))
